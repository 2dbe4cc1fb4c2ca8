#pragma once

#include "core/sound/chains.h"

namespace bouncelab {

inline constexpr double latestEcho = 0.25; ///< In seconds; that of a wall 43 m away.

/// Learns which sounds follow the impacts of `chains` at fixed delays, and removes all such from `onsets`.
/// The best comes first.
/// A chain may itself be one of echoes.
Onsets withoutEchoes(const Onsets& onsets, std::span<const Chain> chains);

} // namespace bouncelab
