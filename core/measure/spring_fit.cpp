#include "core/measure/model_fits.h"

#include "core/io/translation.h"
#include "core/math/statistics.h"
#include "core/measure/swing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

using enum Swing::Index;

constexpr double turn = 2 * std::numbers::pi;
constexpr double gravity = 9.81;
constexpr double mostPattern =
    0.06; // of the range: a swing that fades by another law still has its frequency
constexpr double assumedRange = 0.2; // m, for the simulation of heights without a scale

/// The points before time 0 count only if the mass already swings there.
CurveFit fitSwing(const CurveFamily& family, const Values& start, Points points, Interval moving) {
    const Points free = within(points, {0, HUGE_VAL});
    const CurveFit fit = fitCurve(family, start, free, moving);
    const Values early = family.residuals(fit.values, points.first(points.size() - free.size()));
    const bool throughout = quantileOfSizes(early, 0.9) < std::max(3 * fit.scatter, 1e-4 * family.size);
    return throughout && !early.empty() ? fitCurve(family, fit.values, points, moving) : fit;
}

/// The points up to the last that lies well outside the stretch in which the mass could stick.
Points whileSwinging(const CurveFamily& family, const Values& values, Points points) {
    Values heights(points.size());
    family.evaluate(values, points, heights);
    while (!heights.empty() && std::abs(heights.back() - values[Rest]) < 2 * values[Friction]) {
        heights.pop_back();
    }
    return points.first(heights.size());
}

/// The fit with dry friction, if the points clearly show any.
std::optional<CurveFit> withFriction(CurveFamily family, const CurveFit& viscous, Points points,
                                     Interval moving) {
    if (!(viscous.values[Squared] > 0)) {
        return std::nullopt;
    }
    family.scales[Friction] = family.size;
    const Points free = within(points, {0, HUGE_VAL});
    Values start = viscous.values;
    if (viscous.correlation > 0) {
        const Values again = family.follow(start, free, {0, 2 * turn / std::sqrt(start[Squared])});
        start = family.misfit(again, free) < family.misfit(start, free) ? again : start;
    }
    CurveFit fit = fitSwing(family, start, points, moving);
    // Where the mass sticks zigzags with the friction, so the rest can hold a fit on the wrong branch. The
    // swings alone cannot.
    if (const Points wide = whileSwinging(family, fit.values, free);
        wide.size() >= 20 && wide.size() < free.size()) {
        CurveFit other = fitSwing(family, fitCurve(family, fit.values, wide, moving).values, points, moving);
        if (family.misfit(other.values, free) < family.misfit(fit.values, free)) {
            fit = std::move(other);
        }
    }
    const bool shown = fit.values[Friction] > 1e-6 * family.size && chanceOfZero(fit, Friction) < rareChance;
    return shown ? std::optional(std::move(fit)) : std::nullopt;
}

void addFriction(FitResult& result, const CurveFit& fit, double natural) {
    // The deceleration is the friction's stretch times ω₀².
    const double stretch = fit.values[Friction];
    const Values gradient{stretch, stretch * fit.values[Damping] / 2, 0, 0, 0, natural};
    double variance = 0;
    for (std::size_t i = 0; i < gradient.size(); ++i) {
        for (std::size_t j = 0; j < gradient.size(); ++j) {
            variance += gradient[i] * fit.covariance[i][j] * gradient[j];
        }
    }
    result.estimates.insert(result.estimates.begin() + 2, {"friction", Core::tr("Dry friction"), "m/s²",
                                                           stretch * natural, std::sqrt(variance)});
    result.remarks.push_back(
        {Core::tr("The swings shrink by equal steps, which is dry friction; it was fitted "
                  "beside the viscous damping")});
    result.unmatched =
        Core::tr("The simulation has no dry friction, so it cannot reproduce this fit: its swings "
                 "fade more slowly");
}

} // namespace

FitResult fitSpring(const Readings& readings) {
    const Swing guess = findSwing(readings.points);
    const std::vector<Point> points = shifted(readings.points, guess.origin);
    if (guess.values.empty() || within(points, {0, HUGE_VAL}).size() < 8) {
        throw OpenQuestion(Core::tr("the heights do not swing, so there is nothing to fit"), "height_column");
    }
    const CurveFamily& family = guess.family;
    const Interval moving{0, guess.values[Damping] > 0 ? 10 / guess.values[Damping] : HUGE_VAL};
    const CurveFit viscous = fitSwing(family, guess.values, points, moving);
    const std::optional<CurveFit> rubbing = withFriction(family, viscous, points, moving);
    const CurveFit& fit = rubbing ? *rubbing : viscous;

    const Values& v = fit.values;
    const double natural = v[Squared] + v[Damping] * v[Damping] / 4;
    if (!(natural > 0)) {
        throw OpenQuestion(Core::tr("the heights do not return to a rest height as a spring's do"), "model");
    }
    const double rate = std::sqrt(std::max(v[Squared], 0.0));
    const auto& c = fit.covariance;
    const double naturalVariance = c[Squared][Squared] + v[Damping] * c[Squared][Damping] +
                                   v[Damping] * v[Damping] / 4 * c[Damping][Damping];
    const auto frequencyError = [](double variance, double angular) {
        const double error = std::sqrt(variance) / (2 * angular * turn);
        return error > 0 && std::isfinite(error) ? std::optional(error) : std::nullopt;
    };
    FitResult result = resultOf(family, fit, points, readings, guess.origin, mostPattern);
    result.estimates = {
        {"frequency", Core::tr("Frequency"), "Hz", rate / turn, frequencyError(c[Squared][Squared], rate)},
        {"damping", Core::tr("Damping"), "1/s", v[Damping], errorOf(fit, Damping)},
        {"natural_frequency", Core::tr("Without damping"), "Hz", std::sqrt(natural) / turn,
         frequencyError(naturalVariance, std::sqrt(natural))},
        {"rest_height", Core::tr("Rest height"), "m", v[Rest], errorOf(fit, Rest)}};
    if (rate == 0) {
        result.remarks.push_back({Core::tr("The damping is above critical, so the mass does not swing")});
    }
    if (rubbing) {
        addFriction(result, fit, natural);
    } else if (v[Damping] * points.back().x < -0.01 && chanceOfZero(fit, Damping) < rareChance) {
        result.remarks.push_back(
            {Core::tr("The swings grow, so the mass is driven or time runs backward"), "", true});
        result.unmatched =
            Core::tr("The simulation has no negative damping, so it cannot reproduce this fit");
    }

    // The simulation hangs 1 kg, and counts height from the relaxed spring, g/ω₀² above the rest height.
    const double metres = readings.missingScale == nullptr ? 1 : assumedRange / family.size;
    const double first = fit.used.size() == points.size() ? points.front().x : 0;
    const double step = 1e-5 / std::sqrt(natural);
    Values around(3);
    family.evaluate(v, std::vector<Point>{{first - step}, {first}, {first + step}}, around);
    result.origin = {guess.origin + first, v[Rest] + gravity / natural / metres};
    result.scale = {1, metres};
    result.parameters = {{"height", (around[1] - result.origin.y) * metres},
                         {"velocity", (around[2] - around[0]) / (2 * step) * metres},
                         {"gravity", gravity},
                         {"mass", 1},
                         {"stiffness", natural},
                         {"damping", std::max(v[Damping], 0.0)}};
    return result;
}

} // namespace bouncelab
