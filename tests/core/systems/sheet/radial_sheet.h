#pragma once

// A second solver for a drop on the middle of a round sheet, which shares nothing with the first: rings in
// place of a lattice, and contact on the level of velocities.

#include "core/systems/sheet/sheet_run.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace bouncelab::testing {

/// The ball's centre at its first lowest point and at the top after that.
struct Turns {
    Point lowest{0, HUGE_VAL}; ///< Time and height.
    Point top;
};

inline Turns radialDrop(const sheet::Setup& setup, std::size_t rings) {
    using std::numbers::pi;
    const double h = setup.size / 2 / static_cast<double>(rings);
    double y = setup.radius;
    double vy = -std::sqrt(setup.velocity.squaredNorm() + 2 * setup.gravity * (setup.position.y() - y));
    const double dt = 0.5 * h / std::max(setup.waveSpeed(), -2 * vy);
    std::vector<double> w(rings + 1);
    std::vector<double> v(rings + 1);
    std::vector<double> mass(rings);
    std::vector<double> drop; // of the sphere below its centre, at each ring that it covers
    for (std::size_t i = 0; i < rings; ++i) {
        const double at = static_cast<double>(i) * h;
        mass[i] = setup.density * pi * h * (i == 0 ? h / 4 : 2 * at);
        if (at < setup.radius) {
            drop.push_back(std::sqrt(setup.radius * setup.radius - at * at));
        }
    }
    Turns turns;
    const double loss = setup.damping * dt / 2;
    vy += setup.gravity * dt / 2;
    for (double t = (setup.velocity.y() - vy) / setup.gravity + dt / 2;; t += dt) {
        double inner = 0;
        for (std::size_t i = 0; i < rings; ++i) {
            const double outer = 2 * pi * setup.tension * (static_cast<double>(i) + 0.5) * (w[i + 1] - w[i]);
            v[i] = ((1 - loss) * v[i] + dt * (outer - inner) / mass[i]) / (1 + loss);
            inner = outer;
        }
        const double before = vy;
        const double free = vy - setup.gravity * dt;
        // A ring may close its gap and no more. Rings drop out of the sharing until none pulls.
        const auto room = [&](std::size_t i) { return (y - drop[i] - w[i]) / dt; };
        vy = free;
        for (double last = -HUGE_VAL; vy > last;) {
            last = vy;
            double momentum = setup.mass * free;
            double together = setup.mass;
            for (std::size_t i = 0; i < drop.size(); ++i) {
                if (v[i] - room(i) > last) {
                    momentum += mass[i] * (1 + loss) * (v[i] - room(i));
                    together += mass[i] * (1 + loss);
                }
            }
            vy = momentum / together;
        }
        for (std::size_t i = 0; i < rings; ++i) {
            v[i] = i < drop.size() ? std::min(v[i], vy + room(i)) : v[i];
            w[i] += dt * v[i];
        }
        if (before < 0 && vy >= 0 && turns.lowest.x == 0) {
            turns.lowest = {t, y};
        } else if (before > 0 && vy <= 0) {
            turns.top = {t, y};
            return turns;
        }
        y += dt * vy;
    }
}

/// The same two points of the product's own run.
inline Turns latticeDrop(const sheet::Setup& setup, std::size_t cells) {
    const auto run = sheet::makeSimulation(setup, cells);
    const double step = setup.bounceTime() / 1500;
    Turns turns;
    for (double before = -1;;) {
        runTo(*run, std::max(run->time(), setup.landingTime()) + step);
        const double y = run->sample(0).state[1];
        const double vy = run->sample(0).state[4];
        const double acceleration = turns.lowest.x == 0 ? (vy - before) / step : -setup.gravity;
        const Point turn{run->time() - vy / acceleration, y - vy * vy / (2 * acceleration)};
        if (turns.lowest.x == 0 && vy >= 0) {
            turns.lowest = turn;
        } else if (turns.lowest.x > 0 && vy <= 0) {
            turns.top = turn;
            return turns;
        }
        before = vy;
    }
}

} // namespace bouncelab::testing
