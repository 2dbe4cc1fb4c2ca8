#include "core/systems/bowl/bowl_instruments.h"
#include "core/systems/bowl/kernel.h"

namespace bouncelab::bowl {
namespace {

/// The scenario's bowl, with the energy of the highest drop that the map shows.
Setup highestDrop(const Parameters& parameters) {
    Setup setup(parameters);
    const double top = std::max(setup.reach(), 2 * setup.depth);
    setup.height = std::min(setup.ceiling, top);
    setup.vx = setup.vy = 0;
    return setup;
}

class BowlDropMap final : public DropMap {
public:
    explicit BowlDropMap(const Parameters& parameters)
        : parameters_(parameters), setup_(highestDrop(parameters)), vessel_(vesselOf<double>(setup_)) {}

    [[nodiscard]] Box bounds() const override {
        return {{-setup_.radius, setup_.radius}, {0, setup_.height}};
    }

    void exponents(std::span<const Point> drops, std::size_t bounces,
                   std::span<Exponent> out) const override {
        std::array<Point, blockCapacity> points;
        std::array<std::size_t, blockCapacity> places{};
        for (std::size_t next = 0; next < drops.size();) {
            std::size_t count = 0;
            for (; next < drops.size() && count < blockCapacity; ++next) {
                // A ball that is let go on the surface only slides.
                out[next] = setup_.holds(drops[next]) ? Exponent{0, 0} : Exponent{};
                if (out[next].value == 0 && setup_.clearance(drops[next]) > 1) {
                    points[count] = drops[next];
                    places[count++] = next;
                }
            }
            std::array<DropGrowth, blockCapacity> growths{};
            traceDrops(vessel_, std::span(points).first(count), bounces, growths);
            for (std::size_t i = 0; i < count; ++i) {
                out[places[i]] = growths[i].exponent(bounces);
            }
        }
    }

    [[nodiscard]] std::optional<Parameters> dropAt(Point point) const override {
        return setup_.holds(point) ? restartedFrom(parameters_, {point.x, point.y}) : std::nullopt;
    }

private:
    Parameters parameters_;
    Setup setup_;
    Vessel<double> vessel_;
};

} // namespace

std::unique_ptr<DropMap> makeDropMap(const Parameters& parameters) {
    return Setup(parameters).gravity > 0 ? std::make_unique<BowlDropMap>(parameters) : nullptr;
}

} // namespace bouncelab::bowl
