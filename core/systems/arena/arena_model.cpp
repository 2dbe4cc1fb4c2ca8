#include "core/systems/arena/arena_model.h"

#include "core/engine/throws.h"
#include "core/systems/arena/arena_charts.h"
#include "core/systems/arena/arena_instruments.h"
#include "core/systems/arena/arena_parameters.h"
#include "core/systems/arena/arena_stage.h"
#include "core/systems/arena/crowd.h"
#include "core/systems/arena/exit_advice.h"
#include "core/systems/arena/faults.h"
#include "core/systems/arena/gas.h"
#include "core/systems/arena/heap_advice.h"
#include "core/systems/arena/kinetic_theory.h"
#include "core/systems/arena/setup.h"
#include "core/systems/arena/suited_start.h"
#include "core/systems/arena/vector_path.h"

namespace bouncelab {
namespace arena {
namespace {

std::vector<Problem> problemsOf(const Parameters& parameters) {
    std::vector<Problem> problems;
    std::ranges::transform(faultsOf(parameters), std::back_inserter(problems), &Fault::problem);
    return problems;
}

/// A start with a fault only stands there, and says why, which takes no collisions.
bool isGas(const Parameters& parameters) {
    return collides(parameters) && faultsOf(parameters).empty();
}

std::unique_ptr<Simulation> start(const Parameters& parameters) {
    return isGas(parameters) ? startGas(parameters) : startCrowd(parameters, std::nullopt);
}

std::unique_ptr<Simulation> startApart(const Parameters& parameters, std::span<const std::size_t> balls) {
    return collides(parameters) ? nullptr : startCrowd(parameters, balls);
}

std::unique_ptr<Simulation> startTwin(const Parameters& parameters, double distance) {
    return isGas(parameters) ? startTwinGas(parameters, distance) : nullptr;
}

/// For what follows one ball alone.
template <auto Function, class... More>
auto unlessColliding(const Parameters& parameters, More... more) {
    using Result = decltype(Function(parameters, more...));
    return collides(parameters) ? Result() : Function(parameters, more...);
}

std::vector<Advice> advise(const Parameters& parameters) {
    std::vector<Advice> advice = adviceOnExits(parameters);
    std::ranges::move(adviceOnHeaps(parameters), std::back_inserter(advice));
    return advice;
}

/// Not a listed ball, which would lose its mass, nor among shaking walls, which would lose their phase.
std::unique_ptr<Simulation> relaunch(const Parameters& parameters, const State& state, double /*t*/) {
    const bool can = !collides(parameters) && !hasList(parameters) && shakePeriod(parameters) == 0;
    const std::optional<Parameters> moved = can ? resumed(parameters, state) : std::nullopt;
    return moved ? start(*moved) : nullptr;
}

/// Only within one world: a run holds its own, which can be large.
bool sharesVectors(const Parameters& one, const Parameters& other) {
    const Setup setup(one);
    return !collides(one) && setup.world == worldOf(other) &&
           VectorPath(*setup.world, setup.starts.largestRadius()).exists();
}

std::vector<double> weightsOf(const Parameters& parameters) {
    const Starts starts(parameters);
    const double gravity = parameters.number(keys::arena::gravity);
    std::vector<double> weights(starts.allTraits().size());
    std::ranges::transform(starts.allTraits(), weights.begin(),
                           [gravity](const Body& body) { return body.mass * gravity; });
    return weights;
}

Model describeModel() {
    return {.info = {.name = "arena",
                     .title = Core::phrase("Arena"),
                     .parameters = parameterTable(),
                     .state = {{"x", Core::phrase("Sideways position"), "m"},
                               {"y", Core::phrase("Height"), "m"},
                               {"vx", Core::phrase("Sideways velocity"), "m/s"},
                               {"vy", Core::phrase("Vertical velocity"), "m/s"},
                               {"spin", Core::phrase("Spin"), "rad/s"}},
                     .eventKinds = {"bounce", "exit", "slide", "lift", "rest", "collide", "roll", "reverse"},
                     .heightColumn = 1,
                     .velocityColumn = 3,
                     .sidewaysColumn = 0,
                     .pointBalls = true,
                     .channels = arenaChannels(),
                     .charts = arenaCharts(),
                     .ensembleKey = keys::arena::balls,
                     .piecesKey = keys::arena::pieces,
                     .twinKey = keys::arena::x,
                     .reversalsKey = keys::arena::reversals},
            .check = problemsOf,
            .start = start,
            .timeScale = [](const Parameters& parameters) { return Setup(parameters).flightTime(); },
            .stage = makeStage,
            .abilities = {.bounceLog = makeBounceLog,
                          .advise = advise,
                          .suitChoice = withSuitedStart,
                          .bodyCount = ballCount,
                          .middleAlone = middleAlone,
                          .startApart = startApart,
                          .interacts = collides,
                          .startTwin = startTwin,
                          .gasTheory = gasTheoryOf,
                          .walls = wallGroups,
                          .spins = anySpins,
                          .reversedAt = reversedAt,
                          .tangentFlow = unlessColliding<makeTangentFlow, std::size_t, const State&>,
                          .section = unlessColliding<makeSection>,
                          .whyNoSection = whyNoSection,
                          .dropMap = unlessColliding<makeDropMap>,
                          .drivePeriod = shakePeriod,
                          .resume = unlessColliding<resumed, const State&>,
                          .relaunch = relaunch,
                          .weights = weightsOf,
                          .sharesVectors = sharesVectors,
                          .stepTogether = stepLoneBalls,
                          .deviateTogether = deviateTogether}};
}

} // namespace
} // namespace arena

const Model& arenaModel() {
    static const Model model = throwable<arena::describeModel>();
    return model;
}

} // namespace bouncelab
