#include "core/systems/spatial/spatial_parameters.h"
#include "core/systems/vertical/vertical_parameters.h"

namespace bouncelab::spatial {
namespace {

constexpr std::array startKeys{keys::spatial::x,  keys::spatial::y,  keys::spatial::z,
                               keys::spatial::vx, keys::spatial::vy, keys::spatial::vz};

} // namespace

ParameterSpec massSpec(double fallback) {
    return {.key = keys::spatial::mass,
            .label = Core::phrase("Mass"),
            .unit = "kg",
            .help = Core::phrase("The mass of the ball."),
            .fallback = fallback,
            .limits = {1e-6, 1e6},
            .slider = SliderRange{0.05, 50, true}};
}

ParameterTable startSpecs(Point usual, SliderRange heights) {
    const auto place = [](Column column, Phrase label, Phrase help, double fallback, SliderRange slider) {
        return ParameterSpec{.key = startKeys[column],
                             .label = label,
                             .unit = "m",
                             .help = help,
                             .fallback = fallback,
                             .limits = {-1e4, 1e4},
                             .slider = slider};
    };
    const auto velocity = [](Column column, Phrase label, Phrase help) {
        return ParameterSpec{.key = startKeys[column],
                             .label = label,
                             .unit = "m/s",
                             .help = help,
                             .limits = {-1e3, 1e3},
                             .slider = SliderRange{-5, 5}};
    };
    return {
        place(X, Core::phrase("Start x"),
              Core::phrase("Where the ball's centre starts, to the right of the middle."), usual.x,
              {-1.5, 1.5}),
        place(Y, Core::phrase("Start height"),
              Core::phrase("The height y of the ball's centre at the start."), usual.y, heights),
        place(Z, Core::phrase("Start z"),
              Core::phrase("Where the ball's centre starts, in front of the middle."), 0, {-1.5, 1.5}),
        velocity(Vx, Core::phrase("Velocity x"),
                 Core::phrase("The ball's velocity to the right at the start.")),
        velocity(Vy, Core::phrase("Velocity up"), Core::phrase("The ball's upward velocity at the start.")),
        velocity(Vz, Core::phrase("Velocity z"),
                 Core::phrase("The ball's velocity to the front at the start.")),
    };
}

ModelInfo withOneBall(ModelInfo info) {
    info.state = {{"x", Core::phrase("Position x"), "m"},         {"y", Core::phrase("Height"), "m"},
                  {"z", Core::phrase("Position z"), "m"},         {"vx", Core::phrase("Velocity x"), "m/s"},
                  {"vy", Core::phrase("Upward velocity"), "m/s"}, {"vz", Core::phrase("Velocity z"), "m/s"}};
    info.heightColumn = Y;
    info.velocityColumn = Vy;
    info.sidewaysColumn = X;
    info.depthColumn = Z;
    return info;
}

std::vector<double> weightsOf(const Parameters& parameters) {
    return {parameters.number(keys::spatial::mass) * parameters.number(keys::vertical::gravity)};
}

State startOf(const Parameters& parameters) {
    State state{};
    std::ranges::transform(startKeys, state.begin(), [&](NumberKey key) { return parameters.number(key); });
    return state;
}

std::optional<Parameters> startedFrom(Parameters parameters, const State& state) {
    for (std::size_t column = 0; column < startKeys.size(); ++column) {
        if (objection(parameters.spec(startKeys[column]), state[column])) {
            return std::nullopt;
        }
        parameters.set(startKeys[column], state[column]);
    }
    return parameters;
}

} // namespace bouncelab::spatial
