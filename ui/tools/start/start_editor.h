#pragma once

#include "ui/tools/start/drag_plane.h"
#include "ui/tools/start/start_preview.h"
#include "ui/tools/start/thrower.h"

#include <QCoreApplication>
#include <QPointF>

#include <cmath>

class QPainter;

namespace bouncelab {

class Document;
class Player;

/// The handles that set the start: the ball for its position and an arrow for its velocity, with a
/// preview of the first flight. A ball that can move in depth also has a ring under it, which moves it on the
/// level. Once the run is under way, the ball can be grabbed and thrown. It knows no view, so the 2D and the
/// 3D scene share it.
class StartEditor {
    Q_DECLARE_TR_FUNCTIONS(StartEditor)

public:
    StartEditor(Document& document, Player& player);

    void paint(QPainter& painter, const Projection& projection);
    [[nodiscard]] bool hasHandleAt(QPointF pixel, const Projection& projection);
    /// With `level`, a ball that can move in depth keeps its height, and an arrow its rise.
    void startDrag(QPointF pixel, const Projection& projection, bool level = false);
    void dragTo(QPointF pixel, const Projection& projection);
    void endDrag();
    [[nodiscard]] bool movesInDepth() const { return preview_ && preview_->start.movesInDepth(); }

    /// Where the handles are, in pixels. Nothing before the first frame, or where the view hides the motion.
    struct Places {
        QPointF ball;
        double scale = 0;                ///< Pixels for a metre, at the ball.
        std::optional<QPointF> arrowTip; ///< Only while the run waits at its start.
        std::optional<QPointF> foot;     ///< Likewise, and only if it is clear of the ball.
    };
    [[nodiscard]] std::optional<Places> places(const Projection& projection);

private:
    enum class Handle { None, Start, MovingBall, Arrow, Foot };

    // In pixels.
    static constexpr double reach = 11;
    static constexpr double stem = 26; ///< The arrow's length at rest, which keeps its tip clear of the ball.
    static constexpr double farOff = 1e4;
    static double lengthOf(QPointF step) { return std::hypot(step.x(), step.y()); }

    /// Worked out anew only when the parameters or the stage change.
    const StartPreview* preview();
    [[nodiscard]] Handle handleAt(QPointF pixel, const Projection& projection);
    [[nodiscard]] bool atStart() const;
    /// Pupils may set only what is among their controls.
    [[nodiscard]] bool maySet(bool velocity) const;
    void grabBall(QPointF pixel, const Projection& projection, bool level);
    [[nodiscard]] DragPlane planeThrough(const Vector3& anchor, const Projection& projection,
                                         bool level) const;
    void paintFoot(QPainter& painter, const Projection& projection, const Places& at) const;
    void paintArrow(QPainter& painter, const Places& at, double ring, bool inDepth) const;

    Document& document_;
    Player& player_;
    Thrower thrower_;
    std::optional<StartPreview> preview_;
    Handle held_ = Handle::None;
    int gesture_ = 0;
    std::optional<DragPlane> plane_;
    Vector3 grip_;   ///< From the pointer on that plane to the start's position.
    Vector3 anchor_; ///< Where the centre of a held ball was grabbed.
};

} // namespace bouncelab
