#pragma once

#include "core/engine/parameters.h"
#include "core/systems/floor/flight.h"
#include "core/systems/vertical/drive.h"

namespace bouncelab {

/// The floor at one instant. All 0 for a still floor.
struct FloorState {
    double turns = 0;
    double height = 0;
    double velocity = 0;
    double acceleration = 0;
};

/// The floor system's parameters, and what follows from them alone.
class Floor {
public:
    explicit Floor(const Parameters& parameters);

    Air air;
    Drive table;
    double restitution = 0;
    double contactTime = 0;
    double stopHeight = 0;
    double startGap = 0;
    double startVelocity = 0;

    [[nodiscard]] FloorState at(Instant when) const;
    [[nodiscard]] State startState() const { return {table.height({}) + startGap, startVelocity}; }

    // In one window of each cycle the table may drop faster than a free ball, and cannot carry one.
    /// Seconds until that window closes; 0 outside it.
    [[nodiscard]] double windowLeft(double turns) const;
    /// Seconds until a riding ball lifts off: 0 inside the window, `never` if there is none.
    [[nodiscard]] double untilLift(double turns) const;

    /// The work done on each kilogram of a ball that rides for `s` seconds, from one state to another.
    [[nodiscard]] double ridingWork(const FloorState& from, const FloorState& to, double s) const;

private:
    void findWindow();

    double windowStart_ = 0; ///< In turns.
    double windowLength_ = 0;
};

} // namespace bouncelab
