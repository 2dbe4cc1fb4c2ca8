#include "core/systems/arena/arena_model.h"

#include "core/systems/arena/arena_charts.h"
#include "core/systems/arena/arena_instruments.h"
#include "core/systems/arena/arena_parameters.h"
#include "core/systems/arena/arena_stage.h"
#include "core/systems/arena/crowd.h"
#include "core/systems/arena/deviating_ball.h"
#include "core/systems/arena/exit_advice.h"
#include "core/systems/arena/faults.h"
#include "core/systems/arena/first_listed_ball.h"
#include "core/systems/arena/kinetic_theory.h"

namespace bouncelab {
namespace arena {
namespace {

std::vector<Problem> problemsOf(const Parameters& parameters) {
    std::vector<Problem> problems;
    std::ranges::transform(faultsOf(parameters), std::back_inserter(problems), &Fault::problem);
    return problems;
}

Model describeModel() {
    return {
        .info = {.name = "arena",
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
        .start = [](const Parameters& p) { return startCrowd(p, std::nullopt); },
        .timeScale = flightTime,
        .stage = makeStage,
        .abilities = {.bounceLog = makeBounceLog,
                      .advise = adviceOnExits,
                      .suitChoice = withFirstListedBall,
                      .bodyCount = ballCount,
                      .middleAlone = middleAlone,
                      .startApart = [](const Parameters& p,
                                       std::span<const std::size_t> balls) { return startCrowd(p, balls); },
                      .interacts = collides,
                      .gasTheory = gasTheoryOf,
                      .walls = wallGroups,
                      .spins = anySpins,
                      .reversedAt = reversedAt,
                      .tangentFlow = makeTangentFlow,
                      .section = makeSection,
                      .whyNoSection = whyNoSection,
                      .dropMap = makeDropMap,
                      .drivePeriod = shakePeriod,
                      .resume = resumed}};
}

} // namespace
} // namespace arena

const Model& arenaModel() {
    static const Model model = arena::describeModel();
    return model;
}

} // namespace bouncelab
