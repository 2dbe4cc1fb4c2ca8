#pragma once

// Apart from the model, which nearly every file includes, since Eigen is slow to compile.

#include "core/engine/model.h"
#include "core/math/meshes/vector3.h"

namespace bouncelab {

/// Model::position(), with its depth.
inline Vector3 placeOf(const Model& model, const State& state) {
    const auto [x, y] = model.position(state);
    return {x, y, model.info.depthColumn ? state[*model.info.depthColumn] : 0};
}

} // namespace bouncelab
