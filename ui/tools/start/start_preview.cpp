#include "ui/tools/start/start_preview.h"

#include "core/engine/solid_stage.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {

Oval drawnBall(const Stage& stage, const Snapshot& world) {
    const Point place = world.followedPosition();
    const auto distanceOf = [&](const Oval& oval) {
        return std::hypot(oval.centre.x - place.x, oval.centre.y - place.y);
    };
    if (world.hasPointBalls()) {
        const double radius = stage.ballRadii().empty() ? 0 : stage.ballRadii().back();
        return {place, {radius, radius}};
    }
    std::optional<Oval> nearest;
    for (const auto& shape : stage.draw(world, {stage.bounds()})) {
        const auto* oval = std::get_if<Oval>(&shape);
        if (oval != nullptr && oval->ink == Ink::Body &&
            (!nearest || distanceOf(*oval) < distanceOf(*nearest))) {
            nearest = *oval;
        }
    }
    return nearest.value_or(Oval{place, {}});
}

StartPreview::StartPreview(const Model& model, const Parameters& parameters,
                           std::shared_ptr<const Stage> scene)
    : start(model, parameters), stage(std::move(scene)) {
    const std::vector<Sample> samples = start.firstFlight();
    const Snapshot world = start.world();
    const Oval ball = drawnBall(*stage, world);
    const Point first = model.position(samples.front().state);
    const Vector3 toCentre(ball.centre.x - first.x, ball.centre.y - first.y, 0);
    for (const Sample& sample : samples) {
        flight.emplace_back(placeOf(model, sample.state) + toCentre);
    }
    if (const auto under = start.movesInDepth() && stage->solid() != nullptr
                               ? stage->solid()->build(world, {}).underBall
                               : std::nullopt) {
        foot = Vector3(flight.front().x(), *under, flight.front().z());
    }
    radius = ball.radii.y;
    // A throw in depth must be gentle enough to land on something, so its arrow is longer.
    arrowSeconds = std::max(model.timeScale(parameters) / 8, start.movesInDepth() ? samples.back().t / 2 : 0);
}

} // namespace bouncelab
