#include "core/measure/table.h"

#include "core/base/translation.h"
#include "core/measure/hand_layouts.h"
#include "core/measure/labelled_rows.h"
#include "core/measure/table_numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace bouncelab {
namespace {

using Rows = std::span<const Row>;

std::size_t countOf(const Row& row, Cell::Kind kind) {
    return static_cast<std::size_t>(
        std::ranges::count_if(row.cells, [kind](auto cell) { return readCell(cell).kind == kind; }));
}

bool isComment(const Row& row) {
    const std::string_view first = row.cells.front();
    return (first.starts_with('#') && readCell(first).kind == Cell::Kind::Text) || first.starts_with("//") ||
           first.starts_with('%');
}

/// A word, as opposed to a mistyped number such as "1.2.3".
bool isWord(std::string_view cell) {
    const std::size_t start = cell.find_first_not_of("+-.,<>~");
    return readCell(cell).kind == Cell::Kind::Text &&
           (start == std::string_view::npos || !isDigit(cell[start]));
}

bool hasNumbers(const Row& row) {
    return !isComment(row) && std::ranges::any_of(row.cells, isNumber);
}

/// Titles may hold numbers too, as "fps,30" does. The data start with the first row that is like the typical
/// one: no more words than that has, and two numbers if that has two.
std::size_t firstDataRow(Rows rows) {
    std::vector<std::size_t> numbers;
    std::vector<std::size_t> words;
    for (const Row& row : rows.first(std::min<std::size_t>(rows.size(), 2000))) {
        if (hasNumbers(row)) {
            numbers.push_back(countOf(row, Cell::Kind::Number));
            words.push_back(countOf(row, Cell::Kind::Text));
        }
    }
    if (!numbers.empty()) {
        std::ranges::sort(numbers);
        std::ranges::sort(words);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (hasNumbers(rows[i]) && countOf(rows[i], Cell::Kind::Text) <= words[(words.size() - 1) / 2] &&
                countOf(rows[i], Cell::Kind::Number) >=
                    std::min<std::size_t>(numbers[numbers.size() / 2], 2)) {
                return i;
            }
        }
    }
    throw InputError(rows.empty() ? Core::tr("there are no data")
                                  : Core::tr("no rows of numbers were found"));
}

/// The cells of a header line. Cut at spaces, "Time (s)" has come apart and is joined again.
std::vector<std::string> headersIn(const Row& row, bool spaced) {
    std::vector<std::string> headers;
    for (std::string_view cell : row.cells) {
        if (headers.empty() && isComment(row) && cell.size() > 1) {
            cell = trimmed(cell.substr(std::min(cell.find_first_not_of("#/%"), cell.size())));
        }
        if (spaced && !headers.empty() && opensWithBracket(cell)) {
            headers.back() += fmt::format(" {}", cell);
        } else if (!spaced || (!cell.empty() && cell != "#" && cell != "%")) {
            headers.emplace_back(cell);
        }
    }
    return headers;
}

bool holdsOnlyUnits(const Row& row) {
    const auto isUnit = [](std::string_view cell) {
        return opensWithBracket(cell) || !unitNamed(cell).empty();
    };
    return std::ranges::any_of(row.cells, isUnit) &&
           std::ranges::all_of(row.cells, [&](std::string_view cell) {
               return cell.empty() || cell == "-" || isUnit(cell) ||
                      cell.find("/s") != std::string_view::npos;
           });
}

/// Names the columns from the lines that end with the header: tracks, headers and units, each if present.
void nameColumns(Table& table, Rows above) {
    const bool spaced = table.separator == "space";
    std::vector<std::string> headers = headersIn(above.back(), spaced);
    if (above.size() > 1 && holdsOnlyUnits(above.back()) &&
        above[above.size() - 2].cells.size() >= above.back().cells.size()) {
        const Row& units = above.back();
        above = above.first(above.size() - 1);
        headers = headersIn(above.back(), spaced);
        for (std::size_t i = 0; i < headers.size(); ++i) {
            if (const std::string_view unit = units.cell(i); !unit.empty()) {
                headers[i] += opensWithBracket(unit) ? fmt::format(" {}", unit) : fmt::format(" ({})", unit);
            }
        }
    }
    if (spaced && headers.size() != table.columns.size()) {
        table.remarks.push_back(
            {Core::tr("Line {} does not have one word for each column, and was not used as headers",
                      above.back().line),
             {},
             true});
        return;
    }
    std::string_view track;
    for (std::size_t i = 0; i < std::min(headers.size(), table.columns.size()); ++i) {
        if (above.size() > 1 && !above[above.size() - 2].cell(i).empty()) {
            track = opening(above[above.size() - 2].cell(i));
        }
        const bool repeated =
            !track.empty() && !headers[i].empty() && std::ranges::count(headers, headers[i]) > 1;
        table.columns[i].label = repeated ? fmt::format("{} {}", track, headers[i]) : headers[i];
        table.columns[i].heading = readHeading(headers[i]);
    }
    if (above.size() > 1 && !spaced) {
        joinUpperHeaders(table, above[above.size() - 2]);
    }
}

/// The rows of data, less comments, repeated headers, lines of words, means, and a footer such as
/// "Total,0.5".
std::vector<const Row*> bodyOf(Rows rows, const Row* header, Table& table) {
    std::vector<const Row*> body;
    std::vector<const Row*> skipped;
    const Row* title = nullptr;
    for (const Row& row : rows) {
        if (isComment(row) || (header != nullptr && row.cells == header->cells)) {
            continue;
        }
        const bool sums = rows.size() <= mostRowsByHand && sumsUp(row);
        const bool words = !hasNumbers(row) && std::ranges::any_of(row.cells, isWord);
        if (words && !sums && !body.empty() && title == nullptr) {
            title = &row;
        } else if (!words && !sums && title != nullptr) {
            table.secondTitle = title->line;
        }
        (words || sums ? skipped : body).push_back(&row);
    }
    // A sheet's table may start to the right of its first column.
    const auto opensWithWord = [](const Row* row) {
        return isWord(*std::ranges::find(row->cells, false, &std::string_view::empty));
    };
    while (body.size() > 1 &&
           (isWord(body.back()->cells[0]) ? !isWord(body.front()->cells[0])
                                          : opensWithWord(body.back()) && !opensWithWord(body.front()))) {
        skipped.push_back(body.back());
        body.pop_back();
    }
    if (body.empty()) {
        throw InputError(Core::tr("no rows of numbers were found, apart from means"));
    }
    if (!skipped.empty()) {
        const Row& row = *skipped.front();
        table.remarks.push_back(
            {Core::tr("Line {}, {}, is not data and was left out{}", row.line,
                      quote(*std::ranges::find(row.cells, Cell::Kind::Text,
                                               [](auto cell) { return readCell(cell).kind; })),
                      skipped.size() > 1 ? Core::tr(", with {} more", skipped.size() - 1) : "")});
    }
    return body;
}

/// "0,033,1,2E-1" under two headers. Without headers, the 0 that leads "033" betrays it.
void refuseSplitNumbers(const std::vector<const Row*>& body, const Row* header) {
    for (const Row* row : body) {
        const std::vector<std::string_view>& cells = row->cells;
        const std::size_t surplus =
            header != nullptr
                ? cells.size() - std::min(cells.size(), std::max(header->cells.size(), header->places))
                : 0;
        const auto isPiece = [signs =
                                  surplus == 1 ? "0123456789-" : "0123456789-+Ee"](std::string_view cell) {
            return cell.find_first_not_of(signs) == std::string_view::npos;
        };
        const bool fraction = header == nullptr && cells.size() >= 4 && cells.size() % 2 == 0 &&
                              cells[0] == "0" && row != body.front() && cells[1].size() > 1 &&
                              cells[1].starts_with('0');
        if ((surplus > 0 || fraction) && std::ranges::all_of(cells, isPiece)) {
            throw InputError(
                Core::tr("line {} falls into {} cells, so the comma seems to be both the separator "
                         "and the decimal mark, as Tracker can write it. Save the file with semicolons "
                         "or tabs between the cells",
                         row->line, cells.size()));
        }
    }
}

} // namespace

std::string Table::nameOf(std::size_t column) const {
    return columns[column].label.empty() ? std::to_string(column + 1) : quote(columns[column].label);
}

const TableColumn& usableColumn(const Table& table, std::size_t index, std::vector<Remark>& remarks) {
    const TableColumn& column = table.columns[index];
    if (column.fault && column.fault->option.empty()) {
        throw InputError(column.fault->text);
    }
    if (column.fault) {
        throw OpenQuestion(column.fault->text, keys::reading::decimal);
    }
    if (column.grouping) {
        remarks.push_back(*column.grouping);
    }
    return column;
}

Table readTable(std::string_view text, const Parameters& options) {
    Table table{.separator = options.text(keys::reading::separator),
                .decimal = options.text(keys::reading::decimal)};
    std::vector<Row> all = table.separator == "auto" ? labelledRows(text) : std::vector<Row>();
    if (all.empty()) {
        table.separator = table.separator == "auto" ? guessSeparator(text, table.decimal) : table.separator;
        all = splitRows(text, table.separator);
        moveClocksAside(all);
        tidyByHand(all);
    }
    const Rows rows = all;
    const std::size_t first = firstDataRow(rows);

    // The header is the nearest line of words above the data; a lone remark below it does not count.
    std::size_t start = first;
    const Row* header = nullptr;
    for (std::size_t above = 1; above <= first && above < 1000; ++above) {
        const std::size_t i = first - above;
        const std::size_t words = countOf(rows[i], Cell::Kind::Text);
        if (!hasNumbers(rows[i]) &&
            words >= std::min<std::size_t>(2, countOf(rows[first], Cell::Kind::Number)) &&
            std::ranges::any_of(rows[i].cells,
                                [](auto cell) { return cell.find_first_not_of("-=:_ ") != cell.npos; })) {
            header = &rows[i];
            start = i + 1;
            break;
        }
    }
    const std::vector<const Row*> body = bodyOf(rows.subspan(start), header, table);
    if (table.separator == "comma" && table.decimal != "point") {
        refuseSplitNumbers(body, header);
    }
    for (const Row* row : body) {
        table.columns.resize(std::max(table.columns.size(), row->cells.size()));
        table.lines.push_back(row->line);
    }
    if (header != nullptr) {
        nameColumns(table, rows.first(start));
        // Above a lone column, a mistyped first number looks just like a header. U+FF1x are wide digits.
        const std::string_view cell = header->cells.front();
        if (table.columns.size() == 1 && !isComment(*header) &&
            (std::ranges::any_of(cell, isDigit) || cell.starts_with("\xEF\xBC"))) {
            table.remarks.push_back(
                {Core::tr("Line {}, {}, was taken for a header and not a number", header->line, quote(cell)),
                 {},
                 true});
        }
    }
    fillColumns(table, body);
    return table;
}

} // namespace bouncelab
