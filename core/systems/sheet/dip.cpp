#include "core/systems/sheet/dip.h"

#include "core/systems/sheet/setup.h"

#include <cmath>
#include <numbers>

namespace bouncelab::sheet {
namespace {

/// The radius of the round frame in whose middle a ball would feel the same sheet: the conformal radius.
double reachAt(const Setup& setup, double x, double z) {
    using std::numbers::pi;
    if (setup.outline == Outline::Round) {
        return setup.size / 2 - 2 * (x * x + z * z) / setup.size;
    }
    // That of an endless strip, and the mirror images of the ball in the other two sides.
    const double across = std::cos(pi * x / setup.size);
    const auto image = [&](double distance) {
        const double apart = std::sinh(pi * distance / (2 * setup.size));
        return std::abs(apart) / std::hypot(apart, across);
    };
    double reach = 2 * setup.size / pi * across;
    for (int pair = 1; pair <= 3; ++pair) {
        const double period = 2 * pair * setup.size;
        reach *= image(period - setup.size - 2 * z) * image(period - setup.size + 2 * z) /
                 (image(period) * image(period));
    }
    return reach;
}

Dip dipWith(const Setup& setup, double reach, double slope) {
    using std::numbers::pi;
    const double r = setup.radius;
    const double a = r * slope / std::hypot(1.0, slope);
    const double force = 2 * pi * setup.tension * a * slope;
    const double freeDepth = a * slope * std::log(reach / a);
    const double wrapped = pi / 2 * setup.tension * (r * r * std::log1p(slope * slope) - a * a);
    return {a, slope, freeDepth + r - a / slope, force, force * freeDepth / 2 + wrapped};
}

/// The shallowest dip that is deep enough, or whose cloth leaves the ball only at the frame.
template <class Test>
Dip firstDip(const Setup& setup, double reach, Test isDeepEnough) {
    Interval slopes{1e-9, 1e9};
    for (int halving = 0; halving < 50; ++halving) {
        const double slope = std::sqrt(slopes.low * slopes.high);
        const Dip dip = dipWith(setup, reach, slope);
        (isDeepEnough(dip) || dip.contactRadius >= reach ? slopes.high : slopes.low) = slope;
    }
    return dipWith(setup, reach, slopes.high);
}

} // namespace

Dip deepestDip(const Setup& setup) {
    return firstDip(setup, reachAt(setup, 0, 0), [&](const Dip& dip) {
        return dip.energy >= setup.mass * setup.gravity * (setup.highest() - setup.radius + dip.depth);
    });
}

Dip dipUnder(const Setup& setup, const Vector3& centre) {
    const double depth = setup.radius - centre.y();
    if (depth <= 0 || setup.insideBy(centre.x(), centre.z()) <= 0) {
        return {};
    }
    return firstDip(setup, reachAt(setup, centre.x(), centre.z()),
                    [depth](const Dip& dip) { return dip.depth >= depth; });
}

} // namespace bouncelab::sheet
