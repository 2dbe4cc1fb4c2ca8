#pragma once

#include "core/engine/simulation.h"

#include <cmath>

namespace bouncelab {

/// What one visit to a block did.
struct BlockProgress {
    Budget work = 0;
    std::uint64_t events = 0;
    double firstDue = HUGE_VAL;
    bool finished = false;

    [[nodiscard]] BlockProgress then(const BlockProgress& later) const {
        return {work + later.work, events + later.events, later.firstDue, later.finished};
    }
};

/// Shares out time and budget among blocks of balls, and the blocks among threads. No result depends on what
/// a block is given. While events are listed that does not depend on the threads, so neither does their
/// order.
class Ensemble : public Simulation {
public:
    bool advanceTo(double t, Budget budget, std::vector<Event>* events) final;
    [[nodiscard]] double time() const final;
    [[nodiscard]] std::uint64_t eventCount() const final { return eventCount_; }
    [[nodiscard]] std::size_t bodyCount() const final { return balls_; }
    void positions(std::span<Point> out) const final;
    [[nodiscard]] double meanSpacing() const final;

protected:
    /// One step of a ball takes `stepCost` from a budget, so that a budget lasts about as long in any
    /// precision.
    Ensemble(std::size_t balls, std::size_t blockSize, Budget stepCost, double flightTime);

    [[nodiscard]] std::size_t blockSize() const { return blockSize_; }
    [[nodiscard]] std::size_t blockCount() const { return firstDue_.size(); }
    [[nodiscard]] double reached() const { return reached_; }
    /// For steps that were taken outside advanceBlock().
    void countEvents(std::uint64_t events) { eventCount_ += events; }

    /// Takes at least one step and about `quota` at most, unless nothing is due.
    virtual BlockProgress advanceBlock(std::size_t block, double t, Budget quota,
                                       std::vector<Event>* events) = 0;
    /// Called when the target changes. Returns how many times each block will be read on the way, due or not.
    virtual std::size_t beginAdvance(double /*t*/) { return 0; }
    virtual void endAdvance() {}

    /// The sum over its balls of how far each has come within `span`, in seconds.
    [[nodiscard]] virtual double blockHeadway(std::size_t block, Interval span) const = 0;

    // These two read a block at a time `t` that it has been advanced to.
    virtual void blockPositions(std::size_t block, double t, std::span<Point> out) const = 0;
    /// The sum of the distances between its successive balls.
    [[nodiscard]] virtual double blockSpacing(std::size_t block, double t) const = 0;

private:
    /// Advances the next few unfinished blocks, and returns the work done.
    Budget advanceSome(Budget budget, std::vector<Event>* events);

    std::size_t balls_;
    std::size_t blockSize_;
    Budget stepCost_;
    double flightTime_;
    double reached_ = 0;
    double target_ = 0;
    std::size_t readings_ = 0;
    std::uint64_t eventCount_ = 0;
    std::vector<double> firstDue_;
    std::vector<std::size_t> unfinished_; ///< Blocks that are behind the target, the next at the back.
    std::size_t waiting_ = 0;             ///< How many of them, at the front, have not been visited yet.
};

/// Which balls to run; all if none are listed.
using Selection = std::optional<std::span<const std::size_t>>;

} // namespace bouncelab
