#pragma once

#include "core/measure/cells.h"
#include "core/measure/options.h"

namespace bouncelab {

struct TableColumn {
    std::string label; ///< The header, after its track's name where headers repeat; empty without one.
    Heading heading;
    std::vector<double> values; ///< One for each row; NaN where there is no number.
    std::size_t numbers = 0;
    bool timeOfDay = false;
    bool wordsVary = false; ///< Whether it holds different texts.
    /// The first cell that is neither empty nor surely a number. It matters only if the column is used.
    std::optional<Remark> fault;
    std::optional<Remark>
        grouping; ///< The first cell in which a point or comma was taken to group thousands.
};

struct Table {
    std::vector<TableColumn> columns;
    std::vector<std::size_t> lines; ///< Where each row stands in the text.
    std::string separator;
    std::string decimal;
    std::vector<Remark> remarks;
    std::size_t secondTitle = 0; ///< The first line of words between rows of data; 0 if there is none.

    /// The column's label in quotes, or its number if it has none.
    [[nodiscard]] std::string nameOf(std::size_t column) const;
};

/// Throws InputError if the column has a fault, and notes how its numbers were read.
const TableColumn& usableColumn(const Table& table, std::size_t index, std::vector<Remark>& remarks);

/// Finds the table in `text`, below any titles. `options` are readingOptions(). Throws InputError.
Table readTable(std::string_view text, const Parameters& options);

} // namespace bouncelab
