#include "core/run/impact_search.h"

#include "core/base/errors.h"
#include "core/engine/impact.h"

#include <array>
#include <cmath>

namespace bouncelab {
namespace {

constexpr double flightsAhead = 1000; // a body that meets nothing for this long is taken to be at rest
constexpr Budget slice = 256;

} // namespace

ImpactSearch::ImpactSearch(const Scenario& scenario, double from, int count, const Timeline* known)
    : known_(known), log_(scenario.model->abilities.bounceLog(scenario.parameters)), from_(from), end_(from),
      count_(count) {
    const Model& model = *scenario.model;
    const double flight = model.timeScale(scenario.parameters);
    if (!scenario.interacts()) {
        body_ = model.startBodies(scenario.parameters, std::array{scenario.followedBody()});
        end_ += count > 0 ? flightsAhead * flight : 0;
        return;
    }
    if (count > 0) {
        end_ += flightsAhead * model.abilities.gasTheory(scenario.parameters).collisionTime + 4 * flight;
    }
    if (!log_ || !log_->isOfAllBodies()) {
        only_ = scenario.followedBody();
    }
    if (known == nullptr) {
        body_ = model.start(scenario.parameters);
    }
    startWorld(count > 0 ? from : std::nextafter(from, -1.0));
}

void ImpactSearch::startWorld(double t) {
    if (known_ != nullptr) {
        body_ = known_->latestUpTo(t);
    }
    start_ = body_->time();
    found_.clear();
    if (only_) {
        body_->listOnly(std::span(&*only_, 1));
    }
}

bool ImpactSearch::work(Deadline deadline) {
    const auto wanted = static_cast<std::size_t>(std::abs(count_));
    std::vector<Event> events;
    do {
        bool ended = true;
        try {
            ended = body_->advanceTo(end_, slice, &events);
        } catch (const RunStopped&) {
            end_ = from_; // the impacts up to here are all there are
        }
        for (const Event& event : events) {
            const double t = event.after.t;
            if (event.body == only_.value_or(event.body) && isImpact(event, log_.get()) &&
                (count_ > 0 ? t > from_ : t < from_) && (found_.empty() || t > found_.back())) {
                found_.push_back(t);
            }
            if (count_ > 0 && found_.size() == wanted) {
                return true;
            }
            if (found_.size() > wanted) {
                found_.pop_front();
            }
        }
        events.clear();
        if (ended && count_ < 0 && found_.size() < wanted && start_ > 0) {
            startWorld(start_ - (from_ - start_)); // at least twice as far back
        } else if (ended) {
            return true;
        }
    } while (WallClock::now() < deadline);
    return false;
}

double ImpactSearch::result() const {
    if (count_ > 0) {
        return found_.empty() ? from_ : found_.back();
    }
    return found_.size() == static_cast<std::size_t>(-count_) && !found_.empty() ? found_.front() : 0;
}

} // namespace bouncelab
