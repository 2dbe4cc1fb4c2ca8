#pragma once

#include "core/decoders/workbooks/archive.h"
#include "core/decoders/workbooks/sheet_writer.h"

namespace bouncelab::decoding {

/// Tells the format by the file's content. Throws WorkbookError, as the others do.
std::vector<Worksheet> readWorkbook(const std::string& path, const Attendant& attend);

void readXlsx(Archive& archive, SheetWriter& sheets);
void readOds(Archive& archive, SheetWriter& sheets);
void readXls(const std::string& path, SheetWriter& sheets);

} // namespace bouncelab::decoding
