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

/// Empty if the line holds anything else.
Pairs pairsIn(std::string_view line) {
    constexpr std::size_t mostPairs = 10;
    constexpr std::string_view between = ",;\t \"";
    Pairs pairs;
    line.remove_prefix(line.starts_with('"') ? 1 : 0);
    while (!line.empty()) {
        const std::size_t mark = line.find_first_of(":=");
        if (mark == 0 || mark == std::string_view::npos || isDigit(line.front()) ||
            pairs.labels.size() == mostPairs) {
            return {};
        }
        pairs.labels.push_back(trimmed(line.substr(0, mark)));
        line = trimmed(line.substr(mark + 1));
        pairs.values.push_back(line.substr(0, line.find_first_of(between)));
        line.remove_prefix(
            std::min(line.find_first_not_of(between, pairs.values.back().size()), line.size()));
    }
    return pairs;
}

} // namespace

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
