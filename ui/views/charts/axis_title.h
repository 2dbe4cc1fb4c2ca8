#pragma once

#include "ui/views/charts/chart_spec.h"

#include <QFont>
#include <QGraphicsTextItem>

namespace bouncelab {

/// The title of an axis, as text that wraps. Qt Charts cuts off the end of a long one, which is its
/// unit, and drops it from a low chart.
class AxisTitle : public QGraphicsTextItem {
public:
    AxisTitle(QGraphicsItem* chart, Qt::Orientation orientation);

    /// Fits the title into `length` along its axis. Returns the room that it takes across it.
    double arrange(const ChartAxis& axis, QFont font, double length);
    /// Gives both titles the smaller of their types, until they are next arranged.
    void matchType(AxisTitle& other);
    /// Beside the middle of `plot`, as far as `room` allows: at the left of that, or at its bottom.
    void place(const QRectF& plot, const QRectF& room);

private:
    /// Wraps to `length`, and returns the number of lines; a great many if a word is longer than that.
    int wrap(double length);

    Qt::Orientation orientation_;
    std::tuple<QString, int, double> arranged_;
};

} // namespace bouncelab
