#pragma once

// The two loops over many balls that are most of a gas's work, in vectors. Which balls pass is too random for
// a branch. Each writes those that pass to `out`, which may be `balls` itself, and returns how many they are.

#include <cstddef>
#include <cstdint>
#include <span>

namespace bouncelab::arena {

struct Disc;
struct Shell;
class Period;

/// Passes all that are on course to `own`, which is at its `since`. Those that are carried or beyond a seam
/// pass too.
std::size_t siftCourses(std::span<const Disc> discs, std::span<const std::uint32_t> balls, const Disc& own,
                        double gravity, const Period& period, std::uint32_t* out);
/// Passes those whose shells overlap `own`.
std::size_t siftShells(std::span<const Shell> shells, std::span<const std::uint32_t> balls, const Shell& own,
                       const Period& period, std::uint32_t* out);

} // namespace bouncelab::arena
