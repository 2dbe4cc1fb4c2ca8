#pragma once

#include "core/measure/measurement.h"
#include "core/measure/table.h"

namespace bouncelab {

/// In seconds or metres; 1 if the unit has no fixed size.
double sizeOfUnit(const std::string& unit);
/// From the option for the unit of time or of height, or else the header; empty if neither gives one.
std::string statedUnit(const TableColumn& column, TextKey option, const Parameters& options);
/// Throws InputError if their headers differ in unit.
void requireSameUnit(const TableColumn& first, const TableColumn& column);

/// Turns readings in a file's own numbers into seconds and upward metres, and drops those outside "from" and
/// "to". A unit comes from the options, or else the header, or else is the one that gives the Earth's
/// gravity; failing that, the numbers stay as they are. Either column may be null. Throws OpenQuestion.
void convertUnits(Readings& readings, const TableColumn* time, const TableColumn* height);

} // namespace bouncelab
