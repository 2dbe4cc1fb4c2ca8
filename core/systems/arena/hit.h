#pragma once

#include "core/systems/arena/world.h"

namespace bouncelab::arena {

/// Where a ball's path ends.
struct Hit {
    /// Of those at one instant, the later in this list comes first.
    enum class Kind : std::uint8_t { Nothing, End, Side, Exit };

    double t = 0; ///< Since the path began.
    Point normal;
    double bend = 0; ///< The curvature, towards the normal, of the line on which the centre then lies.
    const Element* element = nullptr;
    Kind kind = Kind::Nothing;
    double throughSkin = 0; ///< The part of the time in which a point goes on to the face itself.
};

/// The curvature of the line at `reach` from a face. Where that line shrinks to a point, `least` is its
/// radius.
inline double bendAt(double curvature, double reach, double least) {
    const double radius = 1 / curvature - reach;
    return 1 / (curvature > 0 ? std::max(radius, least) : radius);
}

/// The square of the normal speed below which a hop is lost in rounding. `bend` is as in Hit.
inline double crawlSquared(const World& world, double bend, double speedSquared) {
    const double skin = world.tolerance.skin();
    return skin * world.acceleration + (skin * bend + 0x1p-88) * speedSquared;
}

/// A cheap measure of speed, which is up to √2 times the true one.
inline double paceOf(Point velocity) {
    return std::abs(velocity.x) + std::abs(velocity.y);
}

/// Below this time a flight counts as no time, beside a shaking piece.
inline double briefTime(const World& world) {
    return world.shakeFrequency > 0 ? 1e-6 / world.shakeFrequency : 0;
}

/// Keeps the first of the hits that it is offered. Of those at one instant, it keeps the fastest approach.
class FirstHit {
public:
    FirstHit(const World& world, double limit)
        : hit_{limit}, limit_(limit), spread_(32 * world.tolerance.skin()),
          crawl_(8 * std::sqrt(world.acceleration * world.tolerance.skin())) {}

    /// Later hits are of no interest.
    [[nodiscard]] double limit() const { return limit_; }
    [[nodiscard]] const Hit& hit() const { return hit_; }

    /// Whether nothing else is hit within 32 skins of the way after it.
    [[nodiscard]] bool isAlone() const { return isAlone_; }
    [[nodiscard]] Point velocity() const { return velocity_; }

    /// `velocity` is relative to the element.
    void offer(const Hit& hit, Point velocity) {
        if (hit.t > limit_) {
            return;
        }
        // Within this time of each other, two hits differ only by the skin.
        const double instant = spread_ / (paceOf(velocity) + crawl_ + 1e-100);
        const double approach = -dot(velocity, hit.normal);
        const Kind kind = hit.element->exit ? Kind::Exit : hit.kind;
        const double first = std::min(hit.t, hit_.t);
        isAlone_ = hit.t + instant < hit_.t;
        if (isAlone_ || std::pair(kind, approach) > std::pair(hit_.kind, -dot(velocity_, hit_.normal))) {
            hit_ = hit;
            hit_.kind = kind;
            velocity_ = velocity;
        }
        hit_.t = first;
        limit_ = std::min(limit_, first + instant);
    }

    /// Nothing is known of the path after `t`.
    void pause(double t) {
        isAlone_ = isAlone_ && t >= limit_;
        if (t < hit_.t) {
            hit_ = {t};
            limit_ = t;
        }
    }

private:
    using Kind = Hit::Kind;

    Hit hit_;
    double limit_;
    double spread_;
    double crawl_;
    Point velocity_;
    bool isAlone_ = false;
};

/// The first positive root of c0 + c1·s + c2·s², where c0 > 0; infinite if there is none.
inline double firstRoot(double c0, double c1, double c2) {
    const double square = c1 * c1 - 4 * c2 * c0;
    if (c1 < 0 ? square < 0 : c2 >= 0) {
        return HUGE_VAL;
    }
    const double root = std::sqrt(square);
    return c1 < 0 ? 2 * c0 / (root - c1) : (c1 + root) / (-2 * c2);
}

} // namespace bouncelab::arena
