#include "core/systems/spring/spring_parameters.h"

#include "core/base/translation.h"
#include "core/systems/elastic/elastic_parameters.h"
#include "core/systems/vertical/vertical_parameters.h"

namespace bouncelab {

ParameterTable springParameters() {
    // With these defaults the swing has nearly the period and the half-life of the default cosine.
    ParameterTable table = elasticParameters(
        {.leastStiffness = -1e9,
         .stiffness = 40,
         .damping = 0.4,
         .stepFriction = 0.004,
         .height = 0.5,
         .heights = {-2, 1.5},
         .heightHelp = Core::phrase("How far the ball starts above the place where the spring is relaxed."),
         .stiffnessHelp = Core::phrase("The elastic force for each metre of stretch. Below 0, with a cubic "
                                       "stiffness above 0, it makes a double well.")});
    const ParameterTable own{
        {.key = keys::elastic::cubicStiffness,
         .label = Core::phrase("Cubic stiffness"),
         .unit = "N/m³",
         .help = Core::phrase(
             "A force that grows with the cube of the stretch. Above 0 the spring hardens; below 0 it "
             "softens, and can give way."),
         .limits = {-1e9, 1e9},
         .slider = SliderRange{0, 5000},
         .applies = usesForces},
        {.key = keys::elastic::driveAmplitude,
         .label = Core::phrase("Drive amplitude"),
         .unit = "m",
         .help = Core::phrase("How far the support moves up and down from its middle. At 0 it is still."),
         .limits = {0, 1e3},
         .slider = SliderRange{0, 1},
         .applies = usesForces},
        {.key = keys::elastic::driveForce,
         .label = Core::phrase("Drive force"),
         .unit = "N",
         .help =
             Core::phrase("The peak of a force that pushes the ball itself up and down. At 0 there is none."),
         .limits = {0, 1e9},
         .slider = SliderRange{0, 10},
         .applies = usesForceLaw},
        {.key = keys::elastic::driveFrequency,
         .label = Core::phrase("Drive frequency"),
         .unit = "Hz",
         .help = Core::phrase("How many times a second the support, or the drive force, goes up and down."),
         .fallback = 1.0,
         .limits = {0, 1e5},
         .slider = SliderRange{0.1, 4},
         .applies =
             [](const Parameters& p) {
                 return (usesForces(p) && p.number(keys::elastic::driveAmplitude) > 0) ||
                        (usesForceLaw(p) && p.number(keys::elastic::driveForce) > 0);
             }},
        ballRadiusSpec(0.25, 100),
        {.key = keys::spring::windings,
         .label = Core::phrase("Windings"),
         .help = Core::phrase("The number of turns with which the spring is drawn."),
         .kind = ValueKind::Integer,
         .fallback = 12.0,
         .limits = {1, 100},
         .slider = SliderRange{2, 40},
         .looksOnly = true},
        {.key = keys::spring::length,
         .label = Core::phrase("Relaxed length"),
         .unit = "m",
         .help = Core::phrase("How long the spring is drawn when it is neither stretched nor squashed."),
         .fallback = 1.6,
         .limits = {1e-4, 1e4},
         .slider = SliderRange{0.5, 5},
         .looksOnly = true},
        {.key = keys::spring::coilRadius,
         .label = Core::phrase("Coil radius"),
         .unit = "m",
         .help = Core::phrase("The radius of the relaxed coil. It narrows as the spring stretches."),
         .fallback = 0.18,
         .limits = {1e-5, 100},
         .slider = SliderRange{0.03, 0.6},
         .looksOnly = true},
    };
    table.insert(table.end(), own.begin(), own.end());
    return table;
}

} // namespace bouncelab
