#include "core/systems/bowl/bowl_model.h"

#include "core/io/translation.h"
#include "core/systems/bowl/bowl_instruments.h"
#include "core/systems/bowl/bowl_stage.h"
#include "core/systems/bowl/classic_log.h"
#include "core/systems/bowl/ensemble.h"
#include "core/systems/bowl/spacing_advice.h"

namespace bouncelab {
namespace {

using namespace bowl;

std::unique_ptr<Simulation> startEnsemble(const Setup& setup, Selection selection) {
    return setup.precision == Precision::Double ? startInDoubles(setup, selection)
                                                : startInLongFloats(setup, setup.precision, selection);
}

class BowlModel final : public Model {
public:
    [[nodiscard]] const ModelInfo& info() const override { return info_; }

    [[nodiscard]] std::vector<Problem> check(const Parameters& parameters) const override {
        return problemsOf(Setup(parameters));
    }

    [[nodiscard]] std::unique_ptr<Simulation> start(const Parameters& parameters) const override {
        return startEnsemble(Setup(parameters), std::nullopt);
    }

    [[nodiscard]] std::unique_ptr<Simulation>
    startBodies(const Parameters& parameters, std::span<const std::size_t> bodies) const override {
        return startEnsemble(Setup(parameters), bodies);
    }

    [[nodiscard]] double timeScale(const Parameters& parameters) const override {
        return Setup(parameters).flightTime();
    }

    [[nodiscard]] std::unique_ptr<Stage> stage(const Parameters& parameters,
                                               double /*duration*/) const override {
        return std::make_unique<BowlStage>(Setup(parameters));
    }

    [[nodiscard]] std::unique_ptr<BounceLog> bounceLog(const Parameters& /*parameters*/) const override {
        return std::make_unique<ClassicLog>();
    }

    [[nodiscard]] Parameters switchStart(const Parameters& parameters) const override {
        const Setup setup(parameters);
        if (setup.x != 0) {
            const Parameters centred = parameters.with("x", 0.0);
            return check(centred).empty() ? centred : parameters;
        }
        // Three tenths of the radius, or less where the bowl or a long row leaves no room for that.
        const double free = setup.halfWidthAt(setup.height) + setup.startX(0);
        const Parameters aside = parameters.with("x", std::min(0.3 * setup.radius, 0.75 * free));
        return check(aside).empty() ? aside : parameters;
    }

    [[nodiscard]] std::vector<Advice> advise(const Parameters& parameters) const override {
        return adviceOnSpacing(parameters);
    }

    [[nodiscard]] std::unique_ptr<TangentFlow> tangentFlow(const Parameters& parameters, std::size_t body,
                                                           const State& deviation) const override {
        return makeTangentFlow(Setup(parameters), body, deviation);
    }

    [[nodiscard]] std::unique_ptr<Section> section(const Parameters& parameters) const override {
        return makeSection(parameters);
    }

    [[nodiscard]] std::unique_ptr<DropMap> dropMap(const Parameters& parameters) const override {
        return makeDropMap(parameters);
    }

    [[nodiscard]] std::shared_ptr<const OrbitFinder>
    orbitFinder(const Parameters& parameters) const override {
        return makeOrbitFinder(parameters);
    }

    [[nodiscard]] std::optional<Parameters> resume(const Parameters& parameters,
                                                   const State& state) const override {
        return restartedFrom(parameters, state);
    }

    [[nodiscard]] std::unique_ptr<Simulation> startFiner(const Parameters& parameters,
                                                         std::size_t body) const override {
        const Setup setup(parameters);
        if (setup.precision == Precision::Digits100) {
            return nullptr;
        }
        const Precision finer =
            setup.precision == Precision::Double ? Precision::Digits32 : Precision::Digits100;
        return startInLongFloats(setup, finer, std::span(&body, 1));
    }

private:
    ModelInfo info_{
        .name = "bowl",
        .title = Core::tr("Bowl"),
        .parameters = parameterTable(),
        .state = {{"x", Core::tr("Sideways position"), "m"},
                  {"y", Core::tr("Height"), "m"},
                  {"vx", Core::tr("Sideways velocity"), "m/s"},
                  {"vy", Core::tr("Vertical velocity"), "m/s"}},
        .eventKinds = {"bowl", "wall", "ceiling", "slide", "lift", "rest"},
        .energyUnit = "J/kg",
        .duration = 30,
        .heightColumn = 1,
        .velocityColumn = 3,
        .sidewaysColumn = 0,
        .extraCharts = {{"sideways", Core::tr("Sideways position"), 0}},
        .ensembleKey = "balls",
        .twinKey = "x",
        .switchLabel = Core::tr("Drop at centre or side"),
    };
};

} // namespace

const Model& bowlModel() {
    static const BowlModel model;
    return model;
}

} // namespace bouncelab
