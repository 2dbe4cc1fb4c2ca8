#include "core/measure/rows.h"

#include "core/base/task.h"
#include "core/base/text_decoding.h"
#include "core/base/translation.h"
#include "core/measure/cells.h"
#include "core/measure/options.h"

#include <algorithm>
#include <array>

namespace bouncelab {
namespace {

constexpr std::size_t none = std::string_view::npos;

struct Separator {
    std::string_view name;
    char mark;
};

/// In order of trust: a tab is never part of a number, while a space or a comma may be.
constexpr std::array separators{Separator{"tab", '\t'}, Separator{"semicolon", ';'}, Separator{"bar", '|'},
                                Separator{"space", ' '}, Separator{"comma", ','}};

class Splitter {
public:
    Splitter(std::string_view text, std::string_view separator) : text_(text) {
        const auto found = std::ranges::find(separators, separator, &Separator::name);
        mark_ = found == separators.end() ? '\n' : found->mark;
    }

    [[nodiscard]] double share() const {
        return static_cast<double>(at_) / static_cast<double>(text_.size());
    }
    [[nodiscard]] bool atEnd() const { return at_ >= text_.size(); }

    /// A row that is too wide comes back with one cell over the limit.
    Row next() {
        Row row{line_, {}};
        for (std::size_t column = 0;; ++column) {
            if (const std::string_view cell = nextCell(); !cell.empty()) {
                row.cells.resize(std::min(column, mostTableColumns));
                row.cells.push_back(cell);
            }
            if (atEnd() || endsLine(text_[at_])) {
                row.places = column + 1;
                break;
            }
            ++at_;
        }
        at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
        ++line_;
        return row;
    }

private:
    static bool endsLine(char c) { return c == '\n' || c == '\r'; }
    [[nodiscard]] bool endsCell(std::size_t at) const {
        return at >= text_.size() || text_[at] == mark_ || endsLine(text_[at]) ||
               (mark_ == ' ' && text_[at] == '\t');
    }

    /// What may follow a cell. A lone column can still have a separator at the end of each line.
    [[nodiscard]] std::string_view padding() const { return mark_ == '\n' ? " \t,;" : " "; }

    std::string_view nextCell() {
        while (!atEnd() && (text_[at_] == ' ' || (text_[at_] == '\t' && mark_ != '\t'))) {
            ++at_;
        }
        const std::size_t start = at_;
        if (const std::size_t close = closingQuote(); close != none) {
            std::size_t after = close + 1;
            while (!endsCell(after) && padding().find(text_[after]) != none) {
                ++after;
            }
            if (endsCell(after)) {
                const std::string_view inside = text_.substr(start + 1, close - start - 1);
                line_ += static_cast<std::size_t>(std::ranges::count(inside, '\n'));
                at_ = after;
                return trimmed(inside);
            }
        }
        while (!endsCell(at_)) {
            ++at_;
        }
        const std::string_view cell = text_.substr(start, at_ - start);
        return trimmed(cell.substr(0, cell.find_last_not_of(padding()) + 1));
    }

    [[nodiscard]] std::size_t closingQuote() const {
        if (atEnd() || (text_[at_] != '"' && text_[at_] != '\'')) {
            return none;
        }
        const char mark = text_[at_];
        for (std::size_t at = at_ + 1; at < text_.size(); ++at) {
            if (mark == '\'' && endsCell(at)) {
                return none; // an apostrophe quotes only within its own cell
            }
            if (text_[at] == mark) {
                if (at + 1 == text_.size() || text_[at + 1] != mark) {
                    return at;
                }
                ++at; // a doubled quote stands for itself
            }
        }
        return none;
    }

    std::string_view text_;
    char mark_;
    std::size_t at_ = 0;
    std::size_t line_ = 1;
};

std::vector<Row> firstRows(std::string_view text, std::string_view separator) {
    std::vector<Row> rows;
    for (Splitter splitter(text.substr(0, 1U << 18U), separator); !splitter.atEnd() && rows.size() < 500;) {
        if (Row row = splitter.next(); !row.cells.empty()) {
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

/// How many of the first rows look like data when they are cut at `separator`.
std::size_t support(std::string_view text, std::string_view separator, bool allowWords) {
    return static_cast<std::size_t>(std::ranges::count_if(firstRows(text, separator), [&](const Row& row) {
        const auto is = [](Cell::Kind kind) {
            return [kind](auto cell) { return readCell(cell).kind == kind; };
        };
        // A serial monitor puts an arrow after the time of day.
        const auto isWord = [&](std::string_view cell) { return cell != "->" && is(Cell::Kind::Text)(cell); };
        return row.cells.size() > 1 && std::ranges::any_of(row.cells, is(Cell::Kind::Number)) &&
               (allowWords || std::ranges::none_of(row.cells, isWord)) &&
               (separator == "comma" || std::none_of(row.cells.begin(), row.cells.end() - 1,
                                                     [](auto cell) { return cell.ends_with(','); }));
    }));
}

/// Whether lines such as "1,25" are one number each, or two.
bool commaIsDecimal(std::string_view text, bool stated) {
    const Row* header = nullptr;
    const Row* first = nullptr;
    bool leadingZero = false;
    std::size_t count = 0;
    const std::vector<Row> rows = firstRows(text, "none");
    for (const Row& row : rows) {
        const std::string_view line = row.cells.front();
        if (!isDigit(line.front()) && line.front() != '-') {
            header = count == 0 ? &row : header;
        } else if (!readCell(line).withComma || line.find_first_of(". ") != none) {
            return false;
        } else if (const std::size_t comma = line.find(','); comma != none) {
            first = count++ == 0 ? &row : first;
            leadingZero = leadingZero || (line.substr(comma).starts_with(",0") && line.size() > comma + 2);
        }
    }
    if (first == nullptr || leadingZero || stated) {
        return first != nullptr;
    }
    if (header != nullptr) {
        return header->cells.front().find(',') == none;
    }
    throw OpenQuestion(Core::tr("line {}: {} could be one number with a decimal comma, or two numbers",
                                first->line, quote(first->cells.front())),
                       keys::reading::decimal);
}

void checkLimits(const Row& row, std::size_t rows, std::size_t columns) {
    const auto excess = [&row](std::size_t most, const std::string& noun) {
        return InputError(
            Core::tr("line {}: the table has more than the limit of {} {}", row.line, most, noun));
    };
    if (columns > mostTableColumns) {
        throw excess(mostTableColumns, Core::tr("columns"));
    }
    if (rows > mostTableRows) {
        throw excess(mostTableRows, Core::tr("rows"));
    }
    if (rows * columns > mostTableCells) {
        throw excess(mostTableCells, Core::tr("cells"));
    }
}

} // namespace

std::string tableText(std::string_view bytes) {
    if (bytes.size() > mostTableBytes) {
        throw InputError(Core::tr("the data are larger than the limit of {} MiB", mostTableBytes >> 20U));
    }
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw InputError(Core::tr("a workbook or a zip file is read only from a file of its own; name that, "
                                  "or save the sheet as CSV"));
    }
    return decodeText(bytes, OlderText::Windows1252);
}

std::vector<Row> splitRows(std::string_view text, std::string_view separator) {
    std::vector<Row> rows;
    std::size_t width = 0;
    for (Splitter splitter(text, separator); !splitter.atEnd();) {
        Row row = splitter.next();
        if (row.cells.empty()) {
            continue;
        }
        width = std::max(width, row.cells.size());
        checkLimits(row, rows.size() + 1, width);
        checkpoint(splitter.share() / 2); // reading the numbers is the other half
        rows.push_back(std::move(row));
    }
    return rows;
}

std::string guessSeparator(std::string_view text, std::string_view decimal) {
    std::array<std::size_t, separators.size()> votes{};
    for (std::size_t i = 0; i < separators.size(); ++i) {
        votes[i] = support(text, separators[i].name, separators[i].name != "space");
    }
    // Lines that are one number each vote for no separator, and so outweigh a title such as "Drop 1, 2024".
    const auto lone =
        static_cast<std::size_t>(std::ranges::count_if(firstRows(text, "none"), [](const Row& row) {
            return row.cells[0].find_first_of(", ") == none && readCell(row.cells[0]).withPoint;
        }));
    const std::size_t most = std::max({std::ranges::max(votes), lone, std::size_t{1}});
    for (std::size_t i = 0; i < separators.size(); ++i) {
        const std::string_view name = separators[i].name;
        if (2 * votes[i] > most || (name == "comma" && votes[i] > 2)) {
            const bool oneNumber =
                name == "comma" && decimal != "point" && commaIsDecimal(text, decimal == "comma");
            return oneNumber ? "none" : std::string(name);
        }
    }
    const bool withUnits =
        std::ranges::any_of(firstRows(text, "none"), [](const Row& row) { return isNumber(row.cells[0]); });
    return !withUnits && support(text, "space", true) > 2 ? "space" : "none";
}

} // namespace bouncelab
