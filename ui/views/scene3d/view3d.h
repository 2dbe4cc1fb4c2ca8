#pragma once

#include "core/run/frame.h"
#include "core/run/recording.h"
#include "ui/views/scene3d/open_gl.h"
#include "ui/views/scene3d/scene_canvas.h"

#include <QTimer>
#include <QWidget>

namespace bouncelab {

class DirectCanvas;
class Document;
class Player;

/// The 3D view of any system with a solid stage. A drag orbits, a drag with Shift or the middle button pans,
/// and the wheel zooms.
class View3D : public QWidget {
    Q_OBJECT

public:
    /// Throws std::runtime_error, with the reason as a clause, where OpenGL cannot work. `asGraphicsCard`
    /// overrides what is detected.
    View3D(Document& document, const Player& player, std::optional<bool> asGraphicsCard = std::nullopt);

    void setDrawingPath(DrawingPath path);
    [[nodiscard]] bool drawsDirectly() const { return direct_ != nullptr; }

    /// Nothing until the first frame has come.
    [[nodiscard]] std::optional<Camera> camera() const;
    /// How many pictures OpenGL has drawn for the screen.
    [[nodiscard]] std::uint64_t drawnCount() const { return drawnCount_; }
    /// Keeps the camera still, although the motion that it frames changes, while a handle is dragged.
    void holdFraming() { heldHull_ = hull(); }
    void releaseFraming();
    void zoomBy(double factor);
    /// Frames the whole motion from this direction.
    void lookFrom(double yaw, double pitch);
    void resetCamera();
    /// The scene in `pixels`, with lines and text `density` times their size on an ordinary screen.
    [[nodiscard]] QImage picture(QSize pixels, double density, theme::Style style = theme::Style::Dark);
    /// The same for a frame of another run of the scenario.
    [[nodiscard]] QImage pictureOf(const std::shared_ptr<const Frame>& frame, const Recording& recording,
                                   QSize pixels, double density, theme::Style style);

signals:
    /// OpenGL has stopped working. The reason is a clause.
    void failed(const QString& reason);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    class Captions;

    /// All that a picture depends on.
    struct Subject {
        std::shared_ptr<const Frame> frame;
        std::vector<Hoop> framed;
        CameraPose pose;
        StageOptions options;
        Polyline trail;
        theme::Style style = theme::Style::Dark;
        QSize pixels;
        double density = 1;

        bool operator==(const Subject&) const = default;
    };

    void takeFrame();
    void redraw();
    [[nodiscard]] std::vector<Hoop> hull() const;
    [[nodiscard]] CameraPose pose() const;
    void setPose(const CameraPose& pose);
    void zoomAbout(QPointF pixel, double factor);
    /// `recording` is that of the frame's run, or null.
    [[nodiscard]] Subject subject(const std::shared_ptr<const Frame>& frame, const Recording* recording,
                                  QSize pixels, double density, theme::Style style) const;
    [[nodiscard]] Subject presentSubject(QSize pixels, double density, theme::Style style) const;
    [[nodiscard]] static Shot shotOf(const Subject& subject);
    [[nodiscard]] SceneCanvas& canvas();
    [[nodiscard]] QImage pictureFor(const Subject& subject, Quality quality);
    /// Takes a new shot for the screen, if the last one is out of date.
    void bringUpToDate();
    void present(Quality quality);

    Document& document_;
    const Player& player_;
    bool graphicsCard_;
    std::unique_ptr<SceneCanvas> canvas_; ///< Made on first need.
    DirectCanvas* direct_ = nullptr;
    Captions* captions_;
    std::shared_ptr<const Frame> frame_; ///< Outlasts a restart, so that a drag on a slider does not flicker.
    std::vector<Hoop> heldHull_;
    Subject shown_;
    std::shared_ptr<const Shot> shot_;
    QImage image_;
    std::uint64_t drawnCount_ = 0;
    QTimer stillness_; ///< Without multisampling, a picture that stays is drawn once more with smooth edges.
    QPointF lastPointer_;
};

} // namespace bouncelab
