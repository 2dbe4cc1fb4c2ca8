#pragma once

#include "core/engine/chaos.h"

namespace bouncelab {

/// Adds up the Flights of a tangent flow, which tells it the deviation at both ends of each.
class FlightLedger {
public:
    /// The body flies from time 0.
    explicit FlightLedger(const Deviation& deviation) : startLog_(deviation.logSize()) {}

    [[nodiscard]] bool isFlying() const { return flying_; }
    void beginContact(double t, const Deviation& before);
    void endContact(double t, const Deviation& after);
    /// Up to the present, with the flight that is under way.
    [[nodiscard]] Flights upTo(double t, const Deviation& now) const;

private:
    Flights ended_;
    bool flying_ = true;
    double start_ = 0;
    double startLog_;
};

} // namespace bouncelab
