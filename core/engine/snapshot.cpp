#include "core/engine/snapshot.h"

#include "core/engine/model.h"

namespace bouncelab {

Snapshot takeSnapshot(const Model& model, const Simulation& simulation, std::size_t followedBody,
                      std::vector<Point> positions) {
    Snapshot world{.followed = simulation.sample(followedBody),
                   .followedBody = followedBody,
                   .positions = std::move(positions),
                   .fields = simulation.fields(),
                   .readings = simulation.readings(),
                   .census = simulation.census(),
                   .totals = simulation.totals(),
                   .details = simulation.details()};
    if (!model.info.pointBalls) {
        for (std::size_t body = 0; body < simulation.bodyCount(); ++body) {
            world.positions.push_back(
                model.position(world.bodies.emplace_back(simulation.sample(body)).state));
        }
    } else if (world.positions.empty()) {
        world.positions.resize(simulation.bodyCount());
        simulation.positions(world.positions);
    }
    return world;
}

} // namespace bouncelab
