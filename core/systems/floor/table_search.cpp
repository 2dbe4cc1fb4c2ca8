#include "core/systems/floor/table_search.h"

namespace bouncelab {
namespace {

constexpr double smallAngle = 0.25;

/// x − sin x, for a small angle.
double sineShortfall(double x) {
    const double q = x * x;
    return x * q *
           (1.0 / 6 - q * (1.0 / 120 - q * (1.0 / 5040 - q * (1.0 / 362880 - q * (1.0 / 39916800 -
                                                                                  q * (1.0 / 6227020800))))));
}

} // namespace

ValueAndSlope<double> TableSearch::gap(double s) const {
    const FloorState& from = takeOff_.floor;
    const double omega = floor_.table.omega();
    const double angle = omega * s;
    const double halfSine = std::sin(angle / 2);
    const double sine = 2 * halfSine * std::cos(angle / 2);
    const double versine = 2 * halfSine * halfSine;
    const double tableGain = -from.velocity * versine - from.height * omega * sine;
    if (angle < smallAngle) {
        // Ball and table share most of their motion, so only what each adds to a straight line is compared.
        const Flight::Change ball = flight_.bend(s);
        const double table = -from.height * versine - from.velocity / omega * sineShortfall(angle);
        return {takeOff_.gap + takeOff_.speed * s + (ball.height - table),
                takeOff_.speed + (ball.velocity - tableGain)};
    }
    const Flight::Change ball = flight_.after(s);
    const double table = -from.height * versine + from.velocity / omega * sine;
    return {takeOff_.gap + (ball.height - table), takeOff_.speed + (ball.velocity - tableGain)};
}

/// A hop so brief that its acceleration hardly changes has one landing, close to that of a parabola.
std::optional<double> TableSearch::shortHop() const {
    const auto [g, k] = floor_.air;
    const double pull = takeOff_.floor.acceleration - floor_.air.acceleration(flight_.startVelocity());
    if (takeOff_.gap > 0 || takeOff_.speed <= 0 || pull <= 0) {
        return std::nullopt;
    }
    const double longest = 4 * takeOff_.speed / pull;
    const double omega = floor_.table.omega();
    const double fastest = std::abs(flight_.startVelocity()) + g * longest;
    const double jerk =
        floor_.table.amplitude * omega * omega * omega + 2 * k * fastest * (g + k * fastest * fastest);
    const double drift = jerk * longest;
    if (!(drift < pull / 2)) {
        return std::nullopt;
    }
    return refineCrossing([this](double s) { return gap(s); }, 2 * takeOff_.speed / (pull + drift),
                          2 * takeOff_.speed / (pull - drift));
}

Interval TableSearch::outOfReach() const {
    const double aboveReach = takeOff_.floor.height + takeOff_.gap - floor_.table.amplitude;
    const double peak = aboveReach + flight_.rise();
    if (peak <= 0) {
        return {};
    }
    return {aboveReach >= 0 ? 0 : flight_.apexTime() - floor_.air.climbTime(peak),
            flight_.fall(aboveReach).time};
}

SearchResult TableSearch::search(double from) const {
    if (from == 0) {
        if (const std::optional<double> landing = shortHop()) {
            return {*landing, true};
        }
    }
    const Drive& table = floor_.table;
    const auto guard = [this](double s) { return gap(s); };
    // While the table drops faster than a free ball, a gap that is not closing cannot begin to.
    if (const double left = floor_.windowLeft(takeOff_.floor.turns + table.frequency * from);
        left > 0 && gap(from).slope >= 0) {
        from += left;
    }
    // Drag adds to gravity only on the way up, and less and less.
    const double climb =
        from < flight_.apexTime() ? flight_.startVelocity() + flight_.after(from).velocity : 0;
    const GuardBounds bounds{table.amplitude * table.omega() * table.omega() - floor_.air.acceleration(climb),
                             std::numeric_limits<double>::epsilon() * table.amplitude};
    constexpr std::size_t stepsAtOnce = 24;
    const Interval clear = outOfReach();
    if (from < clear.low) {
        const SearchResult result = firstCrossing(guard, from, clear.low, bounds, stepsAtOnce);
        if (result.crossed || result.time < clear.low) {
            return result;
        }
    }
    return firstCrossing(guard, std::max(from, clear.high), never, bounds, stepsAtOnce);
}

} // namespace bouncelab
