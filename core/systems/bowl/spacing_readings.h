#pragma once

#include "core/math/geometry.h"

#include <functional>
#include <optional>
#include <vector>

namespace bouncelab::bowl {

/// Collects the mean spacing at given times from blocks that each pass through them at their own pace.
/// Different blocks may report from different threads.
class SpacingReadings {
public:
    struct Reading {
        double within = 0; ///< The sum of the distances between the block's successive balls.
        Point first;
        Point last;
    };

    SpacingReadings(std::size_t blocks, double first, std::function<double(double)> next);

    /// Adds the times up to `t`. Returns how many are now open.
    std::size_t extendTo(double t);
    /// When the block is to be read next.
    [[nodiscard]] std::optional<double> wanted(std::size_t block) const;
    void report(std::size_t block, const Reading& reading);
    /// Turns the readings into means, once every block has given all of its own.
    void conclude(std::size_t balls);
    std::vector<Point> takeMeans();

private:
    std::size_t blocks_;
    double upcoming_;
    std::function<double(double)> next_;
    std::vector<double> times_;
    std::vector<std::size_t> reported_; ///< How many of the times, for each block.
    std::vector<Reading> readings_;     ///< A row of blocks for each time.
    std::vector<Point> means_;
};

} // namespace bouncelab::bowl
