#include "ui/tools/arena/editor_marks.h"

#include "ui/views/side/annotations.h"
#include "ui/views/side/shape_painter.h"
#include "ui/widgets/drawing/clipping.h"
#include "ui/widgets/drawing/ticks.h"

#include <QPainter>

namespace bouncelab::marks {

QColor Marker::ink(QColor colour, int alpha) const {
    colour.setAlpha(alpha);
    return viewport_.ink(colour);
}

bool Marker::shows(Point place) const {
    return viewport_.surroundings().contains(viewport_.pixel(place));
}

void Marker::line(const std::vector<Point>& points) const {
    QPolygonF pixels;
    for (const Point point : points) {
        pixels << viewport_.pixel(point);
    }
    for (const QPolygonF& part : piecesInside(pixels, viewport_.surroundings())) {
        painter_.drawPolyline(part);
    }
}

void Marker::outline(const sketch::Piece& piece) const {
    line(piece.outline(0.3 / viewport_.scale, viewport_.visible()));
}

void Marker::label(Point place, QPointF offset, const QString& text, QColor colour) const {
    painter_.setFont(theme::font(11));
    QRectF room = QFontMetricsF(painter_.font()).boundingRect(text);
    room.moveTopLeft(viewport_.pixel(place) + offset);
    if (room.right() > viewport_.size.width() - 4) {
        room.moveRight(viewport_.pixel(place).x() - offset.x());
    }
    paintBacking(painter_, room.adjusted(4, 3, -4, -3), viewport_.style);
    painter_.setPen(ink(colour));
    painter_.drawText(room, Qt::AlignCenter | Qt::TextDontClip, text);
}

void Marker::halo(const sketch::Piece& piece, QColor colour, int alpha) const {
    if (piece.type == sketch::PieceType::Pegs) {
        box(widened(piece.box(), 3 / viewport_.scale), colour, true);
        return;
    }
    painter_.setPen(QPen(ink(colour, alpha), 7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    outline(piece);
}

void Marker::preview(const sketch::Piece& piece) const {
    constexpr std::size_t mostPegsShown = 4000;
    painter_.setBrush(Qt::NoBrush);
    painter_.setPen(QPen(ink(theme::sky), 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (piece.type != sketch::PieceType::Pegs) {
        outline(piece);
        if (piece.isExit) {
            dot(piece.at(1), theme::sky);
        }
    } else if (piece.rows * piece.columns > mostPegsShown) {
        box(piece.box(), theme::sky, true);
    } else {
        const double radius = piece.radius * viewport_.scale;
        for (std::size_t peg = 0; peg < piece.rows * piece.columns; ++peg) {
            if (const Point centre = piece.peg(peg / piece.columns, peg % piece.columns); shows(centre)) {
                painter_.drawEllipse(viewport_.pixel(centre), radius, radius);
            }
        }
    }
}

void Marker::box(const Box& box, QColor colour, bool filled) const {
    if (filled) {
        const QRectF pixels(viewport_.pixel({box.x.low, box.y.high}),
                            viewport_.pixel({box.x.high, box.y.low}));
        painter_.fillRect(pixels & viewport_.surroundings(), ink(colour, 36));
    }
    painter_.setPen(QPen(ink(colour, 200), 1, Qt::DashLine));
    line(arena::cornersOf(box));
}

void Marker::ring(Point centre, double radius, QColor colour) const {
    painter_.setPen(QPen(ink(colour), 1.5));
    outline({.type = sketch::PieceType::Circle, .centre = centre, .radius = radius + 6 / viewport_.scale});
}

void Marker::ball(Point centre, double radius, QColor colour) const {
    const double size = std::max(radius * viewport_.scale, 4.0);
    if (viewport_.surroundings().adjusted(-size, -size, size, size).contains(viewport_.pixel(centre))) {
        painter_.setPen(QPen(ink(colour), 2));
        painter_.setBrush(ink(colour, 90));
        paintEllipse(painter_, viewport_, viewport_.pixel(centre), {size, size});
    }
}

void Marker::throwHandle(Point place) const {
    if (shows(place)) {
        painter_.setPen(QPen(ink(theme::yellow), 2));
        painter_.setBrush(ink(theme::sceneBackground));
        painter_.drawEllipse(viewport_.pixel(place), 4.5, 4.5);
    }
}

void Marker::dot(Point place, QColor colour) const {
    if (shows(place)) {
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(ink(colour));
        painter_.drawEllipse(viewport_.pixel(place), 2.8, 2.8);
    }
}

void Marker::handle(const sketch::Handle& handle, const sketch::Piece& piece, bool focused) const {
    using enum sketch::Handle::Kind;
    painter_.setPen(QPen(ink(theme::sky, 200), 1));
    if (handle.kind == Control) {
        line({piece.points[handle.part == 1 ? 0 : 3], handle.place});
    }
    if (!shows(handle.place)) {
        return;
    }
    const QPointF at = viewport_.pixel(handle.place);
    painter_.setPen(QPen(ink(theme::sky), 1.5, Qt::SolidLine, Qt::RoundCap));
    const bool hollow = handle.kind == Control || handle.kind == Corner || handle.kind == Side;
    painter_.setBrush(ink(hollow ? theme::sceneBackground : theme::sky));
    if (handle.kind == Turn) {
        painter_.drawArc(QRectF(at - QPointF(5.5, 5.5), QSizeF(11, 11)), 90 * 16, 280 * 16);
        painter_.drawPolygon(
            QPolygonF({at + QPointF(-0.5, -8), at + QPointF(3, -5.5), at + QPointF(-0.5, -3)}));
    } else if (handle.kind == Corner || handle.kind == Side) {
        painter_.drawRect(QRectF(at - QPointF(3.5, 3.5), QSizeF(7, 7)));
    } else {
        painter_.drawEllipse(at, 3.8, 3.8);
    }
    if (focused) {
        painter_.setBrush(Qt::NoBrush);
        painter_.setPen(QPen(ink(theme::yellow), 2));
        painter_.drawEllipse(at, 10, 10);
    }
}

void Marker::cursor(Point place, bool byKeys) const {
    if (!shows(place)) {
        return;
    }
    dot(place, theme::sky);
    const QPointF at = viewport_.pixel(place);
    painter_.setPen(QPen(ink(theme::yellow), 1.5));
    for (const QPointF way : {QPointF(1, 0), QPointF(0, 1), QPointF(-1, 0), QPointF(0, -1)}) {
        if (byKeys) {
            painter_.drawLine(at + 5 * way, at + 14 * way);
        }
    }
    label(place, {14, 12}, tr("%1, %2").arg(displayNumber(place.x), displayNumber(place.y)),
          theme::sceneFaint);
}

void Marker::snap(const sketch::Snap& snap) const {
    using enum sketch::Snap::Kind;
    if (snap.kind == Free || !shows(snap.place)) {
        return;
    }
    painter_.setBrush(Qt::NoBrush);
    painter_.setPen(QPen(ink(theme::yellow), 1.6));
    painter_.drawEllipse(viewport_.pixel(snap.place), 7, 7);
    label(snap.place, {14, -24},
          snap.kind == End        ? tr("end")
          : snap.kind == Tangent  ? tr("tangent")
          : snap.kind == Touching ? tr("touching")
                                  : tr("on the piece"),
          theme::yellow);
}

void Marker::forecast(const sketch::Forecast& forecast) const {
    painter_.setPen(QPen(ink(theme::orange, 220), 1.6, Qt::DotLine, Qt::RoundCap));
    for (const std::vector<Point>& points : forecast.lines) {
        line(points);
    }
    for (const Point impact : forecast.impacts) {
        dot(impact, theme::orange);
    }
}

void Marker::gaps(const std::vector<sketch::Gap>& gaps) const {
    constexpr std::size_t mostRinged = 300;
    constexpr std::size_t mostLabelled = 6;
    std::vector<QPointF> ringed;
    for (const sketch::Gap& gap : gaps) {
        const QPointF at = viewport_.pixel(gap.end);
        // Two ends that face each other share a ring.
        if (ringed.size() == mostRinged || !shows(gap.end) ||
            std::ranges::any_of(ringed, [&](QPointF other) { return QLineF(at, other).length() < 10; })) {
            continue;
        }
        ringed.push_back(at);
        painter_.setBrush(Qt::NoBrush);
        painter_.setPen(QPen(ink(theme::purple), 2));
        painter_.drawEllipse(at, 11, 11);
        if (ringed.size() <= mostLabelled) {
            label(gap.end, {16, -7}, tr("gap of %1 m").arg(displayNumber(gap.width, 2)), theme::purple);
        }
    }
}

void Marker::warning(const QString& text) const {
    constexpr int flags = Qt::AlignLeft | Qt::AlignBottom | Qt::TextWordWrap;
    painter_.setFont(theme::font(13));
    const QRectF room =
        painter_.boundingRect(QRectF({}, viewport_.size).adjusted(50, 0, -24, -32), flags, text);
    painter_.setPen(QPen(ink(theme::vermilion), 1.5));
    painter_.setBrush(ink(theme::sceneBackground, 235));
    painter_.drawRoundedRect(room.adjusted(-9, -6, 9, 6), 4, 4);
    painter_.setPen(ink(theme::sceneLine));
    painter_.drawText(room, flags | Qt::TextDontClip, text);
}

} // namespace bouncelab::marks
