#include "core/measure/hand_layouts.h"

#include "core/measure/hand_columns.h"

#include <algorithm>

namespace bouncelab {

void turnUpright(std::vector<Row>& rows) {
    constexpr std::size_t mostRows = 30;
    if (rows.size() > mostRows) {
        return;
    }
    const auto isNumber = [](std::string_view cell) { return readCell(cell).kind == Cell::Kind::Number; };
    std::vector<Row> series; // each a header and its numbers
    std::vector<TableColumn> headed;
    std::size_t longest = 0;
    for (Row row : rows) {
        row.cells.erase(row.cells.begin(), std::ranges::find(row.cells, false, &std::string_view::empty));
        if (isNumber(row.cells.front())) {
            return;
        }
        if (std::ranges::any_of(row.cells, isNumber)) {
            headed.push_back({.heading = readHeading(row.cells.front())});
            longest = std::max(longest, row.cells.size());
            series.push_back(std::move(row));
        }
    }
    // A title may hold a number too.
    while (longest > 3 && series.front().cells.size() < 3) {
        series.erase(series.begin());
        headed.erase(headed.begin());
    }
    const bool sideways = longest > 3 && series.size() > 1 &&
                          (isDrop(headed[0]) || countsBounces(headed[0])) &&
                          std::ranges::none_of(headed[0].heading.name, isDigit);
    // As phyphox shows a drop: "Height 0", "Height 1", "Time 1" and so on, each with its value.
    const bool listed = longest == 2 && std::ranges::count_if(headed, isHeight) > 1 &&
                        std::ranges::count_if(headed, isTime) > 1;
    if (sideways || listed) {
        rows.assign(longest, {series.front().line});
        for (std::size_t place = 0; place < longest; ++place) {
            std::vector<std::string_view>& cells = rows[place].cells;
            std::ranges::transform(series, std::back_inserter(cells),
                                   [place](const Row& row) { return row.cell(place); });
            cells.erase(
                std::find_if_not(cells.rbegin(), cells.rend(), std::mem_fn(&std::string_view::empty)).base(),
                cells.end());
        }
        std::erase_if(rows, [](const Row& row) { return row.cells.empty(); });
    }
}

void joinUpperHeaders(Table& table, const Row& upper) {
    const auto firstHeaded = std::ranges::find(table.columns, false, [](auto& c) { return c.label.empty(); });
    const auto first = static_cast<std::size_t>(firstHeaded - table.columns.begin());
    const bool title = std::ranges::count(upper.cells, false, &std::string_view::empty) == 1 &&
                       upper.cells.size() <= first + 1;
    Heading span;
    for (std::size_t i = 0; i < table.columns.size() && !title; ++i) {
        TableColumn& column = table.columns[i];
        const std::string_view own = upper.cell(i);
        if (readCell(own).kind == Cell::Kind::Number) {
            return; // a setting, such as "Mass (g),57"
        }
        span = own.empty() ? span : readHeading(own);
        if (column.label.empty() && !own.empty()) {
            column.label = opening(own);
            column.heading = span;
        } else if (!column.label.empty() && isTrial(column) && !span.name.empty()) {
            column.heading = {span.name + " " + column.heading.name,
                              column.heading.unit.empty() ? span.unit : column.heading.unit};
        }
    }
}

} // namespace bouncelab
