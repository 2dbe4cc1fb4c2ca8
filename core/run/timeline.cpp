#include "core/run/timeline.h"

namespace bouncelab {
namespace {

// Fixed, unlike the pacer's, because the order of a list of events may depend on where budgets end.
constexpr Budget listingBudget = Budget{1} << 15U;

double keyframeInterval(const Model& model, const Parameters& parameters) {
    const double flights = 4 * model.timeScale(parameters);
    if (!model.abilities.interacts(parameters)) {
        return flights;
    }
    // A gas may collide millions of times in the time that a ball would take to cross it.
    constexpr double impacts = 4e5;
    const double each = std::max(impacts / static_cast<double>(model.bodyCount(parameters)), 4.0);
    return std::min(flights, each * model.abilities.gasTheory(parameters).collisionTime);
}

} // namespace

Timeline::Timeline(const Model& model, Parameters parameters, bool keyframes)
    : model_(&model), parameters_(std::move(parameters)), front_{model.start(parameters_)},
      interval_(keyframeInterval(model, parameters_)) {
    if (keyframes && 2 * front_.simulation->footprint() <= keyframeBytes) {
        nextKeyframe_ = interval_;
    }
}

bool Timeline::move(Head& head, double t, std::vector<Event>* events, bool isPaced) {
    if (head.arrived) {
        if (head.time == t) {
            return true;
        }
        head.time = t;
        head.arrived = false;
    }
    head.arrived = events != nullptr && !isPaced
                       ? head.simulation->advanceTo(head.time, listingBudget, events)
                       : pacer_.advance(*head.simulation, head.time, events);
    return head.arrived && head.time == t;
}

bool Timeline::moveTowards(double t, std::vector<Event>* events, bool isPaced) {
    replaying_ = t < front_.time;
    if (replaying_) {
        rewindFor(t);
        return move(replay_, t, nullptr, true);
    }
    replay_ = {};
    const double stop = std::min(t, nextKeyframe_.value_or(t));
    const bool arrived = move(front_, stop, events, isPaced);
    if (front_.arrived && front_.time == nextKeyframe_) {
        keepKeyframe();
    }
    return arrived && stop == t;
}

void Timeline::restart() {
    replay_ = {};
    replaying_ = false;
    front_ = {model_->start(parameters_)};
    if (expectsPositions_) {
        expectPositions();
    }
}

std::unique_ptr<Simulation> Timeline::latestUpTo(double t) const {
    const auto later = keyframes_.upper_bound(t);
    const Simulation* latest = later == keyframes_.begin() ? nullptr : std::prev(later)->second.get();
    for (const Head* head : {&front_, &replay_}) {
        if (head->arrived && head->time <= t && (latest == nullptr || head->time > latest->time())) {
            latest = head->simulation.get();
        }
    }
    return latest != nullptr ? latest->clone() : model_->start(parameters_);
}

void Timeline::keepKeyframe() {
    const std::size_t room = std::min(mostKeyframes, keyframeBytes / front_.simulation->footprint());
    if (keyframes_.size() >= room) {
        bool dropped = false;
        std::erase_if(keyframes_, [&](const auto& /*keyframe*/) { return dropped = !dropped; });
        interval_ *= 2;
    }
    keyframes_[front_.time] = front_.simulation->clone();
    nextKeyframe_ = front_.time + interval_;
}

void Timeline::rewindFor(double t) {
    const auto later = keyframes_.upper_bound(t);
    const auto* const keyframe = later == keyframes_.begin() ? nullptr : &*std::prev(later);
    if (replay_.simulation && replay_.time <= t && (keyframe == nullptr || keyframe->first <= replay_.time)) {
        return;
    }
    replay_ = {}; // first, so that two large replays never exist at once
    replay_ = keyframe != nullptr ? Head{keyframe->second->clone(), keyframe->first, true}
                                  : Head{model_->start(parameters_)};
    if (expectsPositions_) {
        expectPositions();
    }
}

void Timeline::expectPositions() {
    expectsPositions_ = true;
    for (const Head* head : {&front_, &replay_}) {
        if (BulkReadings* readings = head->bulkReadings()) {
            readings->readPositions();
        }
    }
}

std::vector<Point> Timeline::takePositions(std::vector<Point> spare) {
    BulkReadings* const readings = (replaying_ ? replay_ : front_).bulkReadings();
    return readings != nullptr ? readings->takePositions(std::move(spare)) : std::vector<Point>();
}

} // namespace bouncelab
