#pragma once

// The vector kernel for double precision. Each call runs on the widest instruction set that the machine has.

#include "core/engine/drop_growth.h"
#include "core/systems/bowl/block.h"

#include <span>

namespace bouncelab::bowl {

/// Takes a block's balls through their routine events up to time `t`, at most `quota` in all.
/// It leaves a ball as soon as something else comes next.
BlockProgress bounceBlock(const Vessel<double>& vessel, Block<double>& block, double t, Budget quota);

/// The positions at time `t` of a block whose balls are all in flight.
void flightPositions(const Vessel<double>& vessel, const Block<double>& block, double t,
                     std::span<Point> out);

/// The sum of the distances between successive balls of such a block.
double flightSpacing(const Vessel<double>& vessel, const Block<double>& block, double t);

/// Follows balls that are dropped from clear of the bowl, at most blockCapacity of them, until `bounces`
/// impacts are over or they slide.
void traceDrops(const Vessel<double>& vessel, std::span<const Point> drops, std::size_t bounces,
                std::span<DropGrowth> out);

/// planFlight() of solver.h, for the few flights that the kernel is not sure of.
void planClosely(const Vessel<double>& vessel, Ball<double>& ball);

} // namespace bouncelab::bowl
