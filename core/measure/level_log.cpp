#include "core/measure/level_log.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/measure/column_roles.h"
#include "core/measure/columns.h"
#include "core/measure/series.h"
#include "core/measure/units.h"
#include "core/sound/hearing.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

bool isInDecibels(const TableColumn& column) {
    return column.heading.unit.starts_with("db") || mentions(column, {"db", "dba", "dbfs", "spl"});
}

const TableColumn* levelColumn(const Table& table) {
    constexpr std::size_t fewestLevels = 30;
    const TableColumn* found = nullptr;
    for (const TableColumn& column : table.columns) {
        if (column.numbers < fewestLevels || timeRank(column) >= 3) {
            continue;
        }
        if (heightRank(column) > 1 || isLengthUnit(column.heading.unit)) {
            return nullptr;
        }
        const bool named =
            mentions(column, {"loudness", "sound", "volume", "mic", "microphone", "pegel", "schallpegel",
                              "schalldruckpegel", "lautstärke", "sonore", "amplitude"});
        if (found == nullptr ? named || isInDecibels(column)
                             : isInDecibels(column) && !isInDecibels(*found)) {
            found = &column;
        }
    }
    return found;
}

/// A logger's clock ticks on, while the times in a list of impacts with their levels close up.
bool ticksEvenly(Points points) {
    const std::size_t third = points.size() / 3;
    return third > 3 && points[third].x - points[0].x < 1.5 * (points.back().x - points.last(third + 1)[0].x);
}

/// A microphone on an Arduino gives amplitudes, in numbers that no level in dB has.
void turnIntoDecibels(std::vector<Point>& points) {
    const auto [least, most] = std::ranges::minmax(points, {}, &Point::y);
    if (most.y > 140 || (most.y > 0 && most.y < 10 && least.y > -2 * most.y)) {
        for (Point& point : points) {
            point.y = 20 * std::log10(std::max(std::abs(point.y), most.y / 1e4));
        }
    }
}

/// Makes the levels the points of `readings`. False if the table holds none.
bool readLevels(const Table& table, const Parameters& options, Readings& readings) {
    const std::string& model = options.text(keys::reading::model);
    const TableColumn* level = levelColumn(table);
    if (level == nullptr || (model != "auto" && model != "impacts") ||
        (model == "auto" && !options.text(keys::reading::heightColumn).empty() &&
         !options.text(keys::reading::timeColumn).empty())) {
        return false;
    }
    const Layout layout = findLayout(
        table, Parameters(options).with(keys::reading::model, std::string("impacts")), readings.remarks);
    if (!layout.time || &table.columns[*layout.time] == level) {
        return false;
    }
    const TableColumn& time = usableColumn(table, *layout.time, readings.remarks);
    std::vector<Point>& points = readings.points;
    for (std::size_t row = 0; row < table.lines.size(); ++row) {
        // A meter writes −∞ for silence, so a cell without a number is only a gap.
        if (!std::isnan(time.values[row] + level->values[row])) {
            points.push_back({time.values[row], level->values[row]});
        }
    }
    if (!std::ranges::is_sorted(points, {}, &Point::x) || !ticksEvenly(points)) {
        return false;
    }
    if (!isInDecibels(*level)) {
        turnIntoDecibels(points);
    }
    Parameters& settled = readings.settled;
    settled.set(keys::reading::model, std::string("impacts"));
    settled.set(keys::reading::timeColumn, std::to_string(*layout.time + 1));
    if (settled.text(keys::reading::timeUnit) == "auto" && time.heading.unit.empty() && !countsFrames(time) &&
        settled.number(keys::reading::frameRate) == 0 && usualStep(points) >= 0.5) {
        settled.set(keys::reading::timeUnit, std::string("ms")); // seconds would be too coarse for any ball
        readings.assumedUnit = keys::reading::timeUnit;
        readings.remarks.push_back({Core::tr("The times have no unit and were taken as milliseconds"),
                                    keys::reading::timeUnit, true});
    }
    convertUnits(readings, &time, nullptr);
    readings.remarks.push_back({Core::tr("The impacts were picked from {}, a sound level logged every {} ms",
                                         quote(level->label), roundedText(1000 * usualStep(points), 2))});
    return readings.missingClock.empty();
}

} // namespace

bool readLevelLog(const Table& table, const Parameters& options, Readings& readings) {
    Readings log = readings;
    if (!readLevels(table, options, log)) {
        return false;
    }
    const Interval logged{log.points.front().x, log.points.back().x};
    HeardImpacts heard;
    for (const double time : log.source.heard) {
        if (const double real = time / options.number(keys::reading::slowMotion);
            logged.contains(real) && (heard.times.empty() || real > heard.times.back())) {
            heard.times.push_back(real);
        }
    }
    if (heard.times.size() < 3) {
        heard = impactsAmong(onsetsIn(log.points));
    }
    if (const TableColumn& level = *levelColumn(table); heard.times.empty() && isInDecibels(level)) {
        const double step = usualStep(log.points);
        throw InputError(Core::tr(
            "{} is a log of the sound level, but no bouncing ball is heard in it: {}", quote(level.label),
            step > 0.04 ? Core::tr("a row every {} s is too coarse to part the impacts", roundedText(step, 2))
                        : Core::tr("there are no peaks that come ever faster")));
    }
    if (heard.times.empty()) {
        return false;
    }
    log.points.clear();
    for (const double time : heard.times) {
        log.points.push_back({time, static_cast<double>(log.points.size())});
    }
    for (const std::string& doubt : heard.doubts) {
        log.remarks.push_back({doubt, {}, true});
    }
    log.isFromLevels = true;
    readings = std::move(log);
    return true;
}

std::vector<Point> levelsOf(const Measurement& measurement) {
    Readings log{.settled = measurement.options};
    const bool isLog = measurement.readings.isFromLevels &&
                       readLevels(readTable(measurement.text, measurement.options), measurement.options, log);
    return isLog ? std::move(log.points) : std::vector<Point>();
}

} // namespace bouncelab
