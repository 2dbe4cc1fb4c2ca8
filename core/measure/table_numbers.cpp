#include "core/measure/table_numbers.h"

#include "core/base/task.h"
#include "core/base/translation.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// Which decimal marks the cells prove, by having no other reading.
struct Marks {
    bool point = false;
    bool comma = false;
};

Marks marksIn(const std::vector<const Row*>& body, std::size_t column) {
    Marks marks;
    checkpoint();
    for (const Row* row : body) {
        const Cell cell = readCell(row->cell(column));
        marks.point = marks.point || (cell.withPoint && !cell.withComma);
        marks.comma = marks.comma || (cell.withComma && !cell.withPoint);
    }
    return marks;
}

/// With no proof either way, "1.300" is a decimal unless the column counts in whole small units: its header
/// says so, or a number such as "950" stands beside it. Then the user is asked.
Marks likelyMarks(const TableColumn& column, const std::vector<const Row*>& body, std::size_t index) {
    const std::string& unit = column.heading.unit;
    Marks marks;
    checkpoint();
    for (const Row* row : body) {
        const std::string_view text = row->cell(index);
        const Cell cell = readCell(text);
        if (cell.withPoint != cell.withComma) {
            (text.find('.') != std::string_view::npos ? marks.point : marks.comma) = true;
        } else if (std::abs(cell.withPoint.value_or(0)) >= 100) {
            return {};
        }
    }
    return unit.empty() || unit == "s" || unit == "m" ? marks : Marks();
}

void fill(TableColumn& column, const std::vector<const Row*>& body, std::size_t index, Marks marks,
          bool stated) {
    const std::string notNumber = Core::tr("is not a number; correct it or empty the cell");
    double firstTime = 0;
    std::string_view firstWord;
    checkpoint();
    for (const Row* row : body) {
        const std::string_view text = row->cell(index);
        const Cell cell = readCell(text);
        const auto blame = [&](std::string_view what, KeyName option) {
            if (!column.fault) {
                column.fault = {
                    Core::tr("line {}, column {}: {} {}", row->line, index + 1, quote(text), what), option};
            }
        };
        std::optional<double> value = marks.comma ? cell.withComma : cell.withPoint;
        if (cell.kind == Cell::Kind::Text) {
            blame(notNumber, {});
            firstWord = firstWord.empty() ? text : firstWord;
            column.wordsVary = column.wordsVary || text != firstWord;
        } else if (cell.withPoint && cell.withComma && cell.withPoint != cell.withComma) {
            if (marks.point == marks.comma) {
                blame(Core::tr("could have a decimal mark or a thousands separator"), keys::reading::decimal);
            } else if (!column.grouping && text.find(marks.comma ? '.' : ',') != std::string_view::npos) {
                column.grouping = {Core::tr("Thousands are grouped: {} on line {} is read as {}", quote(text),
                                            row->line, *value),
                                   keys::reading::decimal};
            }
        } else if (cell.kind == Cell::Kind::Number && !value && stated) {
            blame(Core::tr("has the other decimal mark"), keys::reading::decimal);
        } else if (!value) {
            value = cell.withPoint ? cell.withPoint : cell.withComma;
        }
        if (value && !cell.unit.empty() && cell.unit != column.heading.unit) {
            if (!column.heading.unit.empty()) {
                blame(Core::tr("is not in the unit of its column, {}", quote(column.heading.unit)), {});
            }
            column.heading.unit = cell.unit;
        }
        if (cell.timeOfDay) {
            // The clock may start again: at noon or midnight, or on the hour if it shows none.
            const double cycle = std::ranges::count(text, ':') == 1 ? 3600 : 43'200;
            firstTime = column.timeOfDay ? firstTime : *value;
            *value += cycle * std::round((firstTime - *value) / cycle);
            column.timeOfDay = true;
        }
        column.values.push_back(value.value_or(NAN));
        column.numbers += value ? 1 : 0;
    }
}

} // namespace

void fillColumns(Table& table, const std::vector<const Row*>& body) {
    const bool stated = table.decimal != "auto";
    std::vector<Marks> own(table.columns.size());
    Marks whole{table.decimal == "point", table.decimal == "comma"};
    for (std::size_t i = 0; i < own.size() && !stated; ++i) {
        own[i] = marksIn(body, i);
        whole = {whole.point || own[i].point, whole.comma || own[i].comma};
    }
    bool commas = false;
    for (std::size_t i = 0; i < own.size(); ++i) {
        checkpoint(0.5 + 0.5 * static_cast<double>(i) / static_cast<double>(own.size()));
        Marks marks = own[i].point || own[i].comma ? own[i] : whole;
        if (!marks.point && !marks.comma) {
            marks = likelyMarks(table.columns[i], body, i);
        }
        fill(table.columns[i], body, i, marks, stated);
        commas = commas || marks.comma;
    }
    table.decimal = commas && !whole.point ? "comma" : "point";
}

} // namespace bouncelab
