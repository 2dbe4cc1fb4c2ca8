#include "core/measure/columns.h"

#include "core/io/letter_case.h"
#include "core/io/translation.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace bouncelab {
namespace {

using Words = std::initializer_list<std::string_view>;
using Indices = std::vector<std::size_t>;

/// Whether one of `words` stands in the header as a word of its own.
bool mentions(const TableColumn& column, Words words) {
    const std::string& name = column.heading.name;
    const auto isLetter = [&](std::size_t at) {
        return at < name.size() &&
               ((name[at] >= 'a' && name[at] <= 'z') || static_cast<unsigned char>(name[at]) > 127);
    };
    return std::ranges::any_of(words, [&](std::string_view word) {
        for (std::size_t at = 0; (at = name.find(word, at)) != std::string::npos; ++at) {
            if (!isLetter(at - 1) && !isLetter(at + word.size())) {
                return true;
            }
        }
        return false;
    });
}

bool namesImpacts(const TableColumn& column) {
    return mentions(column, {"bounce", "bounces", "impact", "impacts", "event", "hit", "aufprall", "rebond"});
}

bool isDerived(const TableColumn& column) {
    return column.heading.unit.find("/s") != std::string::npos ||
           mentions(column, {"v", "vel", "velocity", "speed", "acc", "acceleration", "p", "error", "err",
                             "sigma", "uncertainty", "interval", "delta", "dt", "energy"}) ||
           column.heading.name.starts_with("a_");
}

/// How much the values go up and down, beyond their net change; 0 if they only rise or only fall.
double wandering(const TableColumn& column) {
    double up = 0;
    double down = 0;
    double last = NAN;
    for (const double value : column.values) {
        if (!std::isnan(value)) {
            (value > last ? up : down) += std::isnan(last) ? 0 : std::abs(value - last);
            last = value;
        }
    }
    return std::min(up, down);
}

/// Whether the values go up in steps of 1.
bool isCounter(const TableColumn& column) {
    return std::ranges::adjacent_find(column.values, [](double a, double b) { return b != a + 1; }) ==
           column.values.end();
}

bool rises(const TableColumn& column) {
    std::vector<double> values = column.values;
    std::erase_if(values, [](double value) { return std::isnan(value); });
    return values.size() > 1 && std::ranges::is_sorted(values) && values.front() < values.back();
}

int timeRank(const TableColumn& column) {
    const bool timed = isTimeUnit(column.heading.unit);
    if (isDerived(column) || isLengthUnit(column.heading.unit)) {
        return 0;
    }
    if (countsFrames(column)) {
        return 3;
    }
    if (mentions(column, {"t", "time", "times", "timestamp", "zeit", "temps", "tiempo", "tempo", "tijd",
                          "tid", "czas"})) {
        return 5;
    }
    return timed ? 4 : !rises(column) ? 0 : isCounter(column) ? 1 : 2;
}

int heightRank(const TableColumn& column) {
    if (isDerived(column) || isTimeUnit(column.heading.unit)) {
        return 0;
    }
    if (mentions(column, {"height", "heights", "h", "höhe", "hÖhe", "hoehe", "hauteur", "altura", "altezza",
                          "hoogte"})) {
        return 5;
    }
    if (mentions(column, {"y", "z", "ypos", "posy"})) {
        return column.heading.unit == "px" ? 3 : 4;
    }
    if (mentions(column, {"pixely", "position", "pos", "distance", "displacement"})) {
        return mentions(column, {"x"}) ? 1 : 2;
    }
    return wandering(column) > 0 || isLengthUnit(column.heading.unit) ? 1 : 0;
}

std::string listed(const Table& table, const Indices& columns) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min<std::size_t>(columns.size(), 12); ++i) {
        names.push_back(table.nameOf(columns[i]));
    }
    return fmt::format("{}{}", fmt::join(names, ", "), columns.size() > names.size() ? ", …" : "");
}

class LayoutFinder {
public:
    LayoutFinder(const Table& table, const Parameters& options, std::vector<Remark>& remarks)
        : table_(table), options_(options), remarks_(remarks) {
        for (std::size_t i = 0; i < table.columns.size(); ++i) {
            if (table.columns[i].numbers > 0) {
                numeric_.push_back(i);
            }
        }
    }

    Layout find() {
        Layout layout{options_.text("model"), named("time_column"), named("height_column")};
        const bool mayBeImpacts = layout.model == "impacts" || (layout.model == "auto" && !layout.height);
        if (mayBeImpacts && !layout.time) {
            if (Indices columns = across(); !columns.empty()) {
                return {.model = "impacts", .across = std::move(columns)};
            }
        }
        const Indices times = best(timeRank, layout.height);
        if (!layout.time && !times.empty()) {
            layout.time = times.front();
            if (times.size() > 1) {
                remarks_.push_back({Core::tr("The columns {} could each be the time; the first was taken",
                                             listed(table_, times)),
                                    "time_column", true});
            }
        }
        const Indices heights = best(heightRank, layout.time);
        const bool unnamed = heights.empty() || (heightRank(table_.columns[heights[0]]) == 1 &&
                                                 std::ranges::any_of(table_.columns, namesImpacts));
        if (mayBeImpacts && (layout.model == "impacts" || unnamed)) {
            if (!layout.time && numeric_.size() != 1) {
                throw OpenQuestion(
                    Core::tr("none of the columns {} looks like times", listed(table_, numeric_)),
                    "time_column");
            }
            refuseUnreadHeights(layout.model == "auto");
            return {.model = "impacts", .time = layout.time ? *layout.time : numeric_.front()};
        }
        layout.model = layout.model == "auto" ? "floor" : layout.model;
        if (!layout.height) {
            layout.height = liveliest(heights);
        }
        if (layout.time == layout.height) {
            throw OpenQuestion(
                Core::tr("times and heights cannot both be in column {}", table_.nameOf(*layout.time)),
                "height_column");
        }
        if (!layout.time && options_.number("frame_rate") == 0) {
            throw numeric_.size() > 1
                ? OpenQuestion(Core::tr("none of the columns {} looks like times", listed(table_, numeric_)),
                               "time_column")
                : OpenQuestion(Core::tr("there are heights but no times; each row can be taken for a frame"),
                               "frame_rate");
        }
        return layout;
    }

private:
    [[nodiscard]] std::optional<std::size_t> named(const char* option) const {
        const std::string wanted = lowerCase(trimmed(options_.text(option)));
        if (wanted.empty()) {
            return std::nullopt;
        }
        Indices whole;
        Indices partial;
        for (std::size_t i = 0; i < table_.columns.size(); ++i) {
            if (wanted == std::to_string(i + 1)) {
                return i;
            }
            if (lowerCase(table_.columns[i].label) == wanted) {
                whole.push_back(i);
            } else if (table_.columns[i].heading.name == wanted) {
                partial.push_back(i);
            }
        }
        const Indices& found = whole.empty() ? partial : whole;
        if (found.size() != 1) {
            throw OpenQuestion(
                Core::tr("{} column {}; give a number or one of {}",
                         found.empty() ? Core::tr("there is no") : Core::tr("there is more than one"),
                         describe(options_.text(option)), listed(table_, found.empty() ? numeric_ : found)),
                option);
        }
        return found.front();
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
            throw OpenQuestion(
                Core::tr("none of the columns {} looks like heights", listed(table_, numeric_)),
                "height_column");
        }
        const std::size_t chosen =
            std::ranges::max(heights, {}, [this](std::size_t i) { return wandering(table_.columns[i]); });
        refuseUnreadHeights(heightRank(table_.columns[chosen]) == 1);
        if (heights.size() > 1) {
            remarks_.push_back(
                {Core::tr("The columns {} could each be the height; {} moves most and was taken",
                          listed(table_, heights), table_.nameOf(chosen)),
                 "height_column", true});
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

std::optional<int> bounceNumber(const TableColumn& column) {
    const std::string& name = column.heading.name;
    const std::size_t start = name.find_last_not_of("0123456789") + 1;
    int number = 0;
    if (!namesImpacts(column) || isLengthUnit(column.heading.unit) || name.size() - start > 3 ||
        std::from_chars(name.data() + start, name.data() + name.size(), number).ec != std::errc{}) {
        return std::nullopt;
    }
    return number;
}

bool countsFrames(const TableColumn& column) {
    return column.heading.unit == "frames" ||
           (!isTimeUnit(column.heading.unit) && mentions(column, {"frame", "frames", "bild", "image"}));
}

Layout findLayout(const Table& table, const Parameters& options, std::vector<Remark>& remarks) {
    return LayoutFinder(table, options, remarks).find();
}

} // namespace bouncelab
