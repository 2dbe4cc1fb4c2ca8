#pragma once

#include <cmath>
#include <numbers>

namespace bouncelab {

inline constexpr double fullTurn = 2 * std::numbers::pi;

/// A time that keeps the rounding error of its sums, so that millions of short flights add up exactly.
struct Clock {
    double time = 0;
    double remainder = 0;

    [[nodiscard]] Clock after(double duration) const {
        const double sum = time + duration;
        if (std::isinf(sum)) {
            return {sum, 0};
        }
        const double taken = sum - time;
        const double error = (time - (sum - taken)) + (duration - taken) + remainder;
        const double rounded = sum + error;
        return {rounded, error - (rounded - sum)};
    }

    /// The time from here to `t`, which is not earlier.
    [[nodiscard]] double until(double t) const { return t > time ? (t - time) - remainder : 0; }
};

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
