#include "core/systems/vertical/vertical_parameters.h"

#include "core/base/translation.h"
#include "core/engine/planets.h"
#include "core/engine/with_numbers.h"

namespace bouncelab {

ParameterSpec gravitySpec(double least) {
    return {.key = keys::vertical::gravity,
            .label = Core::phrase("Gravity"),
            .unit = "m/s²",
            .help = Core::phrase("The acceleration of free fall: 9.81 on Earth, 1.62 on the Moon."),
            .fallback = 9.81,
            .limits = {least, 1e6},
            .slider = SliderRange{0.5, 30},
            .named = planets()};
}

ParameterSpec velocitySpec() {
    return {.key = keys::vertical::velocity,
            .label = Core::phrase("Start velocity"),
            .unit = "m/s",
            .help = Core::phrase("The ball's velocity at the start. Up is positive."),
            .limits = {-1e4, 1e4},
            .slider = SliderRange{-10, 10}};
}

ParameterSpec ballRadiusSpec(double radius, double largest) {
    return {.key = keys::vertical::ballRadius,
            .label = Core::phrase("Ball radius"),
            .unit = "m",
            .help = Core::phrase("How large the ball is drawn. It does not change the motion."),
            .fallback = radius,
            .limits = {1e-6, largest},
            .slider = SliderRange{0.02, 1},
            .looksOnly = true};
}

std::vector<Quantity> verticalState() {
    return {{"height", Core::phrase("Height"), "m"}, {"velocity", Core::phrase("Velocity"), "m/s"}};
}

std::vector<Problem> checkFrequency(const Parameters& parameters, NumberKey key) {
    if (const double frequency = parameters.number(key); frequency > 0 && frequency < 1e-6) {
        return {{key, Core::tr("is {}; it must be 0, or at least 1e-6", describe(frequency))}};
    }
    return {};
}

std::optional<Parameters> startedFrom(const Parameters& parameters, double height, double velocity) {
    return withNumbers(parameters, {{keys::vertical::height, height}, {keys::vertical::velocity, velocity}});
}

} // namespace bouncelab
