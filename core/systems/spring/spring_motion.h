#pragma once

// h″ = −g − damping·h′ + (push − stiffness·u − cubic·u³)/mass, where u is the height less that of the
// support. The support does work at the rate of the spring's force on the ball times its own velocity, and
// the push at the rate push·h′.

#include "core/systems/elastic/elastic_body.h"
#include "core/systems/vertical/piecewise_motion.h"

namespace bouncelab {

/// Without the cubic term: one closed form for all time.
std::unique_ptr<PiecewiseMotion> linearSpring(const ElasticBody& body);
/// With it: Taylor-series steps.
std::unique_ptr<PiecewiseMotion> cubicSpring(const ElasticBody& body);

/// As Abilities::stepTogether.
bool stepCubicSprings(std::span<const Goal> goals, std::size_t most);

} // namespace bouncelab
