#pragma once

#include "core/systems/vertical/clock.h"

#include <cmath>
#include <numbers>

namespace bouncelab {

inline constexpr double fullTurn = 2 * std::numbers::pi;

/// A table or a support at amplitude·sin(2π·(frequency·t + startTurns)).
struct Drive {
    double amplitude = 0;
    double frequency = 0; ///< Hz.
    double startTurns = 0;

    [[nodiscard]] bool moves() const { return amplitude > 0 && frequency > 0; }
    [[nodiscard]] double period() const { return moves() ? 1 / frequency : 0; }
    [[nodiscard]] double omega() const { return fullTurn * frequency; }

    /// The phase in turns, from −1/2 to 1/2. Whole turns are taken off exactly, so it does not decay with
    /// time.
    [[nodiscard]] double turns(Clock clock) const {
        const double whole = frequency * clock.time;
        const double part = (whole - std::rint(whole) + startTurns) +
                            (std::fma(frequency, clock.time, -whole) + frequency * clock.remainder);
        return part - std::rint(part);
    }

    [[nodiscard]] double height(Clock clock) const {
        return moves() ? amplitude * std::sin(fullTurn * turns(clock)) : 0;
    }

    [[nodiscard]] double velocity(Clock clock) const {
        return moves() ? amplitude * omega() * std::cos(fullTurn * turns(clock)) : 0;
    }
};

} // namespace bouncelab
