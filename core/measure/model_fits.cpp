#include "core/measure/model_fits.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/systems/floor/floor_parameters.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr double mostNoise = 0.12; // of the range; mere noise has about 0.3

/// Heights at even steps through `times`, which count from `origin`; in the result they count from 0.
std::vector<Point> curveOf(const CurveFamily& family, const Values& values, Interval times, double origin) {
    constexpr std::size_t steps = 4000;
    std::vector<Point> curve(steps + 1);
    for (std::size_t i = 0; i <= steps; ++i) {
        curve[i].x = std::lerp(times.low, times.high, static_cast<double>(i) / steps);
    }
    Values heights(curve.size());
    family.evaluate(values, curve, heights);
    for (std::size_t i = 0; i <= steps; ++i) {
        curve[i] = {curve[i].x + origin, heights[i]};
    }
    return curve;
}

} // namespace

FitResult resultOf(const CurveFamily& family, const CurveFit& fit, Points points, const Readings& readings,
                   double origin, double mostPattern) {
    FitResult result{.scatter = fit.scatter};
    const Values residuals = family.residuals(fit.values, points);
    const std::size_t early = points.size() - fit.used.size();
    for (std::size_t i = 0; i < points.size(); ++i) {
        result.points.push_back({points[i].x + origin, points[i].y, points[i].y - residuals[i],
                                 i >= early && fit.used[i - early]});
    }
    result.curve = curveOf(family, fit.values, {points[early].x, points.back().x}, origin);
    if (early > 0) {
        result.remarks.push_back({Core::tr("The stretch before {} was left out, as before the release",
                                           timeText(points[early].x + origin, readings))});
    }
    if (const auto outliers = std::ranges::count(fit.used, false); outliers > 0) {
        result.remarks.push_back({outliers == 1
                                      ? Core::tr("Left out 1 point far from the curve")
                                      : Core::tr("Left out {} points far from the curve", outliers)});
    }
    const double share = fit.scatter / family.size;
    const bool patterned = fit.correlation > 0.5;
    const bool mostLeftOut = 3 * (fit.used.size() - result.usedCount()) > fit.used.size();
    if (share > (patterned ? mostPattern : mostNoise) || fit.outlierShare > 0.25 || mostLeftOut) {
        throw OpenQuestion(
            Core::tr("the model does not describe these data: it misses {} of {} points, and the rest by "
                     "{}% of their range. Check the columns, and that there is only one run",
                     points.size() - result.usedCount(), points.size(), roundedText(100 * share, 2)),
            keys::reading::heightColumn);
    }
    if (fit.freedom < 3) {
        throw InputError(
            Core::tr("only {} points lie on the curve, too few to check it", result.usedCount()));
    }
    // The centre of a ball in a film always wanders a little.
    if (share > (readings.source.kind == Source::Kind::Film ? 0.01 : 0.002) && patterned) {
        result.remarks.push_back(
            {Core::tr("The residuals follow a pattern, so the model leaves something out; the "
                      "standard errors were widened for it"),
             {},
             true});
    } else if (share > 0.06) {
        result.remarks.push_back(
            {Core::tr("The points scatter by {}% of their range, so the fit is a rough one",
                      roundedText(100 * share, 2)),
             {},
             true});
    }
    return result;
}

void addRestitution(FitResult& result, const RestitutionLaw& law, std::optional<double> error,
                    std::optional<double> slopeError, std::optional<double> bendError) {
    result.law = law;
    result.estimates.push_back({"restitution", Core::tr("Restitution"), "", law.restitution, error});
    if (law.slope != 0) {
        result.estimates.push_back({"reference_speed", Core::tr("At impact speed"), "m/s", law.reference});
        result.estimates.push_back(
            {"restitution_slope", Core::tr("Slope with speed"), "s/m", law.slope, slopeError});
        if (law.bend != 0) {
            result.estimates.push_back(
                {"restitution_power", Core::tr("Power of speed"), "", 1 - law.bend, bendError});
        }
        result.unmatched =
            Core::tr("The simulation has one restitution for all speeds, so it cannot reproduce this "
                     "fit. It takes that of the first bounce, and drifts from the later ones");
    }
}

void addSpread(FitResult& result, double spread) {
    result.remarks.push_back(
        {Core::tr("The bounces differ from each other by about {} in restitution, beyond "
                  "the noise. The errors allow for that",
                  roundedText(spread, 1))});
    if (result.unmatched.empty()) {
        result.unmatched = Core::tr("The simulation gives every bounce the mean restitution, so it cannot "
                                    "reproduce this fit, and drifts from the measured bounces");
    }
}

Remark slopeWasShown() {
    return {Core::tr("The data clearly show that the restitution depends on the speed of impact"),
            keys::fit::restitution};
}

void addSizes(FitResult& result, double height) {
    result.parameters.emplace_back(keys::floor::stopHeight, roundedTo(1e-6 * height, 1));
    result.parameters.emplace_back(keys::vertical::ballRadius,
                                   std::clamp(roundedTo(height / 25, 1), 1e-6, 100.0));
}

std::string timeText(double time, const Readings& readings) {
    // A clock that counts from midnight or from 1970 needs more digits.
    const int digits = 3 + static_cast<int>(std::ceil(std::log10(std::max(std::abs(time), 10.0))));
    const std::string unit = readings.timeUnit();
    return roundedText(time, std::min(digits, 15)) + (unit.empty() ? "" : " ") + unit;
}

} // namespace bouncelab
