#include "ui/views/scene3d/scene_renderer.h"

#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"

#include <algorithm>
#include <map>

namespace bouncelab {
namespace {

const QVector3D sun = QVector3D(-0.26F, 1, 0.36F).normalized();
constexpr double leastBallPixels = 4; // radii
constexpr double leastWirePixels = 0.6;
constexpr QColor groundColour{0x44, 0x54, 0x70};

QVector3D asShown(QColor colour) {
    return {colour.redF(), colour.greenF(), colour.blueF()};
}

QVector3D linear(QColor colour) {
    return asShown(colour) * asShown(colour);
}

QVector4D withScale(const Vector3& offset, double scale) {
    return {toFloats(offset), static_cast<float>(scale)};
}

/// A ball of radius 1, pressed to the share `squash` of its height.
std::shared_ptr<MeshBuffer> ballBuffer(double squash) {
    auto mesh = std::make_shared<Mesh>(sphereMesh({}, 1, 64));
    const double widening = 1 / std::sqrt(squash);
    for (auto& [position, normal, girth] : mesh->vertices) {
        position = {position.x() * widening, position.y() * squash, position.z() * widening};
        normal = Vector3{normal.x() / widening, normal.y() / squash, normal.z() / widening}.normalized();
    }
    return std::make_shared<MeshBuffer>(mesh);
}

} // namespace

struct SceneRenderer::Look {
    QColor colour;
    float metal = 0;
    float gloss = 0;
    float glow = 0;
    float shadow = 1;
    bool fabric = false;
    bool ball = false;
};

const SceneRenderer::Look& SceneRenderer::lookOf(Material material) {
    static const std::map<Material, Look> looks{
        {Material::Steel, {.colour = {0xD2, 0xDA, 0xE6}, .metal = 0.7F, .gloss = 1}},
        {Material::Paint, {.colour = {0x1C, 0x80, 0xCC}, .gloss = 1}},
        {Material::Rubber, {.colour = {0x30, 0x36, 0x42}, .gloss = 0.3F}},
        {Material::Wire, {.colour = {0x86, 0xCC, 0xF6}, .metal = 0.5F, .gloss = 1, .glow = 0.04F}},
        {Material::Cord, {.colour = theme::sceneLine}},
        {Material::Guide, {.colour = {0xD8, 0xDC, 0xE4}, .glow = 0.35F, .shadow = 0}},
        {Material::Fabric, {.colour = {0x24, 0x62, 0xA0}, .shadow = 0.55F, .fabric = true}},
    };
    return looks.at(material);
}

SceneRenderer::SceneRenderer() : unitBall_(ballBuffer(1)) {
    initializeOpenGLFunctions();
}

void SceneRenderer::prepare(const SolidScene& scene, const std::vector<Hoop>& hull, ShadowDetail detail) {
    static const Look ballLook{.colour = {0xF4, 0x94, 0x10}, .gloss = 1, .glow = 0.11F, .ball = true};
    const SceneSpace space(hull);
    ball_ = withScale(space(scene.ballCentre), scene.ballRadius / space.unit);
    const auto ball = scene.ballSquash == 1 ? unitBall_ : ballBuffer(scene.ballSquash);
    const std::vector<Item> earlier = std::exchange(items_, {{ball, &ballLook, ball_}});
    for (const Solid& solid : scene.solids) {
        const auto known = std::ranges::find(earlier, solid.mesh.get(),
                                             [](const Item& item) { return item.buffer->mesh(); });
        items_.push_back({known != earlier.end() ? known->buffer : std::make_shared<MeshBuffer>(solid.mesh),
                          &lookOf(solid.material), withScale(space(solid.offset), 1 / space.unit)});
    }
    layOutGround(hull, space);
    castShadow(detail);
}

void SceneRenderer::layOutGround(const std::vector<Hoop>& hull, const SceneSpace& space) {
    const Hoop base = hull.front();
    const double radius = std::max(2.3 * base.radius, 1.7 * space.unit);
    ground_ = QVector2D(QPointF(space({0, base.height, 0}).y(), radius / space.unit));
    gridCells_ = static_cast<float>(radius / roundStep(radius / 12));
    // The texture covers only where a shadow can fall, with a margin for the blur.
    QRectF shaded;
    for (const Hoop& hoop : hull) {
        const QPointF centre = QPointF(sun.x(), sun.z()) / sun.y() * (base.height - hoop.height) / radius;
        const QPointF corner = QPointF(1, 1) * (hoop.radius / radius + 0.05);
        shaded |= QRectF(centre - corner, centre + corner);
    }
    const double side = std::max(shaded.width(), shaded.height());
    toShadow_ = {QVector2D(QPointF(0.5, 0.5) - shaded.center() / side), static_cast<float>(1 / side)};
}

void SceneRenderer::castShadow(ShadowDetail detail) {
    const int side = detail == ShadowDetail::Fine ? 768 : 192;
    const int blurReach = detail == ShadowDetail::Fine ? 6 : 1;
    const float texel = 1.0F / static_cast<float>(side);
    for (auto& target : shadow_) {
        if (!target || target->width() != side) {
            target = std::make_unique<QOpenGLFramebufferObject>(side, side);
            glBindTexture(GL_TEXTURE_2D, target->texture());
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        }
    }
    shadow_[0]->bind();
    glViewport(0, 0, side, side);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    // The texture is the ground seen from below, so this keeps the faces that the sun shines on.
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    shadowProgram_.bind();
    shadowProgram_.setUniformValue("sun", sun);
    shadowProgram_.setUniformValue("ground", ground_);
    shadowProgram_.setUniformValue("toShadow", toShadow_);
    shadowProgram_.setUniformValue("leastGirth", 0.8F * texel * ground_.y() / toShadow_.z());
    for (const Item& item : items_) {
        if (item.look->shadow > 0) {
            shadowProgram_.setUniformValue("placing", item.placing);
            shadowProgram_.setUniformValue("opacity", item.look->shadow);
            item.buffer->draw();
        }
    }
    glCullFace(GL_BACK);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);

    blurProgram_.bind();
    blurProgram_.setUniformValue("reach", blurReach);
    for (const int from : {0, 1}) {
        shadow_[1 - from]->bind();
        glBindTexture(GL_TEXTURE_2D, shadow_[from]->texture());
        blurProgram_.setUniformValue("stride",
                                     1.3F * texel * (from == 0 ? QVector2D(1, 0) : QVector2D(0, 1)));
        drawWithoutMesh(GL_TRIANGLES, 3);
    }
}

void SceneRenderer::drawWithoutMesh(GLenum mode, int corners) {
    const QOpenGLVertexArrayObject::Binder bound(&noVertices_);
    glDrawArrays(mode, 0, corners);
}

void SceneRenderer::drawGround() {
    groundProgram_.setUniformValue("ground", ground_);
    groundProgram_.setUniformValue("toShadow", toShadow_);
    groundProgram_.setUniformValue("cells", gridCells_);
    groundProgram_.setUniformValue("backdrop", asShown(theme::sceneBackground));
    groundProgram_.setUniformValue("colour", asShown(groundColour));
    glBindTexture(GL_TEXTURE_2D, shadow_[0]->texture());
    drawWithoutMesh(GL_TRIANGLE_FAN, 8);
}

void SceneRenderer::draw(const Camera& camera, const QRectF& part, QSize pixels) {
    const auto use = [&](Program& program) {
        program.bind();
        program.setUniformValue("toClip", camera.toClip(part));
        program.setUniformValue("eye", toFloats(camera.eye()));
        program.setUniformValue("sun", sun);
        program.setUniformValue(
            "lamp", toFloats((camera.right() + 0.6 * camera.back() + Vector3{0, -0.3, 0}).normalized()));
        program.setUniformValue("ball", ball_);
    };
    const auto place = [&](Program& program, const Item& item) {
        const Look& look = *item.look;
        const double leastPixels = look.ball ? leastBallPixels : leastWirePixels;
        program.setUniformValue("placing", item.placing);
        program.setUniformValue("leastGirth", static_cast<float>(leastPixels / camera.focalLength()));
        program.setUniformValue("colour", linear(look.colour));
        program.setUniformValue("finish", QVector4D(look.metal, look.gloss, look.glow, look.ball ? 0 : 1));
    };
    const QVector3D backdrop = asShown(theme::sceneBackground);
    glViewport(0, 0, pixels.width(), pixels.height());
    glClearColor(backdrop.x(), backdrop.y(), backdrop.z(), 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_CULL_FACE);

    // Nothing lies below the ground, and from below it is not drawn, so it needs no depth.
    glDisable(GL_DEPTH_TEST);
    use(groundProgram_);
    drawGround();

    glEnable(GL_DEPTH_TEST);
    use(solidProgram_);
    for (const Item& item : items_) {
        if (!item.look->fabric) {
            place(solidProgram_, item);
            item.buffer->draw();
        }
    }

    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    use(fabricProgram_);
    for (const Item& item : items_) {
        if (item.look->fabric) {
            place(fabricProgram_, item);
            // A sheet has one height over each point of the plan, so only the plan decides what hides what.
            item.buffer->sortBackToFront(camera.right().cross(Vector3::UnitY()));
            item.buffer->draw();
        }
    }
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);

    // A ball that is only a dot marks a place, so nothing may hide it.
    if (ball_.w() * camera.focalLength() <
        leastBallPixels * ball_.toVector3D().distanceToPoint(toFloats(camera.eye()))) {
        glDisable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        solidProgram_.bind();
        place(solidProgram_, items_.front());
        items_.front().buffer->draw();
    }
}

} // namespace bouncelab
