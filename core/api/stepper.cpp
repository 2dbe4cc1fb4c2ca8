#include "core/api/stepper.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"

#include <QScopedValueRollback>
#include <fmt/format.h>

namespace bouncelab {

Stepper::Stepper(const std::function<std::unique_ptr<Simulation>()>& start, std::size_t threads)
    : team_(threads) {
    team_.run([&] { simulation_ = start(); });
}

Stepper::Stepper(const Stepper& other)
    : team_(other.team_), target_(other.target_), reached_(other.reached_), events_(other.events_),
      delivered_(other.delivered_), failure_(other.failure_) {
    team_.run([&] { simulation_ = other.simulation_->clone(); });
}

void Stepper::advanceTo(double t, const Listener& listener) {
    constexpr double latest = 1e12; // the longest duration of a scenario
    if (advancing_) {
        throw InputError("a simulation cannot be advanced from inside its own advance");
    }
    if (!(t >= target_ && t <= latest)) {
        throw InputError(
            fmt::format("the time is {}; it must be from {} to {}, since a simulation only goes on",
                        exactText(t), exactText(target_), exactText(latest)));
    }
    const QScopedValueRollback busy(advancing_, true);
    finishAdvance(listener);
    target_ = t;
    reached_ = false;
    finishAdvance(listener);
}

void Stepper::finishAdvance(const Listener& listener) {
    // With a listener, the budget bounds the events that wait: some 12 MB.
    const Budget budget = Budget{1} << (listener ? 16U : 24U);
    while (true) {
        while (listener && delivered_ < events_.size()) {
            listener(events_[delivered_++]);
        }
        events_.clear();
        delivered_ = 0;
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        if (reached_) {
            return;
        }
        try {
            team_.run(
                [&] { reached_ = simulation_->advanceTo(target_, budget, listener ? &events_ : nullptr); });
        } catch (...) {
            failure_ = std::current_exception(); // the events that led up to it go out first
        }
    }
}

const Simulation& Stepper::finished() const {
    if (!events_.empty() || (!reached_ && !failure_)) {
        throw InputError(fmt::format("the advance to {} s is unfinished, so there is no state to read; "
                                     "an event carries its own",
                                     exactText(target_)));
    }
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    return *simulation_;
}

std::vector<Point> Stepper::positions() const {
    std::vector<Point> points(finished().bodyCount());
    team_.run([&] { simulation_->positions(points); });
    return points;
}

} // namespace bouncelab
