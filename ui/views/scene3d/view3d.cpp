#include "ui/views/scene3d/view3d.h"

#include "core/engine/place.h"
#include "core/run/swings.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/views/scene3d/arrow_painter.h"
#include "ui/views/scene3d/colour_key.h"
#include "ui/views/scene3d/direct_canvas.h"
#include "ui/views/side/annotations.h"
#include "ui/widgets/arrow_keys.h"
#include "ui/widgets/style/focus_ring.h"
#include "ui/widgets/style/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace bouncelab {
namespace {

/// The path up to the frame. The samples that are kept stay the same as time goes on, so that it stands
/// still.
Polyline trailOf(const Model& model, const Frame& frame, const BodyRecord& record) {
    constexpr double mostPoints = 1400;
    const double length = frame.stage->solid()->trailTime();
    if (length == 0) {
        return {};
    }
    Polyline trail;
    double slot = -1;
    for (auto sample = std::ranges::lower_bound(record.recent, frame.time() - length, {}, &Sample::t);
         sample != record.recent.end() && sample->t < frame.time(); ++sample) {
        if (sample != record.recent.begin() && isThrown(model, sample[-1], *sample)) {
            trail.clear();
        }
        if (const double own = std::floor(sample->t / length * mostPoints); std::exchange(slot, own) != own) {
            trail.push_back(placeOf(model, sample->state));
        }
    }
    trail.push_back(placeOf(model, frame.followed.state));
    return trail;
}

/// The painter counts in the camera's pixels.
void paintCaptions(QPainter& painter, const Shot& shot, const QStringList& readout, double density) {
    painter.setRenderHint(QPainter::Antialiasing);
    paintArrows(painter, shot, density);
    paintColourKey(painter, shot);
    paintReadout(painter, readout, shot.style);
}

} // namespace

/// A clear sheet for what is painted over OpenGL's picture, by either path.
class View3D::Captions final : public QWidget {
public:
    explicit Captions(View3D& view) : QWidget(&view), view_(view) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        view_.bringUpToDate();
        if (view_.shot_) {
            QPainter painter(this);
            painter.scale(theme::magnification(), theme::magnification());
            paintCaptions(painter, *view_.shot_,
                          readoutLines(*view_.shown_.frame, view_.document_.scenario()),
                          view_.shown_.density);
        }
    }

private:
    View3D& view_;
};

View3D::View3D(Document& document, const Player& player, std::optional<bool> asGraphicsCard)
    : document_(document), player_(player), graphicsCard_(asGraphicsCard.value_or(hasGraphicsCard())),
      captions_(new Captions(*this)) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(200, 180);
    setObjectName(QStringLiteral("solidScene"));
    setAccessibleName(tr("3D scene"));
    addFocusRing(*this);
    stillness_.setSingleShot(true);
    stillness_.setInterval(250);
    connect(&stillness_, &QTimer::timeout, this, [this] {
        if (isVisible() && shot_) {
            present(Quality::Still);
            redraw();
        }
    });
    connect(&player, &Player::updated, this, &View3D::takeFrame);
    connect(&document, &Document::replaced, this, [this] { frame_.reset(); });
    connect(&document, &Document::changed, this, &View3D::redraw);
    setDrawingPath(chosenDrawingPath());
    if (!drawsDirectly()) {
        static_cast<void>(canvas()); // now, so that a refusal comes before the view is shown
    }
    takeFrame();
}

void View3D::setDrawingPath(DrawingPath path) {
    const bool direct = path == DrawingPath::Direct || (path == DrawingPath::Automatic && graphicsCard_);
    if (direct == drawsDirectly()) {
        return;
    }
    delete std::exchange(direct_, nullptr);
    shown_ = {};
    image_ = {};
    if (direct) {
        direct_ = new DirectCanvas(graphicsCard_, [this] { bringUpToDate(); }, this);
        // The other path may still work, and says why if it does not.
        connect(
            direct_, &DirectCanvas::failed, this, [this] { setDrawingPath(DrawingPath::ReadBack); },
            Qt::QueuedConnection);
        direct_->setGeometry(rect());
        direct_->lower();
        direct_->show();
    }
    redraw();
}

void View3D::takeFrame() {
    if (const auto& frame = player_.frame(); frame && frame != frame_ && frame->stage->solid() != nullptr) {
        frame_ = frame;
        redraw();
    }
}

void View3D::redraw() {
    if (direct_ != nullptr) {
        direct_->update();
    }
    captions_->update();
}

std::vector<Hoop> View3D::hull() const {
    return heldHull_.empty() ? frame_->stage->solid()->hull() : heldHull_;
}

void View3D::releaseFraming() {
    heldHull_.clear();
    redraw();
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

View3D::Subject View3D::subject(const std::shared_ptr<const Frame>& frame, const Recording* recording,
                                QSize pixels, double density, theme::Style style) const {
    const Scenario& scenario = document_.scenario();
    const bool hasTrail = recording != nullptr && scenario.view.flag(keys::view::trails);
    return {frame,
            heldHull_.empty() ? frame->stage->solid()->hull() : heldHull_,
            pose(),
            stageOptions(scenario.view),
            hasTrail ? trailOf(*scenario.model, *frame, recording->body) : Polyline(),
            style,
            pixels,
            density};
}

View3D::Subject View3D::presentSubject(QSize pixels, double density, theme::Style style) const {
    // The frame of the last run stands until a new one comes.
    return subject(frame_, frame_ == player_.frame() ? &player_.recording() : nullptr, pixels, density,
                   style);
}

Shot View3D::shotOf(const Subject& subject) {
    const SolidStage& stage = *subject.frame->stage->solid();
    return {stage.build(*subject.frame, subject.options), stage.hull(),
            Camera(subject.framed, subject.pose, QSizeF(subject.pixels) / subject.density), subject.style,
            subject.trail};
}

SceneCanvas& View3D::canvas() {
    if (!canvas_) {
        canvas_ = std::make_unique<SceneCanvas>(graphicsCard_);
    }
    return *canvas_;
}

QImage View3D::pictureFor(const Subject& subject, Quality quality) {
    const Shot shot = shotOf(subject);
    QImage image = canvas().picture(shot, subject.pixels, quality);
    QPainter painter(&image);
    painter.scale(subject.density, subject.density);
    paintCaptions(painter, shot, readoutLines(*subject.frame, document_.scenario()), subject.density);
    painter.end();
    return subject.style == theme::Style::Print ? image.convertToFormat(QImage::Format_Grayscale8) : image;
}

QImage View3D::picture(QSize pixels, double density, theme::Style style) {
    if (!frame_) {
        throw std::runtime_error(tr("The run has no picture yet.").toStdString());
    }
    return pictureFor(presentSubject(pixels, density, style), Quality::Print);
}

QImage View3D::pictureOf(const std::shared_ptr<const Frame>& frame, const Recording& recording, QSize pixels,
                         double density, theme::Style style) {
    return pictureFor(subject(frame, &recording, pixels, density, style), Quality::Still);
}

void View3D::bringUpToDate() {
    Subject wanted = frame_
                         ? presentSubject(size() * devicePixelRatio(),
                                          devicePixelRatio() * theme::magnification(), theme::windowStyle())
                         : Subject{.style = theme::windowStyle()};
    if (wanted == shown_) {
        return;
    }
    shown_ = std::move(wanted);
    shot_ = frame_ ? std::make_shared<const Shot>(shotOf(shown_)) : nullptr;
    present(Quality::Moving);
    if (!graphicsCard_) {
        stillness_.start();
    }
}

void View3D::present(Quality quality) {
    drawnCount_ += shot_ ? 1 : 0;
    if (direct_ != nullptr) {
        direct_->present(shot_, quality);
        return;
    }
    try {
        image_ = shot_ ? canvas().picture(*shot_, shown_.pixels, quality) : QImage();
        image_.setDevicePixelRatio(shown_.density);
    } catch (const std::runtime_error& error) {
        image_ = {};
        emit failed(QString::fromUtf8(error.what()));
    }
}

void View3D::paintEvent(QPaintEvent* /*event*/) {
    if (drawsDirectly()) {
        return;
    }
    bringUpToDate();
    QPainter painter(this);
    if (image_.isNull()) {
        painter.fillRect(rect(), theme::inScene(theme::sceneBackground, theme::windowStyle()));
    } else {
        painter.drawImage(rect(), image_);
    }
}

void View3D::resizeEvent(QResizeEvent* /*event*/) {
    captions_->setGeometry(rect());
    if (direct_ != nullptr) {
        direct_->setGeometry(rect());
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
