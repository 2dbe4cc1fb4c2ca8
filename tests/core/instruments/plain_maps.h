#pragma once

// The systems' return maps, written from their equations with none of the product's code. They step through
// time and bisect, so they are slow, and know no hard cases.

#include <array>
#include <cmath>
#include <numbers>

namespace bouncelab::testing {

/// The first time after 0 at which `gap` turns negative, sought in steps of `step`.
template <class Gap>
double firstFall(const Gap& gap, double step) {
    double low = 0;
    while (gap(low + step) >= 0) {
        low += step;
    }
    double high = low + step;
    for (int i = 0; i < 64; ++i) {
        const double middle = (low + high) / 2;
        (gap(middle) >= 0 ? low : high) = middle;
    }
    return high;
}

/// One classical Runge–Kutta step.
template <std::size_t N, class Rate>
std::array<double, N> stepped(const std::array<double, N>& y, double t, double h, const Rate& rate) {
    const auto plus = [](std::array<double, N> a, const std::array<double, N>& b, double share) {
        for (std::size_t i = 0; i < N; ++i) {
            a[i] += share * b[i];
        }
        return a;
    };
    const auto k1 = rate(t, y);
    const auto k2 = rate(t + h / 2, plus(y, k1, h / 2));
    const auto k3 = rate(t + h / 2, plus(y, k2, h / 2));
    const auto k4 = rate(t + h, plus(y, k3, h));
    return plus(plus(plus(plus(y, k1, h / 6), k2, h / 3), k3, h / 3), k4, h / 6);
}

/// A ball on a table at A·sin(phase), with time counted in radians of the phase and heights in A.
struct PlainTable {
    /// The phase, not wrapped, and the speed from the table just after an impact.
    using Dot = std::array<double, 2>;

    double gamma; ///< A·ω²/g.
    double restitution;

    [[nodiscard]] Dot next(Dot dot) const {
        auto [phase, speed] = dot;
        if (speed == 0 && gamma * std::sin(phase) < 1) { // it rides until the table falls away
            const double lift = std::asin(1 / gamma);
            phase = lift + 2 * std::numbers::pi * std::ceil((phase - lift) / (2 * std::numbers::pi));
        }
        const double velocity = std::cos(phase) + speed;
        const double flight = firstFall(
            [&, from = phase](double s) {
                return std::sin(from) + (velocity - s / (2 * gamma)) * s - std::sin(from + s);
            },
            0.01);
        return {phase + flight, -restitution * (velocity - flight / gamma - std::cos(phase + flight))};
    }
};

/// h″ = −g − c·h′ − k·u − k₃·u³ for a unit mass, with u = h − A·sin ωt.
struct PlainSpring {
    using Dot = std::array<double, 2>;

    double stiffness;
    double cubic;
    double damping;
    double amplitude;
    double frequency;

    [[nodiscard]] Dot next(Dot dot) const {
        constexpr int steps = 4000;
        const auto rate = [this](double t, const Dot& y) {
            const double u = y[0] - amplitude * std::sin(2 * std::numbers::pi * frequency * t);
            return Dot{y[1], -9.81 - damping * y[1] - stiffness * u - cubic * u * u * u};
        };
        for (int i = 0; i < steps; ++i) {
            dot = stepped(dot, i / (steps * frequency), 1 / (steps * frequency), rate);
        }
        return dot;
    }
};

/// The exponent for each application of `next`, from a neighbour that is pulled back after each.
template <class Map>
double neighbourExponent(const Map& map, typename Map::Dot dot, int count) {
    constexpr double apart = 1e-7;
    auto other = dot;
    other[1] += apart;
    double sum = 0;
    for (int i = 0; i < count; ++i) {
        dot = map.next(dot);
        other = map.next(other);
        const double growth = std::hypot(other[0] - dot[0], other[1] - dot[1]) / apart;
        other = {dot[0] + (other[0] - dot[0]) / growth, dot[1] + (other[1] - dot[1]) / growth};
        sum += std::log(growth);
    }
    return sum / count;
}

} // namespace bouncelab::testing
