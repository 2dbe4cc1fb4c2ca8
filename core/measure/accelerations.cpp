#include "core/measure/accelerations.h"

#include "core/base/translation.h"
#include "core/math/statistics.h"
#include "core/measure/column_roles.h"
#include "core/measure/series.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

bool isAcceleration(const TableColumn& column) {
    return accelerationUnit(column) == "m/s²" ||
           (!isLengthUnit(column.heading.unit) &&
            mentions(column, {"acceleration", "acc", "accel", "beschleunigung", "ax", "ay", "az", "a_x",
                              "a_y", "a_z", "accx", "accy", "accz", "gfx", "gfy", "gfz", "tgf", "atotal"}));
}

bool isMagnitude(const TableColumn& column) {
    return mentions(column, {"absolute", "abs", "total", "magnitude", "betrag", "tgf", "at", "atotal"});
}

/// How far the values stray from their middle, without the few jolts of handling.
double swingOf(const TableColumn& column) {
    Values values = numbersIn(column);
    const double rest = medianValue(values);
    std::ranges::transform(values, values.begin(), [rest](double value) { return value - rest; });
    return quantileOfSizes(values, 0.85);
}

/// Only then does a magnitude follow the swing, and not fold it over.
bool swingsAboutGravity(const TableColumn& magnitude) {
    const Values sizes = numbersIn(magnitude);
    const double middle = quantileOfSizes(sizes, 0.5);
    const std::string unit = accelerationUnit(magnitude);
    return quantileOfSizes(sizes, 0.05) > 0.25 * middle &&
           (unit.empty() || std::abs(middle / (unit == "g" ? 1 : 9.81) - 1) < 0.15);
}

/// Whether the later half of the rows takes about as long as the earlier, as a list of impacts does not.
bool isSteadyClock(const TableColumn& time) {
    const Values times = numbersIn(time);
    return times.size() >= 30 &&
           times.back() - times[times.size() / 2] > 0.8 * (times[times.size() / 2] - times.front());
}

} // namespace

std::string accelerationUnit(const TableColumn& column) {
    std::string unit = column.heading.unit;
    std::erase_if(unit, [](char c) { return c == ' ' || c == '^'; });
    if (unit == "m/s2" || unit == "m/s²" || unit == "m/s/s" || unit == "ms-2") {
        return "m/s²";
    }
    return unit == "g" || mentions(column, {"gfx", "gfy", "gfz", "tgf"}) ? "g" : "";
}

std::optional<Layout> accelerometerLayout(const Table& table, const Parameters& options,
                                          std::vector<Remark>& remarks) {
    const std::string& model = options.text(keys::reading::model);
    if (model == "impacts" || options.text(keys::reading::heightUnit) != "auto" ||
        std::ranges::none_of(table.columns, isAcceleration)) {
        return std::nullopt;
    }
    Layout layout{"spring", namedColumn(table, options, keys::reading::timeColumn),
                  namedColumn(table, options, keys::reading::heightColumn)};
    const bool timeGiven = layout.time.has_value();
    Indices axes;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        const TableColumn& column = table.columns[i];
        if (column.numbers == 0 || (layout.height && i != layout.height && timeRank(column) == 0)) {
            continue;
        }
        if (isAcceleration(column)) {
            axes.push_back(i);
        } else if (heightRank(column) > 0 && !layout.height && i != layout.time) {
            return std::nullopt;
        } else if (!timeGiven &&
                   timeRank(column) > (layout.time ? timeRank(table.columns[*layout.time]) : 1)) {
            layout.time = i;
        }
    }
    std::erase_if(axes, [&](std::size_t i) { return layout.height && i != layout.height; });
    if (axes.empty() || !layout.time || (model != "spring" && !isSteadyClock(table.columns[*layout.time]))) {
        return std::nullopt;
    }
    if (model == "floor") {
        throw OpenQuestion(Core::tr("these are accelerations, which are fitted only as a mass on a spring"),
                           keys::reading::model, "spring");
    }
    layout.height = std::ranges::max(axes, {}, [&](std::size_t i) {
        return std::pair(!isMagnitude(table.columns[i]), swingOf(table.columns[i]));
    });
    const TableColumn& axis = table.columns[*layout.height];
    if (isMagnitude(axis) && !swingsAboutGravity(axis)) {
        throw OpenQuestion(
            Core::tr("{} has no sign, and so swings twice as often as the mass; one axis is needed",
                     quote(axis.label)),
            keys::reading::heightColumn);
    }
    remarks.push_back({axes.size() > 1
                           ? Core::tr("These are accelerations, taken for those of a mass on a "
                                      "spring; {} swings most and is used",
                                      table.nameOf(*layout.height))
                           : Core::tr("These are accelerations, taken for those of a mass on a spring"),
                       keys::reading::heightColumn});
    return layout;
}

} // namespace bouncelab
