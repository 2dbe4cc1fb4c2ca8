#pragma once

#include "core/engine/start_handle.h"

namespace bouncelab {

/// The followed ball as the stage draws it, whose centre need not be the point that the state names.
Oval drawnBall(const Stage& stage, const Snapshot& world);

/// A start and its first flight in space, as the handles show them.
struct StartPreview {
    StartPreview(const Model& model, const Parameters& parameters, std::shared_ptr<const Stage> scene);

    [[nodiscard]] Vector3 arrowEnd() const { return flight.front() + arrowSeconds * start.velocity(); }

    StartHandle start;
    std::shared_ptr<const Stage> stage;
    std::vector<Vector3> flight; ///< Of the ball's centre.
    std::optional<Vector3> foot; ///< Under the ball.
    double radius = 0;           ///< Metres; 0 for a point or a polygon.
    double arrowSeconds = 0;     ///< The arrow is as long as the way covered in this time.
};

} // namespace bouncelab
