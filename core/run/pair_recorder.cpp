#include "core/run/pair_recorder.h"

#include "core/base/errors.h"
#include "core/engine/place.h"

#include <array>
#include <cmath>
#include <limits>

namespace bouncelab {

std::optional<Parameters> twinOf(const Scenario& scenario) {
    const NumberKey key = scenario.model->info.twinKey;
    if (key.empty()) {
        return std::nullopt;
    }
    const double distance = scenario.view.number(keys::view::twinDistance);
    for (const double shift : {distance, -distance}) {
        const double start = scenario.parameters.number(key) + shift;
        if (!objection(scenario.parameters.spec(key), start)) {
            Parameters shifted = scenario.parameters.with(key, start);
            if (scenario.model->check(shifted).empty()) {
                return shifted;
            }
        }
    }
    return std::nullopt;
}

double logDistance(double distance) {
    return distance > 0 ? std::log10(distance) : std::numeric_limits<double>::quiet_NaN();
}

double nextDivergenceTime(double t, double timeScale) {
    return t + std::max(timeScale / 24, t / 2000);
}

PairRecorder::PairRecorder(const Scenario& scenario)
    : model_(scenario.model), timeScale_(model_->timeScale(scenario.parameters)),
      horizontal_(scenario.view.text(keys::view::distance) == "horizontal" && model_->info.sidewaysColumn) {
    if (scenario.bodyCount() > 1) {
        bodies_ = model_->startBodies(scenario.parameters,
                                      std::array{scenario.followedBody(), scenario.partnerBody()});
    } else {
        const std::optional<Parameters> start = twinOf(scenario);
        twin_ = start ? model_->start(*start) : nullptr;
        bodies_ = twin_ ? model_->start(scenario.parameters) : nullptr;
    }
}

double PairRecorder::distance() const {
    Vector3 offset;
    if (twin_) {
        offset = placeOf(*model_, twin_->sample(0).state) - placeOf(*model_, bodies_->sample(0).state);
    } else {
        const Point apart = bodies_->offset(0, 1);
        offset = {apart.x, apart.y, 0};
    }
    return std::hypot(std::hypot(offset.x(), offset.z()), horizontal_ ? 0 : offset.y());
}

bool PairRecorder::advanceTo(double t, Deadline deadline, Curve& divergence) {
    while (bodies_ && next_ <= t) {
        try {
            if (pacer_.advance(*bodies_, next_) && (!twin_ || pacer_.advance(*twin_, next_))) {
                divergence.add({next_, logDistance(distance())});
                next_ = nextDivergenceTime(next_, timeScale_);
            }
        } catch (const RunStopped&) {
            bodies_.reset(); // the curve ends here; if the run itself stops, it says why
        }
        if (next_ <= t && WallClock::now() >= deadline) {
            return false;
        }
    }
    return true;
}

} // namespace bouncelab
