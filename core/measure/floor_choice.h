#pragma once

#include "core/measure/bounce_search.h"
#include "core/measure/own_bounces.h"

namespace bouncelab {

/// What a fit allows for beside a constant restitution.
struct Effects {
    bool drag = false;
    bool slope = false; ///< Restitution depends on speed.
    bool bend = false;  ///< And not in a straight line.
};

struct FloorQuestion {
    BounceGuess guess;
    bool freeFloor = true;
    Effects demanded;      ///< Fitted whatever the data show.
    Effects allowed;       ///< Fitted if the data show them.
    bool isFilmed = false; ///< The camera's perspective is then fitted too, if the data show it.
};

struct FloorFit {
    CurveFamily family;
    CurveFit fit;
    BouncePath path;
    Effects effects;
    std::vector<OwnBounce> bounces;
    /// Set if no law describes the bounces. Each then has its own restitution in `path`.
    std::optional<UnevenLaw> uneven;
    bool confounded = false;  ///< The data need drag or a slope, but do not tell which.
    bool dragLeftOut = false; ///< The data show drag, which was not allowed.
    bool slopeLeftOut = false;
    bool inPerspective = false;
};

/// The simplest model of a bouncing ball that the points give no evidence against.
FloorFit chooseFloorFit(Points points, const FloorQuestion& question);

} // namespace bouncelab
