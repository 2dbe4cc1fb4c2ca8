#pragma once

#include "core/measure/columns.h"

namespace bouncelab {

/// The time and the swinging axis of an accelerometer's log; nothing if the table is none, or has heights
/// too. Throws OpenQuestion if the options ask for anything but a spring.
std::optional<Layout> accelerometerLayout(const Table& table, const Parameters& options,
                                          std::vector<Remark>& remarks);

/// "m/s²", "g", or empty if the header does not say.
std::string accelerationUnit(const TableColumn& column);

} // namespace bouncelab
