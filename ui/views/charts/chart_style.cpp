#include "ui/views/charts/chart_style.h"

#include "ui/views/charts/chart_raster.h"

#include <algorithm>
#include <map>

namespace bouncelab {
namespace {

struct PrintLine {
    int grey;
    Qt::PenStyle dashes;
};

/// The most distinct come first.
constexpr std::array<PrintLine, 10> printLines{{{0, Qt::SolidLine},
                                                {0, Qt::DashLine},
                                                {0, Qt::DotLine},
                                                {150, Qt::SolidLine},
                                                {0, Qt::DashDotLine},
                                                {130, Qt::DashLine},
                                                {130, Qt::DotLine},
                                                {0, Qt::DashDotDotLine},
                                                {130, Qt::DashDotLine},
                                                {130, Qt::DashDotDotLine}}};

void useBlackAndGrey(std::vector<ChartSeries>& all) {
    std::map<std::pair<QRgb, Qt::PenStyle>, PrintLine> given;
    std::vector<PrintLine> free;
    for (ChartSeries& series : all) {
        if (series.swatch) {
            continue;
        }
        if (series.dots) {
            series.colour = QColor(110, 110, 110, series.colour.alpha());
            continue;
        }
        if (!series.bars.empty()) {
            series.colour = QColor(175, 175, 175);
            continue;
        }
        const auto [entry, isNew] = given.try_emplace({series.colour.rgb(), series.dashes});
        if (isNew) {
            if (free.empty()) {
                free.assign(printLines.begin(), printLines.end());
            }
            // A dashed line, such as a fit, stays dashed if it can.
            auto next = std::ranges::find_if(free, [&](PrintLine line) {
                return series.dashes == Qt::SolidLine || line.dashes != Qt::SolidLine;
            });
            next = next == free.end() ? free.begin() : next;
            entry->second = *next;
            free.erase(next);
        }
        const auto [grey, dashes] = entry->second;
        series.colour = QColor(grey, grey, grey, series.colour.alpha());
        series.dashes = series.dashes == Qt::NoPen ? Qt::NoPen : dashes;
    }
}

} // namespace

QPen penOf(const ChartSeries& series, double magnification) {
    if (!series.bars.empty() || series.swatch) {
        return {series.colour, 8 * magnification, Qt::SolidLine, Qt::FlatCap};
    }
    const double width =
        series.lineWidth > 0 ? series.lineWidth : magnification * (series.inOrderOfX ? 1.6 : 1.0);
    // Round caps would close the gaps between dashes.
    return {series.colour, width, series.dashes, series.dashes == Qt::SolidLine ? Qt::RoundCap : Qt::FlatCap,
            Qt::RoundJoin};
}

ChartSpec styledChart(ChartSpec spec, theme::Style style) {
    if (style == theme::Style::Print) {
        useBlackAndGrey(spec.series);
    } else {
        for (ChartSeries& series : spec.series) {
            series.colour = theme::styled(series.colour, style);
        }
    }
    for (ChartSeries& series : spec.series) {
        series.colour = series.swatch ? QColor(kindColour(*series.swatch, style)) : series.colour;
    }
    return spec;
}

void tellApartInGrey(std::vector<ChartSeries>& series) {
    constexpr int leastContrast = 40;
    constexpr std::array dashes{Qt::DashLine, Qt::DotLine, Qt::DashDotLine, Qt::DashDotDotLine};
    constexpr std::array markers{Marker::Square, Marker::Triangle, Marker::Diamond};
    const auto isNamedCurve = [](const ChartSeries& one) {
        return !one.name.isEmpty() && one.bars.empty() && !one.swatch && !one.isCaption;
    };
    for (auto later = series.begin(); later != series.end(); ++later) {
        const auto looksAlike = [&](const ChartSeries& other) {
            return isNamedCurve(other) && other.dots == later->dots && other.dashes == later->dashes &&
                   other.marker == later->marker && other.colour.rgb() != later->colour.rgb() &&
                   std::abs(qGray(other.colour.rgb()) - qGray(later->colour.rgb())) < leastContrast;
        };
        const std::size_t choices = !isNamedCurve(*later) ? 0 : later->dots ? markers.size() : dashes.size();
        for (std::size_t next = 0; next < choices && std::any_of(series.begin(), later, looksAlike); ++next) {
            if (later->dots) {
                later->marker = markers[next];
            } else {
                later->dashes = dashes[next];
            }
        }
    }
}

void paintMarker(QPainter& painter, Marker marker, QPointF centre, double radius) {
    if (marker == Marker::Circle) {
        painter.drawEllipse(centre, radius, radius);
        return;
    }
    const QPolygonF shape = marker == Marker::Square ? QPolygonF(QRectF(-0.89, -0.89, 1.78, 1.78))
                            : marker == Marker::Triangle
                                ? QPolygonF({{0, -1.5}, {1.3, 0.75}, {-1.3, 0.75}})
                                : QPolygonF({{0, -1.3}, {1.2, 0}, {0, 1.3}, {-1.2, 0}});
    painter.drawPolygon(QTransform(radius, 0, 0, radius, centre.x(), centre.y()).map(shape));
}

} // namespace bouncelab
