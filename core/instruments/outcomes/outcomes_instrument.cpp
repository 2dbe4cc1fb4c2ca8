#include "core/instruments/outcomes/outcomes_instrument.h"

#include "core/base/numbers.h"
#include "core/instruments/common/following.h"
#include "core/instruments/common/growth.h"
#include "core/instruments/outcomes/outcome_map.h"
#include "core/scenario/view_keys.h"

#include <algorithm>

namespace bouncelab {
namespace {

std::string usualAcross(const Scenario& scenario) {
    const ModelInfo& info = scenario.model->info;
    return firstSweepable(
        scenario, {startKeyOf(scenario, info.sidewaysColumn), startKeyOf(scenario, info.heightColumn)});
}

std::string usualUp(const Scenario& scenario) {
    const ModelInfo& info = scenario.model->info;
    const std::string& chosen = scenario.analysis.text(keys::outcomes::x);
    std::vector<std::string> keys{startKeyOf(scenario, info.heightColumn),
                                  startKeyOf(scenario, info.velocityColumn)};
    std::ranges::transform(sweepableParameters(scenario), std::back_inserter(keys), &ParameterSpec::key);
    std::erase(keys, chosen.empty() ? usualAcross(scenario) : chosen);
    return firstSweepable(scenario, keys);
}

/// A start among walls ranges over the scene.
Interval usualRegion(const Scenario& scenario, const ParameterSpec& spec) {
    const Model& model = *scenario.model;
    const bool isAcross = spec.key == startKeyOf(scenario, model.info.sidewaysColumn);
    if (!model.info.pointBalls || (!isAcross && spec.key != startKeyOf(scenario, model.info.heightColumn))) {
        return naturalRange(scenario, spec);
    }
    const Box scene = model.stage(scenario.parameters, scenario.duration())->bounds();
    const Interval range = isAcross ? scene.x : scene.y;
    const double grain = std::pow(10.0, std::floor(std::log10(range.length())) - 1);
    return {roundedTo(std::floor(range.low / grain) * grain, 12),
            roundedTo(std::ceil(range.high / grain) * grain, 12)};
}

ParameterTable outcomeSettings() {
    namespace own = keys::outcomes;
    return {
        wordSetting(
            own::x, Core::phrase("Across"),
            Core::phrase("The parameter or starting value across the map. Left empty, it is a start.")),
        listSetting(own::xRange, Core::phrase("Range"),
                    Core::phrase("Its first and last value. Left empty, they suit the parameter.")),
        wordSetting(
            own::y, Core::phrase("Up"),
            Core::phrase("The parameter or starting value up the map. Left empty, it is another start.")),
        listSetting(own::yRange, Core::phrase("Range"),
                    Core::phrase("Its first and last value. Left empty, they suit the parameter.")),
        wordSetting(
            own::colour, Core::phrase("Colour by"),
            Core::phrase(
                "lyapunov, period, attractor, exit or escape_time. Left empty, it suits the motion.")),
        wholeSetting(own::size, Core::phrase("Pixels a side"),
                     Core::phrase("How many runs there are across the map, and up it."), 200, {2, 2048}),
        wholeSetting(own::cycles, Core::phrase("Most cycles"),
                     Core::phrase("How many cycles of the drive, or typical flights, a run may take."), 200,
                     {8, 1e5}),
    };
}

void suitOutcomeOptions(Scenario& scenario, const Parameters& inFile, std::span<const KeyName> given) {
    for (const VariedSetting& axis : outcomeAxes()) {
        if (axis.suitOptions(scenario.analysis, inFile, given)) {
            scenario.view.set(zoomKey(outcomesInstrument().name), zoomValue({}));
        }
    }
}

std::vector<Parameters> outcomeEnds(const Scenario& scenario) {
    std::vector<Parameters> ends = outcomeAxes()[0].ends(scenario);
    std::ranges::move(outcomeAxes()[1].ends(scenario), std::back_inserter(ends));
    return ends;
}

} // namespace

const std::array<VariedSetting, 2>& outcomeAxes() {
    static constexpr std::array axes{
        VariedSetting{keys::outcomes::x, keys::outcomes::xRange, usualAcross, usualRegion},
        VariedSetting{keys::outcomes::y, keys::outcomes::yRange, usualUp, usualRegion}};
    return axes;
}

Quantity quantityOf(Outcome outcome) {
    const std::array<Quantity, 5> all{{{"lyapunov", Core::phrase("Exponent"), "1/s"},
                                       {"period", Core::phrase("Period"), "s"},
                                       {"attractor", Core::phrase("Attractor reached"), ""},
                                       {"exit", Core::phrase("Exit taken"), ""},
                                       {"escape_time", Core::phrase("Time to escape"), "s"}}};
    return all.at(static_cast<std::size_t>(outcome));
}

std::vector<Outcome> outcomesOf(const Scenario& scenario) {
    const Model& model = *scenario.model;
    const Parameters& parameters = scenario.parameters;
    const auto valueOf = [&](std::string_view key, double otherwise) {
        return parameters.find(key) != nullptr && parameters.spec(key).appliesTo(parameters)
                   ? parameters.number(key)
                   : otherwise;
    };
    std::vector<Outcome> all;
    if (!model.stage(parameters, 0)->exits().empty()) {
        all = {Outcome::Exit, Outcome::EscapeTime};
    }
    if (valueOf("damping", 0) > 0 || valueOf("restitution", 1) < 1) {
        all.push_back(Outcome::Attractor);
    }
    if (genericFlow(model, alone(model, parameters), 0)) {
        all.push_back(Outcome::Exponent);
    }
    // The map itself may bring in the loss, or the softening spring that lets the ball go.
    for (const Outcome other : {Outcome::Period, Outcome::Attractor, Outcome::EscapeTime}) {
        if (std::ranges::count(all, other) == 0 &&
            (other != Outcome::EscapeTime || parameters.find("cubic_stiffness") != nullptr)) {
            all.push_back(other);
        }
    }
    return all;
}

const Instrument& outcomesInstrument() {
    namespace own = keys::outcomes;
    static const Instrument instrument{
        .name = "outcomes",
        .title = Core::phrase("Map of outcomes"),
        .tabTitle = Core::phrase("Outcomes"),
        .purpose =
            Core::phrase("What the motion comes to, over any two parameters or starting values: basins, "
                         "periods, exits."),
        .settings = outcomeSettings(),
        .options =
            {
                {own::x, "KEY", "the parameter or starting value across the map"},
                {own::xRange, "FROM,TO", "its first and last value"},
                {own::y, "KEY", "the one up the map"},
                {own::yRange, "FROM,TO", "its first and last value"},
                {own::colour, "NAME", "lyapunov, period, attractor, exit or escape_time"},
                {own::size, "N", "runs across the map, and up it"},
                {own::cycles, "N", "the most cycles that a run may take"},
            },
        .make = newAnalysis<OutcomeMap>,
        .lengthOptions = "--cycles",
        .zoomSetsRegion = true,
        .check =
            [](const Parameters& settings) {
                for (const VariedSetting& axis : outcomeAxes()) {
                    axis.check(settings);
                }
            },
        .suitOptions = suitOutcomeOptions,
        .whyIgnored = [](const Scenario& scenario, const ParameterSpec& spec) -> const char* {
            return outcomeAxes()[0].overrides(scenario, spec) || outcomeAxes()[1].overrides(scenario, spec)
                       ? "the map sets it"
                       : nullptr;
        },
        .extremes = outcomeEnds,
        .question =
            [](Scenario scenario) {
                return withPinned(std::move(scenario), {&outcomeAxes().front(), &outcomeAxes().back()});
            },
        .clickHint = Core::phrase("Drag to zoom in, and click to play a run."),
    };
    return instrument;
}

} // namespace bouncelab
