#include "ui/tools/arena/geometry/draft.h"

#include "ui/tools/arena/geometry/grip.h"
#include "ui/tools/arena/geometry/smooth_curves.h"
#include "ui/widgets/drawing/ticks.h"

#include <numbers>

namespace bouncelab::sketch {
namespace {

Pieces chainThrough(const std::vector<Point>& points) {
    Pieces chain;
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (points[i - 1] != points[i]) {
            chain.push_back(segmentBetween(points[i - 1], points[i]));
        }
    }
    return chain;
}

Pieces rowOfExits(Point from, Point to, std::size_t bins) {
    std::vector<Point> edges{from};
    const double size = norm(from) + norm(to);
    for (std::size_t bin = 1; bin < bins; ++bin) {
        const Point edge = from + (to - from) * (static_cast<double>(bin) / static_cast<double>(bins));
        edges.push_back({tidied(edge.x, size), tidied(edge.y, size)});
    }
    edges.push_back(to);
    if (to.x < from.x) {
        std::ranges::reverse(edges); // they are counted from the left
    }
    Pieces exits = chainThrough(edges);
    for (Piece& exit : exits) {
        exit.isExit = true;
    }
    return exits;
}

/// Wide enough apart for the balls, and to be told apart on the screen. The box may run from wall to wall, so
/// a lane stays free on each side, in which no ball can stick.
Piece pegsIn(const Box& box, const Pen& pen) {
    const double pitch = roundStep(std::max(14 * pen.pixel, 4.5 * pen.ballRadius));
    const auto part = [pitch](double share) { return tidied(share * pitch, pitch); };
    const auto count = [](double length, double step) {
        return static_cast<std::size_t>(std::clamp(length / step + 1.001, 1.0, 1e4));
    };
    const std::size_t columns = count(box.x.length() - part(1.9), pitch);
    const double left = box.x.middle() - (static_cast<double>(columns) - 0.5) * pitch / 2;
    return {.type = PieceType::Pegs,
            .centre = {tidied(left, std::abs(left) + box.x.length()), box.y.high},
            .radius = part(0.2),
            .rows = count(box.y.length(), part(0.8)),
            .columns = columns,
            .pitch = {pitch, part(0.8)},
            .staggered = true};
}

} // namespace

bool Draft::isChain() const {
    return mode_ == Mode::Line || mode_ == Mode::Polygon || mode_ == Mode::Curve;
}

Point Draft::straightened(const Pen& pen) const {
    const Point way = pen.place - points_.back();
    const double grid = pen.snapper.rules().grid;
    if (isChain() || mode_ == Mode::Exits || mode_ == Mode::Arc) {
        constexpr double step = std::numbers::pi / 12;
        const double angle = std::round(angleBetween({1, 0}, way) / step) * step;
        const Point onward = Transform::turning({}, angle)(onGrid({norm(way), 0}, grid));
        return Transform{{}, onward}(points_.back());
    }
    const double side = onGrid({std::max(std::abs(way.x), std::abs(way.y)), 0}, grid).x;
    return Transform{{}, {std::copysign(side, way.x), std::copysign(side, way.y)}}(points_.back());
}

Snap Draft::aim(const Pen& pen) const {
    const SnapRules& rules = pen.snapper.rules();
    if (mode_ == Mode::Pegs || (mode_ == Mode::Start && !isEmpty() && pen.place != points_.front())) {
        return {onGrid(pen.place, rules.grid)};
    }
    if (points_.size() > 2 && norm(pen.place - points_.front()) <= rules.reach) {
        return {points_.front(), Snap::Kind::End};
    }
    if (mode_ == Mode::Freehand) {
        const Snap snap = pen.snapper.snap(pen.place);
        return snap.kind == Snap::Kind::Free ? Snap{pen.place} : snap;
    }
    if (isEmpty()) {
        return pen.snapper.snap(pen.place);
    }
    if (mode_ == Mode::Circle) {
        return snappedRim(points_[0], pen.place, pen.snapper);
    }
    if (norm(pen.place - points_.back()) <= rules.reach / 2) {
        return {points_.back()};
    }
    if (mode_ == Mode::Arc && points_.size() == 2) {
        return snappedArc(points_[0], pen.place, points_[1], pen.snapper).second;
    }
    if (pen.straight) {
        return {straightened(pen)};
    }
    const bool drawsLine = mode_ == Mode::Line || mode_ == Mode::Polygon;
    return pen.snapper.snap(pen.place, drawsLine ? std::optional(points_.back()) : std::nullopt);
}

bool Draft::place(const Pen& pen) {
    const Point point = aim(pen).place;
    const bool again = !isEmpty() && point == points_.back();
    const bool closes = !isEmpty() && point == points_.front();
    points_.push_back(point);
    if (isChain()) {
        return again || closes;
    }
    return closes || points_.size() >= (mode_ == Mode::Arc ? 3U : 2U);
}

void Draft::trace(const Pen& pen) {
    if (mode_ == Mode::Freehand && !isEmpty() && norm(pen.place - points_.back()) >= pen.pixel) {
        points_.push_back(pen.place);
    }
}

Pieces Draft::preview(const Pen& pen) const {
    Draft longer = *this;
    longer.place(pen);
    return longer.pieces(pen);
}

Pieces Draft::pieces(const Pen& pen) const {
    if (points_.size() < 2) {
        return {};
    }
    const Point a = points_[0];
    const Point b = points_[1];
    const Box box = joined(boxOf(a), b);
    const bool flat = a.x == b.x || a.y == b.y;
    const auto tidy = [&](Point point) {
        return Point{tidied(point.x, norm(a) + norm(b)), tidied(point.y, norm(a) + norm(b))};
    };
    switch (mode_) {
    case Mode::Line:
        return chainThrough(points_);
    case Mode::Polygon: {
        Pieces sides = chainThrough(points_);
        if (sides.size() > 1 && points_.back() != a) {
            sides.push_back(segmentBetween(points_.back(), a));
        }
        return sides;
    }
    case Mode::Rectangle:
        return flat ? Pieces() : chainThrough({a, {b.x, a.y}, b, {a.x, b.y}, a});
    case Mode::Circle:
        return a == b ? Pieces()
                      : Pieces{{.type = PieceType::Circle, .centre = a, .radius = tidy({norm(b - a), 0}).x}};
    case Mode::Arc:
        return a == b ? Pieces() : Pieces{snappedArc(a, points_.back(), b, pen.snapper).first};
    case Mode::Ellipse:
        return flat ? Pieces()
                    : Pieces{{.type = PieceType::Ellipse,
                              .centre = tidy(middleOf(box)),
                              .radii = tidy(Point{box.x.length(), box.y.length()} / 2)}};
    case Mode::Curve:
        return curvesThrough(points_, pen.snapper);
    case Mode::Freehand:
        return curvesAlong(points_, 4 * pen.pixel, pen.snapper);
    case Mode::Pegs:
        return a == b ? Pieces() : Pieces{pegsIn(box, pen)};
    case Mode::Exits:
        return a == b ? Pieces() : rowOfExits(a, b, pen.bins);
    default:
        return {};
    }
}

} // namespace bouncelab::sketch
