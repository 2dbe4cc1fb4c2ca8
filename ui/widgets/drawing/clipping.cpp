#include "ui/widgets/drawing/clipping.h"

#include <algorithm>

namespace bouncelab {
namespace {

/// One pass of Sutherland and Hodgman's method: keeps the side of an edge where side·(coordinate − edge) ≥ 0.
QPolygonF cut(const QPolygonF& line, bool vertical, double edge, double side) {
    const auto depth = [&](QPointF p) { return side * ((vertical ? p.x() : p.y()) - edge); };
    if (std::all_of(line.begin(), line.end(), [&](QPointF p) { return depth(p) >= 0; })) {
        return line;
    }
    QPolygonF kept;
    for (qsizetype i = 0; i < line.size(); ++i) {
        const double here = depth(line[i]);
        if (const double before = i > 0 ? depth(line[i - 1]) : here; (before < 0) != (here < 0)) {
            // Measured from the nearer end, since the other may be many orders of magnitude away.
            const bool fromHere = std::abs(here) < std::abs(before);
            const QPointF crossing = line[fromHere ? i : i - 1] +
                                     (line[i] - line[i - 1]) * ((fromHere ? here : before) / (before - here));
            kept << (vertical ? QPointF(edge, crossing.y()) : QPointF(crossing.x(), edge));
        }
        if (here >= 0) {
            kept << line[i];
        }
    }
    return kept;
}

} // namespace

QPolygonF confined(QPolygonF line, const QRectF& frame) {
    const bool closed = line.size() > 2 && line.front() == line.back();
    for (const auto& [vertical, edge, side] : {std::tuple{true, frame.left(), 1.0},
                                               {true, frame.right(), -1.0},
                                               {false, frame.top(), 1.0},
                                               {false, frame.bottom(), -1.0}}) {
        line = cut(line, vertical, edge, side);
        if (closed && !line.isEmpty() && line.front() != line.back()) {
            line << QPointF(line.front());
        }
    }
    return line;
}

std::vector<QPolygonF> piecesInside(const QPolygonF& line, const QRectF& frame) {
    const auto alongEdge = [&](QPointF a, QPointF b) {
        return (a.x() == b.x() && (a.x() == frame.left() || a.x() == frame.right())) ||
               (a.y() == b.y() && (a.y() == frame.top() || a.y() == frame.bottom()));
    };
    std::vector<QPolygonF> pieces;
    for (const QPointF point : confined(line, frame)) {
        if (pieces.empty() || alongEdge(pieces.back().back(), point)) {
            pieces.emplace_back();
        }
        pieces.back() << point;
    }
    std::erase_if(pieces, [](const QPolygonF& piece) { return piece.size() < 2; });
    return pieces;
}

} // namespace bouncelab
