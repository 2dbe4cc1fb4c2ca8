#include "core/measure/hand_layouts.h"

#include "core/base/letter_case.h"
#include "core/measure/column_roles.h"
#include "core/measure/hand_columns.h"

#include <QRegularExpression>

#include <algorithm>

namespace bouncelab {
namespace {

/// Such as "Mass (g),58", beyond an empty column.
void dropSideNotes(std::vector<Row>& rows) {
    const std::size_t width = rows.back().cells.size();
    for (Row& row : rows) {
        if (width < 2 || row.cells.size() <= width || !row.cells[width].empty() ||
            row.cells[width - 1].empty()) {
            continue;
        }
        const auto label = std::find_if_not(row.cells.begin() + static_cast<std::ptrdiff_t>(width),
                                            row.cells.end(), std::mem_fn(&std::string_view::empty));
        if (readCell(*label).kind == Cell::Kind::Text && row.cells.end() - label > 1 && isNumber(label[1])) {
            row.cells.resize(width);
        }
    }
}

/// Under a first header such as "Bounce", turns "Start", "1st" and "Bounce 2" into 0, 1 and 2.
void numberTheBounces(std::vector<Row>& rows) {
    static const QRegularExpression numbered(QStringLiteral(
        R"(^(?:(?:bounce|peak|rebound|sprung) ?)?#?(\d{1,3})(?:st|nd|rd|th|\.)?(?: bounce)?$)"));
    static const QRegularExpression release(QStringLiteral("^(?:start|release|drop|initial)$"));
    bool isBelowHeader = false;
    for (Row& row : rows) {
        std::string_view& cell = row.cells.front();
        const QString text = QString::fromStdString(lowerCase(opening(cell)));
        if (!isBelowHeader) {
            isBelowHeader = row.cells.size() > 1 && std::ranges::none_of(row.cells, isNumber) &&
                            countsBounces({.heading = readHeading(cell)});
        } else if (const QRegularExpressionMatch match = numbered.match(text); match.hasMatch()) {
            cell = cell.substr(cell.find_first_of("0123456789"),
                               static_cast<std::size_t>(match.capturedLength(1)));
        } else if (row.cells.size() > 1 && isNumber(row.cells.back()) && text.contains(release)) {
            cell = "0";
        }
    }
}

/// Where the drop heights are the headers, as in "Trial,40 cm,60 cm", gives each value a row.
void listTheDrops(std::vector<Row>& rows) {
    const auto header =
        std::ranges::find_if(rows, [](const Row& row) { return std::ranges::any_of(row.cells, isNumber); });
    if (header == rows.end() || header->cells.size() < 3 ||
        !mentions({.heading = readHeading(header->cells.front())},
                  {"trial", "try", "run", "attempt", "repeat", "versuch", "essai"}) ||
        !std::all_of(header->cells.begin() + 1, header->cells.end(),
                     [](std::string_view cell) { return isLengthUnit(readCell(cell).unit); }) ||
        std::ranges::any_of(header->cells.front(), isDigit)) {
        return;
    }
    std::vector<Row> list{{header->line, {"Drop height", "Trial 1"}}};
    for (const Row& row : std::ranges::subrange(header + 1, rows.end())) {
        for (std::size_t i = 1; i < std::min(row.cells.size(), header->cells.size()) && !sumsUp(row); ++i) {
            if (!row.cells[i].empty()) {
                list.push_back({row.line, {header->cells[i], row.cells[i]}});
            }
        }
    }
    rows = std::move(list);
}

void turnUpright(std::vector<Row>& rows) {
    constexpr std::size_t mostRows = 30;
    if (rows.size() > mostRows) {
        return;
    }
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
                          headed[0].heading.name != headed[1].heading.name &&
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

} // namespace

void tidyByHand(std::vector<Row>& rows) {
    if (!rows.empty() && rows.size() <= mostRowsByHand) {
        dropSideNotes(rows);
        numberTheBounces(rows);
        listTheDrops(rows);
        turnUpright(rows);
    }
}

bool sumsUp(const Row& row) {
    // What follows the numbers is a note on them, unless the row is a second line of headers: ",1,2,Mean".
    const auto end = row.cells.front().empty() && row.cells.back().find(' ') == std::string_view::npos
                         ? row.cells.end()
                         : std::find_if(row.cells.rbegin(), row.cells.rend(), isNumber).base();
    return std::any_of(row.cells.begin(), end, [](std::string_view cell) {
        constexpr std::size_t longestLabel = 24;
        if (cell.empty() || cell.size() > longestLabel || readCell(cell).kind != Cell::Kind::Text) {
            return false;
        }
        const TableColumn label{.heading = readHeading(cell)};
        return namesAMean(label) || mentions(label, {"sd", "std", "stdev", "deviation", "uncertainty"});
    });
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
        if (isNumber(own)) {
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
