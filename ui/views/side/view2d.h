#pragma once

#include "ui/views/side/ball_painter.h"
#include "ui/views/side/viewport.h"

#include <QWidget>

namespace bouncelab {

class Document;
class Player;
class SceneTool;
struct Recording;

/// The side view of any system. The wheel zooms, a drag pans, a click follows a ball.
class View2D : public QWidget {
    Q_OBJECT

public:
    View2D(Document& document, const Player& player, QWidget* parent = nullptr);

    /// Nothing until the first frame has come.
    [[nodiscard]] std::optional<Viewport> viewport() const;
    /// The tool must outlive the view's last event. Earlier tools get the first try at a drag.
    void addTool(SceneTool& tool) { tools_.push_back(&tool); }
    /// Whether a drag from here would move one of the tools' handles.
    [[nodiscard]] bool hasHandleAt(QPointF pixel) const { return toolAt(pixel) != nullptr; }
    /// Pans just far enough to show a point.
    void reveal(Point point);
    void zoomBy(double factor);
    void resetCamera();
    /// The scene in `pixels`, with lines and text `density` times their size on an ordinary screen.
    [[nodiscard]] QImage picture(QSize pixels, double density, theme::Style style = theme::Style::Dark);
    /// The same for a frame of another run of the scenario. `balls` keeps that run's trails between calls.
    [[nodiscard]] QImage pictureOf(const std::shared_ptr<const Frame>& frame, const Recording& recording,
                                   BallPainter& balls, QSize pixels, double density, theme::Style style);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void takeFrame();
    /// The size in the pixels that the scene and its tools work in, which a projector enlarges.
    [[nodiscard]] QSizeF drawingSize() const;
    /// Of the scene, which leaves room under it for any close-ups.
    [[nodiscard]] Viewport framing(QSizeF size, double zoom, Point pan) const;
    [[nodiscard]] Viewport viewportFor(QSizeF size) const;
    [[nodiscard]] SceneTool* toolAt(QPointF pixel) const;
    void paintScene(QPainter& painter, QSizeF size, theme::Style style);
    void paintTrail(QPainter& painter, const Viewport& viewport) const;
    void zoomAbout(QPointF pixel, double factor);
    void moveCamera(Point centre, double zoom, bool keepCentring);
    void chooseBall(QPointF pixel, bool asPartner);

    Document& document_;
    const Player& player_;
    const Recording* recording_;
    std::shared_ptr<const Frame> frame_; ///< Outlasts a restart, so that a drag on a slider does not flicker.
    double timeScale_ = 1;
    bool countsImpacts_ = false;
    BallPainter balls_;
    std::vector<SceneTool*> tools_;
    SceneTool* heldTool_ = nullptr;
    std::optional<Viewport> heldViewport_; ///< The scene must not shift under a handle that is being dragged.
    QPointF lastPointer_;
    bool dragging_ = false;
};

} // namespace bouncelab
