#include "core/run/trust_recorder.h"

#include "core/run/pair_recorder.h"

#include <array>
#include <cmath>

namespace bouncelab {
namespace {

constexpr double visibleShare = 0.01; // of the scene's width: about a ball's size on screen
// Chaos gives itself away within a few hundred bounces. A regular path would only cost time for ever.
constexpr std::uint64_t mostEvents = 20000;

} // namespace

TrustRecorder::TrustRecorder(const Scenario& scenario, const Box& scene)
    : model_(scenario.model), timeScale_(model_->timeScale(scenario.parameters)),
      visible_(visibleShare * scene.x.length()),
      finer_(model_->abilities.startFiner(scenario.parameters, scenario.followedBody())),
      plain_(finer_ ? model_->startBodies(scenario.parameters, std::array{scenario.followedBody()})
                    : nullptr) {}

bool TrustRecorder::advanceTo(double t, Deadline deadline, std::optional<TrustHorizon>& horizon) {
    while (finer_ && next_ <= t) {
        if (pacer_.advance(*finer_, next_) && pacer_.advance(*plain_, next_)) {
            const Point a = model_->position(finer_->sample(0).state);
            const Point b = model_->position(plain_->sample(0).state);
            if (std::hypot(a.x - b.x, a.y - b.y) > visible_) {
                horizon = {next_, visible_, plain_->eventCount()};
                finer_.reset();
            }
            next_ = nextDivergenceTime(next_, timeScale_);
        }
        // Sliding has no events, but costs as much.
        if (finer_ && (finer_->eventCount() > mostEvents || next_ > mostEvents * timeScale_)) {
            finer_.reset();
        }
        if (finer_ && next_ <= t && WallClock::now() >= deadline) {
            return false;
        }
    }
    return true;
}

} // namespace bouncelab
