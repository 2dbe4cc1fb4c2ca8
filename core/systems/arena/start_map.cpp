#include "core/engine/drop_growth.h"
#include "core/systems/arena/arena_instruments.h"
#include "core/systems/arena/deviating_ball.h"
#include "core/systems/arena/faults.h"

namespace bouncelab::arena {
namespace {

/// Each ball starts with the middle ball's velocity, since without gravity one at rest would stay.
class StartMap final : public DropMap {
public:
    explicit StartMap(const Parameters& parameters)
        : parameters_(parameters), setup_(middleAlone(parameters).value_or(parameters)),
          body_(setup_.starts.body(0)) {
        const double halfWidth =
            std::max(setup_.world->box.x.length() / 2, setup_.world->tolerance.size / 1024);
        ownTime_ = halfWidth /
                   std::sqrt(setup_.world->acceleration * halfWidth + dot(body_.velocity, body_.velocity));
    }

    [[nodiscard]] Box bounds() const override {
        const World& world = *setup_.world;
        const Box box = widened(joined(world.box, body_.position), world.tolerance.size / 1024);
        return {world.wrap.x > 0 ? Interval{0, world.wrap.x} : box.x,
                world.wrap.y > 0 ? Interval{0, world.wrap.y} : box.y};
    }

    void exponents(std::span<const Point> drops, std::size_t bounces,
                   std::span<Exponent> out) const override {
        std::ranges::transform(drops, out.begin(), [&](Point drop) { return exponentFrom(drop, bounces); });
    }

    [[nodiscard]] std::optional<Parameters> dropAt(Point point) const override {
        return resumed(parameters_, {point.x, point.y, body_.velocity.x, body_.velocity.y, body_.spin});
    }

private:
    /// NaN for a ball that has no room, gets stuck or leaves: it has no lasting motion.
    [[nodiscard]] Exponent exponentFrom(Point drop, std::size_t bounces) const {
        DeviatingBall traced(*setup_.world,
                             {.position = drop, .velocity = body_.velocity, .turn = {body_.spin}}, body_,
                             {1, 0, 0, 0});
        const Ball& ball = traced.ball();
        DropGrowth growth;
        const auto mark = [&] {
            const auto [way, logScale] = traced.deviationAt(ball.since.time);
            const double rim = way[4] * body_.radius;
            const double speed = std::sqrt(way[2] * way[2] + way[3] * way[3] + body_.inertia * rim * rim);
            return Point{ball.since.time,
                         logScale + std::log(std::hypot(norm({way[0], way[1]}), ownTime_ * speed))};
        };
        std::size_t count = 0;
        std::size_t marked = 0;
        const std::size_t mostSteps =
            64 * bounces; // a ball in an open lane of a repeating plane never bounces
        for (std::size_t steps = 0; count < bounces && steps < mostSteps && std::isfinite(ball.due);
             ++steps) {
            count += traced.step().kind == EventKind::Bounce ? 1 : 0;
            if (ball.mode != Mode::Flying) {
                break;
            }
            for (; marked < DropGrowth::stretches && count * DropGrowth::stretches >= (marked + 1) * bounces;
                 ++marked) {
                growth.marks[marked] = mark();
            }
        }
        if (!ball.isInPlay()) {
            return {};
        }
        growth.isComplete = count == bounces;
        if (!growth.isComplete) {
            const Flights flights = traced.flightsAt(ball.since.time);
            growth.marks.back() = {flights.time, flights.logGrowth};
        }
        return growth.exponent(bounces);
    }

    Parameters parameters_;
    Setup setup_;
    Body body_;
    double ownTime_ = 1; ///< Turns a difference of velocity into one of length.
};

} // namespace

std::unique_ptr<DropMap> makeDropMap(const Parameters& parameters) {
    const bool moves = worldOf(parameters)->acceleration > 0 || Starts(parameters).greatestSpeed() > 0;
    return moves && faultsOf(parameters).empty() ? std::make_unique<StartMap>(parameters) : nullptr;
}

} // namespace bouncelab::arena
