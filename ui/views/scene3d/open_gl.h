#pragma once

// Finding out what OpenGL there is, and how the scene is to reach the screen.

#include <QCoreApplication>
#include <QSurfaceFormat>

#include <memory>

namespace bouncelab {

class SceneRenderer;

struct OpenGlFault {
    Q_DECLARE_TR_FUNCTIONS(OpenGlFault)
};

/// Throws std::runtime_error. The reason is a clause.
[[noreturn]] void refuseOpenGl(const QString& reason);

QSurfaceFormat coreProfile();
/// Whether the renderer is hardware. Refuses where OpenGL cannot work.
bool hasGraphicsCard();
/// In the current context. Refuses if the driver does.
std::unique_ptr<SceneRenderer> newRenderer(bool graphicsCard);

enum class DrawingPath {
    Automatic, ///< Direct on a graphics card, and read back otherwise.
    Direct,    ///< Into an OpenGL widget in the window.
    ReadBack,  ///< Into an image, which an ordinary widget paints.
};

/// A setting of the program, not of a scenario.
DrawingPath chosenDrawingPath();
void chooseDrawingPath(DrawingPath path);

} // namespace bouncelab
