#include "core/measure/model_fits.h"

#include "core/base/translation.h"
#include "core/math/statistics.h"
#include "core/measure/swing.h"
#include "core/systems/elastic/elastic_parameters.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

constexpr double cycleAngle = 2 * std::numbers::pi;
constexpr double springGravity = 9.81;
constexpr double mostSwingPattern =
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
    while (!heights.empty() &&
           std::abs(heights.back() - values[FittedSwing::Rest]) < 2 * values[FittedSwing::Friction]) {
        heights.pop_back();
    }
    return points.first(heights.size());
}

/// The fit with dry friction, if the points clearly show any.
std::optional<CurveFit> withFriction(CurveFamily family, const CurveFit& viscous, Points points,
                                     Interval moving) {
    if (!(viscous.values[FittedSwing::Squared] > 0)) {
        return std::nullopt;
    }
    family.scales[FittedSwing::Friction] = family.size;
    const Points free = within(points, {0, HUGE_VAL});
    Values start = viscous.values;
    if (viscous.correlation > 0) {
        const Values again =
            family.follow(start, free, {0, 2 * cycleAngle / std::sqrt(start[FittedSwing::Squared])});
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
    const bool shown = fit.values[FittedSwing::Friction] > 1e-6 * family.size &&
                       chanceOfZero(fit, FittedSwing::Friction) < rareChance;
    return shown ? std::optional(std::move(fit)) : std::nullopt;
}

void addFriction(FitResult& result, const CurveFit& fit, double natural) {
    // The deceleration is the friction's stretch times ω₀².
    const double stretch = fit.values[FittedSwing::Friction];
    const Values gradient{stretch, stretch * fit.values[FittedSwing::Damping] / 2, 0, 0, 0, natural};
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

FitResult fitAllSwings(const Readings& readings) {
    const FittedSwing guess = findSwing(readings.points);
    const std::vector<Point> points = shifted(readings.points, guess.origin);
    if (guess.values.empty() || within(points, {0, HUGE_VAL}).size() < 8) {
        throw OpenQuestion(Core::tr("the heights do not swing, so there is nothing to fit"),
                           keys::reading::heightColumn);
    }
    const CurveFamily& family = guess.family;
    const Interval moving{0, guess.values[FittedSwing::Damping] > 0 ? 10 / guess.values[FittedSwing::Damping]
                                                                    : HUGE_VAL};
    const CurveFit viscous = fitSwing(family, guess.values, points, moving);
    const std::optional<CurveFit> rubbing = withFriction(family, viscous, points, moving);
    const CurveFit& fit = rubbing ? *rubbing : viscous;

    const Values& v = fit.values;
    const double natural = v[FittedSwing::Squared] + v[FittedSwing::Damping] * v[FittedSwing::Damping] / 4;
    if (!(natural > 0)) {
        throw OpenQuestion(Core::tr("the heights do not return to a rest height as a spring's do"),
                           keys::reading::model);
    }
    const double rate = std::sqrt(std::max(v[FittedSwing::Squared], 0.0));
    const auto& c = fit.covariance;
    const double naturalVariance =
        c[FittedSwing::Squared][FittedSwing::Squared] +
        v[FittedSwing::Damping] * c[FittedSwing::Squared][FittedSwing::Damping] +
        v[FittedSwing::Damping] * v[FittedSwing::Damping] / 4 * c[FittedSwing::Damping][FittedSwing::Damping];
    const auto frequencyError = [](double variance, double angular) {
        const double error = std::sqrt(variance) / (2 * angular * cycleAngle);
        return error > 0 && std::isfinite(error) ? std::optional(error) : std::nullopt;
    };
    FitResult result = resultOf(family, fit, points, readings, guess.origin, mostSwingPattern);
    result.estimates = {
        {"frequency", Core::tr("Frequency"), "Hz", rate / cycleAngle,
         frequencyError(c[FittedSwing::Squared][FittedSwing::Squared], rate)},
        {"damping", Core::tr("Damping"), "1/s", v[FittedSwing::Damping], errorOf(fit, FittedSwing::Damping)},
        {"natural_frequency", Core::tr("Without damping"), "Hz", std::sqrt(natural) / cycleAngle,
         frequencyError(naturalVariance, std::sqrt(natural))},
        {"rest_height", Core::tr("Rest height"), "m", v[FittedSwing::Rest], errorOf(fit, FittedSwing::Rest)}};
    if (rate == 0) {
        result.remarks.push_back({Core::tr("The damping is above critical, so the mass does not swing")});
    }
    if (rubbing) {
        addFriction(result, fit, natural);
    } else if (v[FittedSwing::Damping] * points.back().x < -0.01 &&
               chanceOfZero(fit, FittedSwing::Damping) < rareChance) {
        result.remarks.push_back(
            {Core::tr("The swings grow, so the mass is driven or time runs backward"), {}, true});
        result.unmatched =
            Core::tr("The simulation has no negative damping, so it cannot reproduce this fit");
    }

    // The simulation hangs 1 kg, and counts height from the relaxed spring, g/ω₀² above the rest height.
    double metres = readings.missingScale.empty() ? 1 : assumedRange / family.size;
    if (const auto& unit = readings.acceleration) {
        // The acceleration obeys the same equation as the height, and its swing is ω₀² times as wide.
        metres = unit->empty() ? assumedRange / family.size : (*unit == "g" ? springGravity : 1) / natural;
        for (Estimate& estimate : result.estimates) {
            estimate.known = estimate.key != "rest_height" && estimate.key != "friction";
        }
    }
    const double first = fit.used.size() == points.size() ? points.front().x : 0;
    const double step = 1e-5 / std::sqrt(natural);
    Values around(3);
    family.evaluate(v, std::vector<Point>{{first - step}, {first}, {first + step}}, around);
    result.origin = {guess.origin + first, v[FittedSwing::Rest] + springGravity / natural / metres};
    result.scale = {1, metres};
    result.parameters = {{keys::vertical::height, (around[1] - result.origin.y) * metres},
                         {keys::vertical::velocity, (around[2] - around[0]) / (2 * step) * metres},
                         {keys::vertical::gravity, springGravity},
                         {keys::elastic::mass, 1},
                         {keys::elastic::stiffness, natural},
                         {keys::elastic::damping, std::max(v[FittedSwing::Damping], 0.0)}};
    return result;
}

/// A phone is started and stopped by hand, which can jolt it more than the spring does.
std::optional<FitResult> fitBetweenJolts(Readings readings) {
    const Points free = freeSwingIn(readings.points);
    if (free.empty() || free.size() == readings.points.size()) {
        return std::nullopt;
    }
    readings.points = std::vector(free.begin(), free.end());
    FitResult result = fitAllSwings(readings);
    result.remarks.push_back(
        {Core::tr("Only the stretch from {} to {} is one free swing, and the rest was left out",
                  timeText(readings.points.front().x, readings),
                  timeText(readings.points.back().x, readings)),
         keys::reading::from});
    return result;
}

} // namespace

FitResult fitSpring(const Readings& readings) {
    if (!readings.acceleration) {
        return fitAllSwings(readings);
    }
    try {
        FitResult whole = fitAllSwings(readings);
        if (std::ranges::none_of(whole.remarks, &Remark::warning) &&
            2 * whole.usedCount() > whole.points.size()) {
            return whole;
        }
        return fitBetweenJolts(readings).value_or(whole);
    } catch (const InputError&) {
        if (std::optional<FitResult> part = fitBetweenJolts(readings)) {
            return *part;
        }
        throw;
    }
}

} // namespace bouncelab
