#include "core/run/run.h"

#include "core/base/errors.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

namespace bouncelab {
namespace {

bool sameChoice(const Scenario& a, const Scenario& b) {
    const auto same = [&](KeyName key) { return a.view.value(key) == b.view.value(key); };
    return a.pinned == b.pinned && a.followedBody() == b.followedBody() &&
           a.partnerBody() == b.partnerBody() && same(keys::view::distance) &&
           same(keys::view::twinDistance) && same(keys::view::twin) && same(keys::view::compareModels) &&
           (!a.interacts() || a.chosenWall().pieces == b.chosenWall().pieces);
}

/// How much more seldom the bodies among pieces are read, from 1 for a few to 8 for a great many. There, each
/// reading is a pass over all of them, and the more they are, the more it tells.
double crowding(const Scenario& scenario) {
    constexpr double few = 2000;
    return scenario.model->info.piecesKey.empty()
               ? 1
               : std::clamp(static_cast<double>(scenario.bodyCount()) / few, 1.0, 8.0);
}

} // namespace

/// Keeps the positions of the last frame that was dropped, for the next to use. Fresh memory for a million
/// balls costs a quarter as much as moving them.
class Run::SparePositions {
public:
    std::vector<Point> exchange(std::vector<Point> positions) {
        const std::scoped_lock lock(mutex_);
        return std::exchange(positions_, std::move(positions));
    }

private:
    std::mutex mutex_;
    std::vector<Point> positions_;
};

bool sameMotion(const Scenario& a, const Scenario& b) {
    return sameInEffect(a.parameters, b.parameters);
}

bool showsPresence(const Scenario& scenario) {
    return std::ranges::any_of(scenario.model->info.charts, [&](const Chart& chart) {
        return chart.is<plot::Density>() && scenario.view.flag(chart.flag());
    });
}

Run::Run(const Scenario& scenario, Curves curves)
    : scenario_(scenario), curves_(curves), timeline_(*scenario.model, scenario.parameters, curves.keyframes),
      timeScale_(scenario.model->timeScale(scenario.parameters)),
      crowdScale_(timeScale_ * crowding(scenario)), spare_(std::make_shared<SparePositions>()) {
    if (curves.positions) {
        timeline_.expectPositions();
    }
    if (curves.body || curves.divergence) {
        stage_ = scenario.model->stage(scenario.parameters, scenario.duration());
        if (scenario.interacts()) {
            gas_.emplace(scenario, curves.body);
        }
        startRecorders();
        suitPresence();
    }
    if (curves.body && !scenario.model->info.channels.empty()) {
        nextWorld_ = 0;
    }
    if (curves.divergence && !scenario.hasTwin()) {
        nextMean_ = 0;
        if (BulkReadings* readings = spacingReadings()) {
            readings->readSpacing(0,
                                  [scale = crowdScale_](double t) { return nextDivergenceTime(t, scale); });
        }
    }
}

bool Run::wantsPair() const {
    const bool costly = scenario_.model->info.hasWaves || crowdScale_ > timeScale_ || gas_;
    return curves_.divergence &&
           (!curves_.thrifty || !costly || scenario_.view.flag(keys::view::chartDivergence));
}

bool Run::showsPast() const {
    const auto isShown = [&](const Chart& chart) {
        return (!chart.isOfAllBodies() || chart.is<plot::Divergence>() || chart.is(plot::Total::Force)) &&
               scenario_.view.flag(chart.flag()) && chart.appliesTo(scenario_.parameters);
    };
    return !curves_.thrifty || scenario_.view.flag(keys::view::bounceTable) ||
           std::ranges::any_of(chartsOf(scenario_.model->info), isShown);
}

bool Run::suitPresence() {
    if (!curves_.presence || (curves_.thrifty && !showsPresence(scenario_))) {
        presence_.reset();
        return false;
    }
    if (presence_ && presence_->region() == stage_->bounds()) {
        return false;
    }
    // A few bodies are seen in nearly every cell that they cross. Many fill the cells with fewer looks.
    constexpr double sightings = 512'000; // in a time scale, of all bodies together
    const double looks = std::clamp(sightings / static_cast<double>(scenario_.bodyCount()), 12.0,
                                    double{PresenceRecorder::side});
    presence_.emplace(stage_->bounds(), timeScale_ / looks, curves_.keyframes);
    return true;
}

void Run::startRecorders() {
    legEnd_ = 0;
    if (curves_.trust) {
        trust_.emplace(scenario_, stage_->bounds());
    }
    pinned_.clear();
    for (const Parameters& parameters : scenario_.pinned) {
        Scenario other = scenario_;
        other.parameters = parameters;
        other.pinned.clear();
        other.view.set(keys::view::compareModels, false);
        other.view.set(keys::view::twin, false);
        pinned_.push_back(
            {sameMotion(other, scenario_)
                 ? nullptr
                 : std::make_unique<Run>(
                       other, Curves{.body = curves_.body, .divergence = wantsPair(), .trust = false})});
    }
    if (gas_) {
        gas_->follow(scenario_, timeline_, timeline_.frontTime() == 0 || showsPast(), wantsPair());
        return;
    }
    const Model& model = *scenario_.model;
    pair_.reset();
    if (wantsPair()) {
        pair_.emplace(scenario_);
    }
    if (!curves_.body) {
        return;
    }
    body_.emplace(model, scenario_.parameters, scenario_.followedBody());
    twin_.reset();
    if (stage_->bodyRadius() > 0 && scenario_.view.flag(keys::view::twin)) {
        if (const std::optional<Parameters> start = twinOf(scenario_)) {
            twin_.emplace(model, *start, curves_.keyframes);
        }
    }
    comparisons_.clear();
    const TextKey key = model.info.comparisonKey;
    if (!key.empty() && scenario_.view.flag(keys::view::compareModels)) {
        for (const Choice& choice : scenario_.parameters.spec(key).choices) {
            const Parameters other = scenario_.parameters.with(key, choice.key);
            if (other != scenario_.parameters && model.check(other).empty()) {
                comparisons_.try_emplace(choice.key, model, other, 0);
            }
        }
    }
}

bool Run::restyle(const Scenario& scenario) {
    const Scenario before = std::exchange(scenario_, scenario);
    const bool newLooks =
        before.parameters != scenario.parameters || before.duration() != scenario.duration();
    if (gas_ && !wantsPair()) {
        gas_->dropTwin();
    }
    const bool newChoice = !sameChoice(before, scenario) ||
                           (gas_ ? wantsPair() != gas_->wantsTwin() || (!gas_->isFromStart() && showsPast())
                                 : wantsPair() != pair_.has_value());
    if (newLooks) {
        stage_ = scenario.model->stage(scenario.parameters, scenario.duration());
    }
    if (newChoice) {
        startRecorders();
        recording_.refollow();
    }
    return suitPresence() || newLooks || newChoice;
}

BulkReadings* Run::spacingReadings() const {
    // Such readings cannot pause, as those of a crowd must while nobody looks.
    return crowdScale_ > timeScale_ ? nullptr : timeline_.bulkReadings();
}

std::optional<double> Run::nextMeanStop() const {
    constexpr int readAtOnce = 16; // the readings need memory for each time that an advance passes
    if (!nextMean_ || spacingReadings() == nullptr) {
        return pair_ ? nextMean_ : std::nullopt; // a replay makes up for the time without a pair
    }
    double stop = *nextMean_;
    for (int sample = 1; sample < readAtOnce; ++sample) {
        stop = nextDivergenceTime(stop, crowdScale_);
    }
    return stop;
}

void Run::recordMeans(double reached) {
    if (!nextMean_) {
        return;
    }
    std::vector<Point> means;
    if (BulkReadings* readings = spacingReadings()) {
        means = readings->takeSpacings();
    } else if (pair_ && nextMean_ == reached) {
        means = {{reached, simulation().meanSpacing()}};
    }
    for (const auto [t, spacing] : means) {
        recording_.meanDivergence.add({t, logDistance(spacing)});
        nextMean_ = nextDivergenceTime(t, crowdScale_);
    }
}

void Run::recordWorld() {
    // The channels of a system with a census read only that, which spares a pass for the positions.
    Snapshot world{.followed = {*nextWorld_}, .census = simulation().census()};
    if (!world.census) {
        world = takeSnapshot(*scenario_.model, simulation(), scenario_.followedBody());
    }
    const std::vector<WorldChannel>& channels = scenario_.model->info.channels;
    recording_.world.resize(channels.size());
    for (std::size_t i = 0; i < channels.size(); ++i) {
        recording_.world[i].add({*nextWorld_, channels[i].read(world)});
    }
    nextWorld_ = nextDivergenceTime(*nextWorld_, crowdScale_);
}

bool Run::advanceBodies(double t, Deadline deadline, std::vector<Event>* events) {
    while (true) {
        const double look = presence_ ? presence_->nextLook(t) : HUGE_VAL;
        const double target = std::min({t, nextMeanStop().value_or(t), nextWorld_.value_or(t), look});
        if (gas_ ? gas_->moveTowards(timeline_, target, stage_.get(), events, recording_)
                 : timeline_.moveTowards(target, events)) {
            recordMeans(target);
            if (target == nextWorld_) {
                recordWorld();
            }
            if (target == look) {
                presence_->look(simulation());
            }
            if (target == t) {
                return true;
            }
        }
        if ((events != nullptr && !events->empty()) || WallClock::now() >= deadline) {
            return false;
        }
    }
}

bool Run::advanceComparisons(double t, Deadline deadline) {
    for (auto entry = comparisons_.begin(); entry != comparisons_.end();) {
        BodyRecord record;
        Curve& heights = recording_.comparisons[entry->first];
        bool reached = true;
        try {
            reached = entry->second.advanceTo(t, deadline, nullptr, record);
            ++entry;
        } catch (const RunStopped&) {
            entry = comparisons_.erase(entry); // a shortcut that blows up does not stop the chosen model
        }
        heights.add(record.channels[scenario_.model->info.heightColumn].points());
        if (!reached) {
            return false;
        }
    }
    return true;
}

bool Run::advancePinned(double t, Deadline deadline) {
    for (std::size_t i = 0; i < pinned_.size(); ++i) {
        Pinned& pin = pinned_[i];
        while (pin.run && !(pin.arrived && pin.target >= t)) {
            if (pin.arrived) {
                pin.target = std::min(t, pin.target + 16 * pin.run->timeScale_);
            }
            std::unique_ptr<Run> stopped;
            try {
                pin.arrived = pin.run->advanceTo(pin.target, deadline);
            } catch (const RunStopped&) {
                stopped = std::move(pin.run);
            }
            recording_.pinned.resize(pinned_.size());
            recording_.pinned[i].append((stopped ? stopped : pin.run)->takeRecording());
            if (WallClock::now() >= deadline && !(pin.arrived && pin.target >= t)) {
                return false;
            }
        }
    }
    return true;
}

bool Run::advanceTwin(double t, Deadline deadline) {
    try {
        while (twin_ && !twin_->moveTowards(t, nullptr)) {
            if (WallClock::now() >= deadline) {
                return false;
            }
        }
    } catch (const RunStopped&) {
        twin_.reset(); // the body itself may well go on
    }
    return true;
}

bool Run::advanceCurves(double t, Deadline deadline) {
    // The followed body goes first, so that its curves reach as far as possible if the run stops.
    return (!body_ || body_->advanceTo(t, deadline, stage_.get(), recording_.body)) &&
           (!pair_ || pair_->advanceTo(t, deadline, recording_.pairDivergence)) &&
           (!trust_ || trust_->advanceTo(t, deadline, recording_.trustHorizon)) &&
           advanceComparisons(t, deadline) && advancePinned(t, deadline);
}

bool Run::advanceLegs(double t, Deadline deadline, std::vector<Event>* events) {
    // Each leg costs a pass over all the bodies. Their ends do not depend on the clock, since the order of a
    // list of events depends on them.
    constexpr std::size_t manyBodies = 500;
    const double shortest = timeScale_ * (simulation().bodyCount() > manyBodies ? 16 : 0.25);
    while (legEnd_ && *legEnd_ < t) {
        if (!advanceCurves(*legEnd_, deadline)) {
            return false;
        }
        // Curves that are recorded anew must not draw the bodies back.
        if (*legEnd_ > bodiesPassed_) {
            if (!advanceBodies(*legEnd_, deadline, events)) {
                return false;
            }
            bodiesPassed_ = *legEnd_;
        }
        *legEnd_ += std::max(shortest, *legEnd_ / 200);
        if ((events != nullptr && !events->empty()) || WallClock::now() >= deadline) {
            return false;
        }
    }
    return true;
}

bool Run::advanceTo(double t, Deadline deadline, std::vector<Event>* events) {
    const bool arrived = advanceLegs(t, deadline, events) && advanceCurves(t, deadline) &&
                         advanceBodies(t, deadline, events) && advanceTwin(t, deadline);
    if (arrived && curves_.keyframes) {
        // In the window, pinned runs use any time to spare to get ahead, so that they show whole at once.
        advancePinned(scenario_.duration(),
                      std::min(deadline, WallClock::now()) + std::chrono::milliseconds(t == 0 ? 40 : 4));
    }
    return arrived;
}

double Run::progress() const {
    const double bodies = simulation().time();
    return std::min(bodies, legEnd_.value_or(bodies));
}

double Run::recordedTime() const {
    return body_ && scenario_.bodyCount() == 1 ? body_->time() : simulation().time();
}

std::shared_ptr<const Frame> Run::frame() {
    const Model& model = *scenario_.model;
    std::vector<Point> positions =
        model.info.pointBalls ? timeline_.takePositions(spare_->exchange({})) : std::vector<Point>();
    const auto drop = [spare = spare_](Frame* frame) {
        spare->exchange(std::move(std::unique_ptr<Frame>(frame)->positions));
    };
    return {new Frame{takeSnapshot(model, simulation(), scenario_.followedBody(), std::move(positions)),
                      scenario_.partnerBody(), stage_, presence_ ? presence_->presence() : nullptr,
                      twin_ ? std::optional(twin_->simulation().sample(0)) : std::nullopt},
            drop};
}

Recording Run::takeRecording() {
    return std::exchange(recording_, {});
}

} // namespace bouncelab
