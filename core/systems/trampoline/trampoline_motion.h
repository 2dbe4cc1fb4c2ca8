#pragma once

#include "core/systems/elastic/elastic_body.h"
#include "core/systems/vertical/piecewise_motion.h"

namespace bouncelab {

/// Indices into the trampoline's event kinds.
inline constexpr std::size_t trampolineTouch = 0;
inline constexpr std::size_t trampolineRelease = 1;

/// h″ = −g − damping·h′ − (stiffness/mass)·min(h, 0), in closed form on each side of 0.
std::unique_ptr<PiecewiseMotion> trampolineMotion(const ElasticBody& body);

} // namespace bouncelab
