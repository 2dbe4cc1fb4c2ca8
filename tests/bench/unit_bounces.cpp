#include "tests/bench/unit_bounces.h"

#include "core/math/plane.h"
#include "tests/support/ferrari.h"

namespace bouncelab::testing {
namespace {

/// With t = u + vy the quartic is u⁴ + p·u² + q·u + r, which m from the resolvent splits into two quadratics.
double flightTime(double x, double y, double vx, double vy) {
    const double topX = x + vx * vy;
    const double topY = y + vy * vy / 2;
    const double p = 4 * (vx * vx - topY);
    const double q = 8 * topX * vx;
    const double r = 4 * (topX * topX + topY * topY - 1);
    const double m = std::max(0.0, largestCubicRoot(p, p * p / 4 - r, -q * q / 8));
    const double halfSum = std::sqrt(m / 2);
    const double split = std::copysign(std::sqrt(std::max(0.0, (m + p / 2) * (m + p / 2) - r)), q);
    const double right = -(m + p) / 2 - split;
    const double left = -(m + p) / 2 + split;
    double first = HUGE_VAL;
    for (const auto& [middle, square] : {std::pair{vy + halfSum, right}, {vy - halfSum, left}}) {
        if (square >= 0) {
            const double spread = std::sqrt(square);
            const double t = middle - spread > 1e-7 ? middle - spread : middle + spread;
            first = t > 1e-7 ? std::min(first, t) : first;
        }
    }
    return first;
}

} // namespace

UnitBounces::UnitBounces() {
    for (int i = 0; i < count; ++i) {
        const Point place{0.05 + 0.6 * i / count, -std::sqrt(1 - std::pow(0.05 + 0.6 * i / count, 2))};
        const Point arrival{0, -std::sqrt(2 * (-0.05 - place.y))};
        const Point leaving = arrival - place * (2 * dot(arrival, place));
        balls_.push_back({place.x, place.y, leaving.x, leaving.y});
    }
}

void UnitBounces::bounce() {
    for (auto& [x, y, vx, vy] : balls_) {
        const double t = flightTime(x, y, vx, vy);
        x += vx * t;
        y += (vy - t / 2) * t;
        const double push = 2 * (vx * x + (vy - t) * y) / (x * x + y * y);
        vx -= push * x;
        vy -= t + push * y;
    }
}

double UnitBounces::energyError() const {
    double most = 0;
    for (const auto& [x, y, vx, vy] : balls_) {
        const double error = std::abs((vx * vx + vy * vy) / 2 + y + 0.05);
        most = error <= most ? most : error;
    }
    return most;
}

} // namespace bouncelab::testing
