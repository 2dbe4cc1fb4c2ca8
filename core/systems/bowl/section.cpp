#include "core/base/translation.h"
#include "core/math/event_finder.h"
#include "core/systems/bowl/bowl_instruments.h"

#include <boost/math/special_functions/ellint_2.hpp>

#include <numbers>

namespace bouncelab::bowl {
namespace {

/// Birkhoff's coordinates at each impact on the bowl, in which an elastic bounce preserves area.
/// The right half of the curve is followed by a parameter from 0 to 1: the angle from the bottom, in
/// quarter turns, on an ellipse, and x/radius otherwise.
class BowlSection final : public Section {
public:
    explicit BowlSection(const Parameters& parameters) : parameters_(parameters), setup_(parameters) {}

    [[nodiscard]] Quantity horizontal() const override {
        return {"s", Core::phrase("Position along the bowl"), "m"};
    }
    [[nodiscard]] Quantity vertical() const override {
        return {"vt", Core::phrase("Tangential velocity"), "m/s"};
    }

    [[nodiscard]] Box bounds() const override {
        const double level = std::min(setup_.depth, setup_.reach());
        const double arc = arcTo(parameterAt({setup_.halfWidthAt(level), level}));
        return {{-arc, arc}, {-setup_.topSpeed(), setup_.topSpeed()}};
    }

    [[nodiscard]] std::optional<Parameters> startAt(Point point) const override {
        const double arc = std::abs(point.x);
        if (!(arc <= arcTo(1))) {
            return std::nullopt;
        }
        const auto shortfall = [&](double u) {
            const Point d = derivativeAt(u);
            return ValueAndSlope<double>{arc - arcTo(u), -std::hypot(d.x, d.y)};
        };
        const double u = arc > 0 ? refineCrossing(shortfall, 0.0, 1.0) : 0;
        const Point at = pointAt(u);
        const double normalSquared =
            setup_.topSpeed() * setup_.topSpeed() - 2 * setup_.gravity * at.y - point.y * point.y;
        if (!(normalSquared > 0)) {
            return std::nullopt;
        }
        const double normal = std::sqrt(normalSquared);
        const Point t = tangentAt(u, point.x);
        return restartedFrom(parameters_, {std::copysign(at.x, point.x), at.y, point.y * t.x - normal * t.y,
                                           point.y * t.y + normal * t.x});
    }

    [[nodiscard]] bool crosses(const Event& event) const override { return is(event, EventKind::Bowl); }

    [[nodiscard]] Point project(const Sample& sample) const override {
        const State& state = sample.state;
        const double u = parameterAt({std::abs(state[0]), state[1]});
        const Point t = tangentAt(u, state[0]);
        return {std::copysign(arcTo(u), state[0]), state[2] * t.x + state[3] * t.y};
    }

private:
    static constexpr double quarterTurn = std::numbers::pi / 2;

    [[nodiscard]] double parameterAt(Point point) const {
        const double across = point.x / setup_.radius;
        return std::min(1.0, setup_.isRound() ? std::atan2(across, 1 - point.y / setup_.depth) / quarterTurn
                                              : across);
    }

    [[nodiscard]] Point pointAt(double u) const {
        if (!setup_.isRound()) {
            return {setup_.radius * u, setup_.surfaceAt(setup_.radius * u)};
        }
        const double half = std::sin(u * quarterTurn / 2);
        return {setup_.radius * std::sin(u * quarterTurn), 2 * setup_.depth * half * half};
    }

    [[nodiscard]] Point derivativeAt(double u) const {
        if (!setup_.isRound()) {
            return {setup_.radius, setup_.depth * (setup_.shape == Shape::Parabola ? 2 * u : 1)};
        }
        return {quarterTurn * setup_.radius * std::cos(u * quarterTurn),
                quarterTurn * setup_.depth * std::sin(u * quarterTurn)};
    }

    /// The unit tangent towards the right, on the side that `side`'s sign gives.
    [[nodiscard]] Point tangentAt(double u, double side) const {
        const Point d = derivativeAt(u);
        const double length = std::hypot(d.x, d.y);
        return {d.x / length, std::copysign(d.y / length, side)};
    }

    [[nodiscard]] double arcTo(double u) const {
        const double a = setup_.radius;
        const double b = setup_.depth;
        if (setup_.shape == Shape::Wedge) {
            return u * std::hypot(a, b);
        }
        if (setup_.shape == Shape::Parabola) {
            const double slope = 2 * b * u / a;
            return a * a / (4 * b) * (slope * std::hypot(1, slope) + std::asinh(slope));
        }
        using boost::math::ellint_2;
        const double ratio = std::min(a, b) / std::max(a, b);
        const double modulus = std::sqrt((1 - ratio) * (1 + ratio));
        return a >= b ? a * ellint_2(modulus, u * quarterTurn)
                      : b * (ellint_2(modulus) - ellint_2(modulus, (1 - u) * quarterTurn));
    }

    Parameters parameters_;
    Setup setup_;
};

} // namespace

std::unique_ptr<Section> makeSection(const Parameters& parameters) {
    return Setup(parameters).topSpeed() > 0 ? std::make_unique<BowlSection>(parameters) : nullptr;
}

} // namespace bouncelab::bowl
