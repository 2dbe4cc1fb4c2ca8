#include "core/run/presence_recorder.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace bouncelab {

PresenceRecorder::PresenceRecorder(const Box& region, double step, bool keepsEarlier)
    : step_(step), sum_{std::make_shared<Cells>(Cells{region, side, std::vector<double>(side * side)})},
      kept_{{0.0, sum_}}, keptEvery_(keepsEarlier ? 16 : 0) {}

double PresenceRecorder::stretch() const {
    constexpr double evenLooks = 1e5;
    return std::max(step_, sum_.covered / evenLooks);
}

double PresenceRecorder::comingLook() const {
    // At even times, the looks could keep step with a period of the motion or of the release.
    const double turns = static_cast<double>(sum_.looks + 1) * std::numbers::phi;
    return sum_.covered + stretch() * (turns - std::floor(turns));
}

double PresenceRecorder::nextLook(double t) {
    const Sum& nearest = std::prev(kept_.upper_bound(std::max(t, 0.0)))->second;
    if (sum_.lastLook > t || nearest.looks > sum_.looks) {
        sum_ = nearest;
        isShared_ = true;
    }
    return comingLook();
}

void PresenceRecorder::look(const Simulation& bodies) {
    if (std::exchange(isShared_, false)) {
        sum_.cells = std::make_shared<Cells>(*sum_.cells);
    }
    bodies.addPresence(*sum_.cells, stretch());
    sum_.lastLook = comingLook();
    sum_.covered += stretch();
    ++sum_.looks;
    if (keptEvery_ > 0 && sum_.looks % keptEvery_ == 0) {
        keep();
    }
}

void PresenceRecorder::keep() {
    kept_.try_emplace(sum_.lastLook, sum_);
    isShared_ = true;
    if (kept_.size() > mostKept) {
        keptEvery_ *= 2;
        std::erase_if(kept_, [this](const auto& entry) { return entry.second.looks % keptEvery_ != 0; });
    }
}

Presence PresenceRecorder::presence() {
    isShared_ = true;
    return sum_.cells;
}

} // namespace bouncelab
