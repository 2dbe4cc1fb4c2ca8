#include "ui/views/scene3d/scene_canvas.h"

#include "core/run/job.h"
#include "ui/views/scene3d/scene_renderer.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QPainter>
#include <QResizeEvent>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

struct OpenGlFault {
    Q_DECLARE_TR_FUNCTIONS(OpenGlFault)
};

[[noreturn]] void refuseOpenGl(const QString& reason) {
    throw std::runtime_error(reason.toStdString());
}

QSurfaceFormat coreProfile() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    return format;
}

/// The name of the OpenGL renderer, found with a trial context.
QString rendererName() {
    // These can make a context, but Qt's OpenGL widget is not safe on them.
    if (const QString platform = QGuiApplication::platformName();
        platform == u"offscreen" || platform == u"minimal") {
        refuseOpenGl(OpenGlFault::tr("the \"%1\" display platform has no OpenGL").arg(platform));
    }
    QOffscreenSurface surface;
    QOpenGLContext context;
    context.setFormat(coreProfile());
    if (!context.create()) {
        refuseOpenGl(OpenGlFault::tr("this display has no working OpenGL driver"));
    }
    if (const auto [major, minor] = context.format().version(); std::pair(major, minor) < std::pair(3, 3)) {
        refuseOpenGl(OpenGlFault::tr("this display has only OpenGL %1.%2").arg(major).arg(minor));
    }
    surface.setFormat(context.format());
    surface.create();
    if (!context.makeCurrent(&surface)) {
        refuseOpenGl(OpenGlFault::tr("the OpenGL driver gives no surface to draw on"));
    }
    return QString::fromLatin1(reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)));
}

bool isSoftware(const QString& renderer) {
    return std::ranges::any_of(
        std::array{u"llvmpipe", u"softpipe", u"swiftshader", u"software", u"basic render"},
        [&](QStringView mark) { return renderer.contains(mark, Qt::CaseInsensitive); });
}

} // namespace

std::unique_ptr<SceneCanvas> SceneCanvas::create(std::optional<bool> asGraphicsCard) {
    const bool detected = !isSoftware(rendererName());
    return std::unique_ptr<SceneCanvas>(new SceneCanvas(asGraphicsCard.value_or(detected)));
}

SceneCanvas::SceneCanvas(bool graphicsCard) : graphicsCard_(graphicsCard) {
    QSurfaceFormat wanted = coreProfile();
    wanted.setSamples(graphicsCard ? 4 : 0);
    setFormat(wanted);
    resize(1, 1);
    // The first grab makes the context.
    if (grabFramebuffer().isNull()) {
        refuseOpenGl(OpenGlFault::tr("the OpenGL driver gives no surface to draw on"));
    }
    makeCurrent();
    context()->functions()->glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &longestSide_);
    try {
        renderer_ = std::make_unique<SceneRenderer>();
    } catch (const std::runtime_error& error) {
        refuseOpenGl(OpenGlFault::tr("the OpenGL driver refuses a shader (%1)")
                         .arg(QString::fromUtf8(error.what()).left(200)));
    }
}

SceneCanvas::~SceneCanvas() {
    makeCurrent();
    renderer_.reset();
}

void SceneCanvas::paintGL() {
    if (wanted_) {
        renderer_->draw(*wanted_->camera, wanted_->part, wanted_->pixels);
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

QImage SceneCanvas::picture(const SolidScene& scene, const std::vector<Hoop>& hull, const Camera& camera,
                            QSize pixels, Quality quality) {
    const auto prepare = [&] {
        makeCurrent();
        renderer_->prepare(scene, hull,
                           graphicsCard_ || quality == Quality::Print ? ShadowDetail::Fine
                                                                      : ShadowDetail::Coarse);
        prepared_ = &scene;
    };
    prepare();
    const bool large = 1.0 * pixels.width() * pixels.height() > 8e6;
    const int oversampling = quality == Quality::Print                     ? (large ? 2 : 3)
                             : quality == Quality::Still && !graphicsCard_ ? 2
                                                                           : 1;
    const int mostSide = quality == Quality::Print ? 1536 : oversampling == 1 ? 8192 : 3072;
    const int tileSide = std::min(longestSide_ / 2, mostSide) / oversampling;
    const auto grabPart = [&](const QRect& part) {
        const double across = camera.size().width() / pixels.width();
        const double down = camera.size().height() / pixels.height();
        const QRectF seen(part.x() * across, part.y() * down, part.width() * across, part.height() * down);
        return grabTile({&camera, seen, part.size() * oversampling})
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
    for (int y = 0; y < pixels.height(); y += tileSide) {
        for (int x = 0; x < pixels.width(); x += tileSide) {
            if (quality == Quality::Print) {
                checkpoint();
            }
            if (prepared_ != &scene) { // the window has drawn its own picture meanwhile
                prepare();
            }
            painter.drawImage(x, y, grabPart(QRect(x, y, tileSide, tileSide) & whole.rect()));
        }
    }
    painter.end();
    return whole;
}

} // namespace bouncelab
