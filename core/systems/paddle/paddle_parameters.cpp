#include "core/systems/paddle/paddle_parameters.h"

#include "core/base/translation.h"
#include "core/engine/planets.h"

#include <algorithm>
#include <iterator>
#include <numbers>

namespace bouncelab::paddle {
namespace {

using std::numbers::pi;

bool paddleMoves(const Parameters& parameters) {
    return parameters.number(keys::paddle::amplitude) > 0 &&
           parameters.number(keys::paddle::angularFrequency) > 0;
}

bool tethersDiffer(const Parameters& parameters) {
    return parameters.number(keys::paddle::stiffness) > 0 && parameters.number(keys::paddle::slackLength) > 0;
}

ParameterTable bodyAndPaddleTable() {
    return {
        {.key = keys::paddle::sides,
         .label = Core::phrase("Sides"),
         .help =
             Core::phrase("The number of sides of the body. With more, it bounces more like a round ball."),
         .kind = ValueKind::Integer,
         .fallback = 3.0,
         .limits = {3, 12},
         .slider = SliderRange{3, 12}},
        {.key = keys::paddle::size,
         .label = Core::phrase("Size"),
         .unit = "m",
         .help = Core::phrase("The distance from the body's centre to each vertex."),
         .fallback = 0.3,
         .limits = {1e-3, 100},
         .slider = SliderRange{0.05, 1}},
        {.key = keys::paddle::mass,
         .label = Core::phrase("Mass"),
         .unit = "kg",
         .help = Core::phrase(
             "The mass of the body, spread evenly. A heavier body stretches the tether further."),
         .fallback = 1.0,
         .limits = {1e-3, 1e4},
         .slider = SliderRange{0.1, 10, true}},
        {.key = keys::paddle::gravity,
         .label = Core::phrase("Gravity"),
         .unit = "m/s²",
         .help = Core::phrase("The acceleration of free fall: 9.81 on Earth, 1.62 on the Moon."),
         .fallback = 9.81,
         .limits = {0, 1e4},
         .slider = SliderRange{0, 25},
         .named = planets()},
        {.key = keys::paddle::amplitude,
         .label = Core::phrase("Amplitude"),
         .unit = "m",
         .help = Core::phrase("How far the paddle moves above and below its middle level. At 0 it is still."),
         .fallback = 1.0,
         .limits = {0, 100},
         .slider = SliderRange{0, 2}},
        {.key = keys::paddle::angularFrequency,
         .label = Core::phrase("Angular frequency"),
         .unit = "rad/s",
         .help = Core::phrase(
             "How fast the paddle moves up and down: one cycle takes 2π divided by this. At 0 it is still."),
         .fallback = 1.0,
         .limits = {0, 1e4},
         .slider = SliderRange{0, 10}},
        {.key = keys::paddle::restitution,
         .label = Core::phrase("Restitution"),
         .help = Core::phrase(
             "A vertex's speed away from the paddle after an impact, over its speed towards it before. "
             "Below 1 the body can settle."),
         .fallback = 1.0,
         .limits = {0, 1},
         .slider = SliderRange{0, 1}},
        {.key = keys::paddle::impact,
         .label = Core::phrase("Impact law"),
         .help = Core::phrase(
             "A moving paddle gives and takes energy at each impact, as a real one does. The stationary "
             "law takes it as still at that instant."),
         .kind = ValueKind::Choice,
         .fallback = std::string("moving"),
         .choices = {{"moving", Core::phrase("Moving paddle")},
                     {"stationary", Core::phrase("Taken as still")}},
         .applies = paddleMoves},
        {.key = keys::paddle::stiffness,
         .label = Core::phrase("Stiffness"),
         .unit = "N/m",
         .help =
             Core::phrase("How much harder the taut tether pulls for each metre more. At 0 it never pulls."),
         .fallback = 5.0,
         .limits = {0, 1e6},
         .slider = SliderRange{0, 50}},
        {.key = keys::paddle::slackLength,
         .label = Core::phrase("Slack length"),
         .unit = "m",
         .help = Core::phrase(
             "The tether pulls only while the body's centre is at least this far from its anchor."),
         .fallback = 2.0,
         .limits = {0, 1e4},
         .slider = SliderRange{0, 5}},
        {.key = keys::paddle::tether,
         .label = Core::phrase("Tether"),
         .help = Core::phrase(
             "A stretching tether pulls in proportion to its extra length. A switched one pulls in "
             "proportion to its whole length, so it starts with a jerk."),
         .kind = ValueKind::Choice,
         .fallback = std::string("stretch"),
         .choices = {{"stretch", Core::phrase("Stretching")}, {"switched", Core::phrase("Switched")}},
         .applies = tethersDiffer},
    };
}

ParameterTable startTable() {
    return {
        {.key = keys::paddle::x,
         .label = Core::phrase("Sideways position"),
         .unit = "m",
         .help = Core::phrase("How far to the right of the tether's anchor the body's centre starts."),
         .fallback = 0.1,
         .limits = {-1e4, 1e4},
         .slider = SliderRange{-3, 3}},
        {.key = keys::paddle::y,
         .label = Core::phrase("Height"),
         .unit = "m",
         .help = Core::phrase("How far above the paddle the body's centre starts."),
         .fallback = 1.5,
         .limits = {0, 1e4},
         .slider = SliderRange{0.3, 5}},
        {.key = keys::paddle::angle,
         .label = Core::phrase("Angle"),
         .unit = "rad",
         .help = Core::phrase(
             "How far the body is turned anticlockwise at the start. At 0 the marked vertex points up."),
         .fallback = 0.2,
         .limits = {-1e6, 1e6},
         .slider = SliderRange{-pi, pi}},
        {.key = keys::paddle::vx,
         .label = Core::phrase("Sideways velocity"),
         .unit = "m/s",
         .help = Core::phrase("The body's velocity to the right at the start."),
         .fallback = 1.5,
         .limits = {-1e4, 1e4},
         .slider = SliderRange{-10, 10}},
        {.key = keys::paddle::vy,
         .label = Core::phrase("Upward velocity"),
         .unit = "m/s",
         .help = Core::phrase("The body's upward velocity at the start."),
         .fallback = 0.0,
         .limits = {-1e4, 1e4},
         .slider = SliderRange{-10, 10}},
        {.key = keys::paddle::spin,
         .label = Core::phrase("Spin"),
         .unit = "rad/s",
         .help = Core::phrase("How fast the body turns anticlockwise at the start."),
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
