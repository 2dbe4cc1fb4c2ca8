#pragma once

#include "ui/tools/arena/geometry/piece_geometry.h"

namespace bouncelab::sketch {

/// An affine map of the plane. It takes `from` to exactly `to`, and equal points to equal points.
struct Transform {
    Point from;
    Point to;
    Point xAxis{1, 0}; ///< What becomes of a step to the right.
    Point yAxis{0, 1};

    static Transform turning(Point pivot, double angle);
    /// A negative factor mirrors.
    static Transform scaling(Point pivot, Point factors);

    [[nodiscard]] Point operator()(Point point) const;
    /// Stretched unevenly, a circle becomes an ellipse, and an arc the arc through its ends and its middle.
    /// A field of pegs stays upright.
    [[nodiscard]] Piece operator()(const Piece& piece) const;

private:
    [[nodiscard]] Point linear(Point step) const { return xAxis * step.x + yAxis * step.y; }
    [[nodiscard]] bool keepsShape() const { return yAxis == leftOf(xAxis) || yAxis == -leftOf(xAxis); }
    [[nodiscard]] double scaled(double length, Point axis) const;
    void mapArc(Piece& arc) const;
    void mapEllipse(Piece& ellipse) const;
    void mapPegs(Piece& pegs) const;
};

} // namespace bouncelab::sketch
