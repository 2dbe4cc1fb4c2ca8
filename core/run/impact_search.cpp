#include "core/run/impact_search.h"

#include "core/base/errors.h"
#include "core/engine/impact.h"

#include <array>

namespace bouncelab {
namespace {

constexpr double flightsAhead = 1000; // a body that meets nothing for this long is taken to be at rest
constexpr Budget slice = 256;

} // namespace

ImpactSearch::ImpactSearch(const Scenario& scenario, double from, int count)
    : body_(scenario.model->startBodies(scenario.parameters, std::array{scenario.followedBody()})),
      log_(scenario.model->abilities.bounceLog(scenario.parameters)), from_(from),
      end_(from + (count > 0 ? flightsAhead * scenario.model->timeScale(scenario.parameters) : 0)),
      count_(count) {}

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
            if (isImpact(event, log_.get()) && (count_ > 0 ? t > from_ : t < from_) &&
                (found_.empty() || t > found_.back())) {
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
        if (ended) {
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
