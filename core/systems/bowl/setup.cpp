#include "core/systems/bowl/setup.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace bouncelab::bowl {

Setup::Setup(const Parameters& parameters)
    : shape(parameters.chosen<Shape>(keys::bowl::shape)),
      precision(parameters.chosen<Precision>(keys::bowl::precision)),
      radius(parameters.number(keys::bowl::radius)),
      depth(shape == Shape::Circle ? radius : parameters.number(keys::bowl::depth)),
      ceiling(parameters.number(keys::bowl::ceiling)), gravity(parameters.number(keys::bowl::gravity)),
      restitution(parameters.number(keys::bowl::restitution)), balls(parameters.count(keys::bowl::balls)),
      spacing(parameters.number(keys::bowl::spacing)), x(parameters.number(keys::bowl::x)),
      height(parameters.number(keys::bowl::height)), vx(parameters.number(keys::bowl::vx)),
      vy(parameters.number(keys::bowl::vy)) {}

double Setup::surfaceAt(double across) const {
    const double u = std::min(std::abs(across) / radius, 1.0);
    if (isRound()) {
        return depth * u * u / (1 + std::sqrt((1 - u) * (1 + u)));
    }
    return depth * (shape == Shape::Parabola ? u * u : u);
}

double Setup::halfWidthAt(double level) const {
    const double w = std::clamp(level / depth, 0.0, 1.0);
    if (isRound()) {
        return radius * std::sqrt(w * (2 - w));
    }
    return radius * (shape == Shape::Parabola ? std::sqrt(w) : w);
}

double Setup::clearance(Point point) const {
    const double u = std::abs(point.x) / radius;
    const double w = point.y / depth;
    if (isRound() && w > 1) {
        return std::numeric_limits<double>::infinity();
    }
    const double inside = isRound() ? w * (2 - w) : w;
    const double outside = shape == Shape::Wedge ? u : u * u;
    const double rounding = 4 * std::numeric_limits<double>::epsilon() * (std::abs(inside) + outside);
    return rounding > 0 ? (inside - outside) / rounding : 0;
}

bool Setup::holds(Point point) const {
    return std::abs(point.x) <= radius && point.y >= 0 && point.y <= ceiling && clearance(point) >= -1;
}

double Setup::topSpeed() const {
    return std::sqrt(vx * vx + vy * vy + 2 * gravity * height);
}

double Setup::reach() const {
    return gravity > 0 ? std::min(ceiling, height + (vx * vx + vy * vy) / (2 * gravity)) : ceiling;
}

double Setup::flightTime() const {
    const double speed = topSpeed();
    if (speed == 0) {
        return gravity > 0 ? std::sqrt(radius / gravity) : 1;
    }
    const double upAndDown = 2 * reach() / speed;
    const double across = 2 * radius / speed;
    // A ball dropped in a narrow shaft is in no hurry to cross it.
    const double typical = std::min(upAndDown, std::max(across, std::sqrt(across * upAndDown)));
    return std::clamp(typical, 1e-24, 1e24);
}

} // namespace bouncelab::bowl
