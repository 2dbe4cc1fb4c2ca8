#include "core/instruments/common/growth.h"

#include "core/instruments/common/state_scale.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

constexpr std::size_t fewestSamples = 16;
constexpr double erased = -std::numeric_limits<double>::infinity();

// All three are logarithms of a growth.
/// Over a whole run, a regular orbit's growth in proportion to time reads as about 3, and at worst twice
/// that.
constexpr double mostRegularGrowth = 9;
/// Chaos that is slower than this in each cycle would take hundreds of cycles to show.
constexpr double negligibleGrowth = 0.01;
/// Flights are called chaotic if they magnify a difference a million times before contact erases it.
constexpr double leastFlightGrowth = 13.8;

/// Per step, between the first and the last `width` values.
double slopeOf(std::span<const double> logs, std::size_t width) {
    return (bellMean(logs.last(width)) - bellMean(logs.first(width))) /
           static_cast<double>(logs.size() - width);
}

/// Each flight's deviation starts in an arbitrary direction, which is worth a few factors of e. Its size adds
/// lengths to speeds, which is worth the ratio of the motion's own time to a second.
double arbitraryGrowth(const Flights& flights, double cycle) {
    return static_cast<double>(flights.contacts) * (2 + std::abs(std::log(cycle / (2 * std::numbers::pi))));
}

ChaosVerdict verdictOf(const Exponent& exponent, double cycle) {
    if (exponent.isClearlyPositive()) {
        return ChaosVerdict::Chaotic;
    }
    const bool isBounded = exponent.value + 3 * exponent.error < negligibleGrowth / cycle;
    return isBounded ? ChaosVerdict::Regular : ChaosVerdict::TooShort;
}

ChaosVerdict verdictOf(const Growth& growth, double duration, double cycle) {
    const Flights& flights = growth.flights;
    if (flights.areOver) {
        return flights.hasLeft ? ChaosVerdict::TooShort : ChaosVerdict::Regular;
    }
    const bool isMild = flights.logGrowth < leastFlightGrowth * static_cast<double>(flights.contacts) +
                                                arbitraryGrowth(flights, cycle);
    if (flights.contacts > 0 && !isMild && growth.inFlight.isClearlyPositive() &&
        flights.time > duration / 2) {
        return ChaosVerdict::Chaotic;
    }
    if (!growth.isErased()) {
        return verdictOf(growth.overall, cycle);
    }
    // A body that has lost every deviation always leaves in the same state, so between the second contact
    // and the third it has shown all that it will ever do.
    return (flights.contacts >= 3 && isMild) || verdictOf(growth.inFlight, cycle) == ChaosVerdict::Regular
               ? ChaosVerdict::Regular
               : ChaosVerdict::TooShort;
}

bool repeatsItself(const Model& model, const Parameters& parameters, TangentFlow& flow,
                   const std::stop_token& stop) {
    constexpr std::size_t longestPeriod = 16;
    const double cycle = cycleOf(model, parameters);
    const double driven = model.abilities.drivePeriod(parameters);
    const double now = flow.sample().t;
    const bool inStep = driven == 0 || Effort(stop, 1).advance(flow, (std::floor(now / driven) + 1) *
                                                                         driven) == Ending::Complete;
    const auto start =
        inStep ? model.abilities.resume(alone(model, parameters), flow.sample().state) : std::nullopt;
    if (!start) {
        return false;
    }
    std::vector<State> states;
    const auto keep = [&](const Sample& sample) { states.push_back(sample.state); };
    if (const auto section = driven == 0 ? model.abilities.section(*start) : nullptr) {
        followCrossings(*model.start(*start), *section, cycle, longestPeriod + 1, stop, keep);
    } else {
        followPeriods(*model.start(*start), cycle, longestPeriod + 1, stop, keep);
    }
    const StateScale scale(model.info, states, cycle);
    return states.size() > longestPeriod &&
           std::any_of(states.begin() + 1, states.end(),
                       [&](const State& state) { return scale.distance(state, states.front()) < 1e-9; });
}

} // namespace

const char* keyOf(ChaosVerdict verdict) {
    return std::array{"too_short", "regular", "chaotic"}.at(static_cast<std::size_t>(verdict));
}

std::unique_ptr<TangentFlow> genericFlow(const Model& model, const Parameters& parameters, std::size_t body) {
    State deviation{0.61, 0.37, 0.47, 0.29, 0.31, 0.23};
    std::fill(deviation.begin() + std::ssize(model.info.state), deviation.end(), 0);
    return model.abilities.tangentFlow(parameters, body, deviation);
}

Ending GrowthTrace::extend(TangentFlow& flow, Effort& effort) {
    if (const Ending ending = effort.advance(flow, nextTime()); ending != Ending::Complete) {
        return ending;
    }
    const double logSize = flow.deviation().logSize();
    const Flights flights = flow.flights();
    if (std::isfinite(logSize)) {
        logs_.push_back(logSize);
    } else if (flights.contacts == 0 || logSize != erased) {
        return Ending::Grazed;
    }
    flights_ = flights;
    flown_.push_back({flights.time, flights.logGrowth});
    return flights.areOver ? Ending::WipedOut : Ending::Complete;
}

double GrowthTrace::time() const {
    return step_ * static_cast<double>(std::max<std::size_t>(size(), 1) - 1);
}

double GrowthTrace::logGrowth() const {
    if (logs_.size() < size()) {
        return erased;
    }
    return logs_.empty() ? 0 : logs_.back() - logs_.front();
}

Growth GrowthTrace::growth(double leastError, double leastErrorInFlight) const {
    Growth growth{.overall =
                      logs_.size() < size() ? Exponent{.value = erased} : exponentOf(logs_, step_, cycle_),
                  .flights = flights_};
    growth.inFlight = flights_.contacts > 0 ? exponentInFlight() : growth.overall;
    growth.overall.error = std::max(growth.overall.error, leastError);
    growth.inFlight.error = std::max(growth.inFlight.error, leastErrorInFlight);
    growth.verdict = verdictOf(growth, time(), cycle_);
    return growth;
}

Exponent GrowthTrace::exponentInFlight() const {
    std::vector<Point> flown = flown_;
    flown.erase(std::unique(flown.begin(), flown.end(), [](Point a, Point b) { return b.x <= a.x; }),
                flown.end());
    if (flown.size() < fewestSamples ||
        (flights_.contacts >= 3 && std::abs(flights_.logGrowth) < arbitraryGrowth(flights_, cycle_))) {
        return {};
    }
    const double step = flown.back().x / static_cast<double>(flown.size() - 1);
    Exponent exponent = exponentOf(evenlySampled(flown, flown.size()), step, cycle_);
    exponent.error = std::hypot(exponent.error, arbitraryGrowth(flights_, cycle_) / flown.back().x);
    return exponent;
}

Exponent exponentOf(std::span<const double> logs, double step, double cycle) {
    if (logs.size() < fewestSamples) {
        return {};
    }
    // A bell must span many cycles, but a wide one wastes data on a chaotic orbit.
    const auto count = static_cast<double>(logs.size());
    const auto width = static_cast<std::size_t>(std::clamp(20 * cycle / step, count / 16, 0.44 * count));
    const std::span<const double> kept = logs.subspan(width / 4);
    const double slope = slopeOf(kept, width);

    // Scatter shows the chance in a chaotic orbit.
    const auto length = static_cast<double>(kept.size());
    const auto stretch =
        static_cast<std::size_t>(std::ceil(std::clamp(5 * cycle / step, length / 16, length / 4.5)));
    const auto apart = static_cast<double>(kept.size() - width);
    const double scatter = std::sqrt(variancePerStep(kept, {stretch, std::max(stretch, kept.size() / 6)}) *
                                     (apart - bellSmoothing * static_cast<double>(width))) /
                           apart;
    // Drift shows an estimate that is still on its way.
    const double drift =
        std::abs(slopeOf(kept.last(kept.size() / 2), std::min(width, kept.size() / 4)) - slope);

    const Exponent exponent{slope / step, std::max(scatter, drift) / step};
    // A deviation that only swings can seem to shrink as well, though by less.
    return slope * count > -1 && slope * count < mostRegularGrowth ? exponent.possiblyZero() : exponent;
}

Growth checkedForRepeats(Growth growth, const Model& model, const Parameters& parameters, TangentFlow& flow,
                         const std::stop_token& stop) {
    if (growth.verdict == ChaosVerdict::Regular || growth.isErased() || growth.flights.hasLeft ||
        !repeatsItself(model, parameters, flow, stop)) {
        return growth;
    }
    growth.verdict = ChaosVerdict::Regular;
    growth.repeats = true;
    // A positive exponent may instead be that of a chaotic start, which has since died out.
    constexpr double cycles = 64;
    const double time = cycles * cycleOf(model, parameters);
    const double before = flow.deviation().logSize();
    growth.repels = growth.overall.isClearlyPositive() &&
                    Effort(stop, cycles).advance(flow, flow.sample().t + time) == Ending::Complete &&
                    flow.deviation().logSize() - before > growth.overall.value * time / 2;
    return growth;
}

std::vector<Growth> growthsFrom(const Model& model, std::span<const Parameters> starts, std::size_t cycles,
                                std::size_t steps, const std::stop_token& stop) {
    struct Traced {
        std::unique_ptr<TangentFlow> flow;
        Effort effort;
        GrowthTrace trace;
    };
    const auto length = static_cast<double>(cycles);
    std::vector<Traced> all;
    all.reserve(starts.size());
    std::vector<Traced*> open;
    for (const Parameters& start : starts) {
        const double cycle = cycleOf(model, start);
        all.push_back({genericFlow(model, start, 0),
                       {stop, length},
                       {length * cycle / static_cast<double>(steps), cycle}});
        if (all.back().flow) {
            open.push_back(&all.back());
        }
    }
    std::vector<FlowGoal> goals;
    for (std::size_t step = 0; step <= steps && !open.empty(); ++step) {
        if (model.abilities.deviateTogether != nullptr) {
            goals.resize(open.size());
            std::ranges::transform(open, goals.begin(), [](const Traced* run) {
                return FlowGoal{run->flow.get(), run->trace.nextTime()};
            });
            model.abilities.deviateTogether(goals, Effort::slice + 4 * cycles / steps);
        }
        std::erase_if(
            open, [](Traced* run) { return run->trace.extend(*run->flow, run->effort) != Ending::Complete; });
    }
    std::vector<Growth> growths(starts.size());
    for (std::size_t i = 0; const auto& [flow, effort, trace] : all) {
        growths[i] = trace.size() > steps ? checkedForRepeats(trace.growth(), model, starts[i], *flow, stop)
                                          : trace.growth();
        ++i;
    }
    return growths;
}

std::string exponentText(const Exponent& exponent) {
    if (!std::isfinite(exponent.value)) {
        return std::isnan(exponent.value) ? "" : "-∞";
    }
    return textWithError(exponent) + " /s";
}

} // namespace bouncelab
