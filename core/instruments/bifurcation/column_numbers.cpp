#include "core/instruments/bifurcation/column_numbers.h"

namespace bouncelab {
namespace {

/// Shows `visit` every number but the points. The bindings fail to compile once a member is added.
template <class Visit>
void eachNumberIn(SweepColumn& column, const Visit& visit) {
    const auto all = [&](auto&... members) { (visit(members), ...); };
    const auto isThere = [&]<class T>(std::optional<T>& member) {
        bool has = member.has_value();
        visit(has);
        member = has ? std::optional(member.value_or(T())) : std::nullopt;
        return has;
    };
    auto& [value, valid, continued, settled, points, plotted, channelScale, orbit, growth] = column;
    auto& [overall, inFlight, flights, verdict, repeats, repels] = growth;
    auto& [contacts, time, logGrowth, areOver, hasLeft] = flights;
    all(value, valid, continued, plotted.low, plotted.high, channelScale);
    all(overall.value, overall.error, inFlight.value, inFlight.error, verdict, repeats, repels);
    all(contacts, time, logGrowth, areOver, hasLeft);
    if (isThere(settled)) {
        std::apply(all, *settled);
    }
    if (isThere(orbit)) {
        auto& [state, period, trace, largest, flipMargin, foldMargin, accuracy, isWhole] = *orbit;
        std::apply(all, state);
        all(period, trace, largest, flipMargin, foldMargin, accuracy, isWhole);
    }
}

} // namespace

std::vector<double> numbersOf(SweepColumn column) {
    std::vector<double> numbers;
    eachNumberIn(column, [&](auto member) { numbers.push_back(static_cast<double>(member)); });
    for (const Point point : *column.points) {
        numbers.push_back(point.y);
    }
    return numbers;
}

std::optional<SweepColumn> columnOf(std::span<const double> numbers) {
    SweepColumn column;
    std::size_t next = 0;
    eachNumberIn(column, [&]<class T>(T& member) {
        member = static_cast<T>(next < numbers.size() ? numbers[next] : 0);
        ++next;
    });
    if (next > numbers.size()) {
        return std::nullopt;
    }
    std::vector<Point> points;
    for (const double channel : numbers.subspan(next)) {
        points.push_back({column.value, channel});
    }
    column.points = std::make_shared<const std::vector<Point>>(std::move(points));
    return column;
}

} // namespace bouncelab
