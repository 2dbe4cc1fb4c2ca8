#include "core/instruments/poincare/poincare_instrument.h"

#include "core/base/errors.h"
#include "core/instruments/poincare/poincare.h"

#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

ParameterTable poincareSettings() {
    return {
        wholeSetting(
            keys::poincare::orbits, Core::phrase("Orbits"),
            Core::phrase(
                "How many orbits are drawn: the scenario's own, and others that start where the picture is "
                "emptiest."),
            80, {1, 2000}),
        wholeSetting(keys::poincare::points, Core::phrase("Points each"),
                     Core::phrase("How many points each orbit draws."), 1500, {1, 5e6}),
        wholeSetting(
            keys::poincare::transient, Core::phrase("Points dropped"),
            Core::phrase("How many points at the start of each orbit are left out, while it settles."), 20,
            {0, 1e7}),
        listSetting(keys::poincare::added, Core::phrase("Added orbits"),
                    Core::phrase("The points at which orbits were added, as x, y, x, y and so on.")),
        {.key = keys::poincare::play,
         .label = Core::phrase("A click also plays"),
         .help = Core::phrase("Whether a click, which adds an orbit, also plays it in the scene."),
         .kind = ValueKind::Flag,
         .fallback = true,
         .looksOnly = true},
    };
}

void checkAddedOrbits(const Parameters& settings) {
    if (const std::size_t count = settings.numbers(keys::poincare::added).size(); count % 2 != 0) {
        throw InputError(Core::tr(
            "\"poincare_added\" has a length of {}; it must hold two numbers for each orbit", count));
    }
}

std::vector<Point> crossings(const Model& model, const Parameters& start) {
    constexpr std::size_t turns = 300;
    constexpr std::ptrdiff_t settling = 20;
    std::vector<Point> points;
    followDots(model, start, turns, {}, [&](Point point) { points.push_back(point); });
    points.erase(points.begin(), points.begin() + std::min(settling, std::ssize(points)));
    return points;
}

std::vector<std::vector<Point>> sketchSection(const Scenario& scenario) {
    constexpr int seeds = 24;
    const auto section = scenario.model->abilities.section(scenario.parameters);
    std::vector<std::vector<Point>> orbits;
    for (int seed = 0; section && seed < seeds; ++seed) {
        // The golden ratio spreads the seeds evenly over the plane.
        const Box box = section->bounds();
        const Point point{std::lerp(box.x.low, box.x.high, (seed + 0.5) / seeds),
                          std::lerp(box.y.low, box.y.high, std::fmod(0.5 + seed * std::numbers::phi, 1.0))};
        if (const auto start = section->startAt(point)) {
            orbits.push_back(crossings(*scenario.model, *start));
        }
    }
    return orbits;
}

} // namespace

const Instrument& poincareInstrument() {
    static const Instrument instrument{
        .name = "poincare",
        .title = Core::phrase("Poincaré section"),
        .tabTitle = Core::phrase("Poincaré"),
        .purpose = Core::phrase("Regular orbits draw curves and chaotic ones fill areas."),
        .settings = poincareSettings(),
        .options =
            {
                {keys::poincare::orbits, "N", "how many orbits are drawn, the scenario's own among them"},
                {keys::poincare::points, "N", "points for each orbit"},
                {keys::poincare::transient, "N", "points dropped at the start of each orbit"},
                {keys::poincare::added, "X,Y,...", "points at which more orbits start"},
            },
        .make = [](const Scenario& scenario, const Analysis* earlier) -> std::unique_ptr<Analysis> {
            return std::make_unique<PoincareAnalysis>(scenario,
                                                      dynamic_cast<const PoincareAnalysis*>(earlier));
        },
        .lengthOptions = "--transient and --points",
        .check = checkAddedOrbits,
        .clickHint = Core::phrase("Click to add an orbit."),
        .adding = Instrument::Adding{keys::poincare::added, keys::poincare::play, Core::phrase("Add Orbit")},
        .sketch = sketchSection,
    };
    return instrument;
}

} // namespace bouncelab
