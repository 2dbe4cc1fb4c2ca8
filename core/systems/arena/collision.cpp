#include "core/systems/arena/collision.h"

#include "core/systems/arena/approach.h"

namespace bouncelab::arena {

RelativePath::RelativePath(Course from, Course to, double fall)
    : seer(std::move(from)), seen(std::move(to)), gravity(fall),
      jerk((seer.ball.slide ? seer.ball.slide->jerk : 0) + (seen.ball.slide ? seen.ball.slide->jerk : 0)) {}

Motion RelativePath::at(double t) const {
    Motion motion =
        seen.ball.motionAfter(seen.elapsed + t, gravity) - seer.ball.motionAfter(seer.elapsed + t, gravity);
    motion.position = motion.position + shift;
    return motion;
}

Meeting meetingOn(const RelativePath& path, double reach, double horizon, const World& world) {
    const double margin = world.tolerance.margin();
    const Motion now = path.at(0);
    const double distance = norm(now.position);
    const double approach = -dot(now.position, now.velocity) / distance;
    if (distance < reach + margin) {
        // Were these given more depth each time that they are looked at, they would creep into each other.
        const bool hasSunk = distance < reach - margin && approach > 0x1p-40 * paceOf(now.velocity);
        if (!hasSunk && approach * approach <= crawlSquared(world, 0, dot(now.velocity, now.velocity))) {
            // As on a piece, balls that only graze meet at a depth, so that they get anywhere. Those that
            // clearly part must not, or each hop would end deeper than the last.
            reach = std::min(reach, distance) - margin;
        } else if (approach > 0) {
            return {0, approach};
        }
    }
    const Element centre{.face = Round{}};
    FirstHit first(world, horizon);
    Approach(path, {}, centre, centre.face, reach, world.tolerance).search({0, horizon}, first);
    const Hit& hit = first.hit();
    if (hit.element == nullptr) {
        return hit.t < horizon ? Meeting{hit.t, 0, false} : Meeting();
    }
    return {hit.t, -dot(first.velocity(), hit.normal)};
}

double leastParting(const Motion& relative, double reach, double restitution, double elasticTime,
                    const World& world) {
    const Point normal = unit(relative.position);
    const double approach = -dot(relative.velocity, normal);
    const double passing = cross(normal, relative.velocity);
    const double pressing = -dot(relative.acceleration, normal) - passing * passing / reach;
    // A slower kick would be lost in the contact with the piece.
    const double slowest = 8 * std::sqrt(crawlSquared(world, 0, 0));
    const bool isPressed = pressing > 1e-10 * world.acceleration;
    if ((isPressed ? restitution : 1) * approach >= slowest) {
        return 0;
    }
    // A hop that lasts half the elastic time, and is at most a millionth of the reach high.
    return isPressed
               ? std::max(slowest, std::min(pressing * elasticTime / 4, std::sqrt(2e-6 * reach * pressing)))
               : slowest;
}

} // namespace bouncelab::arena
