#include "core/run/timeline.h"

namespace bouncelab {
namespace {

// Fixed, unlike the pacer's, because the order of a list of events may depend on where budgets end.
constexpr Budget listingBudget = Budget{1} << 15U;

} // namespace

Timeline::Timeline(const Model& model, Parameters parameters, bool keyframes)
    : model_(&model), parameters_(std::move(parameters)), front_{model.start(parameters_)},
      interval_(4 * model.timeScale(parameters_)) {
    if (keyframes && 2 * front_.simulation->footprint() <= keyframeBytes) {
        nextKeyframe_ = interval_;
    }
}

bool Timeline::move(Head& head, double t, std::vector<Event>* events) {
    if (head.arrived) {
        if (head.time == t) {
            return true;
        }
        head.time = t;
        head.arrived = false;
    }
    head.arrived = events != nullptr ? head.simulation->advanceTo(head.time, listingBudget, events)
                                     : pacer_.advance(*head.simulation, head.time);
    return head.arrived && head.time == t;
}

bool Timeline::moveTowards(double t, std::vector<Event>* events) {
    replaying_ = t < front_.time;
    if (replaying_) {
        rewindFor(t);
        return move(replay_, t, nullptr);
    }
    replay_ = {};
    const double stop = std::min(t, nextKeyframe_.value_or(t));
    const bool arrived = move(front_, stop, events);
    if (front_.arrived && front_.time == nextKeyframe_) {
        keepKeyframe();
    }
    return arrived && stop == t;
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
