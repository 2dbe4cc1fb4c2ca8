#include "core/run/gas_readings.h"

#include "core/math/plane.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>

namespace bouncelab {
namespace {

/// exp(−x)·I₀(x), by its power series, or by its asymptotic one. Good to about 1e-12.
double scaledBessel(double x) {
    const bool isLarge = x > 20;
    double sum = 1;
    double term = 1;
    for (int k = 1; term > 1e-13 * sum; ++k) {
        term *= isLarge ? (2.0 * k - 1) * (2.0 * k - 1) / (8 * k * x) : x * x / (4.0 * k * k);
        sum += term;
    }
    return isLarge ? sum / std::sqrt(2 * std::numbers::pi * x) : sum * std::exp(-x);
}

} // namespace

void PressureSum::add(double t, const Totals& totals) {
    kinetic_ += (t - time_) * (lastKinetic_ + totals.kineticPressure) / 2;
    impulse_ = totals.pressureImpulse;
    lastKinetic_ = totals.kineticPressure;
    time_ = t;
}

std::vector<Point> windowMeans(std::span<const Point> integral, double window) {
    std::vector<Point> means;
    for (auto from = integral.begin(); from != integral.end();) {
        const double edge = (std::floor(from->x / window + 0.5) + 1) * window;
        const auto to = std::ranges::lower_bound(from + 1, integral.end(), edge, {}, &Point::x);
        if (to != integral.end()) {
            means.push_back({(from->x + to->x) / 2, (to->y - from->y) / (to->x - from->x)});
        }
        from = to;
    }
    return means;
}

SpeedCounts::SpeedCounts(std::span<const BallDetail> balls, const Totals& totals)
    : balls_(balls), temperature_(totals.temperature) {
    // Masses within a hundredth of each other are one kind, which bounds the work for thousands of masses.
    std::map<long, Kind> kinds;
    Kind* kind = nullptr;
    float lastMass = 0;
    for (const BallDetail& ball : balls) {
        if (ball.isInside) {
            if (kind == nullptr || ball.mass != lastMass) {
                kind = &kinds[std::lround(100 * std::log(ball.mass))];
                lastMass = ball.mass;
            }
            ++kind->count;
            kind->mass += ball.mass;
            ++count_;
        }
    }
    double mass = 0;
    for (const auto& entry : kinds) {
        kinds_.push_back(entry.second);
        mass += entry.second.mass;
    }
    if (count_ > 0) {
        drift_ = norm(totals.momentum) / mass;
        const double top =
            drift_ + 3.6 * std::sqrt(temperature_ * kinds_.front().count / kinds_.front().mass);
        usualTop_ = top > 1e-30 ? top : 1; // details have single precision
    }
}

std::vector<std::size_t> SpeedCounts::histogram(double width, std::size_t count) const {
    std::vector<std::size_t> bins(count + 1);
    for (const BallDetail& ball : balls_) {
        if (ball.isInside) {
            ++bins[static_cast<std::size_t>(std::min(static_cast<double>(count), ball.speed / width))];
        }
    }
    return bins;
}

double SpeedCounts::maxwellAt(double speed) const {
    if (!(temperature_ > 0)) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    double density = 0;
    for (const Kind& kind : kinds_) {
        // A normal distribution of velocities about the drift, summed over the directions.
        const double variance = temperature_ * kind.count / kind.mass;
        density += kind.count * speed / variance *
                   std::exp(-(speed - drift_) * (speed - drift_) / (2 * variance)) *
                   scaledBessel(speed * drift_ / variance);
    }
    return density;
}

} // namespace bouncelab
