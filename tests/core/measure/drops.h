#pragma once

#include "core/measure/fit.h"

#include <cmath>
#include <random>

namespace bouncelab::testing {

/// A filmed drop, worked out from launch speeds and not by the fit's own formula.
struct Drop {
    double restitution = 0.8;
    double height = 1.5;
    double gravity = 9.81;
    double release = 0.3; ///< Negative if the film starts in mid-flight.
    double floor = 0;
    double duration = 4;
    double frameRate = 30;
    double noise = 0.005;

    [[nodiscard]] double fallTime() const { return std::sqrt(2 * height / gravity); }

    [[nodiscard]] double at(double t) const {
        double since = std::max(t - release, 0.0) + fallTime();
        for (double speed = gravity * fallTime(); speed > 1e-6; speed *= restitution) {
            if (since <= 2 * speed / gravity) {
                return floor + speed * since - gravity * since * since / 2;
            }
            since -= 2 * speed / gravity;
        }
        return floor;
    }

    [[nodiscard]] std::vector<Point> film(std::mt19937& random) const {
        std::normal_distribution<double> gauss;
        std::vector<Point> points;
        for (int frame = 0; frame <= duration * frameRate; ++frame) {
            points.push_back({frame / frameRate, at(frame / frameRate) + noise * gauss(random)});
        }
        return points;
    }
};

} // namespace bouncelab::testing
