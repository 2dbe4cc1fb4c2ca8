#include "core/instruments/common/following.h"

#include "core/base/errors.h"

#include <algorithm>

namespace bouncelab {
namespace {

// An orbit has left the section when it goes this long, or takes this much work, without crossing it.
constexpr double quietCycles = 1e5;
constexpr Budget quietWork = 20000;

} // namespace

template <class Step>
Ending Effort::spend(Step step) {
    try {
        while (!isCancelled()) {
            if (step()) {
                return Ending::Complete;
            }
            left_ -= slice;
            if (left_ < 0) {
                return Ending::TooBusy;
            }
        }
        return Ending::Cancelled;
    } catch (const RunStopped& stopped) {
        stopReason_ = stopped.what();
        return Ending::Stopped;
    }
}

Ending Effort::advance(Simulation& simulation, double t) {
    return spend([&] { return simulation.advanceTo(t, slice, nullptr); });
}

Ending Effort::advance(Simulation& simulation, double t, const EventSink& sink) {
    std::vector<Event> events;
    bool isEnough = false;
    const auto passOn = [&] {
        isEnough = !std::ranges::all_of(events, std::cref(sink));
        events.clear();
        return isEnough;
    };
    const Ending ending = spend([&] {
        const bool reached = simulation.advanceTo(t, slice, &events);
        return passOn() || reached;
    });
    return isEnough || passOn() ? Ending::Enough : ending; // some may have come before the run stopped
}

Ending Effort::advance(TangentFlow& flow, double t) {
    return spend([&] { return flow.advanceTo(t, slice); });
}

Parameters alone(const Model& model, const Parameters& parameters) {
    if (std::optional<Parameters> lone = model.abilities.middleAlone(parameters)) {
        return std::move(*lone);
    }
    const KeyName key = model.info.ensembleKey;
    return model.abilities.startApart && parameters.spec(key).kind == ValueKind::Integer
               ? parameters.with(key, 1.0)
               : parameters;
}

double cycleOf(const Model& model, const Parameters& parameters) {
    const double period = model.abilities.drivePeriod(parameters);
    return period > 0 ? period : model.timeScale(parameters);
}

std::optional<Parameters> resumedAt(const Model& model, const Parameters& parameters, const State& state,
                                    const std::string& key, double value) {
    if (auto resumed = model.abilities.resume(parameters.with(key, value), state)) {
        return resumed;
    }
    const auto before = model.abilities.resume(parameters, state);
    return before && model.check(before->with(key, value)).empty() ? std::optional(before->with(key, value))
                                                                   : std::nullopt;
}

Ending followPeriods(Simulation& simulation, double period, std::size_t count, const std::stop_token& stop,
                     const SampleSink& sink) {
    Effort effort(stop, static_cast<double>(count));
    const double start = simulation.time();
    for (std::size_t index = 1; index <= count; ++index) {
        if (const Ending ending = effort.advance(simulation, start + static_cast<double>(index) * period);
            ending != Ending::Complete) {
            return ending;
        }
        sink(simulation.sample(0));
    }
    return Ending::Complete;
}

Ending followCrossings(Simulation& simulation, const Section& section, double cycle, std::size_t count,
                       const std::stop_token& stop, const SampleSink& sink) {
    if (section.period() > 0) {
        return followPeriods(simulation, section.period(), count, stop, sink);
    }
    const std::unique_ptr<Simulation> watcher = section.watchFrom(simulation.sample(0));
    Simulation& followed = watcher ? *watcher : simulation;
    std::vector<Event> events;
    double lastCrossing = followed.time();
    double target = lastCrossing + quietCycles * cycle;
    for (Budget idle = 0; !stop.stop_requested(); events.clear()) {
        bool reached = false;
        bool stopped = false;
        // No further than is likely to be needed, unless the crossings are rare.
        const Budget budget = idle == 0 ? std::min<Budget>(Effort::slice, 2 * count + 1) : Effort::slice;
        try {
            reached = followed.advanceTo(target, budget, &events);
        } catch (const RunStopped&) {
            stopped = true;
        }
        idle += budget;
        for (const Event& event : events) {
            if (count > 0 && section.crosses(event)) {
                sink(event.after);
                lastCrossing = event.after.t;
                idle = 0;
                --count;
            }
        }
        if (count == 0 || stopped) {
            return count == 0 ? Ending::Complete : Ending::Stopped;
        }
        const double next = lastCrossing + quietCycles * cycle;
        if (idle > quietWork || (reached && next <= target)) {
            return Ending::Quiet;
        }
        target = reached ? next : target;
    }
    return Ending::Cancelled;
}

Ending followDots(const Model& model, const Parameters& start, std::size_t count, const std::stop_token& stop,
                  const std::function<void(Point)>& sink) {
    const Parameters lone = alone(model, start);
    const auto section = model.abilities.section(lone);
    return section ? followCrossings(*model.start(lone), *section, cycleOf(model, lone), count, stop,
                                     [&](const Sample& sample) { sink(section->project(sample)); })
                   : Ending::Quiet;
}

} // namespace bouncelab
