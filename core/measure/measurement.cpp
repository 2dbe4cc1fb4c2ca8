#include "core/measure/measurement.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/measure/accelerations.h"
#include "core/measure/column_roles.h"
#include "core/measure/columns.h"
#include "core/measure/hand_kinds.h"
#include "core/measure/hand_tables.h"
#include "core/measure/intervals.h"
#include "core/measure/level_log.h"
#include "core/measure/series.h"
#include "core/measure/units.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace bouncelab {
namespace {

constexpr std::size_t fewestHeights = 8;
constexpr std::size_t fewestImpacts = 3;
constexpr std::size_t mostImpacts = 2000;

void countLeftOut(Readings& readings, std::size_t count, const std::string& what) {
    if (count > 0) {
        readings.remarks.push_back({count == 1 ? Core::tr("Left out 1 row {}", what)
                                               : Core::tr("Left out {} rows {}", count, what)});
    }
}

/// Rows in any order are sorted, but a second run that starts the clock again must not be mixed in.
void sortByTime(Readings& readings, const std::vector<std::size_t>& lines) {
    std::vector<Point>& points = readings.points;
    const auto back = std::ranges::is_sorted_until(points, {}, &Point::x);
    if (back == points.end()) {
        return;
    }
    const std::string place =
        Core::tr("line {}: the time goes back from {} to {}", lines[back - points.begin()],
                 exactText(back[-1].x), exactText(back->x));
    std::ranges::stable_sort(points, {}, &Point::x);
    std::size_t clashes = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        clashes += points[i].x == points[i - 1].x && points[i].y != points[i - 1].y ? 1 : 0;
    }
    if (clashes > 2 + points.size() / 20) {
        throw InputError(
            Core::tr("{}, and times repeat with other heights; give each run a file of its own", place));
    }
    readings.remarks.push_back({Core::tr("The rows were sorted by time ({})", place)});
}

/// Trials that repeat a setting give one "time" several heights. A track never does.
void refuseRepeatedTimes(const std::vector<Point>& points) {
    std::size_t distinct = points.empty() ? 0 : 1;
    for (std::size_t i = 1; i < points.size(); ++i) {
        distinct += points[i].x != points[i - 1].x ? 1 : 0;
    }
    if (distinct > 1 && distinct < fewestHeights && points.size() >= 2 * distinct) {
        throw OpenQuestion(Core::tr("the {} rows have only {} different times, so they are repeated trials "
                                    "and not the track of one ball",
                                    points.size(), distinct),
                           keys::reading::model, "rebounds|flights|falls|peaks");
    }
}

/// A video that repeats a frame shows the old height at a new time. Longer runs are a ball at rest.
std::size_t dropRepeatedFrames(std::vector<Point>& points) {
    constexpr std::ptrdiff_t longestRepeat = 4;
    const std::size_t before = points.size();
    points.erase(std::unique(points.begin(), points.end()), points.end());
    std::vector<Point> kept;
    for (auto run = points.begin(); run != points.end();) {
        const auto end = std::find_if(run, points.end(), [&](Point p) { return p.y != run->y; });
        const bool repeated = end - run <= longestRepeat && run != points.begin() && end != points.end();
        kept.insert(kept.end(), run, repeated ? run + 1 : end);
        run = end;
    }
    points = std::move(kept);
    return before - points.size();
}

void readHeights(const Table& table, const Layout& layout, Readings& readings) {
    const TableColumn* time = layout.time ? &usableColumn(table, *layout.time, readings.remarks) : nullptr;
    const TableColumn& height = usableColumn(table, *layout.height, readings.remarks);
    std::vector<std::size_t> lines;
    for (std::size_t row = 0; row < table.lines.size(); ++row) {
        // Without times, a blank line is a frame in which the ball was not found.
        const double t =
            time != nullptr ? time->values[row] : static_cast<double>(table.lines[row] - table.lines[0]);
        if (!std::isnan(t + height.values[row])) {
            readings.points.push_back({t, height.values[row]});
            lines.push_back(table.lines[row]);
        }
    }
    countLeftOut(readings, table.lines.size() - lines.size(), Core::tr("with an empty cell"));
    sortByTime(readings, lines);
    refuseRepeatedTimes(readings.points);
    countLeftOut(readings, dropRepeatedFrames(readings.points), Core::tr("repeating the frame before"));
    if (readings.points.size() < fewestHeights) {
        const std::string cause =
            Core::tr("a fit needs at least {} different rows with a time and a height; found {}",
                     fewestHeights, readings.points.size());
        if (readings.source.kind != Source::Kind::Table || table.lines.size() >= fewestHeights) {
            throw InputError(cause);
        }
        throw OpenQuestion(Core::tr("{}. Fewer will do in a table that was kept by hand", cause),
                           keys::reading::model, "rebounds|flights|falls|peaks");
    }
    if (readings.points.front().x == readings.points.back().x) {
        throw OpenQuestion(Core::tr("all the times are the same"), keys::reading::timeColumn);
    }
    convertUnits(readings, time, readings.acceleration ? nullptr : &height);
    if (readings.acceleration) {
        readings.settled.set(keys::reading::heightUnit, std::string("auto"));
    }
}

/// Whether the gaps stay the same throughout, which is so of frames but not of bounces or stray sounds.
bool evenlySpaced(const std::vector<Point>& points) {
    const std::size_t third = points.size() / 3;
    const auto usualGap = [&](std::size_t first) {
        return usualStep(Points(points).subspan(first, third + 1));
    };
    if (third < 3) {
        return false;
    }
    const auto [least, most] =
        std::minmax({usualGap(0), usualGap(third), usualGap(points.size() - 1 - third)});
    return least > 0.96 * most;
}

void readImpacts(const Table& table, const Layout& layout, bool modelGiven, Readings& readings) {
    std::vector<Point>& points = readings.points;
    const TableColumn& first =
        usableColumn(table, layout.time ? *layout.time : layout.across.front(), readings.remarks);
    const bool numbered = !layout.time && bounceNumber(first);
    const std::size_t count = layout.time ? table.lines.size() : layout.across.size();
    for (std::size_t i = 0; i < count; ++i) {
        const TableColumn& column =
            layout.time || i == 0 ? first : usableColumn(table, layout.across[i], readings.remarks);
        const double t = column.values[layout.time ? i : 0];
        const int number = numbered && bounceNumber(column) ? *bounceNumber(column) - *bounceNumber(first)
                                                            : static_cast<int>(i);
        const std::size_t line = table.lines[layout.time ? i : 0];
        requireSameUnit(first, column);
        // A 0 stands for a missed bounce, except at the head of a plain list, where it starts the clock.
        if (std::isnan(t) || (t == 0 && (numbered || (!points.empty() && points.back().x > 0)))) {
            continue;
        }
        if (!points.empty() && t < points.back().x) {
            throw OpenQuestion(
                Core::tr("line {}: {} follows {}; these were taken for impact times, which must rise", line,
                         exactText(t), exactText(points.back().x)),
                keys::reading::model, points.size() == 1 && wandering(first) == 0 ? "intervals" : nullptr);
        }
        if (points.empty() || t > points.back().x) {
            points.push_back({t, static_cast<double>(number)});
        }
    }
    // Only a numbered header proves that an empty place before the first time was a bounce.
    const double leading = numbered || points.empty() ? 0 : points.front().y;
    if (leading > 0 && layout.time) {
        readings.remarks.push_back(
            {Core::tr("Line {} holds no time. If the first impact is missing there, the drop "
                      "height is that of a later flight",
                      table.lines.front()),
             {},
             true});
    }
    for (Point& point : points) {
        point.y -= leading;
    }
    if (evenlySpaced(points)) {
        throw modelGiven
            ? OpenQuestion(
                  Core::tr("the times are evenly spaced, as those of a track are, and are no impacts"),
                  keys::reading::model)
            : OpenQuestion(
                  Core::tr("no heights were found, and the times do not close up as a ball's impacts do"),
                  keys::reading::heightColumn);
    }
    if (points.size() < fewestImpacts || points.size() > mostImpacts) {
        throw InputError(Core::tr("a fit needs from {} to {} impact times; found {}", fewestImpacts,
                                  mostImpacts, points.size()));
    }
    if (!layout.time && table.lines.size() > 1) {
        readings.remarks.push_back(
            {Core::tr("Only the first of {} rows of impact times was used", table.lines.size()), {}, true});
    }
    convertUnits(readings, &first, nullptr);
}

void readColumns(const Table& table, const Parameters& options, Readings& readings) {
    if (const std::string model = modelKeptByHand(table, options); !model.empty()) {
        readings.settled.set(keys::reading::model, model);
        (model == "intervals" ? readIntervals : readByHand)(table, readings);
        return;
    }
    if (!options.text(keys::reading::dropColumn).empty()) {
        readings.remarks.push_back(idleOption(options.spec(keys::reading::dropColumn)));
    }
    const std::optional<Layout> swinging = accelerometerLayout(table, options, readings.remarks);
    const Layout layout = swinging ? *swinging : findLayout(table, options, readings.remarks);
    if (swinging) {
        readings.acceleration = accelerationUnit(table.columns[*layout.height]);
    }
    const auto numberOf = [](std::optional<std::size_t> column) {
        return column ? std::to_string(*column + 1) : "";
    };
    readings.settled.set(keys::reading::model, layout.model);
    readings.settled.set(keys::reading::timeColumn, numberOf(layout.time));
    readings.settled.set(keys::reading::heightColumn, numberOf(layout.height));
    if (layout.model == "impacts") {
        readImpacts(table, layout, options.text(keys::reading::model) == "impacts", readings);
    } else {
        readHeights(table, layout, readings);
    }
}

} // namespace

const std::string& Readings::model() const {
    static const std::string impacts = "impacts";
    const std::string& read = settled.text(keys::reading::model);
    return read == "intervals" ? impacts : read;
}

std::string Readings::timeUnit() const {
    return missingClock.empty() ? "s" : settled.text(keys::reading::timeUnit) == "frames" ? "frames" : "";
}

std::string Readings::heightUnit() const {
    if (acceleration) {
        return *acceleration;
    }
    const bool scaled = missingScale.empty() && (model() != "impacts" || missingClock.empty());
    return scaled ? "m" : settled.text(keys::reading::heightUnit) == "px" ? "px" : "";
}

Readings takeReadings(const Table& table, const Parameters& options, const Source& source) {
    Readings readings{.settled = options, .remarks = table.remarks, .source = source};
    readings.settled.set(keys::reading::separator, table.separator);
    readings.settled.set(keys::reading::decimal, table.decimal);
    if (const std::string& sheet = options.text(keys::reading::sheet); !sheet.empty()) {
        readings.remarks.push_back(
            {Core::tr("The data are those of {}", quote(sheet)), keys::reading::sheet});
    }
    std::istringstream doubts(source.doubts);
    for (std::string doubt; std::getline(doubts, doubt);) {
        readings.remarks.push_back({doubt, {}, true});
    }
    if (!readLevelLog(table, options, readings)) {
        readColumns(table, options, readings);
    }
    return readings;
}

std::shared_ptr<const Measurement> readMeasurement(std::string name, std::string text,
                                                   const Parameters& options, const Source& source) {
    Readings readings = takeReadings(readTable(text, options), options, source);
    return std::make_shared<const Measurement>(
        Measurement{std::move(name), std::move(text), options, std::move(readings)});
}

} // namespace bouncelab
