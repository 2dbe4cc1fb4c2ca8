#pragma once

#include "ui/tools/arena/geometry/handles.h"
#include "ui/tools/arena/geometry/snapper.h"
#include "ui/tools/arena/geometry/transform.h"

namespace bouncelab::sketch {

/// A handle that is held. Each move starts from the drawing as it was, so that errors do not add up.
class Grip {
public:
    Grip(Plan plan, Indices selection, const Handle& handle);

    struct Outcome {
        Changes changes; ///< Always of the same pieces.
        Snap snap;
    };

    [[nodiscard]] const Handle& handle() const { return handle_; }
    /// Moves the handle by `shift`. If `straight`, a body keeps to an axis and a turn to steps of 15°.
    [[nodiscard]] Outcome moved(Point shift, const SnapRules& rules, bool straight) const;

private:
    [[nodiscard]] Changes mapped(const Transform& transform) const;
    [[nodiscard]] Outcome movedBody(Point shift, const Snapper& snapper) const;
    [[nodiscard]] Outcome movedEnd(Point target, const Snapper& snapper) const;
    [[nodiscard]] Outcome movedControl(Point target, const SnapRules& rules) const;
    [[nodiscard]] Outcome reshaped(Point target, const Snapper& snapper) const;
    [[nodiscard]] Outcome resized(Point shift, const Snapper& snapper) const;
    /// The pieces with an end at `place`.
    [[nodiscard]] Indices endingAt(Point place) const;
    [[nodiscard]] bool meets(std::size_t index, double share, Point place) const;

    Plan plan_;
    Indices moving_;
    Handle handle_;
};

/// The arc from `from` to `to` that passes near `via`: a tangent one, if there is one near.
std::pair<Piece, Snap> snappedArc(Point from, Point via, Point to, const Snapper& snapper);
/// The point of the rim of a circle about `centre`, near `target`, which may touch another piece.
Snap snappedRim(Point centre, Point target, const Snapper& snapper);

} // namespace bouncelab::sketch
