#pragma once

#include "core/math/plane.h"

#include <cmath>

namespace bouncelab::testing {

/// x″ = −gravity − damping·x′ − linear·x − cubic·x³ + push·sin ωt, by the classical Runge–Kutta method.
struct PlainSpring {
    double linear = 0;
    double cubic = 0;
    double damping = 0;
    double push = 0;
    double omega = 0;
    double gravity = 0;

    /// From (x, x′) at `t`.
    [[nodiscard]] Point step(Point state, double t, double dt) const {
        const auto rate = [this](Point at, double when) {
            return Point{at.y, push * std::sin(omega * when) - gravity - damping * at.y -
                                   (linear + cubic * at.x * at.x) * at.x};
        };
        const Point a = rate(state, t);
        const Point b = rate(state + a * (dt / 2), t + dt / 2);
        const Point c = rate(state + b * (dt / 2), t + dt / 2);
        return state + (a + b * 2 + c * 2 + rate(state + c * dt, t + dt)) * (dt / 6);
    }

    [[nodiscard]] Point after(Point state, double from, double to, int steps) const {
        for (int i = 0; i < steps; ++i) {
            state = step(state, std::lerp(from, to, 1.0 * i / steps), (to - from) / steps);
        }
        return state;
    }
};

} // namespace bouncelab::testing
