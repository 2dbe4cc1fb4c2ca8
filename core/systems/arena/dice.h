#pragma once

#include "core/math/plane.h"

#include <cstdint>

namespace bouncelab::arena {

/// SplitMix64. The standard library's distributions differ between platforms, and its engines cannot jump to
/// a given ball.
class Dice {
public:
    Dice(std::uint64_t seed, std::uint64_t ball, std::uint64_t attempt) : state_(seed) {
        state_ = next() + ball;
        state_ = next() + attempt;
        state_ = next();
    }

    /// From 0 to below 1.
    double share() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

    /// In the square from −1 to 1.
    Point inSquare() { return {2 * share() - 1, 2 * share() - 1}; }

    Point direction() {
        while (true) {
            if (const Point point = inSquare(); dot(point, point) <= 1 && dot(point, point) > 1e-6) {
                return unit(point);
            }
        }
    }

private:
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_;
};

} // namespace bouncelab::arena
