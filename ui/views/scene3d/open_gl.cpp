#include "ui/views/scene3d/open_gl.h"

#include "ui/views/scene3d/scene_renderer.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QSettings>

#include <algorithm>

namespace bouncelab {
namespace {

constexpr auto pathSetting = "drawingPath";
constexpr std::array<QStringView, 3> pathNames{u"automatic", u"direct", u"readback"};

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

void refuseOpenGl(const QString& reason) {
    throw std::runtime_error(reason.toStdString());
}

QSurfaceFormat coreProfile() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    return format;
}

bool hasGraphicsCard() {
    return !isSoftware(rendererName());
}

std::unique_ptr<SceneRenderer> newRenderer(bool graphicsCard) {
    try {
        return std::make_unique<SceneRenderer>(graphicsCard);
    } catch (const std::runtime_error& error) {
        refuseOpenGl(OpenGlFault::tr("the OpenGL driver refuses a shader (%1)")
                         .arg(QString::fromUtf8(error.what()).left(200)));
    }
}

DrawingPath chosenDrawingPath() {
    const QString name = QSettings().value(pathSetting).toString();
    const auto* const found = std::ranges::find(pathNames, QStringView(name));
    return found == pathNames.end() ? DrawingPath::Automatic
                                    : static_cast<DrawingPath>(found - pathNames.begin());
}

void chooseDrawingPath(DrawingPath path) {
    QSettings().setValue(pathSetting, pathNames[static_cast<std::size_t>(path)].toString());
}

} // namespace bouncelab
