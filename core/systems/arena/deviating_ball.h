#pragma once

#include "core/engine/flight_ledger.h"
#include "core/systems/arena/setup.h"

namespace bouncelab::arena {

/// A ball, with a small difference from it that follows the linearised motion. Spin has no part in that.
class DeviatingBall {
public:
    /// `world` must outlive it.
    DeviatingBall(const World& world, Ball ball, double radius, const State& deviation);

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
    };

    [[nodiscard]] Shift shiftAfter(double elapsed) const;
    [[nodiscard]] Deviation sized(const Shift& shift) const;
    void rescale();

    const World& world_;
    Mover mover_;
    Ball ball_;
    Shift shift_;               ///< At the ball's last step.
    double delay_ = 0;          ///< How much later the neighbour has that step.
    std::int64_t exponent_ = 0; ///< The true values are 2^exponent times those held.
    FlightLedger ledger_;
};

std::unique_ptr<TangentFlow> makeTangentFlow(const Parameters& parameters, std::size_t ball,
                                             const State& deviation);

} // namespace bouncelab::arena
