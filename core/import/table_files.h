#pragma once

// Tables in text files, workbooks and zip files. All of it throws InputError, which does not name the file.

#include "core/measure/measurement.h"
#include "core/media/workbook.h"

namespace bouncelab {

/// Never empty. A text file is one sheet without a name. The content tells the format, and not the suffix.
std::vector<Worksheet> readSheets(const std::string& path);

/// The one that the option `sheet` names, or else the only one that holds a measurement. Throws OpenQuestion.
const Worksheet& chosenSheet(const std::vector<Worksheet>& sheets, const Parameters& options);

/// `table` is the sheet's, as readTable() gives it. The measurement's option `sheet` is the sheet's name.
Measurement measureSheet(const std::string& fileName, const Worksheet& sheet, const Table& table,
                         Parameters options);

} // namespace bouncelab
