#pragma once

// The vector kernel for double precision. Each call runs on the widest instruction set that the machine has.

#include "core/engine/drop_growth.h"
#include "core/systems/bowl/block.h"

#include <span>

namespace bouncelab::bowl {

/// Takes a block's balls through their routine events up to time `t`, at most `quota` in all.
/// It leaves a ball as soon as something else comes next.
BlockProgress bounceBlock(const Vessel<double>& vessel, Block<double>& block, double t, Budget quota);

/// The positions at time `t` of a block's balls, were they all in flight.
void flightPositions(const Vessel<double>& vessel, const Block<double>& block, double t,
                     std::span<Point> out);

/// The sum of the distances between successive balls of a block in which they are.
double flightSpacing(const Vessel<double>& vessel, const Block<double>& block, double t);

/// Takes the balls that slide on a curved bowl up to time `t`, or to their last step before the rim. It stops
/// once its work, which it returns, has reached `quota`.
Budget slideBlock(const Vessel<double>& vessel, Block<double>& block, double t, Budget quota);

/// Sets the positions at time `t` of the balls that slide on a curved bowl, and no others.
void slidePositions(const Vessel<double>& vessel, const Block<double>& block, double t, std::span<Point> out);

/// Follows balls that are dropped from clear of the bowl, at most blockCapacity of them, until `bounces`
/// impacts are over or they slide.
void traceDrops(const Vessel<double>& vessel, std::span<const Point> drops, std::size_t bounces,
                std::span<DropGrowth> out);

/// planFlight() of solver.h, for the few flights that the kernel is not sure of.
void planClosely(const Vessel<double>& vessel, Ball<double>& ball);
/// planSlide() of sliding.h, for a step that may reach the rim.
void planSlideClosely(const Vessel<double>& vessel, Ball<double>& ball);

} // namespace bouncelab::bowl
