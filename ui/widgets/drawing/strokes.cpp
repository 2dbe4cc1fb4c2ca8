#include "ui/widgets/drawing/strokes.h"

#include <QPaintEngine>
#include <QPainter>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

namespace bouncelab {
namespace {

constexpr int slices = 8;     // of a pixel's width, for smooth edges
constexpr int tileWidth = 32; // pixels

/// The heights that something covers in one upright slice of the picture.
struct Reach {
    float top = std::numeric_limits<float>::infinity();
    float bottom = -std::numeric_limits<float>::infinity();

    void include(float from, float to) {
        top = std::min(top, from);
        bottom = std::max(bottom, to);
    }
    [[nodiscard]] bool isEmpty() const { return top > bottom; }
};

bool runsRightward(const std::vector<QPolygonF>& pieces) {
    double x = -std::numeric_limits<double>::infinity();
    return std::ranges::all_of(pieces, [&x](const QPolygonF& piece) {
        return std::ranges::all_of(piece,
                                   [&x](QPointF p) { return std::exchange(x, p.x()) <= p.x() + 1e-9; });
    });
}

double lengthOf(const QPolygonF& line) {
    double length = 0;
    for (qsizetype i = 1; i < line.size(); ++i) {
        length += QLineF(line[i - 1], line[i]).length();
    }
    return length;
}

/// Whether the pen could cover half of the band in which the line moves.
bool isDense(const std::vector<QPolygonF>& pieces, double penWidth, double frameWidth) {
    double length = 0;
    double height = 6 * penWidth; // a level line is not dense
    for (const QPolygonF& piece : pieces) {
        length += lengthOf(piece);
        height = std::max(height, piece.boundingRect().height());
    }
    return length * penWidth > frameWidth * height / 2;
}

/// Where the line itself passes. `toSlices` gives x in slices and y in pixels.
std::vector<Reach> trace(const std::vector<QPolygonF>& pieces, const QTransform& toSlices, int count) {
    std::vector<Reach> line(static_cast<std::size_t>(count));
    for (const QPolygonF& piece : pieces) {
        const QPolygonF points = toSlices.map(piece);
        for (qsizetype i = 1; i < points.size(); ++i) {
            const QPointF from = points[i - 1];
            const QPointF to = points[i];
            const auto last = static_cast<std::size_t>(to.x());
            double y = from.y();
            for (auto slice = std::min(last, static_cast<std::size_t>(from.x())); slice <= last; ++slice) {
                const double share =
                    slice == last ? 1 : (static_cast<double>(slice + 1) - from.x()) / (to.x() - from.x());
                const double next = from.y() + share * (to.y() - from.y());
                line[slice].include(static_cast<float>(std::min(y, next)),
                                    static_cast<float>(std::max(y, next)));
                y = next;
            }
        }
    }
    return line;
}

/// What a round pen covers along it. A line that never turns back leaves one unbroken stretch in each slice.
std::vector<Reach> widened(const std::vector<Reach>& line, double radius) {
    std::vector<Reach> ink(line.size());
    const auto side = static_cast<std::size_t>(radius * slices);
    for (std::size_t apart = 0; apart <= side; ++apart) {
        const double dx = static_cast<double>(apart) / slices;
        const auto dy = static_cast<float>(std::sqrt(std::max(0.0, radius * radius - dx * dx)));
        for (std::size_t left = 0, right = apart; right < line.size(); ++left, ++right) {
            ink[left].include(line[right].top - dy, line[right].bottom + dy);
            ink[right].include(line[left].top - dy, line[left].bottom + dy);
        }
    }
    return ink;
}

/// Paints `tileWidth` columns from `left`. `stripes` says which diagonals take ink; all, if it is empty.
void paintTile(QPainter& painter, std::span<const Reach> ink, int left, const std::array<QRgb, 256>& shades,
               const std::vector<bool>& stripes) {
    Reach all;
    for (const Reach reach : ink) {
        all.include(reach.top, reach.bottom);
    }
    if (all.isEmpty()) {
        return;
    }
    const int top = qFloor(all.top);
    QImage tile(tileWidth, qFloor(all.bottom) + 1 - top, QImage::Format_ARGB32_Premultiplied);
    if (tile.isNull()) {
        throw std::bad_alloc();
    }
    // By how much each pixel is more covered than the one above it.
    using Row = std::array<float, tileWidth>;
    std::vector<Row> steps(static_cast<std::size_t>(tile.height()) + 2);
    for (std::size_t slice = 0; slice < ink.size(); ++slice) {
        if (ink[slice].isEmpty()) {
            continue;
        }
        for (const auto& [edge, step] :
             {std::pair{ink[slice].top, 255.0F / slices}, {ink[slice].bottom, -255.0F / slices}}) {
            const float y = edge - static_cast<float>(top);
            const auto row = static_cast<std::size_t>(y);
            const float below = y - static_cast<float>(row);
            steps[row][slice / slices] += step * (1 - below);
            steps[row + 1][slice / slices] += step * below;
        }
    }
    Row cover{};
    for (int y = 0; y < tile.height(); ++y) {
        auto* pixels = reinterpret_cast<QRgb*>(tile.scanLine(y));
        for (std::size_t x = 0; x < tileWidth; ++x) {
            cover[x] += steps[static_cast<std::size_t>(y)][x];
            pixels[x] = shades[static_cast<std::uint8_t>(qRound(cover[x]))];
        }
        if (!stripes.empty()) {
            std::size_t stripe = static_cast<std::size_t>(std::abs(left + top + y)) % stripes.size();
            for (std::size_t x = 0; x < tileWidth; ++x) {
                pixels[x] = stripes[stripe] ? pixels[x] : 0;
                stripe = stripe + 1 == stripes.size() ? 0 : stripe + 1;
            }
        }
    }
    painter.drawImage(left, top, tile);
}

/// Dashes that are too dense to follow become stripes of the same pattern.
void strokeByColumns(QPainter& painter, const std::vector<QPolygonF>& pieces, const QPen& pen) {
    const QTransform toPixels = painter.deviceTransform();
    const double width = pen.widthF() * toPixels.m11();
    const int left = qFloor(toPixels.map(pieces.front().front()).x() - width / 2) - 1;
    const int tiles = (qCeil(toPixels.map(pieces.back().back()).x() + width / 2) - left) / tileWidth + 1;
    constexpr int tileSlices = tileWidth * slices;
    const QTransform toSlices =
        toPixels * QTransform::fromTranslate(-left, 0) * QTransform::fromScale(slices, 1);
    const std::vector<Reach> ink = widened(trace(pieces, toSlices, tiles * tileSlices), width / 2);

    std::array<QRgb, 256> shades{};
    const QRgb colour = pen.color().rgba();
    for (int cover = 0; QRgb & shade : shades) {
        shade =
            qPremultiply(qRgba(qRed(colour), qGreen(colour), qBlue(colour), qAlpha(colour) * cover++ / 255));
    }
    std::vector<bool> stripes;
    for (bool inked = false; const double length : pen.dashPattern()) {
        inked = !inked;
        stripes.insert(stripes.end(), static_cast<std::size_t>(qCeil(length * width)), inked);
    }
    painter.setWorldTransform(toPixels.inverted() * painter.worldTransform());
    for (int tile = 0; tile < tiles; ++tile) {
        paintTile(painter, std::span(ink).subspan(static_cast<std::size_t>(tile) * tileSlices, tileSlices),
                  left + tile * tileWidth, shades, stripes);
    }
}

void strokeInShortRuns(QPainter& painter, const QPolygonF& line, QPen pen) {
    constexpr qsizetype run = 16;
    double done = 0;
    for (qsizetype first = 0; first + 1 < line.size(); first += run) {
        const QPolygonF part = line.mid(first, run + 1);
        pen.setDashOffset(done / pen.widthF());
        painter.setPen(pen);
        painter.drawPolyline(part);
        done += lengthOf(part);
    }
}

/// Remembers where the middle of a pen has been, to a sixth of its width.
class Track {
public:
    Track(const QRectF& frame, double penWidth)
        : corner_(frame.topLeft()),
          perUnit_(std::min(6 / penWidth, mostCells / std::max(frame.width(), frame.height()))),
          cells_(qCeil(frame.width() * perUnit_) + 1, qCeil(frame.height() * perUnit_) + 1),
          visited_(static_cast<std::size_t>(cells_.width()) * static_cast<std::size_t>(cells_.height())) {}

    /// Returns whether any of the segment is new ground.
    bool add(const QLineF& segment) {
        QPointF at = (segment.p1() - corner_) * perUnit_;
        const QPointF whole = (segment.p2() - segment.p1()) * perUnit_;
        const int steps = qFloor(std::max(std::abs(whole.x()), std::abs(whole.y()))) + 1;
        const QPointF step = whole / steps;
        bool isNew = false;
        for (int i = 0; i <= steps; ++i, at += step) {
            const qint64 x = std::clamp(static_cast<int>(at.x()), 0, cells_.width() - 1);
            const qint64 y = std::clamp(static_cast<int>(at.y()), 0, cells_.height() - 1);
            auto cell = visited_[static_cast<std::size_t>(y * cells_.width() + x)];
            isNew = isNew || !cell;
            cell = true;
        }
        return isNew;
    }

private:
    static constexpr double mostCells = 20000; ///< A side: two for each pixel of the largest picture.

    QPointF corner_;
    double perUnit_;
    QSize cells_;
    std::vector<bool> visited_;
};

/// Leaves out what only retraces earlier segments, as on a limit cycle.
void strokeBySegments(QPainter& painter, const QPolygonF& line, QPen pen, const QRectF& frame) {
    constexpr qsizetype fewPoints = 4000;
    auto track = line.size() > fewPoints ? std::make_optional<Track>(frame, pen.widthF()) : std::nullopt;
    pen.setCapStyle(Qt::SquareCap); // round ends would be most of the cost
    painter.setPen(pen);
    QList<QLineF> segments;
    for (qsizetype i = 1; i < line.size(); ++i) {
        if (const QLineF segment(line[i - 1], line[i]); !track || track->add(segment)) {
            segments << segment;
        }
    }
    painter.drawLines(segments);
}

} // namespace

bool paintsVectors(const QPainter& painter) {
    const QPaintEngine::Type engine = painter.paintEngine()->type();
    return engine == QPaintEngine::SVG || engine == QPaintEngine::Pdf;
}

void stroke(QPainter& painter, const std::vector<QPolygonF>& pieces, const QPen& pen, const QRectF& frame) {
    if (pieces.empty() || pen.style() == Qt::NoPen) {
        return;
    }
    const bool solid = pen.style() == Qt::SolidLine;
    painter.save();
    painter.setBrush(Qt::NoBrush);
    if (paintsVectors(painter)) {
        painter.setPen(pen);
        for (const QPolygonF& piece : pieces) {
            painter.drawPolyline(piece);
        }
    } else if (runsRightward(pieces) && (solid || isDense(pieces, pen.widthF(), frame.width()))) {
        strokeByColumns(painter, pieces, pen);
    } else {
        for (const QPolygonF& piece : pieces) {
            solid ? strokeBySegments(painter, piece, pen, frame) : strokeInShortRuns(painter, piece, pen);
        }
    }
    painter.restore();
}

} // namespace bouncelab
