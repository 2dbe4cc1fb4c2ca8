#include "ui/views/charts/chart_style.h"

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
    if (series.dots) {
        QPen pen(series.colour, 4 * magnification, Qt::SolidLine, Qt::RoundCap);
        pen.setDashPattern({0.01, 1.8});
        return pen;
    }
    if (!series.bars.empty()) {
        return {series.colour, 8 * magnification, Qt::SolidLine, Qt::FlatCap};
    }
    // Round caps would close the gaps between dashes.
    return {series.colour, magnification * (series.inOrderOfX ? 1.6 : 1.0), series.dashes,
            series.dashes == Qt::SolidLine ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin};
}

ChartSpec styledChart(ChartSpec spec, theme::Style style) {
    if (style == theme::Style::Print) {
        useBlackAndGrey(spec.series);
    } else {
        for (ChartSeries& series : spec.series) {
            series.colour = theme::styled(series.colour, style);
        }
    }
    return spec;
}

} // namespace bouncelab
