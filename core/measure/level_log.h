#pragma once

#include "core/measure/measurement.h"

namespace bouncelab {

/// If the table is a log of the sound level in which a ball bounces, fills `readings` with the impacts.
/// Otherwise it returns false, and leaves them as they are.
bool readLevelLog(const Table& table, const Parameters& options, Readings& readings);

/// The seconds and dB from which a measurement's impacts were picked; empty if it is no such log.
std::vector<Point> levelsOf(const Measurement& measurement);

} // namespace bouncelab
