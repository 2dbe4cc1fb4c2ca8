#pragma once

#include "ui/views/scene3d/camera.h"

#include <QOpenGLWidget>

#include <memory>
#include <optional>

namespace bouncelab {

class SceneRenderer;

/// The OpenGL widget that draws solid scenes. It is never shown or given a parent: its pictures are read back
/// and painted by an ordinary widget. Inside a window it would make Qt recreate that window, and then send
/// every later repaint of it through OpenGL, even after the widget was gone.
class SceneCanvas : private QOpenGLWidget {
public:
    enum class Quality {
        Moving, ///< As good as this OpenGL can do at speed.
        Still,  ///< The same with smooth edges.
        Print,  ///< Smoother still, and with fine shadows.
    };

    /// Throws std::runtime_error, with the reason as a clause, where OpenGL cannot work. A real graphics card
    /// gets multisampling and fine shadows; `asGraphicsCard` overrides what was detected.
    static std::unique_ptr<SceneCanvas> create(std::optional<bool> asGraphicsCard = std::nullopt);
    ~SceneCanvas() override;

    [[nodiscard]] bool isOnGraphicsCard() const { return graphicsCard_; }
    /// The camera's picture in `pixels`, of any size. Throws std::runtime_error if it cannot be made.
    /// One for print is slow work, and lets the window answer between its tiles.
    [[nodiscard]] QImage picture(const SolidScene& scene, const std::vector<Hoop>& hull, const Camera& camera,
                                 QSize pixels, Quality quality);

private:
    struct Tile {
        const Camera* camera = nullptr;
        QRectF part;
        QSize pixels;
    };

    explicit SceneCanvas(bool graphicsCard);
    void paintGL() override;
    [[nodiscard]] QImage grabTile(const Tile& tile);

    bool graphicsCard_;
    int longestSide_ = 0;
    std::unique_ptr<SceneRenderer> renderer_;
    std::optional<Tile> wanted_;
    const SolidScene* prepared_ = nullptr; ///< Only compared.
};

} // namespace bouncelab
