#pragma once

#include <QPen>
#include <QPolygonF>

#include <vector>

class QPainter;

namespace bouncelab {

/// Whether the painter writes SVG or PDF, which have no pixels of their own.
bool paintsVectors(const QPainter& painter);

/// Draws the pieces of a line that lie inside `frame`. Into pixels, it costs time like the ink that it
/// leaves, where one long path of QPainter's costs like the square of its crossings of a row.
/// The painter may scale and shift, but not turn.
void stroke(QPainter& painter, const std::vector<QPolygonF>& pieces, const QPen& pen, const QRectF& frame);

} // namespace bouncelab
