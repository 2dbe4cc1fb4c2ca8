#pragma once

#include "core/engine/flight_ledger.h"
#include "core/systems/arena/setup.h"
#include "core/systems/arena/vector_path.h"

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

    /// For bounces in vectors. Call rescale() afterwards.
    [[nodiscard]] Trip tripTo(double t, std::size_t bounces, const VectorPath& path) {
        return {&path, &ball_, t, bounces, &neighbour_};
    }
    void rescale();

private:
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

    const World& world_;
    Body traits_;
    bool isRough_;
    Mover mover_;
    Ball ball_;
    Neighbour neighbour_;
    std::int64_t exponent_ = 0; ///< The true values are 2^exponent times those held.
    FlightLedger ledger_;
};

} // namespace bouncelab::arena
