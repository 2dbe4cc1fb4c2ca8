#pragma once

#include "core/scenario/scenario.h"

#include <QString>

#include <string_view>

namespace bouncelab {

/// "Bounce Lab" and its version, as exported files name it.
QString programAndVersion();

/// Writes the scenario beside a saved table, with notes that name the program's version, the table and its
/// checksum, and returns the path. Only an earlier companion that nobody has changed is replaced; any other
/// file makes it take the next free name. Throws as saving a scenario does.
QString writeCompanion(const QString& tablePath, std::string_view table, Scenario scenario, double playedTo);

} // namespace bouncelab
