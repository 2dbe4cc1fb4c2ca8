#include "ui/gallery/snapshot.h"

#include "core/analysis/following.h"
#include "core/analysis/settings.h"
#include "core/orbits/orbit_choice.h"

#include <algorithm>
#include <cmath>
#include <numbers>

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
    for (int step = 16; bodies.size() > 1 && step < 2000 && step * timeScale / 8 < scenario.duration();
         ++step) {
        runTo(*probe, step * timeScale / 8);
        if (probe->meanSpacing() > width / 4) {
            return probe->time();
        }
    }
    return 9.25 * timeScale;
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

std::shared_ptr<const Frame> frameOf(const Scenario& scenario, const Sample& followed,
                                     const std::shared_ptr<const Stage>& stage, std::vector<Point> balls) {
    return std::make_shared<Frame>(Frame{.followed = followed,
                                         .followedPosition = scenario.model->position(followed.state),
                                         .balls = std::move(balls),
                                         .stage = stage});
}

std::vector<Point> crossings(const Model& model, const Parameters& start) {
    constexpr std::size_t turns = 300;
    constexpr std::ptrdiff_t settling = 20;
    std::vector<Point> points;
    followDots(model, start, turns, {}, [&](Point point) { points.push_back(point); });
    points.erase(points.begin(), points.begin() + std::min(settling, std::ssize(points)));
    return points;
}

void addInstrument(const Scenario& scenario, Snapshot& snapshot) {
    const auto instrument = instrumentNamed(scenario.view.text("instrument"));
    if (!instrument) {
        return;
    }
    snapshot.instrument = infoOf(*instrument).title();
    const auto section =
        instrument == Instrument::Poincare ? scenario.model->section(scenario.parameters) : nullptr;
    constexpr int seeds = 24;
    for (int seed = 0; section && seed < seeds; ++seed) {
        // The golden ratio spreads the seeds evenly over the plane.
        const Box box = section->bounds();
        const Point point{std::lerp(box.x.low, box.x.high, (seed + 0.5) / seeds),
                          std::lerp(box.y.low, box.y.high, std::fmod(0.5 + seed * std::numbers::phi, 1.0))};
        if (const auto start = section->startAt(point)) {
            snapshot.section.push_back(crossings(*scenario.model, *start));
        }
    }
}

} // namespace

Snapshot takeSnapshot(const Scenario& scenario) {
    const Model& model = *scenario.model;
    const double timeScale = model.timeScale(scenario.parameters);
    const std::shared_ptr<const Stage> stage = model.stage(scenario.parameters, scenario.duration());
    Snapshot snapshot;
    addInstrument(scenario, snapshot);
    if (model.info().ensembleKey.empty()) {
        const double end = std::min(scenario.duration(),
                                    12 * std::max(timeScale, model.drivePeriod(scenario.parameters) / 2));
        std::vector<Sample>& history = snapshot.history = historyUntil(scenario, end, end);
        const auto telling = std::ranges::max_element(
            history.end() - std::ssize(history) / 4, history.end(), {}, [](const Sample& sample) {
                return std::pair(sample.energy.elastic, sample.energy.gravitational);
            });
        history.erase(telling + 1, history.end());
        snapshot.frames = {frameOf(scenario, history.back(), stage, {})};
        return snapshot;
    }

    const double moment = scatteringTime(scenario, stage->bounds().x.length(), timeScale);
    const auto run = model.start(scenario.parameters);
    for (int before = 10; before >= 0; --before) {
        runTo(*run, moment - before * timeScale / 55);
        std::vector<Point> balls(run->bodyCount());
        run->positions(balls);
        snapshot.frames.push_back(
            frameOf(scenario, run->sample(scenario.followedBody()), stage, std::move(balls)));
    }
    snapshot.history = historyUntil(scenario, moment, 9 * timeScale);
    const OrbitChoice choice = chosenOrbit(scenario.view);
    if (const auto finder = model.orbitFinder(scenario.parameters);
        finder && scenario.view.flag("orbit_tool") && !finder->obstacle(choice.family)) {
        snapshot.orbit = finder->orbit(choice);
    }
    return snapshot;
}

} // namespace bouncelab
