#include "core/run/body_recorder.h"

#include "core/base/errors.h"

#include <cmath>
#include <limits>

namespace bouncelab {
namespace {

constexpr double samplesPerTimeScale = 64;
constexpr double samplesPerFlight = 32;
constexpr Budget probeBudget = 64;

} // namespace

BodyRecorder::BodyRecorder(const Model& model, const Parameters& parameters, std::size_t body)
    : body_(model.startBodies(parameters, std::span(&body, 1))), scribe_(model, parameters),
      step_(model.timeScale(parameters) / samplesPerTimeScale),
      scout_(model.info.hasWaves ? nullptr : body_->clone()) {
    scribe_.startFrom(body_->sample(0));
}

bool BodyRecorder::plan() {
    while (!comingEvents_.empty() && comingEvents_.front() <= lastSample_) {
        comingEvents_.pop_front();
    }
    const double horizon = lastSample_ + samplesPerFlight * step_;
    if (comingEvents_.empty() && scout_ && (!scoutArrived_ || scoutTarget_ < horizon)) {
        if (scoutArrived_) {
            scoutTarget_ = horizon + samplesPerTimeScale * step_;
        }
        try {
            scoutArrived_ = scout_->advanceTo(scoutTarget_, probeBudget, &events_);
        } catch (const RunStopped&) {
            scout_.reset(); // the body itself reports it when it gets there
        }
        for (const Event& event : events_) {
            comingEvents_.push_back(event.after.t);
        }
        events_.clear();
        return false;
    }

    double next = lastSample_ + step_;
    if (!comingEvents_.empty() && comingEvents_.front() <= horizon) {
        const double event = comingEvents_.front();
        const double flight = event - scribe_.lastEvent();
        // A flight far too short to see gets only its midpoint, which keeps chatter cheap.
        const double step = std::min(step_, flight / (flight < step_ / 64 ? 2 : samplesPerFlight));
        next = lastSample_ + step * 1.001 < event ? lastSample_ + step : event;
    }
    nextSample_ = std::max(next, std::nextafter(lastSample_, std::numeric_limits<double>::infinity()));
    return true;
}

bool BodyRecorder::advanceTo(double t, Deadline deadline, const Stage* stage, BodyRecord& record) {
    bool arrived = reached_ >= t;
    while (!arrived) {
        if (!nextSample_ && !plan()) {
            if (WallClock::now() >= deadline) {
                break;
            }
            continue;
        }
        const double target = unfinished_.value_or(std::min(t, *nextSample_));
        const bool reached = body_->advanceTo(target, probeBudget, &events_);
        unfinished_ = reached ? std::nullopt : std::optional(target);
        scribe_.storeEvents(events_, 0, stage, record);
        events_.clear();
        if (reached && target == *nextSample_) {
            scribe_.storeSample(body_->sample(0), record);
            lastSample_ = target;
            nextSample_.reset();
        }
        reached_ = reached ? target : reached_;
        arrived = reached_ >= t;
        if (WallClock::now() >= deadline) {
            break;
        }
    }
    record.trim();
    return arrived;
}

} // namespace bouncelab
