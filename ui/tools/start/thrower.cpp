#include "ui/tools/start/thrower.h"

#include "core/base/numbers.h"
#include "core/engine/place.h"
#include "core/scenario/view_keys.h"
#include "ui/document/document.h"
#include "ui/document/player.h"

namespace bouncelab {
namespace {

constexpr qint64 swingMilliseconds = 100; // over which the pointer's velocity is taken

} // namespace

bool Thrower::canThrow() {
    if (!player_.frame() || player_.destination()) {
        return false;
    }
    if (const Scenario& scenario = document_.scenario(); judged_ != scenario.parameters) {
        isThrowable_ = canBeThrown(*scenario.model, scenario.parameters);
        judged_ = scenario.parameters;
    }
    return isThrowable_;
}

Vector3 Thrower::grab() {
    grabbed_ = player_.frame();
    wasPlaying_ = player_.isPlaying();
    player_.setPlaying(false);
    player_.hold(grabbed_);
    throw_.reset();
    lately_.clear();
    clock_.start();
    return place_ = placeOf(*document_.scenario().model, grabbed_->followed.state);
}

bool Thrower::tryPlace(const Vector3& place) {
    const Scenario& scenario = document_.scenario();
    const Model& model = *scenario.model;
    const Sample& before = grabbed_->followed;
    const Throw dropped{before.t,
                        {roundedTo(place.x(), 6), roundedTo(place.y(), 6), roundedTo(place.z(), 6)}};
    const auto run =
        relaunched(model, scenario.parameters, dropped.appliedTo(before.state, model.info), before.t);
    if (!run || !withThrow(scenario.parameters, dropped)) {
        return false;
    }
    Frame held{takeSnapshot(model, *run, 0), 0, grabbed_->stage, grabbed_->presence};
    held.followed.t = before.t;
    held.followed.energy.work = workAfterThrow(before.energy, held.followed.energy);
    std::ranges::fill(held.bodies, held.followed);
    player_.hold(std::make_shared<const Frame>(std::move(held)));
    place_ = place;
    throw_ = dropped;
    return true;
}

void Thrower::moveTo(const Vector3& place) {
    if (!player_.isHeld()) {
        return; // a key has begun another run meanwhile
    }
    if (!tryPlace(place) && !tryPlace({place.x(), place_.y(), place.z()})) {
        tryPlace({place_.x(), place.y(), place_.z()});
    }
    lately_.emplace_back(clock_.elapsed(), place_);
}

void Thrower::release() {
    const double t = std::exchange(grabbed_, nullptr)->time();
    if (!player_.isHeld()) {
        return;
    }
    std::erase_if(lately_,
                  [now = clock_.elapsed()](const auto& one) { return one.first < now - swingMilliseconds; });
    if (throw_ && !lately_.empty() && lately_.back().first > lately_.front().first) {
        // It goes on across the screen as the pointer did, whatever the speed of play.
        const double seconds = static_cast<double>(lately_.back().first - lately_.front().first) / 1000 *
                               document_.scenario().view.number(keys::view::speed);
        const Vector3 velocity = (lately_.back().second - lately_.front().second) / seconds;
        throw_->velocity = {roundedTo(velocity.x(), 3), roundedTo(velocity.y(), 3),
                            roundedTo(velocity.z(), 3)};
    }
    player_.hold(nullptr);
    const Scenario& scenario = document_.scenario();
    if (throw_ && !relaunched(*scenario.model, scenario.parameters,
                              throw_->appliedTo(player_.frame()->followed.state, scenario.model->info), t)) {
        throw_->velocity = {}; // faster than the system allows
    }
    const auto thrown = throw_ ? withThrow(scenario.parameters, *throw_) : std::nullopt;
    if (thrown && *thrown != scenario.parameters) {
        document_.edit(&Scenario::parameters, *thrown, 0, tr("Throw the Ball"));
    } else {
        player_.seek(t);
    }
    player_.setPlaying(wasPlaying_);
}

} // namespace bouncelab
