#include "core/measure/fit.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/film/tracking.h"
#include "core/measure/agreement.h"
#include "core/measure/model_fits.h"
#include "core/measure/scaling.h"
#include "core/systems/catalogue.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace bouncelab {

namespace {

const Model& systemFor(const std::string& model) {
    return modelNamed(model == "spring" ? "spring" : "floor");
}

void refuseOtherMotion(const Readings& readings) {
    const std::string shown = modelShownBy(readings);
    if (shown == "spring" && readings.model() != shown) {
        throw OpenQuestion(Core::tr("these heights swing like a mass on a spring, and do not bounce"),
                           keys::reading::model, "spring");
    }
    if (shown == "floor" && readings.model() != shown) {
        throw OpenQuestion(Core::tr("these heights bounce like a ball on a floor, and do not swing"),
                           keys::reading::model, "floor");
    }
}

/// Where the fit fails or is in doubt, the likeliest cause is the wrong model.
FitResult fitHeights(const Readings& readings, const Parameters& options) {
    FitResult result;
    try {
        result = readings.model() == "spring" ? fitSpring(readings) : fitFloor(readings, options);
    } catch (const InputError&) {
        refuseOtherMotion(readings);
        throw;
    }
    if (std::ranges::any_of(result.remarks, &Remark::warning) ||
        10 * result.usedCount() < 9 * result.points.size()) {
        refuseOtherMotion(readings);
    }
    return result;
}

/// No column or unit is to blame where a film's track makes no sense, but what was taken for the ball.
FitResult fitFilm(const Readings& readings, const Parameters& options) {
    try {
        return fitHeights(readings, options);
    } catch (const OpenQuestion& question) {
        if (question.option() != keys::reading::heightColumn &&
            question.option() != keys::reading::timeColumn) {
            throw;
        }
        throw BallNotFound(Core::tr("what was followed in the film does not move as one {} does",
                                    readings.model() == "spring" ? Core::tr("mass on a spring")
                                                                 : Core::tr("bouncing ball")));
    }
}

/// Marks the values that need a scale or a clock that the data lack.
void withholdUnknown(FitResult& result, const Readings& readings) {
    const bool impacts = result.model == "impacts"; // whose heights come from their times
    const bool noClock = !readings.missingClock.empty();
    const bool noScale = !readings.missingScale.empty() || (impacts && noClock);
    for (Estimate& estimate : result.estimates) {
        const auto has = [&](char letter) { return estimate.unit.find(letter) != std::string::npos; };
        estimate.known = estimate.known && !(noScale && has('m')) && !(noClock && has('s'));
    }
    result.timeUnit = readings.timeUnit();
    result.heightUnit = readings.heightUnit();
    result.isFromPixels = readings.settled.text(keys::reading::heightUnit) == "px";
    result.accelerations = readings.acceleration.has_value();
}

void noteIdleOptions(FitResult& result, const Readings& readings, const Parameters& options) {
    const bool floor = result.model == "floor";
    const bool complete = readings.missingScale.empty() && readings.missingClock.empty();
    warnOfIdleOptions(result.remarks, options,
                      {{keys::fit::drag, floor},
                       {keys::fit::dropHeight, !isKeptByHand(result.model)},
                       {keys::fit::floor, floor || isKeptByHand(result.model)},
                       {keys::fit::restitution, result.model != "spring" && result.model != "falls"},
                       {keys::fit::gravity, result.model == "impacts" ||
                                                (isKeptByHand(result.model) && result.model != "falls") ||
                                                (floor && !complete)}});
}

} // namespace

const Estimate& FitResult::estimate(std::string_view key) const {
    return estimates.at(
        static_cast<std::size_t>(std::ranges::find(estimates, key, &Estimate::key) - estimates.begin()));
}

std::size_t FitResult::usedCount() const {
    return static_cast<std::size_t>(std::ranges::count(points, true, &FittedPoint::used));
}

FitResult fitReadings(const Readings& readings, const Parameters& options) {
    if (!readings.objection.empty()) {
        throw InputError(readings.objection);
    }
    if (asksForScale(readings, options)) {
        return fitToScale(readings, options);
    }
    const std::string& model = readings.model();
    FitResult result = model == "impacts"                           ? fitImpacts(readings, options)
                       : isKeptByHand(model)                        ? fitByHand(readings, options)
                       : readings.source.kind == Source::Kind::Film ? fitFilm(readings, options)
                                                                    : fitHeights(readings, options);
    result.model = model;
    if (!std::isfinite(result.scatter + result.origin.x + result.origin.y + result.scale.x +
                       result.scale.y) ||
        !std::ranges::all_of(result.estimates, [](const Estimate& e) { return std::isfinite(e.value); })) {
        throw OpenQuestion(Core::tr("the model does not describe these data"), keys::reading::model);
    }
    withholdUnknown(result, readings);
    compareWithSound(result, readings);
    noteIdleOptions(result, readings, options);
    if (!result.unmatched.empty()) {
        result.remarks.push_back({result.unmatched});
    }
    result.remarks.insert(result.remarks.begin(), readings.remarks.begin(), readings.remarks.end());
    std::ranges::stable_partition(result.remarks, &Remark::warning);
    return result;
}

Scenario fittedScenario(const Scenario& current, const FitResult& fit) {
    const Model& system = systemFor(fit.model);
    Scenario scenario = current.model == &system ? current : Scenario(system, *current.format);
    if (current.model != &system) {
        scenario.attachment = current.attachment;
        scenario.fit = current.fit;
        scenario.view.set(keys::view::chartDivergence, false);
    }
    if (const auto data = measurementOf(current); data && scenario.title().empty()) {
        scenario.about.set(keys::about::title, data->name);
    }
    // From the defaults, because a moving table or a drive would spoil the match.
    scenario.parameters = system.defaults();
    for (const auto& [key, value] : fit.parameters) {
        scenario.parameters.set(key, value);
    }
    scenario.about.set(
        keys::about::duration,
        roundedTo(1.05 * (fit.duration > 0
                              ? fit.duration
                              : std::max(fit.points.back().time - fit.origin.x, 0.0) * fit.scale.x),
                  2));
    scenario.view.set(keys::view::chartHeight, true);
    scenario.fit.set(keys::fit::timeOrigin, fit.origin.x);
    scenario.fit.set(keys::fit::heightOrigin, fit.origin.y);
    scenario.fit.set(keys::fit::timeScale, fit.scale.x);
    scenario.fit.set(keys::fit::heightScale, fit.scale.y);
    scenario.fit.set(keys::fit::linedUp, true);
    scenario.validate();
    return scenario;
}

DataTable residualTable(const FitResult& fit) {
    const char* setting = fit.model == "peaks" ? "bounce" : isKeptByHand(fit.model) ? "drop_height" : "t";
    DataTable table{{setting, "measured", "fitted", "residual", "used"}, std::vector<Values>(5)};
    for (const FittedPoint& point : fit.points) {
        std::size_t column = 0;
        for (const double value : {point.time, point.measured, point.fitted, point.measured - point.fitted,
                                   point.used ? 1.0 : 0.0}) {
            table.columns[column++].push_back(value);
        }
    }
    return table;
}

std::optional<int> placesOf(const Estimate& estimate) {
    return estimate.error ? std::optional(1 - static_cast<int>(std::floor(std::log10(*estimate.error))))
                          : std::nullopt;
}

std::string withError(const Estimate& estimate) {
    if (!estimate.error) {
        return roundedText(estimate.value);
    }
    const int places = *placesOf(estimate);
    if (places > 7 || places < -3) {
        return fmt::format("{} ± {}", roundedText(estimate.value, 7), roundedText(*estimate.error, 1));
    }
    const bool zero = std::abs(estimate.value) < std::pow(10.0, -places) / 2; // and so has no sign
    return fmt::format("{0:.{2}f} ± {1:.{2}f}", zero ? 0 : estimate.value, *estimate.error,
                       std::max(places, 0));
}

} // namespace bouncelab
