#include "core/systems/vertical/vertical_parameters.h"

#include "core/io/translation.h"

namespace bouncelab {

ParameterSpec gravitySpec(double least) {
    return {.key = "gravity",
            .label = Core::tr("Gravity"),
            .unit = "m/s²",
            .help = Core::tr("The acceleration of free fall: 9.81 on Earth, 1.62 on the Moon."),
            .fallback = 9.81,
            .limits = {least, 1e6},
            .slider = SliderRange{0.5, 30}};
}

ParameterSpec velocitySpec() {
    return {.key = "velocity",
            .label = Core::tr("Start velocity"),
            .unit = "m/s",
            .help = Core::tr("The ball's velocity at the start. Up is positive."),
            .limits = {-1e4, 1e4},
            .slider = SliderRange{-10, 10}};
}

ParameterSpec ballRadiusSpec(double radius, double largest) {
    return {.key = "ball_radius",
            .label = Core::tr("Ball radius"),
            .unit = "m",
            .help = Core::tr("How large the ball is drawn. It does not change the motion."),
            .fallback = radius,
            .limits = {1e-6, largest},
            .slider = SliderRange{0.02, 1},
            .looksOnly = true};
}

std::vector<Quantity> verticalState() {
    return {{"height", Core::tr("Height"), "m"}, {"velocity", Core::tr("Velocity"), "m/s"}};
}

std::vector<Problem> checkFrequency(const Parameters& parameters, const std::string& key) {
    if (const double frequency = parameters.number(key); frequency > 0 && frequency < 1e-6) {
        return {{key, Core::tr("is {}; it must be 0, or at least 1e-6", describe(frequency))}};
    }
    return {};
}

std::optional<Parameters> startedFrom(const Parameters& parameters, double height, double velocity) {
    if (objection(parameters.spec("height"), height) || objection(parameters.spec("velocity"), velocity)) {
        return std::nullopt;
    }
    return parameters.with("height", height).with("velocity", velocity);
}

} // namespace bouncelab
