#include "core/instruments/common/state_scale.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {

StateScale::StateScale(const ModelInfo& info, std::span<const State> states, double cycle)
    : info_(info), rate_(2 * std::numbers::pi / cycle) {
    for (const State& state : states) {
        for (std::size_t column = 0; column < info.state.size(); ++column) {
            if (const std::string& unit = info.state[column].unit; unit.starts_with('m')) {
                length_ = std::max(length_, std::abs(state[column]) / (unit.ends_with("/s") ? rate_ : 1));
            }
        }
    }
}

double StateScale::of(std::string_view unit) const {
    return (unit.starts_with('m') ? length_ : 1) * (unit.ends_with("/s") ? rate_ : 1);
}

State StateScale::difference(const State& to, const State& from) const {
    State shares{};
    for (std::size_t column = 0; column < info_.state.size(); ++column) {
        const double change = to[column] - from[column];
        shares[column] = info_.state[column].unit == "rad" ? std::remainder(change, 2 * std::numbers::pi)
                                                           : change / ofColumn(column);
    }
    return shares;
}

double StateScale::distance(const State& a, const State& b) const {
    double largest = 0;
    for (const double share : difference(a, b)) {
        largest = std::max(largest, std::abs(share));
    }
    return largest;
}

} // namespace bouncelab
