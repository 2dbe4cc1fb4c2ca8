#include "core/measure/labelled_rows.h"

#include "core/base/task.h"
#include "core/measure/cells.h"

#include <algorithm>

namespace bouncelab {
namespace {

using Cells = std::vector<std::string_view>;

struct Pairs {
    Cells labels;
    Cells values;
    std::string_view clock;
};

constexpr std::string_view clockLabel = "Time of day";
constexpr std::string_view betweenPairs = ",;\t \"";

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

/// Of the number that `text` starts with, and its unit if that follows.
std::size_t lengthOfValue(std::string_view text) {
    const std::size_t number = std::min(text.find_first_of(betweenPairs), text.size());
    const std::size_t word = std::min(text.find_first_of(betweenPairs, number + 1), text.size());
    return word > number + 1 && text[number] == ' ' && !readCell(text.substr(0, word)).unit.empty() ? word
                                                                                                    : number;
}

/// Empty if the line holds anything else, but for words at its end.
Pairs pairsIn(std::string_view line) {
    constexpr std::size_t mostPairs = 10;
    Pairs pairs;
    line.remove_prefix(line.starts_with('"') ? 1 : 0);
    pairs.clock = takeClock(line);
    while (line.find_first_of(":=0123456789") != std::string_view::npos) {
        const std::size_t mark = line.find_first_of(":=");
        if (mark == 0 || mark == std::string_view::npos || isDigit(line.front()) ||
            pairs.labels.size() == mostPairs) {
            return {};
        }
        pairs.labels.push_back(trimmed(line.substr(0, mark)));
        line = trimmed(line.substr(mark + 1));
        pairs.values.push_back(line.substr(0, lengthOfValue(line)));
        line.remove_prefix(
            std::min(line.find_first_not_of(betweenPairs, pairs.values.back().size()), line.size()));
    }
    return pairs;
}

/// The pairs of one row, which a sketch may print on `span` lines.
Pairs pairsAt(const std::vector<Row>& lines, std::size_t first, std::size_t span) {
    Pairs all;
    for (std::size_t i = first; i < std::min(first + span, lines.size()); ++i) {
        const Pairs own = pairsIn(lines[i].cells.front());
        all.labels.insert(all.labels.end(), own.labels.begin(), own.labels.end());
        all.values.insert(all.values.end(), own.values.begin(), own.values.end());
        all.clock = own.clock;
    }
    if (!all.clock.empty() && !all.labels.empty()) {
        all.labels.push_back(clockLabel);
        all.values.push_back(all.clock);
    }
    return all;
}

/// Where the first row starts, and on how many lines a row stands. The middle of the log shows what is usual.
std::pair<std::size_t, std::size_t> firstLabelledRow(const std::vector<Row>& lines) {
    const auto labelsAt = [&](std::size_t line) { return pairsAt(lines, line, 1).labels; };
    std::size_t middle = lines.size() / 2;
    while (middle < std::min(lines.size() / 2 + 5, lines.size()) && labelsAt(middle).empty()) {
        ++middle;
    }
    const Cells one = labelsAt(middle);
    const Cells other = labelsAt(middle + 1);
    const bool alternate =
        !other.empty() && other != one && labelsAt(middle + 2) == one && labelsAt(middle + 3) == other;
    std::size_t first = one.empty() ? lines.size() : 0;
    while (first < middle && labelsAt(first) != one && !(alternate && labelsAt(first) == other)) {
        ++first;
    }
    return {first, alternate ? 2 : 1};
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
    const auto [first, span] = firstLabelledRow(lines);
    const auto labels = pairsAt(lines, first, span).labels;
    std::vector<Row> rows{{0, labels}};
    std::size_t matching = 0;
    for (std::size_t i = first; i < lines.size(); ++i) {
        checkpoint();
        if (Pairs pairs = pairsAt(lines, i, span); pairs.labels == labels && !pairs.values.back().empty()) {
            matching += isNumber(pairs.values.front()) ? 1 : 0;
            rows.push_back({lines[i].line, std::move(pairs.values)});
            i += span - 1;
        } else { // it stays whole, and so is reported as no data
            rows.push_back(lines[i]);
            takeClock(rows.back().cells.front());
            rows.resize(rows.size() - (rows.back().cells.front().empty() ? 1 : 0));
        }
    }
    return matching >= 3 && 2 * span * matching > lines.size() ? rows : std::vector<Row>();
}

} // namespace bouncelab
