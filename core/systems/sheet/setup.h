#pragma once

#include "core/engine/simulation.h"
#include "core/systems/sheet/dip.h"

namespace bouncelab::sheet {

enum class Outline { Round, Square };

/// The sheet, the ball and its start, in SI units.
struct Setup {
    Outline outline = Outline::Round;
    double size = 0;
    double tension = 0;
    double density = 0;
    double damping = 0;
    double gravity = 0;
    double mass = 0;
    double radius = 0;
    Vector3 position;
    Vector3 velocity;

    [[nodiscard]] double waveSpeed() const { return std::sqrt(tension / density); }
    /// How far a point of the plan lies inside the frame; negative outside.
    [[nodiscard]] double insideBy(double x, double z) const;
    /// Positive until the ball meets the frame, or its centre sinks to the frame's level outside it.
    [[nodiscard]] double clearance(const Vector3& centre) const;

    /// When the ball's lowest point first comes down to the level of the frame.
    [[nodiscard]] double landingTime() const;
    /// The height that the ball's centre would reach with all of its energy.
    [[nodiscard]] double highest() const { return position.y() + velocity.squaredNorm() / (2 * gravity); }
    /// From the ball's highest possible place to its lowest.
    [[nodiscard]] double greatestFall() const { return highest() - radius + deepestDip(*this).depth; }
    [[nodiscard]] double fastest() const { return std::sqrt(2 * gravity * greatestFall()); }
    /// Of the sheet's lowest note.
    [[nodiscard]] double notePeriod() const;
    /// About the time from one landing to the next.
    [[nodiscard]] double bounceTime() const;
};

} // namespace bouncelab::sheet
