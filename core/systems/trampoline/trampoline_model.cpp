#include "core/systems/trampoline/trampoline_model.h"

#include "core/base/translation.h"
#include "core/engine/throws.h"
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
    ParameterTable table =
        elasticParameters({.leastGravity = 1e-6,
                           .leastStiffness = 1e-6,
                           .stiffness = 120,
                           .damping = 0.2,
                           .stepFriction = 0.002,
                           .height = 0.6,
                           .heights = {-1, 5},
                           .heightHelp = Core::phrase(
                               "The height of the ball's lowest point above the flat sheet at the start.")});
    table.push_back({.key = keys::trampoline::surface,
                     .label = Core::phrase("Surface"),
                     .help = Core::phrase(
                         "How the sheet is drawn. A membrane wraps the ball; a Bézier patch lets a large "
                         "ball through when it is deep."),
                     .kind = ValueKind::Choice,
                     .fallback = std::string("membrane"),
                     .choices = {{"membrane", Core::phrase("Membrane")},
                                 // A flat sheet looks the same either way.
                                 {"bezier", Core::phrase("Bézier patch"), keys::view::controlNet}},
                     .looksOnly = true});
    table.push_back(ballRadiusSpec(0.3, 1.4));
    return table;
}

std::unique_ptr<BounceLog> touchLog(const Parameters& parameters) {
    if (!usesForceLaw(parameters)) {
        return nullptr;
    }
    const ElasticBody body(parameters);
    const auto rise = [body, air = Oscillator(0, body.damping)](double velocity) {
        return air.after(air.crestTime(velocity, -body.gravity), velocity, -body.gravity).height;
    };
    return bounceTable({body.startHeight, body.startVelocity}, rise,
                       [](const Event& event) { return event.kind == trampolineTouch; });
}

double bounceTime(const ElasticBody& body) {
    const double swing = fullTurn / body.swingRate();
    const Energy energy = body.sample(0, body.startHeight, body.startVelocity).energy;
    const double speed = std::sqrt(2 * std::max(energy.total(), 0.0) / body.mass);
    const double bounce = std::max(swing, 2 * speed / body.gravity + swing / 2);
    // A brief contact needs closer points than the flight does, within reason.
    return std::clamp(2 * swing, bounce / 10, bounce);
}

constexpr ElasticLaw trampolineLaw{trampolineMotion, bounceTime};

/// Without damping: a parabola in the air, and part of a cosine about the sag in the sheet.
Prediction trampolinePrediction(const Parameters& parameters, Response response, std::size_t /*column*/) {
    const ElasticBody body(parameters);
    if (!usesForceLaw(parameters) || body.damping > 0) {
        return {};
    }
    const double rate = std::sqrt(body.stiffness / body.mass);
    const double sag = body.gravity / (rate * rate);
    const double top =
        body.sample(0, body.startHeight, body.startVelocity).energy.total() / (body.mass * body.gravity);
    const double reach = std::sqrt(sag * sag + 2 * sag * top);
    const auto theory = [](double value) { return Prediction{Core::phrase("Theory"), {value}}; };
    if (response == Response::Period && reach > 0) {
        return theory(top > 0 ? 2 * std::sqrt(2 * top / body.gravity) + 2 * std::acos(-sag / reach) / rate
                              : fullTurn / rate);
    }
    if (response == Response::Amplitude && reach > 0) {
        return theory(top > 0 ? (top + sag + reach) / 2 : reach);
    }
    return response == Response::ReboundHeight && top > 0 ? theory(top) : Prediction();
}

Model describeTrampoline() {
    return {
        .info = elasticInfo({.name = "trampoline",
                             .title = Core::phrase("Trampoline"),
                             .parameters = trampolineParameters(),
                             .eventKinds = {"touch", "release"}}),
        .start = [](const Parameters& p) { return simulate(trampolineLaw.motion(p)); },
        .timeScale = [](const Parameters& p) { return trampolineLaw.timeScale(p); },
        .stage = [](const Parameters& p,
                    double duration) { return trampolineStage(p, trampolineLaw.extent(p, duration)); },
        .abilities =
            {
                .bounceLog = touchLog,
                .advise = adviceOnStep,
                .tangentFlow = [](const Parameters& p, std::size_t /*body*/,
                                  const State& deviation) { return trampolineLaw.tangentFlow(p, deviation); },
                .resume = resumedWithForces,
                .weights = elasticWeights,
                .predict = trampolinePrediction,
            }};
}

} // namespace

const Model& trampolineModel() {
    static const Model model = throwable<describeTrampoline>();
    return model;
}

} // namespace bouncelab
