#pragma once

#include "core/measure/impact_numbering.h"

namespace bouncelab {

struct ImpactSelection {
    Numbering numbering;
    bool beyondChance = false; ///< Times at random would hardly ever fit so well, whichever were left out.
};

/// The likeliest way to sort the listed times into impacts and stray sounds. `listed` are Readings::points.
/// `timing` is as for fitImpactLaw(). Where it is known, the times were picked from a sound, and few are
/// strays.
ImpactSelection selectImpacts(Points listed, double timing);

} // namespace bouncelab
