#include "core/measure/intervals.h"

#include "core/base/translation.h"
#include "core/measure/column_roles.h"
#include "core/measure/hand_columns.h"
#include "core/measure/units.h"

#include <algorithm>
#include <utility>

namespace bouncelab {
namespace {

/// One column, or several whose first row is the list.
Indices intervalColumns(const Table& table, const Parameters& options) {
    if (const auto chosen = namedColumn(table, options, keys::reading::timeColumn)) {
        return {*chosen};
    }
    for (const ColumnTest& suits :
         {ColumnTest(isDuration), ColumnTest(isTime),
          ColumnTest([](const TableColumn& c) { return !isHeight(c) && !rises(c); })}) {
        const Indices found = columnsThat(table, suits);
        if (found.size() > 1 && table.lines.size() > 1) {
            throw OpenQuestion(
                Core::tr("the columns {} could each be the times between impacts", listed(table, found)),
                keys::reading::timeColumn);
        }
        if (!found.empty()) {
            return found;
        }
    }
    throw OpenQuestion(Core::tr("no column holds times that shrink from bounce to bounce"),
                       keys::reading::timeColumn);
}

} // namespace

void readIntervals(const Table& table, Readings& readings) {
    constexpr std::size_t mostIntervals = 1999;
    const Indices columns = intervalColumns(table, readings.settled);
    const TableColumn& first = table.columns[columns.front()];
    for (const std::size_t counter : columnsThat(table, countsBounces)) {
        if (wandering(table.columns[counter]) > 0) {
            throw InputError(Core::tr("the numbers in {} start again; give each drop a column of its own",
                                      table.nameOf(counter)));
        }
    }
    std::vector<double> flights;
    for (const std::size_t index : columns) {
        const TableColumn& column = usableColumn(table, index, readings.remarks);
        requireSameUnit(first, column);
        flights.insert(flights.end(), column.values.begin(), column.values.end());
    }
    // Past a flight of unknown length, the times of the impacts are unknown too.
    const auto measured = [](double flight) { return flight > 0; };
    const auto start = std::ranges::find_if(flights, measured);
    const auto end = std::find_if_not(start, flights.end(), measured);
    if (std::any_of(end, flights.end(), measured)) {
        readings.remarks.push_back(
            {Core::tr("A time is missing after the first {}, so the rest were left out", end - start),
             {},
             true});
    }
    if (end - start < 2 || std::cmp_greater(end - start, mostIntervals)) {
        throw InputError(Core::tr("a fit needs from 2 to {} times between impacts in a row; found {}",
                                  mostIntervals, end - start));
    }
    std::vector<Point>& points = readings.points;
    points = {{0, 0}};
    for (const double flight : std::span(start, end)) {
        points.push_back({points.back().x + flight, points.back().y + 1});
    }
    readings.remarks.push_back(
        {Core::tr("The times were taken as those between impacts, and added up from the first impact"),
         keys::reading::model});
    readings.settled.set(keys::reading::timeColumn,
                         columns.size() == 1 ? std::to_string(columns[0] + 1) : "");
    readings.valueColumns = columns;
    convertUnits(readings, &first, nullptr);
}

} // namespace bouncelab
