#include "core/run/gas_recorder.h"

#include "core/base/errors.h"
#include "core/math/plane.h"
#include "core/run/pair_recorder.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {

// Nothing looks ahead for short flights, so the samples are twice as close as a lone body's. A reading is a
// pass over all the bodies, and one in half a collision time costs a small share of the collisions.
GasRecorder::GasRecorder(const Scenario& scenario, bool hasCurves)
    : hasCurves_(hasCurves), sampleStep_(scenario.model->timeScale(scenario.parameters) / 128),
      readingScale_(std::min(scenario.model->timeScale(scenario.parameters) / 4,
                             12 * scenario.model->abilities.gasTheory(scenario.parameters).collisionTime)) {}

void GasRecorder::follow(const Scenario& scenario, Timeline& timeline, bool fromStart, bool withTwin) {
    dropTwin();
    isFromStart_ = fromStart;
    if (fromStart && (scribe_ || nextReading_ > 0)) {
        timeline.restart();
        nextReading_ = 0;
    }
    body_ = scenario.followedBody();
    listsOnlyBody_ = false;
    nextSample_ = hasCurves_ ? timeline.frontTime() : HUGE_VAL;
    if (hasCurves_) {
        scribe_.emplace(*scenario.model, scenario.parameters);
    }
    if (hasCurves_ && fromStart) {
        scribe_->startFrom(timeline.simulation().sample(body_));
    }
    wall_ = fromStart ? scenario.chosenWall().pieces : std::vector<std::size_t>();
    if (fromStart && withTwin) {
        wantsTwin_ = true;
        twin_ = scenario.model->abilities.startTwin(scenario.parameters,
                                                    scenario.view.number(keys::view::twinDistance));
        lacksTwin_ = !twin_;
    }
}

void GasRecorder::dropTwin() {
    wantsTwin_ = lacksTwin_ = false;
    twin_.reset();
    positions_ = {};
}

bool GasRecorder::bringTwin() {
    try {
        return !twin_ || twinPacer_.advance(*twin_, nextReading_);
    } catch (const RunStopped&) {
        twin_.reset(); // the curve ends here; if the run itself stops, it says why
        return true;
    }
}

void GasRecorder::storeHeard(const Stage* stage, std::vector<Event>* events, BodyRecord& record) {
    if (scribe_) {
        scribe_->storeEvents(heard_, body_, stage, record);
        record.trim();
    }
    if (events != nullptr) {
        events->insert(events->end(), heard_.begin(), heard_.end());
    }
    heard_.clear();
}

void GasRecorder::readTotals(const Totals& totals, Recording& recording) {
    const double t = nextReading_;
    if (!wall_.empty()) {
        Point impulse;
        for (const std::size_t piece : wall_) {
            impulse = impulse + (piece < totals.impulses.size() ? totals.impulses[piece] : Point());
        }
        recording.impulse[0].add({t, impulse.x});
        recording.impulse[1].add({t, impulse.y});
    }
    if (t <= totalsReached_) {
        return;
    }
    totalsReached_ = t;
    pressure_.add(t, totals);
    for (const auto& [channel, value] : {std::pair{GasKinetic, totals.energy.kinetic},
                                         {GasGravitational, totals.energy.gravitational},
                                         {GasRotation, totals.energy.rotational},
                                         {GasTotal, totals.energy.total()},
                                         {GasWork, totals.energy.work},
                                         {GasTemperature, totals.temperature},
                                         {GasDisplacement, totals.meanSquaredDisplacement},
                                         {GasPercentAtHome, 100 * totals.shareAtHome},
                                         {GasPressureSum, pressure_.whole()},
                                         {GasIdealPressureSum, pressure_.kinetic()}}) {
        recording.gas[channel].add({t, value});
    }
}

double GasRecorder::distanceFromTwin(const Simulation& world, Point period) {
    auto& [own, other] = positions_;
    own.resize(world.bodyCount());
    other.resize(world.bodyCount());
    world.positions(own);
    twin_->positions(other);
    const auto shortest = [](double apart, double length) {
        return length > 0 ? std::min(std::abs(apart), length - std::abs(apart)) : apart;
    };
    double sum = 0;
    for (std::size_t body = 0; body < own.size(); ++body) {
        const Point apart{shortest(other[body].x - own[body].x, period.x),
                          shortest(other[body].y - own[body].y, period.y)};
        sum += dot(apart, apart);
    }
    return std::sqrt(sum / static_cast<double>(own.size()));
}

bool GasRecorder::moveTowards(Timeline& timeline, double t, const Stage* stage, std::vector<Event>* events,
                              Recording& recording) {
    recording.lacksTwin = lacksTwin_;
    const double stop = std::min({t, nextSample_, nextReading_});
    if (stop == nextReading_ && !bringTwin()) {
        return false;
    }
    if (scribe_ && events == nullptr && !listsOnlyBody_ && !scribe_->wantsAllBodies()) {
        timeline.listOnly(std::span(&body_, 1));
        listsOnlyBody_ = true;
    }
    bool arrived = false;
    try {
        arrived =
            timeline.moveTowards(stop, scribe_ || events != nullptr ? &heard_ : nullptr, events == nullptr);
    } catch (const RunStopped&) {
        storeHeard(stage, events, recording.body);
        throw;
    }
    storeHeard(stage, events, recording.body);
    const Simulation& world = timeline.simulation();
    if (arrived && stop == nextSample_) {
        scribe_->storeSample(world.sample(body_), recording.body);
        nextSample_ = std::max(stop + sampleStep_, std::nextafter(stop, HUGE_VAL));
    }
    if (arrived && stop == nextReading_) {
        if (const std::optional<Totals> totals = hasCurves_ ? world.totals() : std::nullopt) {
            readTotals(*totals, recording);
        }
        if (twin_) {
            recording.pairDivergence.add({stop, logDistance(distanceFromTwin(world, stage->period()))});
        }
        nextReading_ = nextDivergenceTime(stop, readingScale_);
    }
    return arrived && stop == t;
}

} // namespace bouncelab
