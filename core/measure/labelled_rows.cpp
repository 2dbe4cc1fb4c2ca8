#include "core/measure/labelled_rows.h"

#include "core/measure/cells.h"

#include <algorithm>

namespace bouncelab {
namespace {

using Cells = std::vector<std::string_view>;

struct Pairs {
    Cells labels;
    Cells values;
};

constexpr std::string_view clockLabel = "Time of day";

/// Takes the "14:59:58.720 -> " of a serial monitor off the line, and returns the time.
std::string_view takeClock(std::string_view& line) {
    const std::size_t arrow = line.find("->");
    const std::string_view clock = trimmed(line.substr(0, arrow));
    if (arrow == std::string_view::npos || !readCell(clock).timeOfDay) {
        return {};
    }
    line = trimmed(line.substr(arrow + 2));
    return clock;
}

/// Empty if the line holds anything else.
Pairs pairsIn(std::string_view line) {
    constexpr std::size_t mostPairs = 10;
    constexpr std::string_view between = ",;\t \"";
    Pairs pairs;
    line.remove_prefix(line.starts_with('"') ? 1 : 0);
    // A line whose every number stands between spaces is simply cut there.
    const bool joined =
        line.find_first_of(",;") != std::string_view::npos || line.find(": ") == std::string_view::npos;
    const std::string_view clock = joined ? takeClock(line) : "";
    while (!line.empty()) {
        const std::size_t mark = line.find_first_of(":=");
        if (mark == 0 || mark == std::string_view::npos || isDigit(line.front()) ||
            pairs.labels.size() == mostPairs) {
            return {};
        }
        pairs.labels.push_back(trimmed(line.substr(0, mark)));
        line = trimmed(line.substr(mark + 1));
        const std::string_view withUnit = line.substr(0, line.find_first_of(",;"));
        pairs.values.push_back(joined && !readCell(withUnit).unit.empty()
                                   ? withUnit
                                   : line.substr(0, line.find_first_of(between)));
        line.remove_prefix(
            std::min(line.find_first_not_of(between, pairs.values.back().size()), line.size()));
    }
    if (!clock.empty() && !pairs.labels.empty()) {
        pairs.labels.push_back(clockLabel);
        pairs.values.push_back(clock);
    }
    return pairs;
}

} // namespace

void moveClocksAside(std::vector<Row>& rows) {
    const std::size_t width = rows.empty() ? 0 : rows[rows.size() / 2].cells.size();
    for (Row& row : rows) {
        if (width < 2 || row.cells.size() != width) {
            continue;
        }
        if (const std::string_view clock = takeClock(row.cells.front()); !clock.empty()) {
            row.cells.push_back(readCell(row.cells.front()).kind == Cell::Kind::Text ? clockLabel : clock);
        }
    }
}

std::vector<Row> labelledRows(std::string_view text) {
    if (text.find_first_of(":=") == std::string_view::npos) {
        return {};
    }
    const std::vector<Row> lines = splitRows(text, "none");
    const Pairs usual = lines.empty() ? Pairs() : pairsIn(lines[lines.size() / 2].cells.front());
    if (usual.labels.empty() || readCell(usual.values.front()).kind != Cell::Kind::Number) {
        return {};
    }
    std::vector<Row> rows{{0, usual.labels}};
    std::size_t matching = 0;
    for (const Row& line : lines) {
        Pairs pairs = pairsIn(line.cells.front());
        const bool matches = pairs.labels == usual.labels && !pairs.values.back().empty();
        matching += matches ? 1 : 0;
        // Any other line stays whole, and so is reported as no data. Those above the data are titles.
        if (matching > 0) {
            rows.push_back(matches ? Row{line.line, std::move(pairs.values)} : line);
        }
    }
    return matching >= 3 && 2 * matching > lines.size() ? rows : std::vector<Row>();
}

} // namespace bouncelab
