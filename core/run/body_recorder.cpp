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
    : body_(model.startBodies(parameters, std::span(&body, 1))), log_(model.abilities.bounceLog(parameters)),
      stateColumns_(model.info.state.size()), hasWaves_(model.info.hasWaves),
      step_(model.timeScale(parameters) / samplesPerTimeScale), startEnergy_(body_->sample(0).energy.total()),
      scout_(hasWaves_ ? nullptr : body_->clone()) {}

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
        const double flight = event - lastEvent_;
        // A flight far too short to see gets only its midpoint, which keeps chatter cheap.
        const double step = std::min(step_, flight / (flight < step_ / 64 ? 2 : samplesPerFlight));
        next = lastSample_ + step * 1.001 < event ? lastSample_ + step : event;
    }
    nextSample_ = std::max(next, std::nextafter(lastSample_, std::numeric_limits<double>::infinity()));
    return true;
}

void BodyRecorder::store(const Sample& sample, BodyRecord& record) const {
    const auto values = channelsOf(sample, startEnergy_);
    for (std::size_t channel = 0; channel < ChannelCount; ++channel) {
        const bool ofWaves = channel == WavesChannel || channel == BodyChannel;
        if (ofWaves ? hasWaves_ : channel < stateColumns_ || channel >= KineticChannel) {
            record.channels[channel].add({sample.t, values[channel]});
        }
    }
    record.recent.push_back(sample);
}

void BodyRecorder::storeEvents(const Stage* stage, BodyRecord& record) {
    for (const Event& event : events_) {
        store(event.before, record);
        store(event.after, record);
        lastEvent_ = event.after.t;
        if (auto cells = log_ ? log_->add(event) : std::nullopt) {
            record.bounces.push_back({++rows_, std::move(*cells)});
        }
        if (stage != nullptr) {
            for (const Point place : stage->marks(event)) {
                record.marks.push_back({event.after.t, place});
            }
        }
    }
    events_.clear();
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
        storeEvents(stage, record);
        if (reached && target == *nextSample_) {
            // At an event the stored state is exact; evaluated anew at the rounded time it would be less so.
            if (target != lastEvent_ || target == 0) {
                store(body_->sample(0), record);
            }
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
