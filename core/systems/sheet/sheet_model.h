#pragma once

#include "core/engine/model.h"

namespace bouncelab {

/// A ball over a membrane that carries waves; see docs/models/sheet.md.
const Model& sheetModel();

} // namespace bouncelab
