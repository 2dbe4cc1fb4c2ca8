#pragma once

#include "ui/views/charts/chart_spec.h"

#include <QColor>
#include <QFont>
#include <QRectF>
#include <QStringList>

class QPainter;

namespace bouncelab {

struct ChartReading {
    QStringList entries;                          ///< The first is of x.
    std::vector<std::pair<Point, QColor>> points; ///< On the series, in the order of the next entries.
};

/// The values at a point of the plot, with as many digits as `view` resolves.
ChartReading readingAt(const ChartSpec& spec, const Box& view, Point at);

/// The values under a chart's pointer, laid out so that they leave the plot to be seen: beside the pointer
/// if they are small for it, and otherwise in a strip along the top, in place of the legend.
class ChartReadout {
public:
    ChartReadout(const QStringList& entries, QPointF pointer, const QRectF& plot, QSizeF chart,
                 int fontPixels);

    [[nodiscard]] const QRectF& box() const { return box_; }
    /// Each entry is marked with its colour, if that is valid.
    void paint(QPainter& painter, const QList<QColor>& colours) const;

private:
    /// From the origin, in rows at most `width` wide; or one entry in each, unless `flowing`.
    void arrange(const QStringList& entries, int fontPixels, double width, bool flowing);

    QFont font_;
    QRectF box_;
    QList<std::pair<QString, QRectF>> places_; ///< Within the box.
};

} // namespace bouncelab
