#pragma once

// Following one body for an instrument. Work is counted, never timed, so that giving up is repeatable.

#include "core/engine/model.h"

#include <functional>
#include <stop_token>

namespace bouncelab {

enum class Ending {
    Complete,
    Quiet,    ///< It crosses the section no more: it rests, slides or has left.
    WipedOut, ///< It rests for good, which has erased every deviation.
    Grazed,   ///< An impact had no derivative, so no deviation is defined after it.
    Stopped,  ///< The model cannot go on.
    TooBusy,  ///< It has far more events than its length warrants.
    Cancelled,
    Enough, ///< Whoever was watching has seen what they came for.
};

/// Returns whether to go on.
using EventSink = std::function<bool(const Event&)>;

/// The work that one orbit may take.
class Effort {
public:
    /// Small enough that a request to stop is seen within milliseconds in the costliest system.
    static constexpr Budget slice = 128;

    /// Enough for a long chatter in each of `cycles`, and `reserve` besides.
    Effort(std::stop_token stop, double cycles, double reserve = 1e5)
        : stop_(std::move(stop)), left_(reserve + 1000 * cycles) {}

    Ending advance(Simulation& simulation, double t);
    Ending advance(Simulation& simulation, double t, const EventSink& sink);
    Ending advance(TangentFlow& flow, double t);

    [[nodiscard]] bool isCancelled() const { return stop_.stop_requested(); }
    /// The model's own words, after Ending::Stopped.
    [[nodiscard]] const std::string& stopReason() const { return stopReason_; }

private:
    template <class Step>
    Ending spend(Step step);

    std::stop_token stop_;
    double left_;
    std::string stopReason_;
};

using SampleSink = std::function<void(const Sample&)>;

/// The same scenario with only its middle body, if a row of bodies ignore each other. Otherwise all of them
/// move, and an instrument follows the first.
Parameters alone(const Model& model, const Parameters& parameters);

/// The drive's period, or without a drive a typical flight or swing.
double cycleOf(const Model& model, const Parameters& parameters);

/// The start that takes over `state`, of a motion with `parameters`, after `key` is changed to `value`. Where
/// the change would put the body inside something, as a rising table can, it keeps its place relative to
/// that.
std::optional<Parameters> resumedAt(const Model& model, const Parameters& parameters, const State& state,
                                    const std::string& key, double value);

/// Reports the state after each of the next `count` periods.
Ending followPeriods(Simulation& simulation, double period, std::size_t count, const std::stop_token& stop,
                     const SampleSink& sink);

/// Reports the next `count` crossings of a section. The simulation is of no further use afterwards.
Ending followCrossings(Simulation& simulation, const Section& section, double cycle, std::size_t count,
                       const std::stop_token& stop, const SampleSink& sink);

/// Reports the first `count` dots that the middle body of `start` draws on its Poincaré section.
Ending followDots(const Model& model, const Parameters& start, std::size_t count, const std::stop_token& stop,
                  const std::function<void(Point)>& sink);

} // namespace bouncelab
