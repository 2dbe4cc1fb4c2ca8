#include "core/systems/floor/floor_parameters.h"

#include "core/base/translation.h"
#include "core/systems/vertical/drive.h"
#include "core/systems/vertical/vertical_parameters.h"

namespace bouncelab {
namespace {

bool hasTable(const Parameters& parameters) {
    return parameters.number(keys::floor::tableAmplitude) > 0;
}

/// ω²/g, by which the table's amplitude gives Γ.
double gammaPerMetre(const Parameters& parameters) {
    const double omega = fullTurn * parameters.number(keys::floor::tableFrequency);
    return omega * omega / parameters.number(keys::vertical::gravity);
}

AlternativeForm gammaForm() {
    return {
        std::make_shared<const ParameterSpec>(ParameterSpec{
            .key = keys::floor::tableGamma,
            .label = Core::phrase("Γ = Aω²/g"),
            .help = Core::phrase("The table's greatest acceleration over that of free fall. Setting it sets "
                                 "the amplitude. Above 1, the table throws off a ball that lies on it."),
            .limits = {0, 1e12},
            .slider = SliderRange{0, 5}}),
        [](double amplitude, const Parameters& others) { return amplitude * gammaPerMetre(others); },
        [](double gamma, const Parameters& others) { return gamma > 0 ? gamma / gammaPerMetre(others) : 0; }};
}

} // namespace

ParameterTable floorParameters() {
    return {
        {.key = keys::vertical::height,
         .label = Core::phrase("Start height"),
         .unit = "m",
         .help = Core::phrase("How far the ball's lowest point is above the floor at the start."),
         .fallback = 5.0,
         .limits = {0, 1e6},
         .slider = SliderRange{0, 10}},
        velocitySpec(),
        gravitySpec(1e-6),
        {.key = keys::floor::restitution,
         .label = Core::phrase("Restitution"),
         .help = Core::phrase(
             "The speed after a bounce over the speed before it, relative to the floor. At 1 nothing is "
             "lost."),
         .fallback = 0.7,
         .limits = {0, 1},
         .slider = SliderRange{0, 1}},
        {.key = keys::floor::contactTime,
         .label = Core::phrase("Contact time"),
         .unit = "s",
         .help =
             Core::phrase("How long an impact lasts. Above 0 the ball squashes; this needs a still floor."),
         .limits = {0, 1e3},
         .slider = SliderRange{0, 0.2}},
        {.key = keys::floor::stopHeight,
         .label = Core::phrase("Stop height"),
         .unit = "m",
         .help = Core::phrase(
             "The ball comes to rest at the first rebound that would rise no higher than this. At 0 it "
             "bounces endlessly, yet stops in a finite time."),
         .fallback = 0.01,
         .limits = {0, 1e6},
         .slider = SliderRange{0, 0.2}},
        {.key = keys::floor::drag,
         .label = Core::phrase("Air drag"),
         .unit = "1/m",
         .help = Core::phrase(
             "The air slows the ball by this number times its speed squared. It is about 0.02 for a tennis "
             "ball and 0.11 for a table-tennis ball."),
         .limits = {0, 1e4},
         .slider = SliderRange{0, 1}},
        {.key = keys::floor::tableAmplitude,
         .label = Core::phrase("Table amplitude"),
         .unit = "m",
         .help = Core::phrase("How far the floor moves up and down from its middle. At 0 it is still."),
         .limits = {0, 1e3},
         .slider = SliderRange{0, 0.5},
         .alternative = gammaForm()},
        {.key = keys::floor::tableFrequency,
         .label = Core::phrase("Table frequency"),
         .unit = "Hz",
         .help = Core::phrase("How many times a second the floor moves up and down."),
         .fallback = 1.5,
         .limits = {0, 1e5},
         .slider = SliderRange{0.2, 100, true},
         .applies = hasTable},
        {.key = keys::floor::tablePhase,
         .label = Core::phrase("Table phase"),
         .unit = "rad",
         .help = Core::phrase(
             "Where the table is in its cycle at the start. At 0 it is in the middle, on its way up."),
         .limits = {-fullTurn, fullTurn},
         .slider = SliderRange{0, fullTurn},
         .applies = hasTable},
        ballRadiusSpec(0.3, 100),
    };
}

} // namespace bouncelab
