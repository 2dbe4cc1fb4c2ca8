#pragma once

#include "core/math/split_time.h"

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
    [[nodiscard]] double turns(Instant when) const {
        const double whole = frequency * when.time;
        const double part = (whole - std::rint(whole) + startTurns) +
                            (std::fma(frequency, when.time, -whole) + frequency * when.remainder);
        return part - std::rint(part);
    }

    [[nodiscard]] double height(Instant when) const {
        return moves() ? amplitude * std::sin(fullTurn * turns(when)) : 0;
    }

    [[nodiscard]] double velocity(Instant when) const {
        return moves() ? amplitude * omega() * std::cos(fullTurn * turns(when)) : 0;
    }
};

} // namespace bouncelab
