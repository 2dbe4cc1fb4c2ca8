#pragma once

#include "core/base/translation.h"
#include "core/engine/parameters.h"

namespace bouncelab {

namespace keys::elastic {
inline constexpr NumberKey mass{"mass"};
inline constexpr NumberKey stiffness{"stiffness"};
inline constexpr NumberKey cubicStiffness{"cubic_stiffness"};
inline constexpr NumberKey damping{"damping"};
inline constexpr NumberKey driveAmplitude{"drive_amplitude"};
inline constexpr NumberKey driveForce{"drive_force"};
inline constexpr NumberKey driveFrequency{"drive_frequency"};
inline constexpr NumberKey step{"step"};
inline constexpr NumberKey stepFriction{"step_friction"};
inline constexpr NumberKey period{"period"};
inline constexpr NumberKey decay{"decay"};
inline constexpr NumberKey restHeight{"rest_height"};
inline constexpr TextKey model{"model"};
} // namespace keys::elastic

/// Where the trampoline's table differs from the spring's.
struct ElasticDefaults {
    double leastGravity = 0;
    double leastStiffness = 0;
    double stiffness = 0;
    double damping = 0;
    double stepFriction = 0;
    double height = 0;
    SliderRange heights;
    Phrase heightHelp;
    Phrase stiffnessHelp = Core::phrase("The elastic force for each metre of stretch.");
};

/// The three motion models and their keys.
ParameterTable elasticParameters(const ElasticDefaults& defaults);

enum class MotionModel { Force, Stepped, Cosine };

MotionModel motionModelOf(const Parameters& parameters);
/// Whether the motion model is the force law or the loop that steps through it.
bool usesForces(const Parameters& parameters);
bool usesForceLaw(const Parameters& parameters);

} // namespace bouncelab
