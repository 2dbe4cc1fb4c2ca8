#pragma once

#include "core/measure/columns.h"

namespace bouncelab {

/// Whether the heights go up and down in small steps, while the time runs forward.
bool holdsATrack(const Table& table, const Layout& layout);
/// Whether the times rise in steps that shrink, as neither a count of bounces nor a logger's clock does.
bool holdsImpacts(const Table& table, const Layout& layout);
/// Whether `options` give two of the model, the time column and the height column. Then no header overrules
/// them.
bool userKnowsTheTable(const Parameters& options);

} // namespace bouncelab
