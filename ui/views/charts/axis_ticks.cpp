#include "ui/views/charts/axis_ticks.h"

#include <QFontMetricsF>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

std::vector<Tick> namedTicks(const QStringList& names, Interval range, double length,
                             const QFontMetricsF& letters) {
    const double gap = letters.height();
    const double each = std::max(length, 1.0) / range.length();
    const auto count = static_cast<double>(names.size());
    const double least = letters.horizontalAdvance(names.back().left(6)) + gap;
    const double stride = std::clamp(std::ceil(least / each), 1.0, count);
    const auto first = static_cast<qsizetype>(std::clamp(std::ceil(range.low / stride) * stride, 0.0, count));
    std::vector<Tick> ticks;
    for (qsizetype i = first; i < names.size() && static_cast<double>(i) <= range.high;
         i += static_cast<qsizetype>(stride)) {
        const double room = std::min(stride * each, length) - gap;
        ticks.push_back({static_cast<double>(i), letters.elidedText(names[i], Qt::ElideRight, room)});
    }
    return ticks;
}

} // namespace

std::vector<Tick> ticksOf(const ChartAxis& axis, Interval range, double most) {
    return axis.decades          ? decadeTicks(range, most)
           : axis.unit == u"rad" ? angleTicks(range, most)
                                 : roundTicks(range, most);
}

std::vector<Tick> uprightNames(const QStringList& names, Interval range, QSizeF room, QFont& font) {
    constexpr int smallestPixels = 9;
    const double each = std::max(room.height(), 1.0) / range.length();
    const auto line = [&] { return std::ceil(QFontMetricsF(font).height()) + 2; }; // or Qt drops some
    while (line() > each && font.pixelSize() > smallestPixels) {
        font.setPixelSize(font.pixelSize() - 1);
    }
    const QFontMetricsF letters(font);
    const auto stride =
        static_cast<qsizetype>(std::clamp(std::ceil(line() / each), 1.0, static_cast<double>(names.size())));
    std::vector<Tick> ticks;
    for (qsizetype i = (names.size() - 1) % stride; i < names.size(); i += stride) {
        if (range.contains(static_cast<double>(i))) {
            QString label = letters.elidedText(names[i], Qt::ElideMiddle, room.width());
            while (std::ranges::count(ticks, label, &Tick::label) > 0) {
                label += u'\u200B'; // of no width; Qt takes each label only once
            }
            ticks.push_back({static_cast<double>(i), label});
        }
    }
    return ticks;
}

std::vector<Tick> uncrowded(std::vector<Tick> ticks, Interval range, double gap) {
    if (ticks.size() < 2 || ticks[1].value - ticks[0].value >= gap || !range.contains(0)) {
        return ticks;
    }
    ticks.clear();
    for (const double end : {range.low, 0.0, range.high}) {
        const double unit = end == 0 ? 1 : std::pow(10.0, std::floor(std::log10(std::abs(end))));
        const double value = std::trunc(end / unit * (1 + 1e-9)) * unit;
        if (std::abs(value) >= gap || (end == 0 && (ticks.empty() || ticks.back().value != 0))) {
            ticks.push_back({value, displayNumber(value)});
        }
    }
    return ticks;
}

std::vector<Tick> levelTicks(const ChartAxis& axis, Interval range, double length,
                             const QFontMetricsF& letters) {
    if (!axis.names.isEmpty()) {
        return namedTicks(axis.names, range, length, letters);
    }
    std::vector<Tick> ticks = ticksOf(axis, range, (length + 70) / 50);
    if (ticks.empty()) {
        return ticks;
    }
    const auto longest = std::ranges::max(ticks, {}, [](const Tick& tick) { return tick.label.size(); });
    return ticksOf(axis, range, length / std::max(letters.horizontalAdvance(longest.label) + 30, 42.0));
}

} // namespace bouncelab
