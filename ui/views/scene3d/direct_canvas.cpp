#include "ui/views/scene3d/direct_canvas.h"

#include "ui/views/scene3d/open_gl.h"
#include "ui/views/scene3d/scene_renderer.h"

#include <QOpenGLContext>

namespace bouncelab {

DirectCanvas::DirectCanvas(bool graphicsCard, std::function<void()> bringUpToDate, QWidget* parent)
    : QOpenGLWidget(parent), graphicsCard_(graphicsCard), bringUpToDate_(std::move(bringUpToDate)) {
    setFormat(coreProfile());
    setUpdateBehavior(PartialUpdate); // so that a paused scene need not be drawn again
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

DirectCanvas::~DirectCanvas() {
    disconnect(contextEnding_);
    dropRenderer();
}

void DirectCanvas::dropRenderer() {
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

void DirectCanvas::present(std::shared_ptr<const Shot> shot, Quality quality) {
    shot_ = std::move(shot);
    quality_ = quality;
    isDrawn_ = false;
}

void DirectCanvas::initializeGL() {
    contextEnding_ =
        connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &DirectCanvas::dropRenderer);
    isDrawn_ = false;
    try {
        renderer_ = newRenderer(graphicsCard_);
    } catch (const std::runtime_error&) {
        emit failed();
    }
}

void DirectCanvas::resizeGL(int /*width*/, int /*height*/) {
    isDrawn_ = false;
}

void DirectCanvas::paintGL() {
    bringUpToDate_();
    if (std::exchange(isDrawn_, true)) {
        return;
    }
    if (shot_ && renderer_) {
        renderer_->prepare(*shot_, quality_);
        renderer_->draw(shot_->camera, {{}, shot_->camera.size()}, size() * devicePixelRatio(),
                        defaultFramebufferObject());
    } else {
        const QColor backdrop = theme::inScene(theme::sceneBackground, theme::windowStyle());
        context()->functions()->glClearColor(backdrop.redF(), backdrop.greenF(), backdrop.blueF(), 1);
        context()->functions()->glClear(GL_COLOR_BUFFER_BIT);
    }
}

} // namespace bouncelab
