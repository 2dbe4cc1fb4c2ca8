#pragma once

#include "ui/views/scene3d/shot.h"

#include <QOpenGLWidget>

#include <memory>
#include <optional>

namespace bouncelab {

class SceneRenderer;

/// The OpenGL widget whose pictures are read back, for files and for software OpenGL. It is never shown or
/// given a parent. Inside a window it would send every later repaint of that window through OpenGL, even
/// after it was gone.
class SceneCanvas : private QOpenGLWidget {
public:
    /// Throws std::runtime_error, with the reason as a clause, if it gets no surface or no shaders.
    explicit SceneCanvas(bool graphicsCard);
    ~SceneCanvas() override;

    /// The camera's picture in `pixels`, of any size. Throws std::runtime_error if it cannot be made.
    /// One for print is slow work, and lets the window answer between its tiles.
    [[nodiscard]] QImage picture(const Shot& shot, QSize pixels, Quality quality);

private:
    struct Tile {
        const Camera* camera = nullptr;
        QRectF part;
        QSize pixels;
    };

    void paintGL() override;
    [[nodiscard]] QImage grabTile(const Tile& tile);

    int longestSide_ = 0;
    std::unique_ptr<SceneRenderer> renderer_;
    std::optional<Tile> wanted_;
    const Shot* prepared_ = nullptr; ///< Only compared.
};

} // namespace bouncelab
