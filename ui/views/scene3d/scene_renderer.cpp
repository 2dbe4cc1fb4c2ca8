#include "ui/views/scene3d/scene_renderer.h"

#include "ui/views/scene3d/relief_texels.h"
#include "ui/views/scene3d/tiles.h"
#include "ui/widgets/drawing/ticks.h"

#include <algorithm>

namespace bouncelab {
namespace {

const QVector3D sun = QVector3D(-0.26F, 1, 0.36F).normalized();
constexpr double leastBallPixels = 4; // radii
constexpr double leastWirePixels = 0.6;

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

/// Two vertices at each point, as trail.vert takes them.
std::shared_ptr<MeshBuffer> ribbonBuffer(const Polyline& path) {
    const int last = static_cast<int>(path.size()) - 1;
    return std::make_shared<MeshBuffer>(std::make_shared<Mesh>(gridMesh(last, 1, [&](int point, int side) {
        return Vertex{path[point],
                      directionOf(path[std::min(point + 1, last)] - path[std::max(point - 1, 0)]),
                      (2.0 * side - 1) * (point + 1) / (last + 1)};
    })));
}

} // namespace

SceneRenderer::SceneRenderer(bool graphicsCard) : graphicsCard_(graphicsCard), unitBall_(ballBuffer(1)) {
    initializeOpenGLFunctions();
}

void SceneRenderer::prepare(const Shot& shot, Quality quality) {
    const SolidScene& scene = shot.scene;
    const SceneSpace& space = shot.camera.space();
    quality_ = quality;
    palette_ = ScenePalette::of(shot.style);
    caster_ = scene.underBall ? QVector3D(0, 1, 0) : sun;
    ball_ = withScale(space(scene.ballCentre), scene.ballRadius / space.unit);
    const auto ball = scene.ballSquash == 1 ? unitBall_ : ballBuffer(scene.ballSquash);
    const std::vector<Item> earlier = std::exchange(items_, {{ball, ScenePalette::ball, ball_}});
    for (const Solid& solid : scene.solids) {
        const auto known = std::ranges::find(earlier, solid.mesh.get(),
                                             [](const Item& item) { return item.buffer->mesh(); });
        items_.push_back({known != earlier.end() ? known->buffer : std::make_shared<MeshBuffer>(solid.mesh),
                          palette_.finishOf(solid.material), withScale(space(solid.offset), 1 / space.unit),
                          solid.material == Material::Fabric});
    }
    trail_.reset();
    if (shot.trail.size() > 1) {
        trail_ = {.buffer = ribbonBuffer(shot.trail), .placing = withScale(space({}), 1 / space.unit)};
    }
    takeRelief(scene.relief);
    layOutGround(shot.hull, space);
    castShadow(graphicsCard_ || quality == Quality::Print);
}

void SceneRenderer::takeRelief(const std::optional<Relief>& relief) {
    if (!relief) {
        relief_.reset();
        return;
    }
    if (const int columns = static_cast<int>(relief->columns); !relief_ || relief_->width() != columns) {
        relief_ = std::make_unique<QOpenGLTexture>(QOpenGLTexture::Target2D);
        relief_->setFormat(QOpenGLTexture::RGBA8_UNorm);
        relief_->setSize(columns, columns);
        relief_->allocateStorage();
        relief_->setMinMagFilters(QOpenGLTexture::Linear, QOpenGLTexture::Linear);
        relief_->setWrapMode(QOpenGLTexture::ClampToEdge);
    }
    relief_->setData(QOpenGLTexture::RGBA, QOpenGLTexture::UInt8, texelsOf(*relief, palette_).data());
    reliefSide_ = relief->side;
    isTinted_ = relief->scale.has_value();
}

void SceneRenderer::layOutGround(const std::vector<Hoop>& hull, const SceneSpace& space) {
    const Hoop base = hull.front();
    const double radius = std::max(2.3 * base.radius, 1.7 * space.unit);
    ground_ = QVector2D(QPointF(space({0, base.height, 0}).y(), radius / space.unit));
    gridCells_ = static_cast<float>(radius / roundStep(radius / 12));
    // The texture covers only where a shadow can fall, with a margin for the blur.
    QRectF shaded;
    for (const Hoop& hoop : hull) {
        const QPointF centre =
            QPointF(caster_.x(), caster_.z()) / caster_.y() * (base.height - hoop.height) / radius;
        const QPointF corner = QPointF(1, 1) * (hoop.radius / radius + 0.05);
        shaded |= QRectF(centre - corner, centre + corner);
    }
    const double side = std::max(shaded.width(), shaded.height());
    toShadow_ = {QVector2D(QPointF(0.5, 0.5) - shaded.center() / side), static_cast<float>(1 / side)};
}

void SceneRenderer::castShadow(bool fine) {
    const int side = fine ? 768 : 192;
    const int blurReach = fine ? 11 : 2;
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
    shadowProgram_.setUniformValue("caster", caster_);
    shadowProgram_.setUniformValue("ground", ground_);
    shadowProgram_.setUniformValue("toShadow", toShadow_);
    shadowProgram_.setUniformValue("leastGirth", 0.8F * texel * ground_.y() / toShadow_.z());
    for (const Item& item : items_) {
        if (item.finish.shadow > 0) {
            shadowProgram_.setUniformValue("placing", item.placing);
            shadowProgram_.setUniformValue("opacity", item.finish.shadow);
            item.buffer->draw();
        }
    }
    glCullFace(GL_BACK);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);

    blurProgram_.bind();
    blurProgram_.setUniformValue("reach", blurReach);
    const float stride = (caster_ == sun ? 1.3F : 1.8F) * texel;
    for (const int from : {0, 1}) {
        shadow_[1 - from]->bind();
        glBindTexture(GL_TEXTURE_2D, shadow_[from]->texture());
        blurProgram_.setUniformValue("stride", stride * (from == 0 ? QVector2D(1, 0) : QVector2D(0, 1)));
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
    groundProgram_.setUniformValue("backdrop", asShown(palette_.backdrop));
    groundProgram_.setUniformValue("colour", asShown(palette_.ground));
    groundProgram_.setUniformValue("contrast", palette_.gridContrast, palette_.shadowContrast);
    glBindTexture(GL_TEXTURE_2D, shadow_[0]->texture());
    drawWithoutMesh(GL_TRIANGLE_FAN, 8);
}

void SceneRenderer::use(Program& program, const Camera& camera, const QRectF& part) {
    program.bind();
    program.setUniformValue("toClip", camera.toClip(part));
    program.setUniformValue("eye", toFloats(camera.eye()));
    program.setUniformValue("sun", sun);
    program.setUniformValue("caster", caster_);
    program.setUniformValue(
        "lamp", toFloats((camera.right() + 0.6 * camera.back() + Vector3{0, -0.3, 0}).normalized()));
    program.setUniformValue("daylight", palette_.daylight);
    program.setUniformValue("ball", ball_);
}

void SceneRenderer::place(Program& program, const Item& item, const Camera& camera) {
    const Finish& finish = item.finish;
    const bool isBall = &item == &items_.front();
    const double leastPixels = isBall ? leastBallPixels : leastWirePixels;
    program.setUniformValue("placing", item.placing);
    program.setUniformValue("leastGirth", static_cast<float>(leastPixels / camera.focalLength()));
    program.setUniformValue("colour", linear(finish.colour));
    program.setUniformValue("finish", QVector4D(finish.metal, finish.gloss, finish.glow, isBall ? 0 : 1));
}

void SceneRenderer::drawFabric(const Camera& camera, const QRectF& part) {
    Program& program = !relief_ ? fabricProgram_ : isTinted_ ? tintedProgram_ : reliefProgram_;
    use(program, camera, part);
    program.setUniformValue("threadColour", linear(palette_.thread));
    program.setUniformValue("cell", static_cast<float>(relief_ ? reliefSide_ / 24 : 0.1875));
    if (relief_) {
        relief_->bind();
        // The outer nodes lie in the middle of the outer texels.
        program.setUniformValue("toRelief", static_cast<float>((1 - 1.0 / relief_->width()) / reliefSide_));
    }
    for (const Item& item : items_) {
        if (item.isFabric) {
            place(program, item, camera);
            // A sheet has one height over each point of the plan, so only the plan decides what hides what.
            if (!relief_) {
                item.buffer->sortBackToFront(camera.right().cross(Vector3::UnitY()));
            }
            item.buffer->draw();
        }
    }
}

void SceneRenderer::drawTrail(const Camera& camera, const QRectF& part, bool onGround) {
    // From straight above, the trace on the ground would only double the trail.
    const double opacity = onGround ? std::clamp(2 * (0.95 - camera.back().y()), 0.0, 0.4) : 0.9;
    if (!trail_ || opacity == 0) {
        return;
    }
    // Over a fabric it must be bolder, and cannot age to blue.
    use(trailProgram_, camera, part);
    trailProgram_.setUniformValue("placing", trail_->placing);
    trailProgram_.setUniformValue("halfWidth",
                                  static_cast<float>((relief_ ? 1.2 : 0.8) / camera.focalLength()));
    trailProgram_.setUniformValue("flattening", onGround ? 1.0F : 0.0F, ground_.x());
    trailProgram_.setUniformValue("oldColour", asShown(relief_ ? palette_.newTrail : palette_.oldTrail));
    trailProgram_.setUniformValue("newColour", asShown(palette_.newTrail));
    trailProgram_.setUniformValue("opacity", static_cast<float>(opacity));
    trail_->buffer->draw();
}

void SceneRenderer::drawIntoBound(const Camera& camera, const QRectF& part, QSize pixels) {
    const QVector3D backdrop = asShown(palette_.backdrop);
    glViewport(0, 0, pixels.width(), pixels.height());
    glClearColor(backdrop.x(), backdrop.y(), backdrop.z(), 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_CULL_FACE);

    glEnable(GL_DEPTH_TEST);
    use(solidProgram_, camera, part);
    for (const Item& item : items_) {
        if (!item.isFabric) {
            place(solidProgram_, item, camera);
            item.buffer->draw();
        }
    }

    // A fabric with a relief is opaque from above. The ground comes after it, since software is quick to skip
    // what is hidden.
    if (relief_) {
        drawFabric(camera, part);
    }
    glDepthMask(GL_FALSE);
    use(groundProgram_, camera, part);
    drawGround();

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (relief_) {
        glCullFace(GL_FRONT);
        drawFabric(camera, part);
        glCullFace(GL_BACK);
    }
    glDisable(GL_CULL_FACE);
    if (std::ranges::none_of(items_, &Item::isFabric)) {
        drawTrail(camera, part, true);
    } else if (!relief_) {
        drawFabric(camera, part);
    }
    drawTrail(camera, part, false);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);

    // A ball that is only a dot marks a place, so nothing may hide it.
    if (ball_.w() * camera.focalLength() <
        leastBallPixels * ball_.toVector3D().distanceToPoint(toFloats(camera.eye()))) {
        glDisable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        solidProgram_.bind();
        place(solidProgram_, items_.front(), camera);
        items_.front().buffer->draw();
    }
}

void SceneRenderer::draw(const Camera& camera, const QRectF& part, QSize pixels, GLuint target) {
    // Software has no cheap multisampling. It draws twice as large, and a linear copy averages 2×2 samples.
    const int scale = quality_ == Quality::Still && !graphicsCard_ ? 2 : 1;
    if (scale == 1 && !graphicsCard_) {
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        drawIntoBound(camera, part, pixels);
        return;
    }
    const QSize tileSize = pixels.boundedTo(QSize(4096, 4096) / scale);
    if (!samples_ || samples_->size() != tileSize * scale) {
        QOpenGLFramebufferObjectFormat format;
        format.setAttachment(QOpenGLFramebufferObject::Depth);
        format.setSamples(graphicsCard_ ? 4 : 0);
        samples_ = std::make_unique<QOpenGLFramebufferObject>(tileSize * scale, format);
    }
    for (const QRect& tile : tilesOf(pixels, tileSize)) {
        samples_->bind();
        drawIntoBound(camera, shareOf(part, pixels, tile), tile.size() * scale);
        const int bottom = pixels.height() - tile.y() - tile.height();
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
        glBlitFramebuffer(0, 0, tile.width() * scale, tile.height() * scale, tile.x(), bottom,
                          tile.x() + tile.width(), bottom + tile.height(), GL_COLOR_BUFFER_BIT,
                          scale == 1 ? GL_NEAREST : GL_LINEAR);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target);
}

} // namespace bouncelab
