#include "ui/views/scene3d/scene_canvas.h"

#include "core/run/job.h"
#include "ui/views/scene3d/open_gl.h"
#include "ui/views/scene3d/scene_renderer.h"
#include "ui/views/scene3d/tiles.h"

#include <QOpenGLContext>
#include <QPainter>
#include <QResizeEvent>

#include <algorithm>
#include <cmath>

namespace bouncelab {

SceneCanvas::SceneCanvas(bool graphicsCard) {
    setFormat(coreProfile());
    resize(1, 1);
    // The first grab makes the context.
    if (grabFramebuffer().isNull()) {
        refuseOpenGl(OpenGlFault::tr("the OpenGL driver gives no surface to draw on"));
    }
    makeCurrent();
    context()->functions()->glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &longestSide_);
    renderer_ = newRenderer(graphicsCard);
}

SceneCanvas::~SceneCanvas() {
    makeCurrent();
    renderer_.reset();
}

void SceneCanvas::paintGL() {
    if (wanted_) {
        renderer_->draw(*wanted_->camera, wanted_->part, wanted_->pixels, defaultFramebufferObject());
    }
}

QImage SceneCanvas::grabTile(const Tile& tile) {
    const QSizeF exact = QSizeF(tile.pixels) / devicePixelRatio();
    if (const QSize needed(qCeil(exact.width()), qCeil(exact.height())); needed != size()) {
        // A hidden widget would hear of its new size only when shown.
        QResizeEvent event(needed, size());
        resize(needed);
        resizeEvent(&event);
    }
    wanted_ = tile;
    QImage image = grabFramebuffer();
    wanted_.reset();
    if (image.width() < tile.pixels.width() || image.height() < tile.pixels.height()) {
        refuseOpenGl(OpenGlFault::tr("OpenGL has no room for a picture of this size"));
    }
    image.setDevicePixelRatio(1);
    image.reinterpretAsFormat(QImage::Format_RGB32);
    return image.size() == tile.pixels
               ? image
               : image.copy({{0, image.height() - tile.pixels.height()}, tile.pixels});
}

QImage SceneCanvas::picture(const Shot& shot, QSize pixels, Quality quality) {
    const auto prepare = [&] {
        makeCurrent();
        renderer_->prepare(shot, quality);
        prepared_ = &shot;
    };
    prepare();
    const bool large = 1.0 * pixels.width() * pixels.height() > 8e6;
    const int oversampling = quality == Quality::Print ? (large ? 2 : 3) : 1;
    const int tileSide = std::min(longestSide_ / 2, quality == Quality::Print ? 1536 : 8192) / oversampling;
    const auto grabPart = [&](const QRect& part) {
        return grabTile({&shot.camera, shareOf({{}, shot.camera.size()}, pixels, part),
                         part.size() * oversampling})
            .scaled(part.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    if (std::max(pixels.width(), pixels.height()) <= tileSide) {
        return grabPart({{0, 0}, pixels});
    }
    QImage whole(pixels, QImage::Format_RGB32);
    if (whole.isNull()) {
        refuseOpenGl(OpenGlFault::tr("there is not enough memory for a picture of this size"));
    }
    QPainter painter(&whole);
    for (const QRect& tile : tilesOf(pixels, {tileSide, tileSide})) {
        if (quality == Quality::Print) {
            checkpoint();
        }
        if (prepared_ != &shot) { // the window has drawn its own picture meanwhile
            prepare();
        }
        painter.drawImage(tile.topLeft(), grabPart(tile));
    }
    painter.end();
    return whole;
}

} // namespace bouncelab
