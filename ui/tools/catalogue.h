#pragma once

#include "ui/workbench/tool.h"

#include <vector>

namespace bouncelab {

/// Every tool, in the order in which it is made. Menu entries, overlays and the Tab key keep that order.
const std::vector<Tool>& tools();

} // namespace bouncelab
