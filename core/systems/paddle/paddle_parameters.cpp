#include "core/systems/paddle/paddle_parameters.h"

#include "core/io/translation.h"

#include <algorithm>
#include <iterator>
#include <numbers>

namespace bouncelab::paddle {
namespace {

using std::numbers::pi;

bool paddleMoves(const Parameters& parameters) {
    return parameters.number("amplitude") > 0 && parameters.number("angular_frequency") > 0;
}

bool tethersDiffer(const Parameters& parameters) {
    return parameters.number("stiffness") > 0 && parameters.number("slack_length") > 0;
}

ParameterTable bodyAndPaddleTable() {
    return {
        {.key = "sides",
         .label = Core::tr("Sides"),
         .help = Core::tr("The number of sides of the body. With more, it bounces more like a round ball."),
         .kind = ValueKind::Integer,
         .fallback = 3.0,
         .limits = {3, 12},
         .slider = SliderRange{3, 12}},
        {.key = "size",
         .label = Core::tr("Size"),
         .unit = "m",
         .help = Core::tr("The distance from the body's centre to each vertex."),
         .fallback = 0.3,
         .limits = {1e-3, 100},
         .slider = SliderRange{0.05, 1}},
        {.key = "mass",
         .label = Core::tr("Mass"),
         .unit = "kg",
         .help =
             Core::tr("The mass of the body, spread evenly. A heavier body stretches the tether further."),
         .fallback = 1.0,
         .limits = {1e-3, 1e4},
         .slider = SliderRange{0.1, 10, true}},
        {.key = "gravity",
         .label = Core::tr("Gravity"),
         .unit = "m/s²",
         .help = Core::tr("The acceleration of free fall: 9.81 on Earth, 1.62 on the Moon."),
         .fallback = 9.81,
         .limits = {0, 1e4},
         .slider = SliderRange{0, 25}},
        {.key = "amplitude",
         .label = Core::tr("Amplitude"),
         .unit = "m",
         .help = Core::tr("How far the paddle moves above and below its middle level. At 0 it is still."),
         .fallback = 1.0,
         .limits = {0, 100},
         .slider = SliderRange{0, 2}},
        {.key = "angular_frequency",
         .label = Core::tr("Angular frequency"),
         .unit = "rad/s",
         .help = Core::tr(
             "How fast the paddle moves up and down: one cycle takes 2π divided by this. At 0 it is still."),
         .fallback = 1.0,
         .limits = {0, 1e4},
         .slider = SliderRange{0, 10}},
        {.key = "restitution",
         .label = Core::tr("Restitution"),
         .help = Core::tr(
             "A vertex's speed away from the paddle after an impact, over its speed towards it before. "
             "Below 1 the body can settle."),
         .fallback = 1.0,
         .limits = {0, 1},
         .slider = SliderRange{0, 1}},
        {.key = "impact",
         .label = Core::tr("Impact law"),
         .help = Core::tr(
             "A moving paddle gives and takes energy at each impact, as a real one does. The stationary "
             "law takes it as still at that instant."),
         .kind = ValueKind::Choice,
         .fallback = std::string("moving"),
         .choices = {{"moving", Core::tr("Moving paddle")}, {"stationary", Core::tr("Taken as still")}},
         .applies = paddleMoves},
        {.key = "stiffness",
         .label = Core::tr("Stiffness"),
         .unit = "N/m",
         .help = Core::tr("How much harder the taut tether pulls for each metre more. At 0 it never pulls."),
         .fallback = 5.0,
         .limits = {0, 1e6},
         .slider = SliderRange{0, 50}},
        {.key = "slack_length",
         .label = Core::tr("Slack length"),
         .unit = "m",
         .help =
             Core::tr("The tether pulls only while the body's centre is at least this far from its anchor."),
         .fallback = 2.0,
         .limits = {0, 1e4},
         .slider = SliderRange{0, 5}},
        {.key = "tether",
         .label = Core::tr("Tether"),
         .help =
             Core::tr("A stretching tether pulls in proportion to its extra length. A switched one pulls in "
                      "proportion to its whole length, so it starts with a jerk."),
         .kind = ValueKind::Choice,
         .fallback = std::string("stretch"),
         .choices = {{"stretch", Core::tr("Stretching")}, {"switched", Core::tr("Switched")}},
         .applies = tethersDiffer},
    };
}

ParameterTable startTable() {
    return {
        {.key = "x",
         .label = Core::tr("Sideways position"),
         .unit = "m",
         .help = Core::tr("How far to the right of the tether's anchor the body's centre starts."),
         .fallback = 0.1,
         .limits = {-1e4, 1e4},
         .slider = SliderRange{-3, 3}},
        {.key = "y",
         .label = Core::tr("Height"),
         .unit = "m",
         .help = Core::tr("How far above the paddle the body's centre starts."),
         .fallback = 1.5,
         .limits = {0, 1e4},
         .slider = SliderRange{0.3, 5}},
        {.key = "angle",
         .label = Core::tr("Angle"),
         .unit = "rad",
         .help = Core::tr(
             "How far the body is turned anticlockwise at the start. At 0 the marked vertex points up."),
         .fallback = 0.2,
         .limits = {-1e6, 1e6},
         .slider = SliderRange{-pi, pi}},
        {.key = "vx",
         .label = Core::tr("Sideways velocity"),
         .unit = "m/s",
         .help = Core::tr("The body's velocity to the right at the start."),
         .fallback = 1.5,
         .limits = {-1e4, 1e4},
         .slider = SliderRange{-10, 10}},
        {.key = "vy",
         .label = Core::tr("Upward velocity"),
         .unit = "m/s",
         .help = Core::tr("The body's upward velocity at the start."),
         .fallback = 0.0,
         .limits = {-1e4, 1e4},
         .slider = SliderRange{-10, 10}},
        {.key = "spin",
         .label = Core::tr("Spin"),
         .unit = "rad/s",
         .help = Core::tr("How fast the body turns anticlockwise at the start."),
         .fallback = 0.0,
         .limits = {-1e5, 1e5},
         .slider = SliderRange{-50, 50}},
    };
}

} // namespace

ParameterTable parameterTable() {
    ParameterTable table = bodyAndPaddleTable();
    std::ranges::move(startTable(), std::back_inserter(table));
    return table;
}

} // namespace bouncelab::paddle
