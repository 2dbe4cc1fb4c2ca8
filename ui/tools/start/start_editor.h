#pragma once

#include "core/engine/start_handle.h"

#include <QCoreApplication>
#include <QPointF>

#include <functional>

class QPainter;

namespace bouncelab {

class Document;
class Player;

/// The map between the plane of motion and a view's pixels.
struct Projection {
    std::function<QPointF(Point)> pixel;
    std::function<Point(QPointF)> metres;
};

/// The handles that set the start: the ball for its position and an arrow for its velocity, with a
/// preview of the first flight. It knows no view, so the 2D and the 3D scene share it.
class StartEditor {
    Q_DECLARE_TR_FUNCTIONS(StartEditor)

public:
    StartEditor(Document& document, Player& player);

    void paint(QPainter& painter, const Projection& projection);
    [[nodiscard]] bool hasHandleAt(QPointF pixel, const Projection& projection);
    void startDrag(QPointF pixel, const Projection& projection);
    void dragTo(QPointF pixel, const Projection& projection);
    void endDrag();

    /// Where the handles are, in pixels. Nothing before the first frame, or where the view hides the motion.
    struct Places {
        QPointF ball;
        double scale = 0;                ///< Pixels for a metre, at the ball.
        std::optional<QPointF> arrowTip; ///< Only while the run waits at its start.
    };
    [[nodiscard]] std::optional<Places> places(const Projection& projection);

private:
    enum class Handle { None, Start, MovingBall, Arrow };

    /// What is drawn, which is worked out anew only when the parameters or the stage change.
    struct Preview {
        StartHandle start;
        std::shared_ptr<const Stage> stage;
        std::vector<Point> flight; ///< Of the ball's centre.
        double radius = 0;         ///< Metres; 0 for a point or a polygon.
        double arrowSeconds = 0;   ///< The arrow is as long as the way covered in this time.
    };

    const Preview* preview();
    [[nodiscard]] Handle handleAt(QPointF pixel, const Projection& projection);
    [[nodiscard]] bool atStart() const;

    Document& document_;
    Player& player_;
    std::optional<Preview> preview_;
    Handle held_ = Handle::None;
    int gesture_ = 0;
    Point grip_; ///< From the pointer to the start's position.
};

} // namespace bouncelab
