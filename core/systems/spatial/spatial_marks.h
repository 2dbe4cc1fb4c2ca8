#pragma once

// Aids that the scenes of the systems in three dimensions share.

#include "core/engine/force_scale.h"
#include "core/engine/solid_stage.h"

namespace bouncelab::spatial {

/// Draws velocity, weight and one other force from the ball's centre, each at one scale for the whole motion.
class BallArrows {
public:
    /// `longest` is the length in metres that suits the greatest speed and the strongest force.
    BallArrows(double weight, double strongest, double fastest, double longest)
        : weight_(weight), forces_(weight, strongest, longest),
          seconds_(fastest > 0 ? longest / fastest : 0) {}

    [[nodiscard]] std::vector<SpatialArrow> of(const State& state, const Vector3& force) const;

private:
    double weight_;
    ForceScale forces_;
    double seconds_;
};

/// The arrows as the side view sees them.
void drawFromSide(Drawing& drawing, const std::vector<SpatialArrow>& arrows);

/// Stands the scene's ball over the height `under` on a dashed line, whose dashes suit a scene of `size`.
void addDropLine(SolidScene& scene, double under, double size);

} // namespace bouncelab::spatial
