#pragma once

// Lone balls of separate runs in one vector, each with a vessel of its own. They get the bits of solver.h.

#include "core/systems/bowl/ball.h"

#include <span>

namespace bouncelab::bowl {

/// A ball on its way to a time.
template <class Real>
struct Trip {
    const Vessel<Real>* vessel = nullptr;
    Ball<Real> ball;
    double until = 0;
    std::size_t stepsLeft = 0;
    std::uint64_t events = 0; ///< On the way so far.

    [[nodiscard]] bool goesOn() const { return stepsLeft > 0 && ball.due() <= until; }
};

/// Takes each as far as it goes: in vectors where it can, and otherwise singly.
void completeTrips(std::span<Trip<double>> trips);

/// A ball whose greatest derivative is beyond this, or below its inverse, must be rescaled.
inline constexpr double greatestDerivative = 0x1p60;

/// Takes each through its routine events, until the flight after one needs a closer look.
void bounceTrips(std::span<Trip<double>* const> trips);
/// The same, and no further than to where it may have to be rescaled.
void bounceTrips(std::span<Trip<Dual>* const> trips);
/// Takes each, which must go on with a step of a slide, to its last step before the rim at most.
void slideTrips(std::span<Trip<double>* const> trips);

} // namespace bouncelab::bowl
