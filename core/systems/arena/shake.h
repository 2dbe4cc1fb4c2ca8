#pragma once

#include "core/math/plane.h"
#include "core/math/split_time.h"

#include <numbers>

namespace bouncelab::arena {

struct Motion {
    Point position;
    Point velocity;
    Point acceleration;

    Motion operator-(const Motion& other) const {
        return {position - other.position, velocity - other.velocity, acceleration - other.acceleration};
    }
};

/// How a piece is displaced.
struct Shake {
    Point amplitude;
    double frequency = 0; ///< 0 for a piece that stands still.

    explicit operator bool() const { return frequency > 0; }
    bool operator==(const Shake&) const = default;

    [[nodiscard]] double rate() const { return 2 * std::numbers::pi * frequency; }

    /// From −π to π, and as accurate after a billion cycles as in the first.
    [[nodiscard]] double phaseAt(Instant t) const {
        const double cycles = frequency * t.time;
        const double lost = std::fma(frequency, t.time, -cycles) + frequency * t.remainder;
        return 2 * std::numbers::pi * ((cycles - std::round(cycles)) + lost);
    }

    [[nodiscard]] Motion atPhase(double phase) const {
        const auto [cosine, sine] = heading(phase);
        return {amplitude * sine, amplitude * (rate() * cosine), amplitude * (-rate() * rate() * sine)};
    }

    [[nodiscard]] Motion at(Instant t) const { return *this ? atPhase(phaseAt(t)) : Motion(); }
};

} // namespace bouncelab::arena
