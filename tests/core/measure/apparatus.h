#pragma once

// Simulated experiments. They step Newton's law numerically, and share no formula with the fits.

#include "core/measure/fit.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace bouncelab::testing {

struct Motion {
    double y = 0;
    double v = 0;
};

/// One step of the classical Runge–Kutta method.
template <class Acceleration>
Motion stepped(Motion m, double dt, Acceleration acceleration) {
    const auto rate = [&](Motion by, double share) {
        const Motion at{m.y + share * dt * by.y, m.v + share * dt * by.v};
        return Motion{at.v, acceleration(at)};
    };
    const Motion a = rate({}, 0);
    const Motion b = rate(a, 0.5);
    const Motion c = rate(b, 0.5);
    const Motion d = rate(c, 1);
    return {m.y + dt * (a.y + 2 * b.y + 2 * c.y + d.y) / 6, m.v + dt * (a.v + 2 * b.v + 2 * c.v + d.v) / 6};
}

struct RealBall {
    double height = 1.5;
    double restitution = 0.8; ///< At an impact speed of 0.
    double slope = 0;
    double spread = 0; ///< Of each bounce's restitution, at random.
    double drag = 0;
    double release = 0.25;
    double power = 1; ///< Of the speed, which the slope multiplies.

    static constexpr double gravity = 9.81;

    [[nodiscard]] double restitutionAt(double speed) const {
        return restitution + slope * std::pow(speed, power);
    }

    /// Heights at each frame, and the times of the impacts, without noise.
    std::pair<std::vector<Point>, std::vector<double>> drop(double frameRate, double duration,
                                                            std::mt19937& random) const {
        constexpr int stepsInFrame = 16;
        const auto acceleration = [this](Motion m) { return -gravity - drag * m.v * std::abs(m.v); };
        std::vector<Point> film;
        std::vector<double> impacts;
        Motion ball{height, 0};
        double t = release;
        bool resting = false;
        for (int step = 0; step <= duration * frameRate * stepsInFrame; ++step) {
            const double end = step / (frameRate * stepsInFrame);
            while (t < end && !resting) {
                double dt = end - t;
                if (stepped(ball, dt, acceleration).y >= 0) {
                    ball = stepped(ball, dt, acceleration);
                    t = end;
                    break;
                }
                double low = 0;
                for (int halving = 0; halving < 30; ++halving) {
                    const double middle = (low + dt) / 2;
                    (stepped(ball, middle, acceleration).y > 0 ? low : dt) = middle;
                }
                const double speed = -stepped(ball, dt, acceleration).v;
                ball = {0, speed * (restitutionAt(speed) + spread * std::normal_distribution()(random))};
                impacts.push_back(t += dt);
                resting = ball.v < 0.02;
            }
            if (step % stepsInFrame == 0) {
                film.push_back({end, ball.y});
            }
        }
        return {film, impacts};
    }
};

struct RealSpring {
    double naturalFrequency = 1.5;
    double damping = 0.3;
    double friction = 0; ///< In m/s².
    double stretch = 0.1;
    double rest = 0.5;

    [[nodiscard]] double squared() const { return std::pow(2 * std::numbers::pi * naturalFrequency, 2); }
    [[nodiscard]] double frequency() const {
        return std::sqrt(squared() - damping * damping / 4) / (2 * std::numbers::pi);
    }

    [[nodiscard]] std::vector<Point> film(double frameRate, double duration) const {
        constexpr int stepsInFrame = 40;
        const double dt = 1 / (frameRate * stepsInFrame);
        const double stiffness = squared();
        std::vector<Point> points;
        Motion mass{stretch, 0};
        double way = stretch > 0 ? -1 : 1; // 0 once it sticks
        const auto acceleration = [&](Motion m) { return -stiffness * m.y - damping * m.v - way * friction; };
        for (int step = 0; step <= duration * frameRate * stepsInFrame; ++step) {
            if (step % stepsInFrame == 0) {
                points.push_back({step * dt, rest + mass.y});
            }
            Motion next = way == 0 ? mass : stepped(mass, dt, acceleration);
            if (next.v * way < 0) {
                const double toTurn = dt * mass.v / (mass.v - next.v);
                next = {stepped(mass, toTurn, acceleration).y, 0};
                way = stiffness * std::abs(next.y) > friction ? -way : 0;
                next = way == 0 ? next : stepped(next, dt - toTurn, acceleration);
            }
            mass = next;
        }
        return points;
    }
};

/// With Gaussian noise, of which each point keeps the share `memory` of the one before.
inline std::vector<Point> noisy(std::vector<Point> points, double noise, std::mt19937& random,
                                double memory = 0) {
    std::normal_distribution gauss(0.0, noise);
    double miss = gauss(random);
    for (Point& point : points) {
        point.y += miss;
        miss = memory * miss + std::sqrt(1 - memory * memory) * gauss(random);
    }
    return points;
}

inline std::string trackText(const std::vector<Point>& points, std::string text = "t (s),y (m)\n") {
    for (const Point point : points) {
        text += fmt::format("{:.6f},{:.6f}\n", point.x, point.y);
    }
    return text;
}

inline std::string impactText(const std::vector<double>& times) {
    return fmt::format("t (s)\n{:.6f}\n", fmt::join(times, "\n"));
}

/// `settings` are pairs of a reading or fit option and its value.
inline FitResult fitTable(const std::string& text,
                          const std::vector<std::pair<std::string, std::string>>& settings = {}) {
    Parameters reading(readingOptions());
    Parameters fit(fitOptions());
    for (const auto& [key, value] : settings) {
        Parameters& options = reading.find(key) != nullptr ? reading : fit;
        options.set(key, interpret(options.spec(key), value));
    }
    return fitReadings(readMeasurement("data", text, reading)->readings, fit);
}

inline bool hasEstimate(const FitResult& fit, std::string_view key) {
    return std::ranges::find(fit.estimates, key, &Estimate::key) != fit.estimates.end();
}

} // namespace bouncelab::testing
