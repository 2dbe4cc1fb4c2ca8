#pragma once

#include <algorithm>
#include <cstddef>

namespace bouncelab {

/// Learns how much simulated time fits into one frame's work. A run that cannot keep up then slows down and
/// stays smooth.
class SliceLimit {
public:
    SliceLimit() = default;
    SliceLimit(double firstSlice, std::size_t bodies, bool interact = false)
        : longest_(firstSlice), usualWork_(0.025 + (interact ? 200e-9 : 40e-9) * static_cast<double>(bodies)),
          isUneven_(interact) {}

    /// In simulated seconds.
    [[nodiscard]] double longest() const { return longest_; }

    /// A slice of `slice` simulated seconds took `spent` real ones.
    void learn(double slice, double spent) {
        if (isUneven_) {
            const double fitting = slice * std::min(usualWork_ / spent, 2.0);
            longest_ = spent > usualWork_ ? fitting : std::max(fitting, longest_);
            return;
        }
        // With very many balls a frame costs much even if no time passes, and shorter slices would not help.
        // That overhead shows when a slice has been halved.
        overhead_ = std::min(overhead_, spent);
        if (slice <= costly_.slice / 2) {
            const double rate = std::max(0.0, (costly_.spent - spent) / (costly_.slice - slice));
            overhead_ = std::max(0.0, spent - rate * slice);
            costly_ = {};
        }
        const double allowed = std::max(usualWork_, 3 * overhead_);
        if (spent > allowed && slice > costly_.slice) {
            costly_ = {slice, spent};
        }
        const double fitting = slice * std::clamp(allowed / spent, 0.25, 4.0);
        longest_ = spent > allowed ? fitting : std::max(fitting, longest_);
    }

private:
    struct Cost {
        double slice = 0;
        double spent = 0;
    };

    double longest_ = 0;
    double usualWork_ = 0; ///< Real seconds: a short frame, and a few passes over every body.
    /// The cost of a simulated second can jump a thousandfold, as when colliding balls land in a heap. That
    /// would pass for overhead.
    bool isUneven_ = false;
    double overhead_ = 0;
    Cost costly_; ///< The longest slice that took too long, since the overhead was last worked out.
};

} // namespace bouncelab
