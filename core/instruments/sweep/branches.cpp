#include "core/instruments/sweep/branches.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bouncelab {

std::vector<double>::const_iterator nearestTo(double value, const std::vector<double>& values) {
    return std::ranges::min_element(values, {}, [value](double other) { return std::abs(other - value); });
}

void BranchJoiner::add(double x, const std::vector<double>& values) {
    // Where the count changes, only the branch that is nearest on both sides goes on.
    std::vector<std::vector<Point>> next(values.size());
    for (std::size_t i = 0; i < values.size() && !open_.empty(); ++i) {
        const std::size_t from =
            values.size() == open_.size() ? i : nearestTo(values[i], ends_) - ends_.begin();
        if (values.size() == open_.size() ||
            nearestTo(ends_[from], values) == values.begin() + static_cast<std::ptrdiff_t>(i)) {
            next[i].swap(open_[from]);
        }
    }
    // Two that begin or end together are the two sides of a fold.
    for (std::size_t i = 0; i + 1 < values.size() && !open_.empty(); ++i) {
        if (next[i].empty() && next[i + 1].empty()) {
            next[i].push_back({x, values[i + 1]});
        }
    }
    for (std::size_t i = 0; i + 1 < open_.size() && !values.empty(); ++i) {
        if (!open_[i].empty() && !open_[i + 1].empty()) {
            open_[i].push_back(open_[i + 1].back());
        }
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        next[i].push_back({x, values[i]});
    }
    for (const std::vector<Point>& ended : std::exchange(open_, std::move(next))) {
        if (!ended.empty()) {
            curve_.insert(curve_.end(), ended.begin(), ended.end());
            curve_.push_back({ended.back().x, NAN});
        }
    }
    ends_ = values;
}

std::vector<Point> BranchJoiner::finish() {
    add(0, {});
    return std::move(curve_);
}

} // namespace bouncelab
