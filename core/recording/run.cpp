#include "core/recording/run.h"

#include "core/engine/errors.h"

#include <algorithm>
#include <utility>

namespace bouncelab {
namespace {

// Fixed, unlike the pacer's, because the order of a list of events may depend on where budgets end.
constexpr Budget listingBudget = Budget{1} << 15U;

bool sameChoice(const Scenario& a, const Scenario& b) {
    return a.followedBody() == b.followedBody() && a.partnerBody() == b.partnerBody() &&
           std::ranges::all_of(std::array{"distance", "twin_distance", "compare_models"},
                               [&](const char* key) { return a.view.value(key) == b.view.value(key); });
}

} // namespace

bool sameMotion(const Scenario& a, const Scenario& b) {
    return a.model == b.model && std::ranges::all_of(a.parameters.table(), [&](const ParameterSpec& spec) {
               return spec.looksOnly || a.parameters.value(spec.key) == b.parameters.value(spec.key);
           });
}

Run::Run(const Scenario& scenario, Curves curves)
    : scenario_(scenario), curves_(curves), simulation_(scenario.model->start(scenario.parameters)),
      timeScale_(scenario.model->timeScale(scenario.parameters)) {
    if (curves.body || curves.divergence) {
        stage_ = scenario.model->stage(scenario.parameters, scenario.duration());
    }
    if (curves.divergence && simulation_->bodyCount() > 1) {
        nextMean_ = 0;
    }
    startRecorders();
}

void Run::startRecorders() {
    const Model& model = *scenario_.model;
    if (curves_.divergence) {
        pair_.emplace(scenario_);
    }
    if (!curves_.body) {
        return;
    }
    body_.emplace(model, scenario_.parameters, scenario_.followedBody());
    comparisons_.clear();
    const std::string& key = model.info().comparisonKey;
    if (!key.empty() && scenario_.view.flag("compare_models")) {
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
    const bool newChoice = !sameChoice(before, scenario);
    if (newLooks) {
        stage_ = scenario.model->stage(scenario.parameters, scenario.duration());
    }
    if (newChoice) {
        startRecorders();
        recording_.refollow();
    }
    return newLooks || newChoice;
}

bool Run::advanceBodies(double t, Deadline deadline, std::vector<Event>* events) {
    while (reached_ < t) {
        const double target = std::min(t, nextMean_.value_or(t));
        if (events != nullptr ? simulation_->advanceTo(target, listingBudget, events)
                              : pacer_.advance(*simulation_, target)) {
            reached_ = target;
            if (nextMean_ == target) {
                recording_.meanDivergence.add({target, logDistance(simulation_->meanSpacing())});
                nextMean_ = nextDivergenceTime(target, timeScale_);
            }
        }
        if (reached_ < t && ((events != nullptr && !events->empty()) || Clock::now() >= deadline)) {
            return false;
        }
    }
    return true;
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
        heights.add(record.channels[scenario_.model->info().heightColumn].points());
        if (!reached) {
            return false;
        }
    }
    return true;
}

bool Run::advanceTo(double t, Deadline deadline, std::vector<Event>* events) {
    // The followed body goes first, so that its curves reach as far as possible if the run stops.
    return (!body_ || body_->advanceTo(t, deadline, stage_.get(), recording_.body)) &&
           (!pair_ || pair_->advanceTo(t, deadline, recording_.pairDivergence)) &&
           advanceComparisons(t, deadline) && advanceBodies(t, deadline, events);
}

double Run::progress() const {
    return body_ && simulation_->bodyCount() == 1 ? body_->time()
           : body_                                ? std::min(body_->time(), simulation_->time())
                                                  : simulation_->time();
}

Recording Run::takeRecording() {
    return std::exchange(recording_, {});
}

} // namespace bouncelab
