#pragma once

// Finds where any path first touches any face, by steps that are known to be clear.
//
// A disc of curvature k touches the face at its nearest point and holds none of it. The ball is clear while
// it stays in that disc, which for a displacement Δ, a distance d and a reach ρ is while
//
//     (d − ρ)·(1 − k·(d + ρ)/2) + (1 − k·d)·n·Δ − k·Δ²/2 ≥ 0.
//
// Bounds on the acceleration turn this into a quadratic in time. Near a hit the steps converge as Newton's
// do.

#include "core/systems/arena/hit.h"

namespace bouncelab::arena {

/// `Path` has `Motion at(double)`, and `jerk`, a bound on how fast its acceleration changes.
template <class Path>
class Approach {
public:
    /// The path begins at `since`. The ball touches when its centre is at `reach` from the face.
    Approach(const Path& path, Instant since, const Element& element, const Face& face, double reach,
             Tolerance tolerance)
        : path_(path), element_(element), face_(face), reach_(reach), tolerance_(tolerance),
          phase_(element.shake ? element.shake.phaseAt(since) : 0), rate_(element.shake.rate()),
          sway_(norm(element.shake.amplitude) * rate_ * rate_) {}

    /// The ball is clear before `window`.
    void search(Interval window, FirstHit& first) const {
        constexpr int carefulSteps = 24;
        constexpr int mostSteps = 400;
        const double end = std::min(window.high, first.limit());
        Look look = lookAt(window.low);
        if (look.near.distance < tolerance_.margin()) { // it has just bounced on this face, and is leaving
            look = lookAt(look.t + tolerance_.skin() / std::abs(look.rate()));
        }
        if (!(look.t <= end)) {
            return;
        }
        double horizon = end - look.t;
        double stride = 0;
        for (int count = 0; count < mostSteps; ++count) {
            const bool closes = look.rate() < 0;
            double step = closes && gapOf(look) <= tolerance_.noise() ? 0 : clearTime(look, horizon);
            if (closes && look.t + step == look.t) {
                first.offer({look.t, look.near.away, bendAt(look.near.curvature, reach_, tolerance_.skin()),
                             &element_,
                             look.near.beyond > 0 || isDot(face_) ? Hit::Kind::End : Hit::Kind::Side},
                            look.motion.velocity);
                return;
            }
            if (look.t + step >= end) {
                return;
            }
            stride = count < carefulSteps
                         ? 0
                         : std::min({std::max(2 * stride, 2 * step), longestStride(look), end - look.t,
                                     closes ? 0.9 * gapOf(look) / -look.rate() : HUGE_VAL});
            if (const auto further = stride > step ? strideFrom(look, stride) : std::nullopt) {
                look = *further;
                continue;
            }
            stride /= 8;
            step = std::max(step, look.t * 0x1p-51);
            horizon = std::min(3 * step, end - look.t);
            look = lookAt(look.t + step);
        }
        first.pause(look.t);
    }

private:
    /// In the frame of the face.
    struct Look {
        double t = 0;
        Motion motion;
        Proximity near;

        [[nodiscard]] double rate() const { return dot(near.away, motion.velocity); }
    };

    [[nodiscard]] Look lookAt(double t) const {
        const Motion motion =
            element_.shake ? path_.at(t) - element_.shake.atPhase(phase_ + rate_ * t) : path_.at(t);
        return {t, motion, nearest(face_, motion.position)};
    }

    [[nodiscard]] double gapOf(const Look& look) const { return look.near.distance - reach_; }

    [[nodiscard]] double clearTime(const Look& look, double horizon) const {
        const double distance = look.near.distance;
        const double k =
            std::min(look.near.tightness, 1 / distance); // a disc about the centre is always clear
        const double wobble = path_.jerk * horizon + sway_ * std::min(rate_ * horizon, 2.0);
        const double lever = std::max(1 - k * distance, 0.0);
        const double gap = std::max(gapOf(look), tolerance_.noise() / 2);
        const double speed =
            k > 0 ? norm(look.motion.velocity) + (norm(look.motion.acceleration) + wobble) * horizon / 2 : 0;
        const double step = firstRoot(
            gap * (lever + k * gap / 2), lever * look.rate(),
            (lever * (dot(look.near.away, look.motion.acceleration) - wobble) - k * speed * speed) / 2);
        // From within rounding it goes only to the top of its hop. It would else land as deep again, and
        // sink.
        if (gap > gapOf(look) && look.rate() > 0) {
            return std::min(step / 2, k == 0 && wobble == 0 ? HUGE_VAL : horizon);
        }
        if (k == 0 && wobble == 0) {
            return step;
        }
        // Near a span's centre of curvature, the point that was found may be a little further than the
        // nearest.
        const bool isUnsure =
            lever < 0.5 && gapOf(look) > reach_ / 1000 && std::holds_alternative<Span>(face_);
        return std::min(isUnsure ? step / 2 : step, horizon);
    }

    /// Within this, the gap cannot bend one way, the other and back again by more than rounding.
    [[nodiscard]] double longestStride(const Look& look) const {
        const double way = std::max(sizeOf(face_) / 8, look.near.distance / 20);
        return std::min(firstRoot(way, -norm(look.motion.velocity), -norm(look.motion.acceleration)),
                        0.25 / rate_);
    }

    /// A path that runs along the face, as over a piece that was drawn twice, would take millions of clear
    /// steps. A longer one, over which the gap's tangent stays positive, is taken if the ball is then still
    /// clear.
    [[nodiscard]] std::optional<Look> strideFrom(const Look& look, double stride) const {
        const Look further = lookAt(look.t + stride);
        return gapOf(further) > std::min(gapOf(look), 0.0) && dot(further.near.away, look.near.away) > 0.999
                   ? std::optional(further)
                   : std::nullopt;
    }

    const Path& path_;
    const Element& element_;
    const Face& face_;
    double reach_;
    Tolerance tolerance_;
    double phase_;
    double rate_;
    double sway_; ///< The face's greatest acceleration.
};

} // namespace bouncelab::arena
