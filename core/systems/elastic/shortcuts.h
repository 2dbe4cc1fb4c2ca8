#pragma once

// The two ways in which animators fake an elastic bounce.

#include "core/engine/parameters.h"
#include "core/systems/elastic/elastic_body.h"
#include "core/systems/vertical/piecewise_motion.h"

namespace bouncelab {

/// Once per step: v += (−g + F/mass)·step; v −= friction·v; h += v·step. Straight lines join the steps.
std::unique_ptr<PiecewiseMotion> steppedMotion(const Parameters& parameters);

/// h = rest + (height − rest)·e^(−decay·φ)·cos φ, with φ = 2πt/period.
std::unique_ptr<PiecewiseMotion> cosineMotion(const Parameters& parameters);

/// A round step, in seconds, at which the loop follows this body's swing well.
double soundStep(const ElasticBody& body);

} // namespace bouncelab
