#pragma once

#include "core/engine/simulation.h"

#include <algorithm>
#include <chrono>

namespace bouncelab {

using WallClock = std::chrono::steady_clock;
using Deadline = WallClock::time_point;

/// Chooses budgets so that a call takes a few milliseconds, whether an event costs 10 ns or 100 µs.
class Pacer {
public:
    bool advance(Simulation& simulation, double t, std::vector<Event>* events = nullptr) {
        const Deadline start = WallClock::now();
        const bool reached = simulation.advanceTo(t, budget_, events);
        const auto spent = WallClock::now() - start;
        if (spent > std::chrono::milliseconds(8)) {
            budget_ = std::max(budget_ / 2, smallest);
        } else if (!reached && spent < std::chrono::milliseconds(3)) {
            budget_ = std::min(budget_ * 2, largest);
        }
        return reached;
    }

private:
    static constexpr Budget smallest = 64;
    static constexpr Budget largest = Budget{1} << 20U;
    Budget budget_ = smallest;
};

} // namespace bouncelab
