#include "core/instruments/lyapunov/lyapunov.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/instruments/common/refusal.h"
#include "core/instruments/common/wording.h"
#include "core/instruments/lyapunov/companion_runs.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

constexpr std::size_t traceSteps = 8192;
constexpr std::size_t stepsPerReading = 16;
constexpr double reserveWork = 1e7;
/// The whole spectrum costs many times as much as the largest exponent, so it is of a run's first cycles
/// only.
constexpr double mostSpectrumCycles = 50000;
constexpr double mostSpectrumCyclesOfSix = 5000; // coordinates
constexpr std::size_t spectrumStepsPerReport = 64;

bool hasFlow(const Model& model, const Parameters& parameters) {
    return genericFlow(model, parameters, 0) != nullptr;
}

const char* fateOfDifferences(const Exponent& exponent) {
    if (!std::isfinite(exponent.value)) {
        return std::isnan(exponent.value) ? "unknown" : "erased";
    }
    return exponent.isClearlyPositive() ? "growing"
                                        : (exponent.isClearlyNegative() ? "shrinking" : "neutral");
}

/// Tells whether a body has moved on with all its energy, from samples of a stretch of its run.
class EnergyWatch {
public:
    void add(const Energy& energy) {
        totals_ = {std::min(totals_.low, energy.total()), std::max(totals_.high, energy.total())};
        kinetic_ = std::max(kinetic_, energy.kinetic);
    }
    [[nodiscard]] bool isConserved() const {
        return totals_.length() < 1e-9 * kinetic_ && kinetic_ > 1e-6 * std::abs(totals_.high);
    }

private:
    Interval totals_{HUGE_VAL, -HUGE_VAL};
    double kinetic_ = 0;
};

} // namespace

LyapunovAnalysis::LyapunovAnalysis(const Scenario& scenario) : Analysis(lyapunovInstrument(), scenario) {
    if (!hasFlow(model(), scenario.parameters)) {
        refuse(
            scenario,
            Core::tr("A Lyapunov exponent needs a physical law of motion, and this model only imitates one."),
            hasFlow);
    }
    if (scenario.duration() < 1e-100) {
        throw InputError(
            Core::tr("A Lyapunov exponent needs some time to measure over. Set the duration above 0."));
    }
    expectWork(traceSteps / stepsPerReading + traceSteps / spectrumStepsPerReport + 1);
}

void LyapunovAnalysis::compute(const std::stop_token& stop) {
    // A motion that ends early is traced again, so that the readings spread over the time it has.
    double duration = scenario().duration();
    for (int attempt = 0; attempt < 4; ++attempt) {
        const double end = trace(duration, stop);
        if (end == 0 || end > duration / 2 || (ending_ != Ending::WipedOut && ending_ != Ending::Stopped)) {
            break;
        }
        duration = end;
    }
    findSpectrum(stop);
    if (!stop.stop_requested()) {
        finishWork();
    }
}

void LyapunovAnalysis::findSpectrum(const std::stop_token& stop) {
    const Parameters& parameters = scenario().parameters;
    const Growth growth = result().growth;
    std::optional<Spectrum> found;
    if (!wasCutShort() && growth.flights.contacts == 0) {
        // Among many small obstacles, differences grow long before a ball has crossed the arena.
        const double flight = std::min({cycleOf(model(), parameters), model().timeScale(parameters),
                                        growth.overall.value > 0 ? 5 / growth.overall.value : HUGE_VAL});
        const double cycles = model().info.state.size() < 6 ? mostSpectrumCycles : mostSpectrumCyclesOfSix;
        std::size_t steps = 0;
        found = measuredSpectrum(model(), parameters, middleBody(),
                                 {std::min(scenario().duration(), cycles * flight), traceSteps, flight}, stop,
                                 [&] {
                                     if (++steps % spectrumStepsPerReport == 0) {
                                         reportWork(1);
                                     }
                                 });
    }
    if (stop.stop_requested()) {
        return;
    }
    if (found && CompanionRuns::areNeededBy(model())) {
        for (Exponent& exponent : found->exponents) {
            exponent.error = std::max(exponent.error, growth.overall.error);
        }
    }
    const auto guard = lock();
    spectrum_ = found ? *found : spectrumWithOnly(growth.overall, model(), parameters, middleBody());
}

Spectrum LyapunovAnalysis::spectrum() const {
    const auto guard = lock();
    return spectrum_;
}

Exponent LyapunovAnalysis::dimension() const {
    const Spectrum all = spectrum();
    const Growth growth = result().growth;
    // A chaotic start that dies out gives exponents of no lasting motion.
    const bool lasts = all.until > 0 && growth.verdict != ChaosVerdict::TooShort &&
                       all.exponents.front().isClearlyPositive() == (growth.verdict == ChaosVerdict::Chaotic);
    return lasts ? kaplanYorkeDimension(all) : Exponent{};
}

double LyapunovAnalysis::trace(double duration, const std::stop_token& stop) {
    const Parameters& parameters = scenario().parameters;
    const double cycle = cycleOf(model(), parameters);
    CompanionRuns runs(model(), parameters, middleBody(), duration / traceSteps,
                       Effort(stop, duration / std::min(cycle, model().timeScale(parameters)), reserveWork));
    const GrowthTrace& trace = runs.trace();
    EnergyWatch lateEnergy;
    Ending ending = Ending::Complete;
    for (std::size_t index = 0; trace.size() <= traceSteps && ending == Ending::Complete; ++index) {
        ending = runs.extend(index == 0 ? 1 : stepsPerReading);
        if (ending != Ending::Complete && ending != Ending::WipedOut) {
            break;
        }
        Reading reading{trace.time(), runs.growth(), trace.logGrowth() / std::numbers::ln10};
        if (2 * trace.size() > traceSteps) {
            lateEnergy.add(runs.flow().sample().energy);
        }
        if (trace.size() > traceSteps) {
            // Without loss the exponents come in opposite pairs, so a difference can shrink only for a while.
            if (Exponent& overall = reading.growth.overall;
                std::isfinite(overall.value) && overall.isClearlyNegative() && lateEnergy.isConserved()) {
                overall = overall.possiblyZero();
            }
            reading.growth = checkedForRepeats(reading.growth, model(), parameters, runs.flow(), stop);
        }
        const auto guard = lock();
        readings_.resize(index);
        readings_.push_back(reading);
        reportWork(index > 0 && duration == scenario().duration() ? 1 : 0);
    }
    if (ending != Ending::Cancelled && ending != Ending::Complete) {
        const auto guard = lock();
        ending_ = ending;
        stopReason_ = runs.stopReason();
        if (ending == Ending::Stopped && !readings_.empty()) {
            readings_.back().growth.verdict = ChaosVerdict::TooShort; // an escape parts neighbours too
        }
    }
    return trace.time() + (ending == Ending::WipedOut ? 0 : duration / traceSteps);
}

std::vector<LyapunovAnalysis::Reading> LyapunovAnalysis::readings() const {
    const auto guard = lock();
    return readings_;
}

LyapunovAnalysis::Reading LyapunovAnalysis::result() const {
    const auto guard = lock();
    return readings_.empty() ? Reading{} : readings_.back();
}

bool LyapunovAnalysis::wasCutShort() const {
    const auto guard = lock();
    return ending_ != Ending::Complete;
}

std::string LyapunovAnalysis::verdictText(const Reading& last) const {
    const Growth& growth = last.growth;
    const Exponent& exponent =
        growth.isErased() || growth.isChaoticInFlightOnly() ? growth.inFlight : growth.overall;
    const std::string value = exponentText(exponent);
    const std::string time = roundedText(std::numbers::ln2 / std::abs(exponent.value), 2);
    if (growth.verdict == ChaosVerdict::Chaotic) {
        return growth.isChaoticInFlightOnly()
                   ? Core::tr("Chaotic in flight: at {}, a small difference doubles every {} s.", value, time)
                   : Core::tr("Chaotic: at {}, a small difference doubles every {} s.", value, time);
    }
    if (growth.flights.hasLeft) {
        return Core::tr("No verdict: the ball leaves after about {} s, and an exponent is of a motion that "
                        "lasts. Close the outline, or make its exits walls.",
                        roundedText(last.t, 3));
    }
    if (growth.verdict == ChaosVerdict::TooShort) {
        return value.empty() || wasCutShort()
                   ? Core::tr("Too short to tell.")
                   : Core::tr("Too short to tell: {} may be chaos or order. Make the run longer.", value);
    }
    if (growth.flights.areOver) {
        return Core::tr("Regular: the ball comes to rest at about {} s. That erases every small difference, "
                        "so the exponent is minus infinity.",
                        roundedText(last.t, 3));
    }
    if (growth.isErased()) {
        return Core::tr("Regular: the flights are too brief for small differences to get far.");
    }
    if (growth.repeats && !growth.repels && !exponent.isClearlyNegative()) {
        return exponent.isClearlyPositive()
                   ? Core::tr("Regular in the end: the ball settles on a path that repeats. The {} are of "
                              "its chaotic start.",
                              value)
                   : Core::tr("Regular: the ball repeats its path, and {} cannot be told from 0.", value);
    }
    if (growth.repels) {
        return Core::tr("Regular but unstable: this ball repeats its path, yet at {} a small difference from "
                        "it doubles every {} s.",
                        value, time);
    }
    return exponent.isClearlyNegative()
               ? Core::tr("Regular: at {}, a small difference halves every {} s.", value, time)
               : Core::tr("Regular, as far as a run of this length shows: {} cannot be told from 0.", value);
}

std::string LyapunovAnalysis::contactText(const Reading& last) const {
    const Growth& growth = last.growth;
    const std::uint64_t contacts = growth.flights.contacts;
    if (contacts == 0) {
        return {};
    }
    std::string text;
    if (!growth.flights.areOver) {
        const std::string often =
            contacts == 1 ? Core::tr("once") : Core::tr("{} times", countText(contacts));
        text = growth.isErased() ? Core::tr(" The ball stuck {} in {} s. That erases every difference, so "
                                            "over the whole run the exponent is minus infinity.",
                                            often, roundedText(last.t))
                                 : Core::tr(" Lasting contact began {} in {} s.", often, roundedText(last.t));
    }
    if (const std::vector<Advice> advice = model().abilities.advise(scenario().parameters);
        growth.isErased() && !advice.empty() && advice.front().remedy) {
        text += Core::tr(" The value of \"{}\" may be the cause.", advice.front().key);
    }
    return text;
}

std::string LyapunovAnalysis::finding() const {
    const Reading last = result();
    if (last.t == 0 && progress() < 1) {
        return {};
    }
    std::string text = verdictText(last) + contactText(last);
    const auto guard = lock();
    if (ending_ == Ending::TooBusy) {
        text += Core::tr(" The run was given up after {} s, because its events come too fast to follow.",
                         roundedText(last.t, 3));
    } else if (ending_ == Ending::Grazed) {
        text += Core::tr(
            " After {} s an impact grazes or meets a corner, where small differences have no one fate.",
            roundedText(last.t, 3));
    } else if (ending_ == Ending::Stopped) {
        text += " " + stopReason_;
    }
    return text;
}

Summary LyapunovAnalysis::summary() const {
    const auto [t, growth, decades] = result();
    Summary summary{{"ball", static_cast<double>(middleBody())},
                    {"duration", scenario().duration()},
                    {"followed_until", t},
                    {"lyapunov", growth.overall.value},
                    {"error", growth.overall.error},
                    {"interval_95", std::vector{growth.overall.low(), growth.overall.high()}},
                    {"differences", std::string(fateOfDifferences(growth.overall))},
                    {"verdict", std::string(keyOf(growth.verdict))},
                    {"contacts", static_cast<double>(growth.flights.contacts)}};
    if (growth.flights.contacts > 0) {
        summary.insert(summary.end(), {{"time_in_flight", growth.flights.time},
                                       {"lyapunov_in_flight", growth.inFlight.value},
                                       {"error_in_flight", growth.inFlight.error}});
    }
    const Spectrum all = spectrum();
    const auto each = [&](double Exponent::* part) {
        std::vector<double> parts(all.exponents.size());
        std::ranges::transform(all.exponents, parts.begin(), part);
        return parts;
    };
    const Exponent kaplanYorke = dimension();
    summary.insert(summary.end(), {{"spectrum", each(&Exponent::value)},
                                   {"spectrum_errors", each(&Exponent::error)},
                                   {"spectrum_sum", all.sum.value},
                                   {"spectrum_until", all.until},
                                   {"kaplan_yorke_dimension", kaplanYorke.value},
                                   {"kaplan_yorke_error", kaplanYorke.error}});
    return summary;
}

std::vector<std::string> LyapunovAnalysis::columns() const {
    return {"t", "lyapunov", "error", "log10_growth", "lyapunov_in_flight", "error_in_flight", "contacts"};
}

void LyapunovAnalysis::writeRows(const RowSink& sink) const {
    for (const auto& [t, growth, decades] : readings()) {
        if (std::isfinite(growth.overall.value) || std::isfinite(growth.inFlight.value)) {
            sink({t, growth.overall.value, growth.overall.error, decades, growth.inFlight.value,
                  growth.inFlight.error, static_cast<double>(growth.flights.contacts)});
        }
    }
}

} // namespace bouncelab
