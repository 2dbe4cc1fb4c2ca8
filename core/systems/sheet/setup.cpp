#include "core/systems/sheet/setup.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab::sheet {
namespace {

/// Beyond the ball, the cloth's height goes as the logarithm of the distance.
Dip dipWith(const Setup& setup, double slope) {
    using std::numbers::pi;
    // Seen from its middle, a square acts as a circle of this share of its side: its conformal radius.
    const double reach = (setup.outline == Outline::Round ? 0.5 : 0.53935) * setup.size;
    const double r = setup.radius;
    const double a = r * slope / std::hypot(1.0, slope);
    const double force = 2 * pi * setup.tension * a * slope;
    const double freeDepth = a * slope * std::log(reach / a);
    const double wrapped = pi / 2 * setup.tension * (r * r * std::log1p(slope * slope) - a * a);
    return {a, slope, freeDepth + r - a / slope, force, force * freeDepth / 2 + wrapped};
}

} // namespace

double Setup::insideBy(double x, double z) const {
    if (outline == Outline::Round) {
        return size / 2 - std::sqrt(x * x + z * z);
    }
    const double pastX = std::abs(x) - size / 2;
    const double pastZ = std::abs(z) - size / 2;
    return pastX > 0 && pastZ > 0 ? -std::sqrt(pastX * pastX + pastZ * pastZ) : -std::max(pastX, pastZ);
}

double Setup::clearance(const Vector3& centre) const {
    const double inside = insideBy(centre.x(), centre.z());
    const double fromFrame = std::sqrt(inside * inside + centre.y() * centre.y()) - radius;
    return inside < 0 ? std::min(fromFrame, centre.y()) : fromFrame;
}

double Setup::landingTime() const {
    const double fall = position.y() - radius;
    const double speed = std::sqrt(velocity.y() * velocity.y() + 2 * gravity * fall);
    return velocity.y() >= 0 ? (velocity.y() + speed) / gravity : 2 * fall / (speed - velocity.y());
}

Dip Setup::deepestDip() const {
    Interval slopes{1e-9, 1e9};
    for (int halving = 0; halving < 50; ++halving) {
        const double slope = std::sqrt(slopes.low * slopes.high);
        const Dip dip = dipWith(*this, slope);
        (dip.energy < mass * gravity * (highest() - radius + dip.depth) ? slopes.low : slopes.high) = slope;
    }
    return dipWith(*this, slopes.high);
}

double Setup::notePeriod() const {
    constexpr double besselZero = 2.404825557695773;
    return size / waveSpeed() * (outline == Outline::Round ? std::numbers::pi / besselZero : std::numbers::sqrt2);
}

double Setup::bounceTime() const {
    const Dip dip = deepestDip();
    const double contact = std::numbers::pi * std::sqrt(mass * dip.depth / dip.force);
    return contact + std::max(contact, std::sqrt(8 * (highest() - radius) / gravity));
}

} // namespace bouncelab::sheet
