#include "ui/views/side/view2d.h"

#include "core/scenario/aid_keys.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/views/side/annotations.h"
#include "ui/views/side/ball_colours.h"
#include "ui/views/side/chosen_balls.h"
#include "ui/views/side/close_ups.h"
#include "ui/views/side/followed_trail.h"
#include "ui/views/side/ghosts.h"
#include "ui/views/side/magnifier.h"
#include "ui/views/side/scene_tool.h"
#include "ui/views/side/shape_painter.h"
#include "ui/widgets/arrow_keys.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/slow_work.h"
#include "ui/widgets/style/focus_ring.h"
#include "ui/widgets/style/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>

#include <cmath>

namespace bouncelab {
namespace {

/// How many rows the bounce table has up to this time; nothing if those have been dropped.
std::optional<std::uint64_t> rowsUntil(const BodyRecord& record, double t) {
    const auto next = std::ranges::upper_bound(record.bounces, t, {},
                                               [](const BounceRow& row) { return row.cells.front(); });
    const std::uint64_t count = next == record.bounces.begin() ? 0 : std::prev(next)->number;
    return next == record.bounces.end() || next->number == count + 1 ? std::optional(count) : std::nullopt;
}

} // namespace

View2D::View2D(Document& document, const Player& player, QWidget* parent)
    : QWidget(parent), document_(document), player_(player), recording_(&player.recording()) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(200, 180);
    setAccessibleName(tr("Side view"));
    addFocusRing(*this);
    connect(&player, &Player::updated, this, &View2D::takeFrame);
    connect(&player, &Player::cleared, this, [this] { balls_.forgetTrails(); });
    connect(&document, &Document::replaced, this, [this] { frame_.reset(); });
    connect(&document, &Document::changed, this, qOverload<>(&QWidget::update));
}

void View2D::takeFrame() {
    if (player_.frame() && player_.frame() != frame_) {
        const auto before = viewport();
        const auto earlier = std::exchange(frame_, player_.frame());
        timeScale_ = document_.scenario().model->timeScale(document_.scenario().parameters);
        balls_.show(frame_, timeScale_);
        if (!earlier || earlier->stage != frame_->stage) {
            const auto log = document_.scenario().model->abilities.bounceLog(document_.scenario().parameters);
            countsImpacts_ =
                log && log->isOfAllBodies() && frame_->stage->exits().empty(); // an exit has a row too
        }
        if (before && document_.isDrawing() && earlier->stage->bounds() != frame_->stage->bounds()) {
            // The camera is relative to the bounds, but the paper must not move under the pen.
            const double whole = framing(size(), 1, {}).scale;
            const Interval limits = document_.scenario().view.spec(keys::view::zoom).limits;
            moveCamera(before->centre, std::clamp(before->scale / whole, limits.low, limits.high), true);
        }
        update();
    }
}

std::optional<Viewport> View2D::viewport() const {
    return frame_ ? std::optional(viewportFor(size())) : std::nullopt;
}

SceneTool* View2D::toolAt(QPointF pixel) const {
    const auto found = std::ranges::find_if(tools_, [&](SceneTool* tool) {
        return frame_ && tool->hasHandleAt(pixel / theme::magnification(), viewportFor(drawingSize()));
    });
    return found == tools_.end() ? nullptr : *found;
}

QSizeF View2D::drawingSize() const {
    return QSizeF(size()) / theme::magnification();
}

Viewport View2D::framing(QSizeF size, double zoom, Point pan) const {
    const QSizeF strip(0, closeUpHeight(document_.scenario(), *frame_->stage, size));
    return Viewport::framing(frame_->stage->bounds(), size - strip, zoom, pan);
}

Viewport View2D::viewportFor(QSizeF size) const {
    if (heldViewport_) {
        return {framing(size, 1, {}).size, heldViewport_->centre,
                heldViewport_->scale * size.width() / heldViewport_->size.width()};
    }
    const Parameters& view = document_.scenario().view;
    Viewport viewport = framing(size, view.number(keys::view::zoom),
                                {view.number(keys::view::panX), view.number(keys::view::panY)});
    if (view.flag(keys::view::centreOnBall)) {
        viewport.centre = frame_->followedPosition();
    }
    return viewport;
}

QImage View2D::picture(QSize pixels, double density, theme::Style style) {
    QImage image(pixels, QImage::Format_RGB32);
    QPainter painter(&image);
    painter.scale(density, density);
    paintScene(painter, QSizeF(pixels) / density, style);
    return image;
}

QImage View2D::pictureOf(const std::shared_ptr<const Frame>& frame, const Recording& recording,
                         BallPainter& balls, QSize pixels, double density, theme::Style style) {
    balls.show(frame, timeScale_);
    const QScopedValueRollback otherFrame(frame_, frame);
    const QScopedValueRollback otherRecording(recording_, &recording);
    const QScopedValueRollback otherBalls(balls_, balls);
    return picture(pixels, density, style);
}

void View2D::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.scale(theme::magnification(), theme::magnification());
    paintScene(painter, drawingSize(), theme::windowStyle());
}

void View2D::paintScene(QPainter& painter, QSizeF size, theme::Style style) {
    const QColor background = theme::inScene(theme::sceneBackground, style);
    paintHeavily(painter, [&] { painter.fillRect(QRectF({}, size + QSizeF(1, 1)), background); });
    if (!frame_) {
        return;
    }
    const Scenario& scenario = document_.scenario();
    const Parameters& view = scenario.view;
    Viewport viewport = viewportFor(size);
    viewport.style = style;
    painter.setRenderHint(QPainter::Antialiasing);
    const Drawing drawing = frame_->stage->draw(*frame_, stageOptions(view, viewport.visible()));
    paintHeavily(painter, [&] { paintDrawing(painter, viewport, drawing); });
    paintGrid(painter, viewport);
    paintImpactMarks(painter, viewport, *frame_, recording_->body);
    if (view.flag(keys::view::strobe)) {
        paintStrobe(painter, viewport, scenario, *frame_, recording_->body);
    }
    paintTwin(painter, viewport, *scenario.model, *frame_);
    const bool isCrowded = isGas(*frame_); // its balls would bury the trail
    if (!isCrowded) {
        paintTrail(painter, viewport);
    }
    if (frame_->hasPointBalls()) {
        balls_.paint(painter, viewport, view.flag(keys::view::trails), ballColouring(view));
    }
    if (isCrowded) {
        paintTrail(painter, viewport);
    }
    paintChosenBalls(painter, viewport, *frame_);
    for (SceneTool* tool : tools_) {
        tool->paint(painter, viewport, painter.device() == this);
    }
    if (frame_->hasPointBalls() && view.flag(keys::view::closeUp)) {
        paintMagnifier(painter, viewport, *frame_);
    }
    if (painter.device() != this || std::ranges::none_of(tools_, &SceneTool::warns)) {
        paintBallKey(painter, viewport, *frame_, ballColouring(view));
    }
    if (const double top = viewport.size.height(); top < size.height()) {
        paintCloseUps(painter, {0, top, size.width(), size.height() - top}, style, scenario, *frame_,
                      recording_->body);
    }
    paintKey(painter, viewport, scenario, *frame_);
    QStringList readout = readoutLines(*frame_, scenario);
    if (const auto impacts = countsImpacts_ ? rowsUntil(recording_->body, frame_->time()) : std::nullopt) {
        readout << tr("Impacts of all balls: %1").arg(groupedDigits(*impacts));
    }
    // One line fits the margin above a drawing, whose walls may reach into the corners.
    paintReadoutAndScale(painter, viewport, readout, document_.isDrawing());
}

void View2D::paintTrail(QPainter& painter, const Viewport& viewport) const {
    const Scenario& scenario = document_.scenario();
    // The frame of the last run, or of the last followed ball, stands until a new one comes.
    const bool outdated =
        recording_ == &player_.recording() &&
        (frame_ != player_.frame() || player_.isHeld() || frame_->followedBody != scenario.followedBody());
    if (!outdated && scenario.view.flag(keys::view::trails) && scenario.model->info.sidewaysColumn) {
        paintFollowedTrail(painter, viewport, *scenario.model, *frame_, recording_->body, 3 * timeScale_);
    }
}

void View2D::reveal(Point point) {
    const auto shown = viewport();
    if (!shown) {
        return;
    }
    const Point room{0.47 * width() / shown->scale, 0.47 * height() / shown->scale};
    const Point centre{std::clamp(shown->centre.x, point.x - room.x, point.x + room.x),
                       std::clamp(shown->centre.y, point.y - room.y, point.y + room.y)};
    if (centre != shown->centre) {
        moveCamera(centre, document_.scenario().view.number(keys::view::zoom), false);
    }
}

void View2D::zoomBy(double factor) {
    zoomAbout(QRectF(rect()).center(), factor);
}

void View2D::resetCamera() {
    if (frame_) {
        moveCamera(framing(size(), 1, {}).centre, 1, false);
    }
}

void View2D::zoomAbout(QPointF pixel, double factor) {
    const auto before = viewport();
    if (!before) {
        return;
    }
    const Parameters& view = document_.scenario().view;
    const Interval limits = view.spec(keys::view::zoom).limits;
    const double zoom = std::clamp(view.number(keys::view::zoom) * factor, limits.low, limits.high);
    const double kept = view.number(keys::view::zoom) / zoom;
    const Point fixed = before->metres(pixel);
    moveCamera({std::lerp(fixed.x, before->centre.x, kept), std::lerp(fixed.y, before->centre.y, kept)}, zoom,
               true);
}

void View2D::moveCamera(Point centre, double zoom, bool keepCentring) {
    Parameters view = document_.scenario().view;
    const Point home = framing(size(), zoom, {}).centre;
    const Interval limits = view.spec(keys::view::panX).limits;
    view.set(keys::view::zoom, zoom);
    view.set(keys::view::panX, std::clamp(centre.x - home.x, limits.low, limits.high));
    view.set(keys::view::panY, std::clamp(centre.y - home.y, limits.low, limits.high));
    view.set(keys::view::centreOnBall, keepCentring && view.flag(keys::view::centreOnBall));
    document_.edit(&Scenario::view, view);
}

void View2D::chooseBall(QPointF pixel, bool asPartner) {
    if (const auto chosen = document_.scenario().bodyCount() > 1
                                ? ballNear(pixel, viewportFor(size()), *frame_)
                                : std::nullopt) {
        document_.setView(asPartner && !document_.scenario().interacts() ? keys::view::partnerBall
                                                                         : keys::view::followedBall,
                          static_cast<double>(*chosen));
    }
}

void View2D::keyPressEvent(QKeyEvent* event) {
    const auto step = arrowStep(*event);
    const auto before = viewport();
    if (!step || !before) {
        QWidget::keyPressEvent(event);
        return;
    }
    const Point centre = before->centre;
    const double metres = height() / before->scale;
    moveCamera({centre.x + step->x * metres, centre.y + step->y * metres},
               document_.scenario().view.number(keys::view::zoom), false);
}

void View2D::wheelEvent(QWheelEvent* event) {
    zoomAbout(event->position(), std::pow(1.3, event->angleDelta().y() / 120.0));
}

void View2D::mousePressEvent(QMouseEvent* event) {
    lastPointer_ = event->position();
    dragging_ = false;
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier) {
        heldTool_ = toolAt(lastPointer_);
    }
}

void View2D::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) {
        setCursor(toolAt(event->position()) != nullptr ? Qt::OpenHandCursor : Qt::ArrowCursor);
        return;
    }
    const QPointF moved = event->position() - lastPointer_;
    dragging_ = dragging_ || moved.manhattanLength() >= QApplication::startDragDistance();
    const auto before = viewport();
    if (!before || !dragging_) {
        return;
    }
    setCursor(Qt::ClosedHandCursor);
    if (heldTool_ != nullptr) {
        if (!std::exchange(heldViewport_, before)) {
            heldTool_->startDrag(lastPointer_ / theme::magnification(), viewportFor(drawingSize()));
        }
        heldTool_->dragTo(event->position() / theme::magnification(), viewportFor(drawingSize()));
        update();
    } else {
        lastPointer_ = event->position();
        moveCamera(before->metres(QRectF({}, before->size).center() - moved),
                   document_.scenario().view.number(keys::view::zoom), false);
    }
}

void View2D::mouseReleaseEvent(QMouseEvent* event) {
    unsetCursor();
    if (SceneTool* tool = std::exchange(heldTool_, nullptr); std::exchange(heldViewport_, std::nullopt)) {
        tool->endDrag();
        update();
    }
    if (!dragging_ && frame_ && event->button() == Qt::LeftButton) {
        chooseBall(event->position(), event->modifiers().testFlag(Qt::ShiftModifier));
    }
}

void View2D::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    dragging_ = true; // so that the release does not choose a ball
    resetCamera();
}

} // namespace bouncelab
