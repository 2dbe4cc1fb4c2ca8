#pragma once

#include "core/engine/chaos.h"

#include <memory>

namespace bouncelab::paddle {

/// The section at each bounce: the tilt of the vertex that strikes, against the rolling spin, which is the
/// part of the motion that the impact leaves alone. These are the place and the speed along the wall of the
/// billiard that height and angle make together.
std::unique_ptr<Section> makeImpactSection(const Parameters& parameters);

} // namespace bouncelab::paddle
