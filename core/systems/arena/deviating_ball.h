#pragma once

#include "core/engine/flight_ledger.h"
#include "core/systems/arena/setup.h"

namespace bouncelab::arena {

/// A ball, with a small difference from it that follows the linearised motion. Spin is part of that only
/// with friction.
class DeviatingBall {
public:
    /// `world` must outlive it.
    DeviatingBall(const World& world, Ball ball, const Body& traits, const State& deviation);

    [[nodiscard]] const Ball& ball() const { return ball_; }
    /// As Mover::step().
    Step step();
    /// For a time up to that at which the ball is due.
    [[nodiscard]] Deviation deviationAt(double t) const { return sized(shiftAfter(ball_.elapsedAt(t))); }
    [[nodiscard]] Flights flightsAt(double t) const;

private:
    struct Shift {
        Point position;
        Point velocity;
        double spin = 0;

        [[nodiscard]] double square() const {
            return dot(position, position) + dot(velocity, velocity) + spin * spin;
        }
    };

    [[nodiscard]] Shift shiftAfter(double elapsed) const;
    /// How much later the neighbour has the step that `before` was waiting for. Nothing if that goes on from
    /// the last.
    [[nodiscard]] std::optional<double> delayOf(const Ball& before, const Shift& arriving,
                                                const Step& taken) const;
    /// Both shifts are from the ball at its impact to the neighbour at its own.
    [[nodiscard]] Shift bounced(Shift shift, const Step& taken) const;
    /// A neighbour that slips where the ball rolls soon rolls too.
    void endSlip();
    [[nodiscard]] Deviation sized(const Shift& shift) const;
    void rescale();

    const World& world_;
    Body traits_;
    bool isRough_;
    Mover mover_;
    Ball ball_;
    Shift shift_;               ///< At the ball's last step.
    double delay_ = 0;          ///< How much later the neighbour has that step.
    std::int64_t exponent_ = 0; ///< The true values are 2^exponent times those held.
    FlightLedger ledger_;
};

} // namespace bouncelab::arena
