#pragma once

// Entries of the parameter tables that several vertical systems share.

#include "core/engine/instruments.h"
#include "core/engine/parameters.h"

#include <optional>
#include <vector>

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
/// Whether the motion model is one that uses forces.
bool usesForces(const Parameters& parameters);

ParameterSpec gravitySpec(double least);
ParameterSpec velocitySpec();
ParameterSpec ballRadiusSpec(double radius, double largest);
std::vector<Quantity> verticalState();

/// Refuses a frequency that is not 0 but whose period is too long to work with.
std::vector<Problem> checkFrequency(const Parameters& parameters, const std::string& key);
/// `parameters` started from a height and a velocity; nothing if one lies outside its limits.
std::optional<Parameters> startedFrom(const Parameters& parameters, double height, double velocity);

} // namespace bouncelab
