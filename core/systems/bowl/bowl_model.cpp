#include "core/systems/bowl/bowl_model.h"

#include "core/base/translation.h"
#include "core/engine/throws.h"
#include "core/systems/bowl/as_drawing.h"
#include "core/systems/bowl/bowl_instruments.h"
#include "core/systems/bowl/bowl_stage.h"
#include "core/systems/bowl/classic_log.h"
#include "core/systems/bowl/ensemble.h"
#include "core/systems/bowl/shape_choice.h"
#include "core/systems/bowl/spacing_advice.h"

namespace bouncelab {
namespace bowl {
namespace {

std::unique_ptr<Simulation> startEnsemble(const Setup& setup, Selection selection) {
    return setup.precision == Precision::Double ? startInDoubles(setup, selection)
                                                : startInLongFloats(setup, setup.precision, selection);
}

std::optional<Parameters> otherDrop(const Parameters& parameters) {
    const Setup setup(parameters);
    // Three tenths of the radius, or less where the bowl or a long row leaves no room for that.
    const double free = setup.halfWidthAt(setup.height) + setup.startX(0);
    const Parameters other =
        parameters.with(keys::bowl::x, setup.x != 0 ? 0 : std::min(0.3 * setup.radius, 0.75 * free));
    return problemsOf(Setup(other)).empty() ? std::optional(other) : std::nullopt;
}

std::unique_ptr<Simulation> startFiner(const Parameters& parameters, std::size_t ball) {
    const Setup setup(parameters);
    if (setup.precision == Precision::Digits100 || !throwsOf(parameters).empty()) {
        return nullptr;
    }
    const Precision finer = setup.precision == Precision::Double ? Precision::Digits32 : Precision::Digits100;
    return startInLongFloats(setup, finer, std::span(&ball, 1));
}

Model describeModel() {
    return {.info = {.name = "bowl",
                     .title = Core::phrase("Bowl"),
                     .parameters = parameterTable(),
                     .state = {{"x", Core::phrase("Sideways position"), "m"},
                               {"y", Core::phrase("Height"), "m"},
                               {"vx", Core::phrase("Sideways velocity"), "m/s"},
                               {"vy", Core::phrase("Vertical velocity"), "m/s"}},
                     .eventKinds = {"bowl", "wall", "ceiling", "slide", "lift", "rest"},
                     .energyUnit = "J/kg",
                     .duration = 30,
                     .heightColumn = 1,
                     .velocityColumn = 3,
                     .sidewaysColumn = 0,
                     .pointBalls = true,
                     .ensembleKey = keys::bowl::balls,
                     .twinKey = keys::bowl::x,
                     .precisionKey = keys::bowl::precision,
                     .switchLabel = Core::phrase("&Drop at Centre or Side")},
            .check = [](const Parameters& p) { return problemsOf(Setup(p)); },
            .start = [](const Parameters& p) { return startEnsemble(Setup(p), std::nullopt); },
            .timeScale = [](const Parameters& p) { return Setup(p).flightTime(); },
            .stage = [](const Parameters& p, double /*duration*/) -> std::unique_ptr<Stage> {
                return std::make_unique<BowlStage>(Setup(p));
            },
            .abilities =
                {
                    .bounceLog = [](const Parameters& /*p*/) -> std::unique_ptr<BounceLog> {
                        return std::make_unique<ClassicLog>();
                    },
                    .advise = adviceOnSpacing,
                    .switchStart = otherDrop,
                    .suitChoice = withDepthForShape,
                    .asDrawing = asDrawing,
                    .startApart =
                        [](const Parameters& p, std::span<const std::size_t> balls) {
                            return startEnsemble(Setup(p), balls);
                        },
                    .startFiner = startFiner,
                    .tangentFlow =
                        [](const Parameters& p, std::size_t ball, const State& deviation) {
                            return makeTangentFlow(Setup(p), ball, deviation);
                        },
                    .section = makeSection,
                    .dropMap = makeDropMap,
                    .orbitFinder = makeOrbitFinder,
                    .resume = restartedFrom,
                    .weights = [](const Parameters& p) { return std::vector{p.number(keys::bowl::gravity)}; },
                    .sharesVectors =
                        [](const Parameters& p, const Parameters& /*other*/) {
                            return Setup(p).precision == Precision::Double;
                        },
                    .stepTogether = stepLoneBalls,
                    .deviateTogether = deviateTogether,
                }};
}

} // namespace
} // namespace bowl

const Model& bowlModel() {
    static const Model model = throwable<bowl::describeModel>();
    return model;
}

} // namespace bouncelab
