#pragma once

#include <QPolygonF>
#include <QRectF>

#include <vector>

namespace bouncelab {

/// Cuts a line to `frame`, and replaces what lay outside by runs along the frame's edge.
/// Painters slow down or draw nonsense when they get coordinates far outside the picture.
QPolygonF confined(QPolygonF line, const QRectF& frame);

/// The separate pieces of a line that lie inside `frame`.
std::vector<QPolygonF> piecesInside(const QPolygonF& line, const QRectF& frame);

} // namespace bouncelab
