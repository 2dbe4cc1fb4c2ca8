#pragma once

#include "core/math/plane.h"
#include "tests/support/ferrari.h"

#include <benchmark/benchmark.h>

#include <span>
#include <vector>

namespace bouncelab::testing {

/// The unit of speed: Ferrari's formula for a bounce in a unit circle without walls, at unit gravity.
class UnitBounces {
public:
    static constexpr int count = 4096;

    UnitBounces() {
        for (int i = 0; i < count; ++i) {
            const Point place{0.05 + 0.6 * i / count, -std::sqrt(1 - std::pow(0.05 + 0.6 * i / count, 2))};
            const Point arrival{0, -std::sqrt(2 * (-0.05 - place.y))};
            const Point leaving = arrival - place * (2 * dot(arrival, place));
            balls_.push_back({place.x, place.y, leaving.x, leaving.y});
        }
    }

    /// Once for each ball.
    void bounce() {
        for (auto& [x, y, vx, vy] : balls_) {
            std::array<double, 4> roots{};
            const std::size_t found = quarticRoots(-4 * vy, 4 * (vx * vx + vy * vy - y),
                                                   8 * (x * vx + y * vy), 4 * (x * x + y * y - 1), roots);
            double t = HUGE_VAL;
            for (const double root : std::span(roots).first(found)) {
                t = root > 1e-7 ? std::min(t, root) : t;
            }
            x += vx * t;
            y += (vy - t / 2) * t;
            const double push = 2 * (vx * x + (vy - t) * y) / (x * x + y * y);
            vx -= push * x;
            vy -= t + push * y;
        }
        benchmark::DoNotOptimize(balls_.data());
    }

private:
    std::vector<std::array<double, 4>> balls_;
};

} // namespace bouncelab::testing
