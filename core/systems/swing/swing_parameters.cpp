#include "core/systems/swing/swing_parameters.h"

#include "core/base/numbers.h"
#include "core/systems/spatial/spatial_parameters.h"
#include "core/systems/vertical/vertical_parameters.h"

namespace bouncelab::swing {

ParameterTable parameterTable() {
    ParameterTable table{
        {.key = keys::swing::stiffness,
         .label = Core::phrase("Stiffness"),
         .unit = "N/m",
         .help =
             Core::phrase("The spring's force for each metre of stretch. At three times the weight over the "
                          "length, bouncing is twice as fast as swinging."),
         .fallback = 29.43,
         .limits = {1e-6, 1e9},
         .slider = SliderRange{5, 500, true}},
        {.key = keys::swing::length,
         .label = Core::phrase("Length"),
         .unit = "m",
         .help = Core::phrase("From the pivot to the ball's centre, when the spring is relaxed."),
         .fallback = 1.0,
         .limits = {0, 1e4},
         .slider = SliderRange{0.2, 2}},
        {.key = keys::swing::damping,
         .label = Core::phrase("Damping"),
         .unit = "1/s",
         .help = Core::phrase("Drag, as an acceleration for each unit of velocity."),
         .limits = {0, 1e4},
         .slider = SliderRange{0, 2}},
        spatial::massSpec(1),
    };
    std::ranges::move(spatial::startSpecs({0.3, -1.5}, {-2.5, 1}), std::back_inserter(table));
    table.push_back(gravitySpec(0));
    return table;
}

Pendulum pendulumOf(const Parameters& parameters) {
    return {.gravity = parameters.number(keys::vertical::gravity),
            .mass = parameters.number(keys::spatial::mass),
            .stiffness = parameters.number(keys::swing::stiffness),
            .length = parameters.number(keys::swing::length),
            .damping = parameters.number(keys::swing::damping)};
}

std::vector<Problem> problemsOf(const Parameters& parameters) {
    constexpr double nearest = 1e-9;
    const Vector3 centre = spatial::centreOf(spatial::startOf(parameters));
    if (centre.norm() < nearest) {
        return {
            {keys::spatial::y,
             Core::tr(
                 "is {}, so the ball starts at the pivot, where the spring has no direction; it must start "
                 "at least {} m away",
                 exactText(centre.y()), exactText(nearest))}};
    }
    return {};
}

std::optional<Parameters> resumed(const Parameters& parameters, const State& state) {
    const std::optional<Parameters> started = spatial::startedFrom(parameters, state);
    return started && problemsOf(*started).empty() ? started : std::nullopt;
}

} // namespace bouncelab::swing
