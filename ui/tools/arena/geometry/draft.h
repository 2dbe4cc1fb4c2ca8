#pragma once

#include "ui/tools/arena/geometry/snapper.h"

namespace bouncelab::sketch {

enum class Mode {
    Select,
    Pan,
    Line,
    Rectangle,
    Polygon,
    Circle,
    Arc,
    Ellipse,
    Curve,
    Freehand,
    Pegs,
    Exits,
    Start
};

/// The pointer, and all else that decides what it draws.
struct Pen {
    Point place;
    Snapper snapper;
    double pixel = 0;      ///< In metres.
    bool straight = false; ///< Lines keep to steps of 15°, and boxes are square.
    std::size_t bins = 1;
    double ballRadius = 0;
};

/// A shape that is being drawn, point by point.
class Draft {
public:
    explicit Draft(Mode mode = Mode::Select) : mode_(mode) {}

    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] const std::vector<Point>& points() const { return points_; }
    [[nodiscard]] bool isEmpty() const { return points_.empty(); }
    /// Whether it takes any number of points.
    [[nodiscard]] bool isChain() const;

    /// Where the next point would go.
    [[nodiscard]] Snap aim(const Pen& pen) const;
    /// Adds that point, and says whether the shape is now complete.
    bool place(const Pen& pen);
    /// A freehand stroke follows the pen.
    void trace(const Pen& pen);
    void takeBack() { points_.resize(mode_ == Mode::Freehand || isEmpty() ? 0 : points_.size() - 1); }

    /// What the points so far make. Nothing, if they are too few or have no extent.
    [[nodiscard]] Pieces pieces(const Pen& pen) const;
    /// The same if the next point were placed.
    [[nodiscard]] Pieces preview(const Pen& pen) const;

private:
    [[nodiscard]] Point straightened(const Pen& pen) const;

    Mode mode_;
    std::vector<Point> points_;
};

} // namespace bouncelab::sketch
