#include "core/systems/sheet/setup.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab::sheet {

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

double Setup::notePeriod() const {
    constexpr double besselZero = 2.404825557695773;
    return size / waveSpeed() *
           (outline == Outline::Round ? std::numbers::pi / besselZero : std::numbers::sqrt2);
}

double Setup::bounceTime() const {
    const Dip dip = deepestDip(*this);
    const double contact = std::numbers::pi * std::sqrt(mass * dip.depth / dip.force);
    return contact + std::max(contact, std::sqrt(8 * (highest() - radius) / gravity));
}

} // namespace bouncelab::sheet
