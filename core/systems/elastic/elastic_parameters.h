#pragma once

#include "core/engine/parameters.h"

#include <string>

namespace bouncelab {

/// Where the trampoline's table differs from the spring's.
struct ElasticDefaults {
    double leastGravity = 0;
    double leastStiffness = 0;
    double stiffness = 0;
    double damping = 0;
    double stepFriction = 0;
    double height = 0;
    SliderRange heights;
    std::string heightHelp;
};

/// The three motion models and their keys.
ParameterTable elasticParameters(const ElasticDefaults& defaults);

enum class MotionModel { Force, Stepped, Cosine };

MotionModel motionModelOf(const Parameters& parameters);
/// Whether the motion model is the force law or the loop that steps through it.
bool usesForces(const Parameters& parameters);

} // namespace bouncelab
