#include "ui/tools/gallery/preview.h"

#include "core/base/task.h"
#include "core/instruments/catalogue.h"
#include "core/orbits/orbit_choice.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// When a few bodies from along the row have come well apart; early on if they never do.
double scatteringTime(const Scenario& scenario, double width, double timeScale) {
    constexpr std::size_t gaps = 7;
    std::vector<std::size_t> bodies;
    for (std::size_t i = 0; i <= gaps; ++i) {
        bodies.push_back(i * (scenario.bodyCount() - 1) / gaps);
    }
    bodies.erase(std::ranges::unique(bodies).begin(), bodies.end());
    const auto probe = scenario.model->startBodies(scenario.parameters, bodies);
    runTo(*probe, 0);
    const double apart = std::max(width / 4, probe->census() ? 1.2 * probe->meanSpacing() : 0);
    for (int step = 16; bodies.size() > 1 && step < 2000 && step * timeScale / 8 < scenario.duration();
         ++step) {
        runTo(*probe, step * timeScale / 8);
        if (probe->meanSpacing() > apart) {
            return probe->time();
        }
    }
    return 9.25 * timeScale;
}

/// Where bodies come and go: when an eighth of them have left, or of a few just before the first does.
double busiestTime(const Scenario& scenario, double scattering, double timeScale) {
    const auto probe = scenario.model->start(scenario.parameters);
    for (int step = 1; step < 2000 && step * timeScale / 32 < scenario.duration(); ++step) {
        runTo(*probe, step * timeScale / 32);
        const Census census = probe->census().value();
        if (const std::size_t gone = scenario.bodyCount() - census.waiting - census.inside;
            gone > scenario.bodyCount() / 8) {
            return probe->time() * (gone > 2 ? 1 : 0.85);
        }
        if (census.exits.empty() && census.waiting == 0 && probe->time() >= scattering) {
            return probe->time();
        }
    }
    return scattering;
}

std::vector<Sample> historyUntil(const Scenario& scenario, double end, double length) {
    constexpr int samples = 1200;
    const std::size_t followed = scenario.followedBody();
    const auto body = scenario.model->startBodies(scenario.parameters, std::span(&followed, 1));
    std::vector<Sample> history;
    for (int i = 0; i <= samples; ++i) {
        runTo(*body, std::lerp(std::max(0.0, end - length), end, static_cast<double>(i) / samples));
        history.push_back(body->sample(0));
    }
    return history;
}

std::shared_ptr<const Frame> frameOf(const Scenario& scenario, const Simulation& simulation,
                                     const std::shared_ptr<const Stage>& stage) {
    return std::make_shared<Frame>(
        Frame{takeSnapshot(*scenario.model, simulation, scenario.followedBody()), 0, stage});
}

/// Following one of these balls costs as much as running all, so one run gives everything. It goes to the
/// first quarter of the scenario, or as far as a fixed amount of work takes it.
void previewInteracting(const Scenario& scenario, Simulation& run, const std::shared_ptr<const Stage>& stage,
                        Preview& preview) {
    constexpr int steps = 600;
    constexpr std::uint64_t mostEvents = 150'000;
    for (int step = 0; step <= steps && run.eventCount() < mostEvents; ++step) {
        while (!run.advanceTo(scenario.duration() / 4 * step / steps, mostEvents, nullptr)) {
            checkpoint();
        }
        preview.history.push_back(run.sample(scenario.followedBody()));
    }
    preview.frames = {frameOf(scenario, run, stage)};
}

} // namespace

Preview makePreview(const Scenario& scenario) {
    const Model& model = *scenario.model;
    const double timeScale = model.timeScale(scenario.parameters);
    const std::shared_ptr<const Stage> stage = model.stage(scenario.parameters, scenario.duration());
    const auto run = model.start(scenario.parameters);
    Preview preview;
    if (const Instrument* instrument = openInstrument(scenario.view)) {
        preview.instrument = instrument->title;
        if (instrument->sketch != nullptr && model.info.piecesKey.empty()) { // a drawing says more itself
            preview.section = instrument->sketch(scenario);
        }
    }
    if (!model.info.pointBalls) {
        const double end =
            std::min(scenario.duration(),
                     12 * std::max(timeScale, model.abilities.drivePeriod(scenario.parameters) / 2));
        std::vector<Sample>& history = preview.history = historyUntil(scenario, end, end);
        const auto telling = std::ranges::max_element(
            history.end() - std::ssize(history) / 4, history.end(), {}, [](const Sample& sample) {
                return std::pair(sample.energy.elastic, sample.energy.gravitational);
            });
        history.erase(telling + 1, history.end());
        runTo(*run, history.back().t);
        preview.frames = {frameOf(scenario, *run, stage)};
        return preview;
    }

    if (model.abilities.interacts(scenario.parameters)) {
        previewInteracting(scenario, *run, stage, preview);
        return preview;
    }
    const double scattering = scatteringTime(scenario, stage->bounds().x.length(), timeScale);
    const double moment = run->census() ? busiestTime(scenario, scattering, timeScale) : scattering;
    for (int before = 10; before >= 0; --before) {
        runTo(*run, std::max(0.0, moment - before * timeScale / 55));
        preview.frames.push_back(frameOf(scenario, *run, stage));
    }
    preview.history = historyUntil(scenario, moment, 9 * timeScale);
    const OrbitChoice choice = chosenOrbit(scenario.view);
    if (const auto finder = model.abilities.orbitFinder(scenario.parameters);
        finder && scenario.view.flag(keys::view::orbitTool) && !finder->obstacle(choice.family)) {
        preview.orbit = finder->orbit(choice);
    }
    return preview;
}

} // namespace bouncelab
