#pragma once

#include "core/media/workbook.h"

#include <QString>

#include <vector>

namespace bouncelab::decoding {

/// Collects the sheets of a workbook as text. Throws WorkbookError past the limits.
class SheetWriter {
public:
    Worksheet& addSheet(std::string name, std::string bytes = {});
    /// Into the latest sheet, in reading order. Rows and columns count from 0.
    void put(std::size_t row, std::size_t column, const std::string& cell);
    /// Whether the latest sheet is already too large to be read as a table.
    [[nodiscard]] bool isFull() const { return sheets_.back().bytes.size() > mostWorksheetBytes; }

    std::vector<Worksheet> take() { return std::move(sheets_); }

private:
    std::vector<Worksheet> sheets_;
    std::size_t row_ = 0;
    std::size_t column_ = 0;
    bool written_ = false; ///< The cell at that place.
    std::size_t earlierBytes_ = 0;
};

// Each spells a cell so that the reader of tables has only one way to take it.
std::string numberCell(double value);
std::string textCell(const QString& text);
/// Leaves out whole days.
std::string timeOfDayCell(double seconds);

} // namespace bouncelab::decoding
