#pragma once

#include "ui/tools/arena/geometry/piece_geometry.h"

namespace bouncelab::sketch {

struct SnapRules {
    double reach = 0;  ///< Metres: how far a point is pulled to an end, a piece or a tangent.
    double grid = 0;   ///< Its step, or 0 for none.
    bool ends = false; ///< And any other point of a piece.
    bool tangents = false;
};

struct Snap {
    enum class Kind { Free, End, OnPiece, Tangent, Touching };

    Point place;
    Kind kind = Kind::Free;
};

/// Pulls points to where they were probably meant to be.
class Snapper {
public:
    /// `plan` must outlive it. The `ignored` pieces are those that are being moved.
    Snapper(const Plan& plan, SnapRules rules, Indices ignored = {})
        : plan_(plan), rules_(rules), ignored_(std::move(ignored)) {}

    [[nodiscard]] const SnapRules& rules() const { return rules_; }

    /// With `from`, the point is the far end of a line from there, which may be a tangent at either end.
    [[nodiscard]] Snap snap(Point point, std::optional<Point> from = std::nullopt) const;
    [[nodiscard]] std::optional<Point> endNear(Point point) const;
    /// The ways in which a piece that begins at `place` would go on smoothly from another.
    [[nodiscard]] std::vector<Point> tangentsFrom(Point place) const;
    /// The one of those that is near the unit vector `way`, or else `way` itself.
    [[nodiscard]] Point alignedAt(Point place, Point way) const;
    /// The point of a piece that this circle nearly touches.
    [[nodiscard]] std::optional<Point> touchedBy(Point centre, double radius) const;

private:
    /// Calls `visit(piece, box)` for each, other than pegs, that may come within `reach` of the point.
    void forEachNear(Point point, double reach, const auto& visit) const;
    [[nodiscard]] std::optional<Point> pointOfTangency(Point point, Point from) const;
    [[nodiscard]] std::optional<Point> alongTangent(Point point, Point from) const;
    [[nodiscard]] std::optional<Point> onPiece(Point point) const;

    const Plan& plan_;
    SnapRules rules_;
    Indices ignored_;
};

} // namespace bouncelab::sketch
