#pragma once

// When two balls touch, and what that does to them.

#include "core/systems/arena/ball.h"

namespace bouncelab::arena {

// Two balls in free flight move in a straight line as seen from each other. `way` and `velocity` are
// relative, and `reach` is the sum of the radii.

/// Of their quadratic. Its usual form would lose digits where the balls are far apart for their size.
inline double discriminantOf(Point way, Point velocity, double reach) {
    const double miss = cross(way, velocity);
    return dot(velocity, velocity) * (reach * reach) - miss * miss;
}

/// Whether two balls approach by more than the rounding of their velocities, whose paces add up to `pace`.
inline bool isClosing(Point way, Point velocity, double reach, double pace) {
    return -dot(way, velocity) > 0x1p-48 * reach * pace;
}

/// One ball as seen from another, where a piece carries either.
struct RelativePath {
    /// A ball, and the time since its last step.
    struct Course {
        Ball ball;
        double elapsed = 0;
    };

    RelativePath(Course from, Course to, double fall);

    [[nodiscard]] Motion at(double t) const;

    Course seer;
    Course seen;
    double gravity;
    double jerk;
    Point shift; ///< To the image that is meant.
};

struct Meeting {
    double t = HUGE_VAL;
    double approach = 0; ///< The speed along the line of centres.
    bool touches = true; ///< Or else the paths are only known to be clear so far.
};

/// Up to `horizon`, within which both paths hold.
Meeting meetingOn(const RelativePath& path, double reach, double horizon, const World& world);

/// The least speed at which two balls part, where a piece carries either; 0 for an ordinary impact. Lasting
/// contact between balls does not exist, so those that are pressed together at rest begin to tremble.
double leastParting(const Motion& relative, double reach, double restitution, double elasticTime,
                    const World& world);

/// What a collision changes of a ball.
struct Collider {
    const Body& traits;
    Point velocity;
    double spin = 0;
};

/// `normal` points to `a`. `jump` is the change of the relative velocity along it. Returns the impulse along
/// it.
inline double collide(Collider& a, Collider& b, Point normal, double jump, Roughness roughness) {
    const bool areAlike = &a.traits == &b.traits;
    const double shareOfA = areAlike ? 0.5 : b.traits.mass / (a.traits.mass + b.traits.mass);
    const double shareOfB = areAlike ? 0.5 : a.traits.mass / (a.traits.mass + b.traits.mass);
    Point change = normal * jump;
    if (roughness.friction > 0 && a.traits.radius > 0 && b.traits.radius > 0) {
        const Point along{normal.y, -normal.x};
        const double slip =
            dot(a.velocity - b.velocity, along) + a.spin * a.traits.radius + b.spin * b.traits.radius;
        // How fast each rim gains speed. With one inertia for both, the pair has that inertia.
        const double rimOfA = shareOfA / a.traits.inertia;
        const double rimOfB = shareOfB / b.traits.inertia;
        const double drag = roughness.impulse(jump, slip, 1 / (rimOfA + rimOfB));
        change = change + along * drag;
        a.spin += drag * rimOfA / a.traits.radius;
        b.spin += drag * rimOfB / b.traits.radius;
    }
    // The lighter takes what the heavier leaves. Its own share would be rounded the same way at each impact.
    const Point ofHeavier = change * std::min(shareOfA, shareOfB);
    const Point ofLighter = change - ofHeavier;
    a.velocity = a.velocity + (shareOfA < shareOfB ? ofHeavier : ofLighter);
    b.velocity = b.velocity - (shareOfA < shareOfB ? ofLighter : ofHeavier);
    return a.traits.mass * shareOfA * jump;
}

} // namespace bouncelab::arena
