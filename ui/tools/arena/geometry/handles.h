#pragma once

#include "ui/tools/arena/geometry/piece_geometry.h"

namespace bouncelab::sketch {

/// A point by which a selection is changed.
struct Handle {
    enum class Kind {
        Body,    ///< Moves it all. It is not drawn, since any point of a piece is one.
        End,     ///< Takes along every end that is joined to it.
        Control, ///< Of a curve.
        Bulge,   ///< The middle of an arc.
        Radius,  ///< Of a circle or of pegs, or one of an ellipse's.
        Extent,  ///< The rows and columns of pegs.
        Corner,  ///< Of the frame; keeps the proportions.
        Side,    ///< Of the frame; stretches.
        Turn,
    };

    Kind kind = Kind::Body;
    Point place;
    std::size_t piece = 0;
    std::size_t part = 0; ///< Which of a curve's points, or of an ellipse's radii.
    Point side;           ///< Where on the frame, from −1 to 1.
};

/// A piece's own points, and then those of a frame that stands `margin` outside the selection.
std::vector<Handle> handlesOf(const Plan& plan, const Indices& selection, double margin);

/// The point of a box at `side`.
Point pointOf(const Box& box, Point side);

} // namespace bouncelab::sketch
