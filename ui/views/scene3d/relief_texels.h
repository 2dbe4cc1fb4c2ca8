#pragma once

#include "ui/views/scene3d/scene_palette.h"

namespace bouncelab {

/// Four bytes for each texel, which software filters much faster than floats: the colour for tinted.frag if
/// the relief has a scale, or else the slopes for relief.frag.
std::vector<std::uint8_t> texelsOf(const Relief& relief, const ScenePalette& palette);

} // namespace bouncelab
