#include "core/measure/bounce_path.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

// With drag k, a fall from rest covers ln cosh(√(gk)·s)/k in time s. A rise is the same backward with −k,
// where cosh turns into cos. Each function below is the ratio to the value without drag, for either sign.

constexpr double tiny = 1e-6;

/// 2·ln cosh(√q)/q
double distanceRatio(double q) {
    const double root = std::sqrt(std::abs(q));
    return std::abs(q) < tiny ? 1 - q / 6
           : q > 0            ? 2 * std::log1p(2 * std::pow(std::sinh(root / 2), 2)) / q
                              : 2 * std::log1p(-2 * std::pow(std::sin(std::min(root, 1.57) / 2), 2)) / q;
}

/// atanh(√q)/√q
double timeRatio(double q) {
    const double root = std::sqrt(std::abs(q));
    return std::abs(q) < tiny ? 1 + q / 3 : (q > 0 ? std::atanh(root) : std::atan(root)) / root;
}

double landingSpeed(double height, double gravity, double drag) {
    const double q = 2 * drag * height;
    return std::sqrt(2 * gravity * height * (q == 0 ? 1 : -std::expm1(-q) / q));
}

double timeToReach(double speed, double gravity, double drag) {
    return speed / gravity * timeRatio(drag * speed * speed / gravity);
}

} // namespace

BouncePath BouncePath::from(const Values& values, bool held) {
    return {std::abs(values[Restitution]),
            std::abs(values[Gravity]),
            std::abs(values[Height]),
            values[Top],
            values[Floor],
            values[Drag],
            held};
}

CurveFamily BouncePath::family(double size) const {
    return {[waits = held](const Values& v, Points points, std::span<double> y) {
                from(v, waits).heightsAt(points, y);
            },
            {1, gravity, size, fallTime(), size, 0},
            size};
}

void BouncePath::heightsAt(Points points, std::span<double> heights) const {
    int flightsLeft = 5000;
    double peak = height;
    double peakTime = top;
    double speed = landingSpeed(peak, gravity, drag);
    double landing = peakTime + timeToReach(speed, gravity, drag);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double t = points[i].x;
        for (; t > landing && flightsLeft > 0 && peak > 1e-9 * height; --flightsLeft) {
            const double rebound = restitution * speed;
            const double q = drag * rebound * rebound / gravity;
            peak = rebound * rebound / (2 * gravity) * (q == 0 ? 1 : std::log1p(q) / q);
            peakTime = landing + timeToReach(rebound, gravity, -drag);
            speed = landingSpeed(peak, gravity, drag);
            landing = peakTime + timeToReach(speed, gravity, drag);
        }
        const double s = held && t < top ? 0 : t - peakTime;
        const double drop = gravity * s * s / 2 * distanceRatio(gravity * drag * s * std::abs(s));
        heights[i] = floor + (t > landing ? 0 : std::max(peak - drop, 0.0));
    }
}

double BouncePath::fallTime() const {
    return timeToReach(landingSpeed(height, gravity, drag), gravity, drag);
}

double BouncePath::restTime() const {
    const double e = std::min(restitution, 0.9999);
    return top + fallTime() * (1 + 2 * std::max(e - std::sqrt(1e-3), 0.0) / (1 - e));
}

double BouncePath::risingVelocity(double t) const {
    const double angle = std::sqrt(gravity * std::max(drag, 0.0)) * (top - t);
    return gravity * (top - t) * (angle == 0 ? 1 : std::tan(angle) / angle);
}

} // namespace bouncelab
