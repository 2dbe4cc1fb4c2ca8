#pragma once

// The smooth parts that pieces are cut into. Each has two sides, and tells its nearest point.

#include "core/math/plane.h"

#include <array>
#include <variant>

namespace bouncelab::arena {

/// A point of a curve, with three derivatives by its parameter.
struct Jet {
    Point place;
    Point first;
    Point second;
    Point third;
};

/// A cubic Bézier curve, or the ellipse points[0] + points[1]·cos u + points[2]·sin u.
struct Spline {
    std::array<Point, 4> points{};
    bool isEllipse = false;

    [[nodiscard]] Jet at(double u) const;
};

struct Line {
    Point from;
    Point along; ///< A unit vector.
    double length = 0;
};

/// A circle, an arc of one, or with no radius the end of a piece.
struct Round {
    Point centre;
    double radius = 0;
    bool isWhole = true;
    Point from{1, 0}; ///< Unit vectors to an arc's ends.
    Point to{1, 0};
    double sweep = 0;
};

/// A stretch of a spline that turns little, and whose curvature only rises or only falls.
struct Span {
    Spline spline;
    Interval range; ///< Of the parameter.
    std::array<Point, 2> ends{};
    std::array<Point, 2> tangents{}; ///< Unit vectors, at the ends.
    Interval curvature;              ///< Bounds, with 0 between them. Positive is to the left.
    Point along;                     ///< The unit vector of the chord.
    double sag = 0;                  ///< A bound on the distance from the chord.
};

using Face = std::variant<Line, Round, Span>;

/// How a point lies to a face.
struct Proximity {
    double distance = 0;
    Point away; ///< The unit vector from the face's nearest point.
    /// The curvature of a disc that touches the face there, lies towards the point, and holds none of the
    /// face.
    double tightness = 0;
    double beyond = 0; ///< How far the point is past an end, along the tangent there.

    // Of the face at its nearest point, even if that is an end.
    Point normal;         ///< On the point's side.
    Point tangent;        ///< The way in which the face runs.
    double curvature = 0; ///< Positive if it bends towards `normal`.
    double parameter = 0; ///< Metres along a line, or a spline's u.
};

Proximity nearest(const Face& face, Point point);
Box extentOf(const Face& face);
Face moved(Face face, Point by);
/// About its length.
double sizeOf(const Face& face);

inline bool isDot(const Face& face) {
    const auto* round = std::get_if<Round>(&face);
    return round != nullptr && round->radius == 0;
}

} // namespace bouncelab::arena
