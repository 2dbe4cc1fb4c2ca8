#include "ui/views/charts/chart_readout.h"

#include "ui/views/charts/chart_raster.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr QSizeF readoutPadding(6, 3);
constexpr double mostCovered = 0.2;        // of the plot
constexpr double mostCoveredByStrip = 0.1; // less, since it hides the peaks
constexpr int smallestPixels = 10;

double areaOf(const QRectF& rectangle) {
    return rectangle.width() * rectangle.height();
}

QString reading(double value, const ChartAxis& axis, Interval range) {
    const double finest = std::log10(std::max(std::abs(value), range.length()) / range.length());
    const QString number = axis.decades ? displayPowerOfTen(value)
                                        : displayNumber(value, std::min(4 + static_cast<int>(finest), 17));
    return (number + u' ' + axis.unit).trimmed();
}

QString nameOrReading(double value, const ChartAxis& axis, Interval range) {
    const double named = std::clamp(std::round(value), -1.0, static_cast<double>(axis.names.size()));
    return axis.names.isEmpty() ? reading(value, axis, range)
                                : axis.names.value(static_cast<qsizetype>(named));
}

/// The top of the bar at `x`, or the line's point there.
std::optional<Point> pointAt(const ChartSeries& series, double x) {
    if (!series.bars.empty()) {
        const auto bar = std::ranges::find_if(series.bars, [x](Interval sides) { return sides.contains(x); });
        return bar == series.bars.end() ? std::nullopt
                                        : std::optional(series.points[bar - series.bars.begin()]);
    }
    const std::span<const Point> near = pointsWithin(series, {x, x});
    if (!series.inOrderOfX || near.size() < 2 || !(near.front().x < near.back().x)) {
        return std::nullopt;
    }
    const double share = (x - near.front().x) / (near.back().x - near.front().x);
    return Point{x, std::lerp(near.front().y, near.back().y, share)};
}

} // namespace

ChartReading readingAt(const ChartSpec& spec, const Box& view, Point at) {
    ChartReading found;
    found.entries << spec.x.label + QStringLiteral(": ") + nameOrReading(at.x, spec.x, view.x);
    for (const ChartSeries& series : spec.series) {
        if (const auto point = series.isData && !series.isHidden ? pointAt(series, at.x) : std::nullopt;
            point && std::isfinite(point->y)) {
            found.points.emplace_back(*point, series.colour);
            const bool isCount = !series.bars.empty() && spec.y.unit.isEmpty();
            found.entries << (series.name.isEmpty() || !series.bars.empty() ? spec.y.label : series.name) +
                                 QStringLiteral(": ") +
                                 (isCount ? QString::number(point->y, 'f', 0)
                                          : reading(point->y, spec.y, view.y));
        }
    }
    if (found.points.empty()) {
        found.entries << spec.y.label + QStringLiteral(": ") + nameOrReading(at.y, spec.y, view.y);
    }
    if (const auto value = spec.raster ? spec.raster->valueAt(at) : std::nullopt) {
        const ColourScale& scale = *spec.raster->scale();
        found.entries << scale.label + QStringLiteral(": ") +
                             reading(*value, {.unit = scale.unit}, scale.range);
    }
    return found;
}

ChartReadout::ChartReadout(const QStringList& entries, QPointF pointer, const QRectF& plot, QSizeF chart,
                           int fontPixels) {
    constexpr double offset = 12;
    arrange(entries, fontPixels, chart.width(), false);
    if (areaOf(box_) <= mostCovered * areaOf(plot) && box_.height() < chart.height()) {
        const bool right = pointer.x() + offset + box_.width() < chart.width();
        box_.moveTo(std::max(0.0, right ? pointer.x() + offset : pointer.x() - offset - box_.width()),
                    std::min(pointer.y() + offset, chart.height() - box_.height()));
        return;
    }
    do {
        arrange(entries, fontPixels, chart.width(), true);
        box_.setWidth(chart.width());
    } while (areaOf(box_ & plot) > mostCoveredByStrip * areaOf(plot) && --fontPixels >= smallestPixels);
}

void ChartReadout::arrange(const QStringList& entries, int fontPixels, double width, bool flowing) {
    font_ = theme::font(fontPixels);
    const QFontMetricsF letters(font_);
    const double mark = 0.8 * letters.height();
    const double room = width - 2 * readoutPadding.width();
    places_.clear();
    box_ = {};
    QPointF next;
    for (const QString& entry : entries) {
        const QString text = letters.elidedText(entry, Qt::ElideMiddle, room - mark);
        const QSizeF size(mark + letters.horizontalAdvance(text), letters.height());
        if (next.x() > 0 && (!flowing || next.x() + size.width() > room)) {
            next = {0, next.y() + size.height()};
        }
        box_ |= QRectF(next, size + 2 * readoutPadding);
        places_.emplace_back(text,
                             QRectF(next + QPointF(readoutPadding.width(), readoutPadding.height()), size));
        next.rx() += size.width() + mark;
    }
}

void ChartReadout::paint(QPainter& painter, const QList<QColor>& colours) const {
    painter.setFont(font_);
    painter.setPen(theme::shown(theme::faintText));
    painter.setBrush(theme::shown(theme::panel));
    painter.drawRoundedRect(box_.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
    for (qsizetype i = 0; i < places_.size(); ++i) {
        const QRectF place = places_[i].second.translated(box_.topLeft());
        if (const double radius = place.height() / 4; colours.value(i).isValid()) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme::shown(colours[i]));
            painter.drawEllipse(QPointF(place.left() + radius, place.center().y()), radius, radius);
        }
        painter.setPen(theme::shown(theme::text));
        painter.drawText(place, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, places_[i].first);
    }
}

} // namespace bouncelab
