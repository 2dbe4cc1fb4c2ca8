#include "ui/views/scene3d/view3d.h"

#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/views/scene3d/arrow_painter.h"
#include "ui/views/side/annotations.h"
#include "ui/widgets/arrow_keys.h"
#include "ui/widgets/style/focus_ring.h"
#include "ui/widgets/style/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>

#include <cmath>

namespace bouncelab {

View3D::View3D(Document& document, const Player& player)
    : document_(document), player_(player), canvas_(SceneCanvas::create()) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(240, 180);
    setObjectName(QStringLiteral("solidScene"));
    setAccessibleName(tr("3D scene"));
    addFocusRing(*this);
    stillness_.setSingleShot(true);
    stillness_.setInterval(250);
    connect(&stillness_, &QTimer::timeout, this, [this] {
        if (isVisible() && frame_) {
            drawForScreen(SceneCanvas::Quality::Still);
            update();
        }
    });
    connect(&player, &Player::updated, this, &View3D::takeFrame);
    connect(&document, &Document::replaced, this, [this] { frame_.reset(); });
    connect(&document, &Document::changed, this, qOverload<>(&QWidget::update));
    takeFrame();
}

void View3D::takeFrame() {
    if (const auto& frame = player_.frame(); frame && frame != frame_ && frame->stage->solid() != nullptr) {
        frame_ = frame;
        update();
    }
}

std::vector<Hoop> View3D::hull() const {
    return heldHull_.empty() ? frame_->stage->solid()->hull() : heldHull_;
}

double View3D::sceneSize() const {
    const std::vector<Hoop> hoops = hull();
    return std::ranges::max(hoops, {}, &Hoop::height).height - hoops.front().height;
}

void View3D::releaseFraming() {
    heldHull_.clear();
    shown_ = {};
    update();
}

CameraPose View3D::pose() const {
    return CameraPose::of(document_.scenario().view);
}

void View3D::setPose(const CameraPose& pose) {
    document_.edit(&Scenario::view, pose.savedIn(document_.scenario().view));
}

std::optional<Camera> View3D::camera() const {
    return frame_ ? std::optional(Camera(hull(), pose(), size())) : std::nullopt;
}

View3D::Subject View3D::subject(QSize pixels, double density) const {
    const Parameters& view = document_.scenario().view;
    return {frame_->stage, *frame_, pose(), view.flag(keys::view::arrows), view.flag(keys::view::controlNet),
            pixels,        density};
}

View3D::Subject View3D::subjectOnScreen() const {
    return subject(size() * devicePixelRatio(), devicePixelRatio() * theme::magnification());
}

QImage View3D::draw(const Subject& subject, SceneCanvas::Quality quality) {
    const SolidStage& stage = *subject.stage->solid();
    const SolidScene scene =
        stage.build(subject.world, {.arrows = subject.arrows, .controlNet = subject.controlNet});
    const std::vector<Hoop> hull = stage.hull();
    const Camera camera(heldHull_.empty() ? hull : heldHull_, subject.pose,
                        QSizeF(subject.pixels) / subject.density);
    QImage image = canvas_->picture(scene, hull, camera, subject.pixels, quality);
    paintArrows(image, camera, scene.arrows);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(subject.density, subject.density);
    paintReadout(painter, readoutLines(*frame_));
    painter.end();
    return image;
}

QImage View3D::picture(QSize pixels, double density) {
    if (!frame_) {
        throw std::runtime_error(tr("The run has no picture yet.").toStdString());
    }
    return draw(subject(pixels, density), SceneCanvas::Quality::Print);
}

QImage View3D::pictureOf(const std::shared_ptr<const Frame>& frame, QSize pixels, double density) {
    const QScopedValueRollback other(frame_, frame);
    return draw(subject(pixels, density), SceneCanvas::Quality::Still);
}

void View3D::drawForScreen(SceneCanvas::Quality quality) {
    shown_ = subjectOnScreen();
    try {
        image_ = draw(shown_, quality);
        image_.setDevicePixelRatio(shown_.density);
        ++drawnCount_;
    } catch (const std::runtime_error& error) {
        image_ = {};
        emit failed(QString::fromUtf8(error.what()));
    }
}

void View3D::paintEvent(QPaintEvent* /*event*/) {
    if (frame_ && shown_ != subjectOnScreen()) {
        drawForScreen(SceneCanvas::Quality::Moving);
        if (!canvas_->isOnGraphicsCard()) {
            stillness_.start();
        }
    }
    QPainter painter(this);
    if (frame_ && !image_.isNull()) {
        painter.drawImage(rect(), image_);
    } else {
        painter.fillRect(rect(), theme::sceneBackground);
    }
}

void View3D::zoomBy(double factor) {
    zoomAbout(QRectF(rect()).center(), factor);
}

void View3D::zoomAbout(QPointF pixel, double factor) {
    CameraPose moved = pose();
    const Interval limits = document_.scenario().view.spec(keys::view::cameraZoom).limits;
    const double zoom = std::clamp(moved.zoom * factor, limits.low, limits.high);
    const QPointF aside = (pixel - QRectF(rect()).center()) / height();
    moved.pan += QPointF(aside.x(), -aside.y()) * (1 / moved.zoom - 1 / zoom);
    moved.zoom = zoom;
    setPose(moved);
}

void View3D::lookFrom(double yaw, double pitch) {
    setPose({yaw, pitch});
}

void View3D::resetCamera() {
    setPose(CameraPose::of(Parameters(document_.scenario().view.table())));
}

void View3D::keyPressEvent(QKeyEvent* event) {
    const auto step = arrowStep(*event);
    if (!step) {
        QWidget::keyPressEvent(event);
        return;
    }
    CameraPose moved = pose();
    if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        moved.pan += QPointF(step->x, step->y) / moved.zoom;
    } else {
        moved.yaw += step->x;
        moved.pitch += step->y;
    }
    setPose(moved);
}

void View3D::wheelEvent(QWheelEvent* event) {
    zoomAbout(event->position(), std::pow(1.2, event->angleDelta().y() / 120.0));
}

void View3D::mousePressEvent(QMouseEvent* event) {
    lastPointer_ = event->position();
}

void View3D::mouseMoveEvent(QMouseEvent* event) {
    constexpr double radiansPerPixel = 0.007;
    const QPointF step = event->position() - std::exchange(lastPointer_, event->position());
    const bool left = event->buttons().testFlag(Qt::LeftButton);
    CameraPose moved = pose();
    if (event->buttons().testFlag(Qt::MiddleButton) ||
        (left && event->modifiers().testFlag(Qt::ShiftModifier))) {
        setCursor(Qt::SizeAllCursor);
        moved.pan += QPointF(-step.x(), step.y()) / (moved.zoom * height());
    } else if (left) {
        setCursor(Qt::ClosedHandCursor);
        moved.yaw -= radiansPerPixel * step.x();
        moved.pitch += radiansPerPixel * step.y();
    }
    setPose(moved);
}

void View3D::mouseReleaseEvent(QMouseEvent* /*event*/) {
    unsetCursor();
}

void View3D::mouseDoubleClickEvent(QMouseEvent* event) {
    lastPointer_ = event->position();
    resetCamera();
}

} // namespace bouncelab
