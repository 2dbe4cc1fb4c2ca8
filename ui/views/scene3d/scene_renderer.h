#pragma once

#include "ui/views/scene3d/camera.h"
#include "ui/views/scene3d/gl_resources.h"

#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>

namespace bouncelab {

enum class ShadowDetail { Coarse, Fine };

/// Draws a SolidScene on lit ground. Its OpenGL 3.3 context must be current in every call.
///
/// The ground's shadow is a blurred texture of the solids, flattened along the light. The ball's shadow on
/// other solids is computed in the shaders. Both cost far less than a shadow map on software OpenGL.
class SceneRenderer : protected QOpenGLFunctions {
public:
    /// Throws std::runtime_error if the driver refuses a shader.
    SceneRenderer();

    /// Takes in a scene and casts its shadow. Leaves another framebuffer bound.
    void prepare(const SolidScene& scene, const std::vector<Hoop>& hull, ShadowDetail detail);
    /// Draws `part` of the camera's picture into the corner of the bound framebuffer.
    void draw(const Camera& camera, const QRectF& part, QSize pixels);

private:
    struct Look;
    struct Item {
        std::shared_ptr<MeshBuffer> buffer;
        const Look* look = nullptr;
        QVector4D placing; ///< Offset and scale, from the mesh to SceneSpace.
    };

    static const Look& lookOf(Material material);
    void layOutGround(const std::vector<Hoop>& hull, const SceneSpace& space);
    void castShadow(ShadowDetail detail);
    void drawWithoutMesh(GLenum mode, int corners);
    void drawGround();

    Program solidProgram_{"solid.vert", "solid.frag"};
    Program fabricProgram_{"solid.vert", "fabric.frag"};
    Program groundProgram_{"ground.vert", "ground.frag"};
    Program shadowProgram_{"shadow.vert", "shadow.frag"};
    Program blurProgram_{"blur.vert", "blur.frag"};
    QOpenGLVertexArrayObject noVertices_;
    std::array<std::unique_ptr<QOpenGLFramebufferObject>, 2> shadow_; ///< The result, and room to blur it.
    std::shared_ptr<MeshBuffer> unitBall_;

    std::vector<Item> items_; ///< The ball is the first.
    QVector4D ball_;
    QVector2D ground_;   ///< Height and radius.
    QVector3D toShadow_; ///< Offset and scale, from radii of the ground to the texture.
    float gridCells_ = 1;
};

} // namespace bouncelab
