#include "core/measure/other_tables.h"

#include "core/measure/column_roles.h"
#include "core/measure/hand_columns.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace bouncelab {
namespace {

/// From each number in the column to the next.
std::vector<double> stepsOf(const TableColumn& column) {
    std::vector<double> steps = numbersIn(column);
    std::adjacent_difference(steps.begin(), steps.end(), steps.begin());
    return {steps.begin() + (steps.empty() ? 0 : 1), steps.end()};
}

bool runsForward(const TableColumn& time) {
    const std::vector<double> steps = stepsOf(time);
    return 5 * std::ranges::count_if(steps, [](double step) { return step > 0; }) >= 4 * std::ssize(steps);
}

/// Whether the values go both up and down, in small steps. Peaks only fall, and separate drops jump about.
bool movesToAndFro(const TableColumn& height) {
    const std::vector<double> steps = stepsOf(height);
    double place = 0;
    double travel = 0;
    Interval places{0, 0};
    Interval moves{0, 0}; // the longest, down and up, of those that take several steps
    double move = 0;
    for (const double step : steps) {
        place += step;
        travel += std::abs(step);
        places = {std::min(places.low, place), std::max(places.high, place)};
        if (move * step > 0) {
            move += step;
            moves = {std::min(moves.low, move), std::max(moves.high, move)};
        } else if (step != 0) {
            move = step;
        }
    }
    return std::min(-moves.low, moves.high) > places.length() / 100 &&
           travel < places.length() / 4 * static_cast<double>(steps.size());
}

} // namespace

bool holdsATrack(const Table& table, const Layout& layout) {
    return layout.height && movesToAndFro(table.columns[*layout.height]) &&
           (!layout.time || runsForward(table.columns[*layout.time]));
}

bool holdsImpacts(const Table& table, const Layout& layout) {
    if (layout.model != "impacts" || !layout.time) {
        return !layout.across.empty() && !isDuration(table.columns[layout.across.front()]) &&
               !isDrop(table.columns[layout.across.front()]);
    }
    const TableColumn& time = table.columns[*layout.time];
    const std::vector<double> steps = stepsOf(time);
    const auto half = std::ssize(steps) / 2;
    return runsForward(time) && std::accumulate(steps.end() - half, steps.end(), 0.0) <
                                    0.99 * std::accumulate(steps.begin(), steps.begin() + half, 0.0);
}

bool userKnowsTheTable(const Parameters& options) {
    const std::array given{options.text(keys::reading::model) != "auto",
                           !options.text(keys::reading::timeColumn).empty(),
                           !options.text(keys::reading::heightColumn).empty()};
    return std::ranges::count(given, true) >= 2;
}

} // namespace bouncelab
