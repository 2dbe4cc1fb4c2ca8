#include "core/measure/fit.h"

#include "core/measure/bounce_search.h"
#include "core/measure/swing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

constexpr std::size_t mostJudged = 5000; // points
constexpr double clearMisfitLead = 2;    // in misfit
constexpr double worstMisfit = 0.8;

double bounceMisfit(std::vector<Point> points, bool eitherWayUp) {
    const auto misfit = [&] {
        const auto guess = findBouncesThroughout(points);
        return guess ? guess->misfit : HUGE_VAL;
    };
    const double upright = misfit();
    if (!eitherWayUp || upright < fairMisfit) {
        return upright;
    }
    for (Point& point : points) {
        point.y = -point.y;
    }
    return std::min(upright, misfit());
}

/// Over the stretch in which the mass moves, since a long rest would flatter it.
double swingMisfit(const FittedSwing& swing, Points measured) {
    const std::vector<Point> points = shifted(measured, swing.origin);
    const double damping = swing.values[FittedSwing::Damping];
    // An outlier may have passed for the release, and then the swing covers only what is left.
    if (std::abs(swing.values[FittedSwing::Stretch]) < swing.family.size / 5) {
        return HUGE_VAL;
    }
    return swing.family.misfit(swing.values, within(points, {0, damping > 0 ? 10 / damping : HUGE_VAL}));
}

} // namespace

std::string modelShownBy(const Readings& readings) {
    if (readings.model() == "impacts" || isKeptByHand(readings.model()) || readings.acceleration) {
        return readings.model();
    }
    const std::vector<Point> points = spread(readings.points, mostJudged);
    const double asBall = bounceMisfit(points, readings.model() == "spring");
    if (readings.model() == "floor" && asBall < fairMisfit / 2) {
        return "floor";
    }
    const FittedSwing swing = findSwing(points);
    if (swing.values.empty()) {
        return asBall < worstMisfit ? "floor" : "";
    }
    const double asSpring = swingMisfit(swing, points);
    // Heights that only sink fit an overdamped spring, whatever they are.
    const double rate = std::sqrt(std::max(swing.values[FittedSwing::Squared], 0.0));
    const bool swings = rate > swing.values[FittedSwing::Damping] &&
                        rate * (points.back().x - swing.origin) > 2 * std::numbers::pi;
    if (swings && asSpring < worstMisfit && clearMisfitLead * asSpring < asBall) {
        return "spring";
    }
    return asBall < worstMisfit && clearMisfitLead * asBall < asSpring ? "floor" : "";
}

} // namespace bouncelab
