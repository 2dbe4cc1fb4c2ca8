#pragma once

#include "ui/views/scene3d/shot.h"

#include <QOpenGLWidget>

#include <functional>
#include <memory>

namespace bouncelab {

class SceneRenderer;

/// The OpenGL widget that stands in the window, so that no picture leaves the graphics card.
class DirectCanvas : public QOpenGLWidget {
    Q_OBJECT

public:
    /// `bringUpToDate` is called before each paint, and may call present().
    DirectCanvas(bool graphicsCard, std::function<void()> bringUpToDate, QWidget* parent);
    ~DirectCanvas() override;

    /// From the next paint on. Null is the bare backdrop.
    void present(std::shared_ptr<const Shot> shot, Quality quality);

signals:
    void failed();

protected:
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;

private:
    void dropRenderer();

    bool graphicsCard_;
    std::function<void()> bringUpToDate_;
    std::unique_ptr<SceneRenderer> renderer_;
    std::shared_ptr<const Shot> shot_;
    Quality quality_ = Quality::Moving;
    bool isDrawn_ = false;
    QMetaObject::Connection contextEnding_;
};

} // namespace bouncelab
