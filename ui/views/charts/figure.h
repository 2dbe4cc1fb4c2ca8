#pragma once

#include "ui/views/charts/chart_spec.h"
#include "ui/widgets/style/theme.h"

#include <QSizeF>

class QPainter;

namespace bouncelab {

struct FigureChart {
    ChartSpec spec;
    Box view;
};

/// One chart, or several in a grid. Sizes are in the pixels of an ordinary screen.
struct Figure {
    std::vector<FigureChart> charts;
    QString title; ///< Above them all; each chart has its own as well.
    theme::Style style = theme::Style::Light;
    QString typeface; ///< Empty for the window's.
    QString caption;  ///< Marked text, under them all.
    bool isTitleTyped = false;
};

/// The least room in which a chart's labels can be read.
inline constexpr QSizeF leastChartSize(240, 160);

/// The columns and rows that suit this many charts in a figure of `size`.
QSize gridFor(std::size_t charts, QSizeF size);

/// Fills the rectangle of `size` at the painter's origin.
void paintFigure(QPainter& painter, QSizeF size, const Figure& figure);

/// Paints its title across the top, and returns the height that it took; 0 if it is empty.
double paintTitle(QPainter& painter, QSizeF size, const Figure& figure);

} // namespace bouncelab
