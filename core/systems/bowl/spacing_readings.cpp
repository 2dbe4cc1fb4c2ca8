#include "core/systems/bowl/spacing_readings.h"

#include "core/systems/bowl/sliding.h"

#include <algorithm>
#include <utility>

namespace bouncelab::bowl {

SpacingReadings::SpacingReadings(std::size_t blocks, double first, std::function<double(double)> next)
    : blocks_(blocks), upcoming_(first), next_(std::move(next)), reported_(blocks) {}

std::size_t SpacingReadings::extendTo(double t) {
    for (; upcoming_ <= t; upcoming_ = next_(upcoming_)) {
        times_.push_back(upcoming_);
    }
    readings_.resize(std::max(readings_.size(), times_.size() * blocks_));
    return times_.size();
}

std::optional<double> SpacingReadings::wanted(std::size_t block) const {
    return reported_[block] < times_.size() ? std::optional(times_[reported_[block]]) : std::nullopt;
}

void SpacingReadings::report(std::size_t block, const Reading& reading) {
    readings_[reported_[block]++ * blocks_ + block] = reading;
}

void SpacingReadings::conclude(std::size_t balls) {
    for (std::size_t time = 0; time < times_.size(); ++time) {
        // In the order of Ensemble::meanSpacing(), for the same bits.
        const Reading* const row = &readings_[time * blocks_];
        double sum = row[0].within;
        for (std::size_t block = 1; block < blocks_; ++block) {
            const Point from = row[block - 1].last;
            const Point to = row[block].first;
            sum += flight::lengthOf(to.x - from.x, to.y - from.y) + row[block].within;
        }
        means_.push_back({times_[time], balls > 1 ? sum / static_cast<double>(balls - 1) : 0});
    }
    times_.clear();
    std::ranges::fill(reported_, 0);
}

std::vector<Point> SpacingReadings::takeMeans() {
    return std::exchange(means_, {});
}

} // namespace bouncelab::bowl
