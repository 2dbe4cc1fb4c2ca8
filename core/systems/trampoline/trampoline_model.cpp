#include "core/systems/trampoline/trampoline_model.h"

#include "core/io/translation.h"
#include "core/systems/elastic/elastic_model.h"
#include "core/systems/elastic/elastic_parameters.h"
#include "core/systems/trampoline/trampoline_motion.h"
#include "core/systems/trampoline/trampoline_stage.h"
#include "core/systems/vertical/bounce_table.h"
#include "core/systems/vertical/oscillator.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {
namespace {

ParameterTable trampolineParameters() {
    // With these defaults a bounce takes about a second, as the default cosine does.
    ParameterTable table = elasticParameters(
        {.leastGravity = 1e-6,
         .leastStiffness = 1e-6,
         .stiffness = 120,
         .damping = 0.2,
         .stepFriction = 0.002,
         .height = 0.6,
         .heights = {-1, 5},
         .heightHelp = Core::tr("The height of the ball's lowest point above the flat sheet at the start.")});
    table.push_back(
        {.key = "surface",
         .label = Core::tr("Surface"),
         .help = Core::tr("How the sheet is drawn. A membrane wraps the ball; a Bézier patch lets a large "
                          "ball through when it is deep."),
         .kind = ValueKind::Choice,
         .fallback = std::string("membrane"),
         .choices = {{"membrane", Core::tr("Membrane")}, {"bezier", Core::tr("Bézier patch")}},
         .looksOnly = true});
    table.push_back(ballRadiusSpec(0.3, 1.4));
    return table;
}

class TrampolineModel final : public ElasticModel {
public:
    TrampolineModel()
        : ElasticModel({.name = "trampoline",
                        .title = Core::tr("Trampoline"),
                        .parameters = trampolineParameters(),
                        .eventKinds = {"touch", "release"}}) {}

    [[nodiscard]] std::vector<Problem> check(const Parameters& /*parameters*/) const override { return {}; }

    [[nodiscard]] std::unique_ptr<Stage> stage(const Parameters& parameters, double duration) const override {
        return trampolineStage(parameters, extent(parameters, duration));
    }

    [[nodiscard]] std::unique_ptr<BounceLog> bounceLog(const Parameters& parameters) const override {
        if (motionModelOf(parameters) != MotionModel::Force) {
            return nullptr;
        }
        const ElasticBody body(parameters);
        const auto rise = [body, air = Oscillator(0, body.damping)](double velocity) {
            return air.after(air.crestTime(velocity, -body.gravity), velocity, -body.gravity).height;
        };
        return bounceTable({body.startHeight, body.startVelocity}, rise,
                           [](const Event& event) { return event.kind == trampolineTouch; });
    }

private:
    [[nodiscard]] std::unique_ptr<Motion> forceMotion(const ElasticBody& body) const override {
        return trampolineMotion(body);
    }

    [[nodiscard]] double forceTimeScale(const ElasticBody& body) const override {
        const double swing = fullTurn / body.swingRate();
        const Energy energy = body.sample(0, body.startHeight, body.startVelocity).energy;
        const double speed = std::sqrt(2 * std::max(energy.total(), 0.0) / body.mass);
        const double bounce = std::max(swing, 2 * speed / body.gravity + swing / 2);
        // A brief contact needs closer points than the flight does, within reason.
        return std::clamp(2 * swing, bounce / 10, bounce);
    }
};

} // namespace

const Model& trampolineModel() {
    static const TrampolineModel model;
    return model;
}

} // namespace bouncelab
