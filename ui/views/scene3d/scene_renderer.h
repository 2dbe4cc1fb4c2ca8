#pragma once

#include "ui/views/scene3d/gl_resources.h"
#include "ui/views/scene3d/scene_palette.h"
#include "ui/views/scene3d/shot.h"

#include <QOpenGLExtraFunctions>
#include <QOpenGLFramebufferObject>
#include <QOpenGLTexture>

namespace bouncelab {

/// Draws a Shot on lit ground, for the window and for files alike. Its OpenGL 3.3 context must be current in
/// every call.
///
/// The ground's shadow is a blurred texture of the solids, flattened along the light. The ball's shadow on
/// other solids is computed in the shaders. Both cost far less than a shadow map on software OpenGL.
class SceneRenderer : protected QOpenGLExtraFunctions {
public:
    /// A graphics card gets multisampling and fine shadows. Throws std::runtime_error if the driver refuses a
    /// shader.
    explicit SceneRenderer(bool graphicsCard);

    /// Takes in a shot and casts its shadow. Leaves another framebuffer bound.
    void prepare(const Shot& shot, Quality quality);
    /// Draws `part` of the camera's picture into the lower left corner of the framebuffer `target`.
    void draw(const Camera& camera, const QRectF& part, QSize pixels, GLuint target);

private:
    struct Item {
        std::shared_ptr<MeshBuffer> buffer;
        Finish finish;
        QVector4D placing; ///< Offset and scale, from the mesh to SceneSpace.
        bool isFabric = false;
    };

    void layOutGround(const std::vector<Hoop>& hull, const SceneSpace& space);
    void takeRelief(const std::optional<Relief>& relief);
    void castShadow(bool fine);
    void drawWithoutMesh(GLenum mode, int corners);
    void use(Program& program, const Camera& camera, const QRectF& part);
    void place(Program& program, const Item& item, const Camera& camera);
    void drawGround();
    void drawFabric(const Camera& camera, const QRectF& part);
    void drawTrail(const Camera& camera, const QRectF& part, bool onGround);
    void drawIntoBound(const Camera& camera, const QRectF& part, QSize pixels);

    bool graphicsCard_;
    Program solidProgram_{"solid.vert", "solid.frag"};
    Program fabricProgram_{"solid.vert", "fabric.frag"};
    Program reliefProgram_{"solid.vert", "relief.frag"};
    Program tintedProgram_{"solid.vert", "tinted.frag"};
    Program trailProgram_{"trail.vert", "trail.frag"};
    Program groundProgram_{"ground.vert", "ground.frag"};
    Program shadowProgram_{"shadow.vert", "shadow.frag"};
    Program blurProgram_{"blur.vert", "blur.frag"};
    QOpenGLVertexArrayObject noVertices_;
    std::array<std::unique_ptr<QOpenGLFramebufferObject>, 2> shadow_; ///< The result, and room to blur it.
    std::unique_ptr<QOpenGLFramebufferObject> samples_; ///< A picture with several samples for each pixel.
    std::shared_ptr<MeshBuffer> unitBall_;

    Quality quality_ = Quality::Moving;
    ScenePalette palette_;
    std::vector<Item> items_; ///< The ball is the first.
    std::optional<Item> trail_;
    std::unique_ptr<QOpenGLTexture> relief_;
    double reliefSide_ = 0;
    bool isTinted_ = false;
    QVector4D ball_;
    QVector3D caster_;
    QVector2D ground_;   ///< Height and radius.
    QVector3D toShadow_; ///< Offset and scale, from radii of the ground to the texture.
    float gridCells_ = 1;
};

} // namespace bouncelab
