#pragma once

#include "core/sound/onsets.h"

#include <string>

namespace bouncelab {

struct HeardImpacts {
    std::vector<double> times; ///< Rising; empty if nothing bounces.
    /// Why they may be wrong. Each is a sentence without its full stop.
    std::vector<std::string> doubts;
};

/// The impacts of one dropped ball. Slow work.
HeardImpacts impactsIn(const Sound& sound);
HeardImpacts impactsAmong(const Onsets& withEchoes);

} // namespace bouncelab
