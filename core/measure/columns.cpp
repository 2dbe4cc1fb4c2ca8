#include "core/measure/columns.h"

#include "core/base/letter_case.h"
#include "core/base/translation.h"
#include "core/measure/column_roles.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace bouncelab {
namespace {

/// Whether `column` counts the seconds or milliseconds that pass on `clock`.
bool keepsPaceWith(const TableColumn& column, const TableColumn& clock) {
    const double pace =
        (column.values.back() - column.values.front()) / (clock.values.back() - clock.values.front());
    return clock.timeOfDay && (std::abs(pace - 1) < 0.05 || std::abs(pace / 1000 - 1) < 0.05);
}

class LayoutFinder {
public:
    LayoutFinder(const Table& table, const Parameters& options, std::vector<Remark>& remarks)
        : table_(table), options_(options), remarks_(remarks) {
        // The time of day says when a line arrived, so an instrument's own clock is the better one.
        const bool ownClock = std::ranges::any_of(table.columns, [&](const TableColumn& column) {
            const int rank = column.numbers > 0 && !column.timeOfDay ? timeRank(column) : 0;
            return rank >= 3 ||
                   (rank == 2 &&
                    std::ranges::any_of(table.columns, std::bind_front(keepsPaceWith, std::cref(column))));
        });
        for (std::size_t i = 0; i < table.columns.size(); ++i) {
            if (table.columns[i].numbers > 0 && !(ownClock && table.columns[i].timeOfDay)) {
                numeric_.push_back(i);
            }
        }
    }

    Layout find() {
        Layout layout{options_.text(keys::reading::model),
                      namedColumn(table_, options_, keys::reading::timeColumn),
                      namedColumn(table_, options_, keys::reading::heightColumn)};
        const bool mayBeImpacts = layout.model == "impacts" || (layout.model == "auto" && !layout.height);
        if (mayBeImpacts && !layout.time) {
            if (Indices columns = across(); !columns.empty()) {
                return {.model = "impacts", .across = std::move(columns)};
            }
        }
        const Indices times = best(timeRank, layout.height);
        const bool timeGiven = layout.time.has_value();
        if (!layout.time && !times.empty()) {
            layout.time = times.front();
        }
        const Indices heights = best(heightRank, layout.time);
        const bool unnamed = heights.empty() || (heightRank(table_.columns[heights[0]]) == 1 &&
                                                 std::ranges::any_of(table_.columns, namesImpacts));
        if (mayBeImpacts && (layout.model == "impacts" || unnamed)) {
            if (!layout.time && numeric_.size() != 1) {
                throw OpenQuestion(
                    Core::tr("none of the columns {} looks like times", listed(table_, numeric_)),
                    keys::reading::timeColumn);
            }
            refuseUnreadHeights(layout.model == "auto");
            doubtTimes(timeGiven ? Indices() : times);
            doubtImpacts(layout);
            return {.model = "impacts", .time = layout.time ? *layout.time : numeric_.front()};
        }
        layout.model = layout.model == "auto" ? "floor" : layout.model;
        const auto inOtherRun = [&](std::size_t height) {
            const Indices own = clocksOf(height, times, heights);
            return std::ranges::count(times, *layout.time) > 0 && std::ranges::count(own, *layout.time) == 0;
        };
        if (!layout.height) {
            Indices offered;
            std::ranges::copy_if(heights, std::back_inserter(offered),
                                 [&](std::size_t height) { return !timeGiven || !inOtherRun(height); });
            layout.height = liveliest(offered.empty() ? heights : offered);
        }
        if (!timeGiven && layout.time) {
            const Indices own = clocksOf(*layout.height, times, heights);
            layout.time = own.front();
            doubtTimes(own);
            if (own.size() < times.size()) {
                remarks_.push_back(
                    {Core::tr("Runs stand side by side, each with its own clock; {} goes with {}",
                              table_.nameOf(*layout.height), table_.nameOf(*layout.time)),
                     keys::reading::timeColumn});
            }
        } else if (timeGiven && inOtherRun(*layout.height)) {
            remarks_.push_back({Core::tr("The times {} and the heights {} seem to be of different runs",
                                         table_.nameOf(*layout.time), table_.nameOf(*layout.height)),
                                keys::reading::timeColumn, true});
        }
        if (layout.time == layout.height) {
            throw OpenQuestion(
                Core::tr("times and heights cannot both be in column {}", table_.nameOf(*layout.time)),
                keys::reading::heightColumn);
        }
        for (const TableColumn& column : table_.columns) {
            if (!layout.time && column.numbers == 0 && column.fault && timeRank(column) == 5) {
                remarks_.push_back(
                    {Core::tr("{} holds no numbers, nor times with fractions of a second, so each "
                              "row was taken for a frame",
                              quote(column.label)),
                     keys::reading::frameRate, true});
            }
        }
        const bool headedAlone = numeric_.size() == 1 && heightRank(table_.columns[*layout.height]) > 1;
        if (!layout.time && options_.number(keys::reading::frameRate) == 0 && !headedAlone) {
            throw numeric_.size() > 1
                ? OpenQuestion(Core::tr("none of the columns {} looks like times", listed(table_, numeric_)),
                               keys::reading::timeColumn)
                : OpenQuestion(Core::tr("there are heights but no times; each row can be taken for a frame"),
                               keys::reading::frameRate);
        }
        return layout;
    }

private:
    /// Those of `times` that belong to the same run as `height`. Runs that stand side by side each start with
    /// their clock, or else each end with it.
    [[nodiscard]] static Indices clocksOf(std::size_t height, const Indices& times, const Indices& heights) {
        std::vector<Indices> runs;
        const auto partsRuns = [&](std::size_t left, std::size_t right) {
            const auto between = [&](std::size_t column) { return left < column && column < right; };
            return between(height) || std::ranges::any_of(heights, between);
        };
        for (const std::size_t time : times) {
            if (runs.empty() || partsRuns(runs.back().back(), time)) {
                runs.emplace_back();
            }
            runs.back().push_back(time);
        }
        if (runs.size() < 2) {
            return times;
        }
        const bool clockLast = std::min(height, heights.empty() ? height : heights.front()) < times.front();
        const auto next =
            std::ranges::find_if(runs, [&](const Indices& run) { return run.front() > height; });
        return clockLast && next != runs.end() ? *next : next[-1];
    }

    /// Beside times, a column without a header that only falls may as well be the tops of the flights.
    void doubtImpacts(const Layout& layout) {
        for (const std::size_t i : numeric_) {
            const TableColumn& column = table_.columns[i];
            if (layout.model == "auto" && layout.time && i != layout.time && column.label.empty() &&
                !rises(column)) {
                remarks_.push_back(
                    {Core::tr("Column {} is no track of heights, so the times were taken for impacts. "
                              "If they are those of the peaks, the drop height is wrong",
                              i + 1),
                     keys::reading::model, true});
                return;
            }
        }
    }

    void doubtTimes(const Indices& times) {
        if (times.size() > 1) {
            remarks_.push_back({Core::tr("The columns {} could each be the time; the first was taken",
                                         listed(table_, times)),
                                keys::reading::timeColumn, true});
        }
    }

    [[nodiscard]] Indices across() const {
        Indices numbered;
        std::ranges::copy_if(numeric_, std::back_inserter(numbered),
                             [this](std::size_t i) { return bounceNumber(table_.columns[i]).has_value(); });
        if (numbered.size() >= 3) {
            std::ranges::stable_sort(numbered, {},
                                     [this](std::size_t i) { return *bounceNumber(table_.columns[i]); });
            return numbered;
        }
        const bool headed =
            std::ranges::any_of(table_.columns, [](auto& column) { return heightRank(column) > 1; });
        return table_.lines.size() == 1 && !headed ? numeric_ : Indices();
    }

    /// The columns that share the highest rank above 0.
    [[nodiscard]] Indices best(int (*rank)(const TableColumn&), std::optional<std::size_t> taken) const {
        Indices found;
        int highest = 1;
        for (const std::size_t i : numeric_) {
            const int own = i == taken ? 0 : rank(table_.columns[i]);
            if (own > highest) {
                found.clear();
                highest = own;
            }
            if (own == highest) {
                found.push_back(i);
            }
        }
        return found;
    }

    std::size_t liveliest(const Indices& heights) {
        if (heights.empty()) {
            refuseUnreadHeights(true);
            if (numeric_.size() == 1 && rises(table_.columns[numeric_.front()])) {
                throw OpenQuestion(
                    Core::tr("there are only rising times, as in a list of impacts, and no heights"),
                    keys::reading::model, "impacts");
            }
            throw OpenQuestion(
                Core::tr("none of the columns {} looks like heights", listed(table_, numeric_)),
                keys::reading::heightColumn);
        }
        const std::size_t chosen =
            std::ranges::max(heights, {}, [this](std::size_t i) { return wandering(table_.columns[i]); });
        refuseUnreadHeights(heightRank(table_.columns[chosen]) == 1);
        if (heights.size() > 1) {
            remarks_.push_back(
                {Core::tr("The columns {} could each be the height; {} moves most and was taken",
                          listed(table_, heights), table_.nameOf(chosen)),
                 keys::reading::heightColumn, true});
        }
        return chosen;
    }

    /// A column that is headed as heights must not be passed over because its cells cannot be read.
    void refuseUnreadHeights(bool applies) const {
        for (const TableColumn& column : table_.columns) {
            if (applies && column.numbers == 0 && column.fault && heightRank(column) > 1) {
                throw InputError(column.fault->text);
            }
        }
    }

    const Table& table_;
    const Parameters& options_;
    std::vector<Remark>& remarks_;
    Indices numeric_;
};

} // namespace

std::string listed(const Table& table, const Indices& columns) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min<std::size_t>(columns.size(), 12); ++i) {
        names.push_back(table.nameOf(columns[i]));
    }
    return fmt::format("{}{}", fmt::join(names, ", "), columns.size() > names.size() ? ", …" : "");
}

std::optional<std::size_t> namedColumn(const Table& table, const Parameters& options, TextKey option) {
    const std::string wanted = lowerCase(trimmed(options.text(option)));
    if (wanted.empty()) {
        return std::nullopt;
    }
    Indices whole;
    Indices partial;
    Indices numeric;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        if (wanted == std::to_string(i + 1)) {
            return i;
        }
        if (table.columns[i].numbers > 0) {
            numeric.push_back(i);
        }
        if (lowerCase(table.columns[i].label) == wanted) {
            whole.push_back(i);
        } else if (table.columns[i].heading.name == wanted) {
            partial.push_back(i);
        }
    }
    const Indices& found = whole.empty() ? partial : whole;
    if (found.size() != 1) {
        throw OpenQuestion(
            Core::tr("{} column {}; give a number or one of {}",
                     found.empty() ? Core::tr("there is no") : Core::tr("there is more than one"),
                     describe(options.text(option)), listed(table, found.empty() ? numeric : found)),
            option);
    }
    return found.front();
}

Layout findLayout(const Table& table, const Parameters& options, std::vector<Remark>& remarks) {
    return LayoutFinder(table, options, remarks).find();
}

} // namespace bouncelab
