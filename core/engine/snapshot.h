#pragma once

#include "core/engine/simulation.h"

namespace bouncelab {

struct Model;

/// The world at one moment. Stages, views, pictures and a system's own channels read this.
struct Snapshot {
    Sample followed; ///< Its time is the snapshot's.
    std::size_t followedBody = 0;
    std::vector<Point> positions; ///< Of every body, in the side view.
    /// Every body in full. Empty for point balls, of which there may be millions: see ModelInfo::pointBalls.
    std::vector<Sample> bodies;
    std::vector<Field> fields;
    std::vector<double> readings;
    std::optional<Census> census;
    std::optional<Totals> totals;
    std::vector<BallDetail> details; ///< Of point balls, if the simulation gives any.

    [[nodiscard]] double time() const { return followed.t; }
    [[nodiscard]] Point followedPosition() const { return positions[followedBody]; }
    [[nodiscard]] bool hasPointBalls() const { return bodies.empty(); }
    bool operator==(const Snapshot&) const = default;
};

/// Of a simulation whose last advance is finished. `positions` are those of point balls, if already read.
Snapshot takeSnapshot(const Model& model, const Simulation& simulation, std::size_t followedBody,
                      std::vector<Point> positions = {});

} // namespace bouncelab
