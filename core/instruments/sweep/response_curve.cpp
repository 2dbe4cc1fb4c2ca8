#include "core/instruments/sweep/response_curve.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/instruments/common/sharing.h"
#include "core/instruments/common/wording.h"
#include "core/instruments/sweep/branches.h"
#include "core/instruments/sweep/sweep_instrument.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace bouncelab {
namespace {

Response chosenResponse(const Scenario& scenario, const Varied& varied) {
    const std::vector<Response> offered = responsesOf(scenario, varied);
    std::vector<Quantity> quantities;
    std::ranges::transform(offered, std::back_inserter(quantities),
                           [](Response response) { return quantityOf(response, {}); });
    return offered[chosenQuantity(scenario.analysis, keys::sweep::quantity, quantities)];
}

std::size_t chosenCoordinate(const Scenario& scenario) {
    const ModelInfo& info = scenario.model->info;
    const std::vector<Quantity> offered = coordinatesOf(info);
    const std::string& key = offered[chosenQuantity(scenario.analysis, keys::sweep::channel, offered)].key;
    return static_cast<std::size_t>(std::ranges::find(info.state, key, &Quantity::key) - info.state.begin());
}

} // namespace

ResponseCurve::ResponseCurve(const Scenario& scenario)
    : Analysis(sweepInstrument(), scenario, Needs::LoneBody), varied_(sweepAxis().of(scenario)),
      response_(chosenResponse(scenario, varied_)), column_(chosenCoordinate(scenario)),
      values_(varied_.values(settings().count(keys::sweep::values))) {
    requireSomeValid(scenario, varied_, values_);
    if (settings().flag(keys::sweep::bothWays)) {
        const bool lasts = response_ <= Response::PhaseLag &&
                           std::ranges::any_of(sweepAxis().ends(scenario), [&](const Parameters& end) {
                               return model().abilities.drivePeriod(end) > 0;
                           });
        const auto obstacle = lasts
                                  ? obstacleToContinuing(scenario, varied_)
                                  : Core::tr("Only the lasting motion under a drive can depend on the way.");
        bothWays_ = !obstacle;
        if (obstacle) {
            warnings_.push_back(Core::tr("Sweeping back has no effect. {}", *obstacle));
        }
    }
    if (bothWays_) {
        const std::vector<double> there = values_;
        values_.insert(values_.end(), there.rbegin(), there.rend());
    }
    readings_.resize(values_.size());
    expectWork(values_.size());
}

std::optional<std::string> ResponseCurve::obstacleToSplitting() const {
    return bothWays_
               ? std::optional(Core::tr("A sweep there and back starts each value where the last one ended."))
               : std::nullopt;
}

Quantity ResponseCurve::quantity() const {
    return quantityOf(response_, model().info.state[column_].unit);
}

Phrase ResponseCurve::coordinate() const {
    return response_ <= Response::PhaseLag && coordinatesOf(model().info).size() > 1
               ? model().info.state[column_].label
               : Phrase();
}

Prediction ResponseCurve::predictionAt(double value) const {
    const std::optional<Parameters> there = aloneAt(scenario(), {{&varied_, value}});
    return there ? model().abilities.predict(*there, response_, column_) : Prediction();
}

ResponseCurve::Theory ResponseCurve::traceTheory(const std::stop_token& stop) const {
    constexpr std::size_t points = 1001;
    Theory theory;
    BranchJoiner joiner;
    std::map<std::string_view, std::size_t> uses;
    std::size_t most = 0;
    for (const double value : varied_.values(model().abilities.predict ? points : 0)) {
        const Prediction prediction = stop.stop_requested() ? Prediction() : predictionAt(value);
        // One value of a range may be a special case, such as a cubic stiffness of 0, so the name is the
        // usual one.
        if (!prediction.values.empty() && ++uses[prediction.name.english()] > most) {
            theory.name = prediction.name;
            ++most;
        }
        joiner.add(value, prediction.values);
    }
    theory.curve = joiner.finish();
    return theory;
}

void ResponseCurve::compute(const std::stop_token& stop) {
    Theory traced = traceTheory(stop);
    {
        const auto guard = lock();
        theory_ = std::move(traced);
    }
    if (bothWays_) {
        measureInTurn(stop);
        return;
    }
    const std::size_t batch = batchSizeFor(scenario(), {&varied_, 1}, values_.size());
    inParallel((values_.size() + batch - 1) / batch, [&](std::size_t task) {
        if (!stop.stop_requested()) {
            measureApart(task * batch, std::min((task + 1) * batch, values_.size()), stop);
        }
    });
}

std::optional<Parameters> ResponseCurve::startAt(std::size_t index) const {
    return aloneAt(scenario(), {{&varied_, values_[index]}});
}

void ResponseCurve::measureApart(std::size_t first, std::size_t end, const std::stop_token& stop) {
    std::vector<std::size_t> indices;
    std::vector<Parameters> starts;
    for (std::size_t index = first; index < end; ++index) {
        if (const std::span<const double> known = adopted(index); known.size() == 2) {
            record(index, {known[0], known[1] != 0}, stop);
        } else if (std::optional<Parameters> start = isOwn(index) ? startAt(index) : std::nullopt) {
            indices.push_back(index);
            starts.push_back(std::move(*start));
        } else {
            record(index, {}, stop);
        }
    }
    const std::vector<Measured> measured =
        measureResponses(model(), starts, response_, column_, settings().count(keys::sweep::cycles), stop);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        keep(indices[i], std::array{measured[i].value, measured[i].isSteady ? 1.0 : 0.0});
        record(indices[i], measured[i], stop);
    }
}

void ResponseCurve::measureInTurn(const std::stop_token& stop) {
    const std::size_t cycles = settings().count(keys::sweep::cycles);
    Measured measured;
    for (std::size_t index = 0; index < values_.size() && !stop.stop_requested(); ++index) {
        std::optional<Parameters> start = startAt(index);
        if (start && measured.last) {
            start = resumedAt(model(), start->with(varied_.key(), values_[index - 1]), *measured.last,
                              varied_.key(), values_[index])
                        .value_or(*start);
        }
        measured = start ? measureResponse(model(), *start, response_, column_, cycles, stop) : Measured();
        record(index, measured, stop);
    }
}

void ResponseCurve::record(std::size_t index, const Measured& measured, const std::stop_token& stop) {
    Reading reading{values_[index], bothWays_ && 2 * index >= values_.size()};
    reading.measured = measured;
    if (const std::vector<double> branches = predictionAt(reading.value).values; !branches.empty()) {
        reading.theory = *nearestTo(measured.value, branches);
    }
    if (!stop.stop_requested()) {
        const auto guard = lock();
        readings_[index] = reading;
        reportWork(1);
    }
}

std::vector<ResponseCurve::Reading> ResponseCurve::readings() const {
    const auto guard = lock();
    std::vector<Reading> done;
    for (const std::optional<Reading>& reading : readings_) {
        if (reading) {
            done.push_back(*reading);
        }
    }
    return done;
}

ResponseCurve::Theory ResponseCurve::theory() const {
    const auto guard = lock();
    return theory_;
}

ResponseCurve::Tally ResponseCurve::tally() const {
    const std::vector<Reading> all = readings();
    Tally tally{.values = all.size()};
    double size = 0;
    std::vector<double> misses;
    for (const Reading& reading : all) {
        const auto& [value, isSteady, last] = reading.measured;
        if (std::isnan(value)) {
            continue;
        }
        ++tally.measured;
        tally.unsteady += isSteady ? 0 : 1;
        size = std::max(size, std::abs(value));
        tally.greatest = tally.greatest && tally.greatest->measured.value >= value ? tally.greatest : reading;
        if (isSteady && !std::isnan(reading.theory)) {
            misses.push_back(std::abs(value - reading.theory));
        }
    }
    if (!misses.empty()) {
        std::ranges::sort(misses);
        tally.compared = misses.size();
        tally.deviation = misses.back() / (size > 0 ? size : 1);
        tally.usualDeviation = misses[misses.size() / 2] / (size > 0 ? size : 1);
    }
    for (std::size_t back = values_.size() / 2; bothWays_ && back < all.size(); ++back) {
        const Measured& there = all[values_.size() - 1 - back].measured;
        const Measured& again = all[back].measured;
        if (there.isSteady && again.isSteady && std::abs(there.value - again.value) > size / 1000) {
            const Interval sofar = tally.hysteresis.value_or(Interval{values_[back], values_[back]});
            tally.hysteresis = {std::min(sofar.low, values_[back]), std::max(sofar.high, values_[back])};
        }
    }
    return tally;
}

std::string ResponseCurve::finding() const {
    const Tally found = tally();
    if (found.measured == 0) {
        return progress() < 1
                   ? ""
                   : Core::tr("None of the {} values has one to measure within {} cycles.",
                              countText(found.values), countText(settings().count(keys::sweep::cycles)));
    }
    const auto withUnit = [](double value, const std::string& unit) {
        return roundedText(value) + (unit.empty() ? "" : " ") + unit;
    };
    const std::string& unit = varied_.parameter->unit;
    std::string text =
        Core::tr("The greatest is {}, at {}.", withUnit(found.greatest->measured.value, quantity().unit),
                 withUnit(found.greatest->value, unit));
    if (found.deviation < 1e-6) {
        text += Core::tr(" Theory is off by under a millionth of that.");
    } else if (!std::isnan(found.deviation)) {
        text += Core::tr(" Theory is off by at most {}% of that at half the values, and {}% at worst.",
                         roundedText(100 * found.usualDeviation, 2), roundedText(100 * found.deviation, 2));
    } else if (theory().curve.empty()) {
        text += Core::tr(" There is no formula for this case.");
    }
    if (found.compared > 0 && found.compared < found.measured) {
        text += Core::tr(" It could be compared at only {} of {} values.", countText(found.compared),
                         countText(found.values));
    }
    if (found.hysteresis) {
        text += Core::tr(" The two ways differ from {} to {}.", roundedText(found.hysteresis->low),
                         withUnit(found.hysteresis->high, unit));
    }
    if (found.unsteady > 0) {
        text += Core::tr(" At {} of {} values the motion does not repeat.", countText(found.unsteady),
                         countText(found.values));
    }
    if (found.measured < found.values) {
        text += Core::tr(" At {} of {} values there is nothing to measure.",
                         countText(found.values - found.measured), countText(found.values));
    }
    return text;
}

Summary ResponseCurve::summary() const {
    const Tally found = tally();
    return {{"parameter", varied_.key()},
            {"from", varied_.from},
            {"to", varied_.to},
            {"quantity", quantity().key},
            {"channel", model().info.state[column_].key},
            {"values", static_cast<double>(found.values)},
            {"measured_values", static_cast<double>(found.measured)},
            {"unsteady_values", static_cast<double>(found.unsteady)},
            {"greatest", found.greatest ? found.greatest->measured.value : NAN},
            {"greatest_at", found.greatest ? found.greatest->value : NAN},
            {"deviation_from_theory", found.deviation},
            {"hysteresis", found.hysteresis ? std::vector{found.hysteresis->low, found.hysteresis->high}
                                            : std::vector<double>()}};
}

std::vector<std::string> ResponseCurve::columns() const {
    const std::string measured = quantity().key;
    return {varied_.key(), measured == varied_.key() ? "measured_" + measured : measured, "theory", "steady",
            "back"};
}

void ResponseCurve::writeRows(const RowSink& sink) const {
    for (const Reading& reading : readings()) {
        sink({reading.value, reading.measured.value, reading.theory, reading.measured.isSteady ? 1.0 : 0.0,
              reading.isOnWayBack ? 1.0 : 0.0});
    }
}

std::optional<Parameters> ResponseCurve::playAt(Point point) const {
    const double value = *nearestTo(point.x, values_);
    const Parameters chosen = scenario().parameters.with(varied_.key(), value);
    if (!model().check(chosen).empty()) {
        return std::nullopt;
    }
    std::optional<Parameters> resumed;
    double nearest = HUGE_VAL;
    for (const Reading& reading : bothWays_ ? readings() : std::vector<Reading>()) {
        const double miss = std::abs(reading.measured.value - point.y);
        if (reading.value == value && reading.measured.last && miss < nearest) {
            nearest = miss;
            resumed = model().abilities.resume(chosen, *reading.measured.last);
        }
    }
    return resumed.value_or(chosen);
}

} // namespace bouncelab
