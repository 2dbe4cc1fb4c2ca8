#pragma once

// Comes before any Highway header. Vectors of unknown size cannot be members of a class, so those machines
// use their fixed-size instructions. SSSE3 has no blend, and would add build time for little gain.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
