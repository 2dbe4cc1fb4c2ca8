#pragma once

#include "core/import/class_means.h"

namespace bouncelab {

/// A line for each row, and then the means, the standard deviations and the counts, as CSV that is the same
/// in every locale.
std::string classCsv(const std::vector<ClassRow>& rows);

/// The same for pasting into a spreadsheet: with tabs, and with headings in the user's language.
std::string classCells(const std::vector<ClassRow>& rows, char decimalMark);

} // namespace bouncelab
