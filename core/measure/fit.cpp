#include "core/measure/fit.h"

#include "core/io/numbers.h"
#include "core/io/translation.h"
#include "core/measure/model_fits.h"
#include "core/systems/catalogue.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace bouncelab {

namespace {

double rounded(double value, int digits) {
    return parseNumber(roundedText(value, digits)).value_or(value);
}

} // namespace

void addSizes(FitResult& result, double height) {
    result.parameters.emplace_back("stop_height", rounded(1e-6 * height, 1));
    result.parameters.emplace_back("ball_radius", std::clamp(rounded(height / 25, 1), 1e-6, 100.0));
}

const Estimate& FitResult::estimate(std::string_view key) const {
    return estimates.at(
        static_cast<std::size_t>(std::ranges::find(estimates, key, &Estimate::key) - estimates.begin()));
}

std::size_t FitResult::usedCount() const {
    return static_cast<std::size_t>(std::ranges::count(points, true, &FittedPoint::used));
}

std::optional<double> errorOf(const CurveFit& fit, std::size_t index) {
    const double variance = fit.covariance[index][index];
    return variance > 0 && std::isfinite(variance) ? std::optional(std::sqrt(variance)) : std::nullopt;
}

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

FitResult resultOf(const CurveFamily& family, const CurveFit& fit, Points points, double origin) {
    FitResult result{.scatter = fit.scatter};
    const Values residuals = family.residuals(fit.values, points);
    const std::size_t early = points.size() - fit.used.size();
    for (std::size_t i = 0; i < points.size(); ++i) {
        result.points.push_back({points[i].x + origin, points[i].y, points[i].y - residuals[i],
                                 i >= early && fit.used[i - early]});
    }
    result.curve = curveOf(family, fit.values, {points[early].x, points.back().x}, origin);
    if (early > 0) {
        result.remarks.push_back({Core::tr("The stretch before {} s was left out, as before the release",
                                           roundedText(points[early].x + origin))});
    }
    if (const auto outliers = std::ranges::count(fit.used, false); outliers > 0) {
        result.remarks.push_back({outliers == 1
                                      ? Core::tr("Left out 1 point far from the curve")
                                      : Core::tr("Left out {} points far from the curve", outliers)});
    }
    const double share = fit.scatter / family.size;
    const bool mostLeftOut = 3 * (fit.used.size() - result.usedCount()) > fit.used.size();
    if (share > 0.06 || (share > 0.025 && fit.correlation > 0.5) || fit.outlierShare > 0.25 || mostLeftOut) {
        result.remarks.push_back(
            {Core::tr("The model does not describe these data: it misses {} of {} points, and the rest by "
                      "{}% of their range. Check the columns, and that there is only one run",
                      points.size() - result.usedCount(), points.size(), roundedText(100 * share, 2)),
             "", true});
    } else if (share > 0.002 && fit.correlation > 0.5) {
        result.remarks.push_back(
            {Core::tr("The residuals follow a pattern, so the model leaves something out; the "
                      "standard errors were widened for it"),
             "", true});
    }
    return result;
}

FitResult fitReadings(const Readings& readings, const Parameters& options) {
    const std::string& model = readings.model();
    FitResult result = model == "impacts"  ? fitImpacts(readings, options)
                       : model == "spring" ? fitSpring(readings)
                                           : fitFloor(readings, options);
    result.model = model;
    if (!std::isfinite(result.scatter + result.origin.x + result.origin.y) ||
        !std::ranges::all_of(result.estimates, [](const Estimate& e) { return std::isfinite(e.value); })) {
        throw OpenQuestion(Core::tr("the model does not describe these data"), "model");
    }
    result.remarks.insert(result.remarks.begin(), readings.remarks.begin(), readings.remarks.end());
    std::ranges::stable_partition(result.remarks, &Remark::warning);
    return result;
}

Scenario fittedScenario(const Scenario& current, const FitResult& fit) {
    const Model& system = modelNamed(fit.model == "spring" ? "spring" : "floor");
    Scenario scenario = current.model == &system ? current : Scenario(system);
    if (current.model != &system) {
        scenario.measurement = current.measurement;
        scenario.fit = current.fit;
        scenario.view.set("chart_divergence", false);
    }
    if (current.measurement && scenario.title().empty()) {
        scenario.about.set("title", current.measurement->name);
    }
    // From the defaults, because a moving table or a drive would spoil the match.
    scenario.parameters = system.defaults();
    for (const auto& [key, value] : fit.parameters) {
        scenario.parameters.set(key, value);
    }
    scenario.about.set("duration", rounded(std::max(fit.points.back().time - fit.origin.x, 0.0) * 1.05, 2));
    scenario.view.set("chart_height", true);
    scenario.fit.set("time_origin", fit.origin.x);
    scenario.fit.set("height_origin", fit.origin.y);
    scenario.validate();
    return scenario;
}

DataTable residualTable(const FitResult& fit) {
    DataTable table{{"t", "measured", "fitted", "residual", "used"}, std::vector<Values>(5)};
    for (const FittedPoint& point : fit.points) {
        std::size_t column = 0;
        for (const double value : {point.time, point.measured, point.fitted, point.measured - point.fitted,
                                   point.used ? 1.0 : 0.0}) {
            table.columns[column++].push_back(value);
        }
    }
    return table;
}

std::string withError(const Estimate& estimate) {
    if (!estimate.error) {
        return roundedText(estimate.value);
    }
    const double places = 1 - std::floor(std::log10(*estimate.error));
    if (places > 7 || places < -3) {
        return fmt::format("{} ± {}", roundedText(estimate.value, 7), roundedText(*estimate.error, 1));
    }
    return fmt::format("{0:.{2}f} ± {1:.{2}f}", estimate.value, *estimate.error,
                       std::max(static_cast<int>(places), 0));
}

} // namespace bouncelab
