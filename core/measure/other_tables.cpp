#include "core/measure/other_tables.h"

#include "core/io/translation.h"
#include "core/measure/column_roles.h"

#include <algorithm>

namespace bouncelab {
namespace {

bool isHeight(const TableColumn& column) {
    return heightRank(column) > 1 || isLengthUnit(column.heading.unit);
}

bool isDuration(const TableColumn& column) {
    return !isHeight(column) &&
           mentions(column, {"between", "flight", "interval", "air", "airtime", "duration", "gap"});
}

bool isClock(const TableColumn& column) {
    return timeRank(column) >= 3 && !isDuration(column);
}

bool isDrop(const TableColumn& column) {
    return timeRank(column) < 3 && mentions(column, {"drop", "release", "initial", "start", "fallhöhe"}) &&
           isHeight(column);
}

bool isPeak(const TableColumn& column) {
    return timeRank(column) < 3 && mentions(column, {"peak", "peaks", "apex", "max", "maximum", "rebound"});
}

bool countsBounces(const TableColumn& column) {
    return namesImpacts(column) && !isHeight(column) && timeRank(column) < 3 && !bounceNumber(column);
}

bool isSoundLevel(const TableColumn& column) {
    return column.heading.unit.starts_with("db") || mentions(column, {"db", "loudness"});
}

} // namespace

std::string objectionTo(const Table& table, const Parameters& options) {
    if (!options.text("time_column").empty() && !options.text("height_column").empty()) {
        return {};
    }
    const auto find = [&](auto suits) {
        const auto found = std::ranges::find_if(
            table.columns, [&](const TableColumn& column) { return column.numbers > 1 && suits(column); });
        return found == table.columns.end() ? std::string() : quote(found->label);
    };
    const std::string needed =
        Core::tr("A fit needs one ball's height against time, or the times of its impacts");
    const std::string drop = find(isDrop);
    const std::string duration = find(isDuration);
    const bool clocked = !find(isClock).empty();
    const std::string other =
        find([](const TableColumn& c) { return (isHeight(c) || isPeak(c)) && !isDrop(c); });
    if (!clocked && !drop.empty() && !duration.empty()) {
        return Core::tr(
            "{} against {} is a table of separate drops and their times of flight, not a track. {}", duration,
            drop, needed);
    }
    if (!clocked && !drop.empty() && !other.empty()) {
        return Core::tr("{} against {} is a table of separate drops and their rebounds, not a track. {}",
                        other, drop, needed);
    }
    const bool numbered = !find(countsBounces).empty();
    const bool tracked = !find([](const TableColumn& c) { return isHeight(c) && wandering(c) > 0; }).empty();
    const bool peakHeights = !find([](const TableColumn& c) { return isHeight(c) && isPeak(c); }).empty();
    if (options.text("model") != "impacts" && !other.empty() &&
        ((numbered && !clocked) || (!tracked && (peakHeights || (numbered && !find(isHeight).empty()))))) {
        return Core::tr("{} holds one peak for each bounce, not a track. {}", other, needed);
    }
    const bool shrinking = !find([](const TableColumn& c) { return isDuration(c) && !rises(c); }).empty();
    if (!clocked && shrinking && find(isHeight).empty()) {
        return Core::tr("{} holds the lengths of the flights; add them up to get the times of the impacts",
                        duration);
    }
    const std::string level = find(isSoundLevel);
    constexpr std::size_t mostListedSounds = 100; // a short list may give each impact with its level
    if (!level.empty() && find(isHeight).empty() && table.lines.size() > mostListedSounds) {
        return Core::tr(
            "{} is a log of the sound level, not of heights, and impacts are not picked out of it. {}", level,
            needed);
    }
    return {};
}

} // namespace bouncelab
