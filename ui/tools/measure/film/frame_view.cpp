#include "ui/tools/measure/film/frame_view.h"

#include "core/math/plane.h"
#include "ui/widgets/arrow_keys.h"
#include "ui/widgets/style/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace bouncelab {

FrameView::FrameView(QWidget* parent) : QWidget(parent) {
    setObjectName(QStringLiteral("frameView"));
    setAccessibleName(tr("Frame of the film"));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setMinimumSize(200, 160);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void FrameView::setFrame(const QImage& image, QSize filmSize) {
    image_ = image;
    if (!filmSize.isEmpty() && size_ != filmSize) {
        size_ = filmSize;
        resetZoom();
    }
    update();
}

void FrameView::resetZoom() {
    zoom_ = 1;
    centreOn({});
}

QTransform FrameView::toWidget() const {
    const double scale = zoom_ * std::min(width() / size_.width(), height() / size_.height());
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(scale, scale)
        .translate(-centre_.x(), -centre_.y());
}

QPointF FrameView::placeAt(QPointF position) const {
    const QPointF place = toWidget().inverted().map(position);
    return {std::clamp(place.x(), 0.0, size_.width()), std::clamp(place.y(), 0.0, size_.height())};
}

void FrameView::centreOn(QPointF place) {
    const auto within = [&](double value, double side, double room) {
        const double half = std::min(room / toWidget().m11(), side) / 2;
        return std::clamp(value, half, std::max(side - half, half));
    };
    centre_ = {within(place.x(), size_.width(), width()), within(place.y(), size_.height(), height())};
    update();
}

void FrameView::zoomAbout(QPointF position, double factor) {
    constexpr double closest = 24;
    const QPointF before = toWidget().inverted().map(position);
    zoom_ = std::clamp(zoom_ * factor, 1.0, closest);
    centreOn(centre_ + before - toWidget().inverted().map(position));
}

void FrameView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::sceneBackground);
    if (image_.isNull()) {
        return;
    }
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.drawImage(toWidget().mapRect(QRectF({}, size_)), image_);
    if (marks_) {
        marks_(painter, toWidget());
    }
}

void FrameView::wheelEvent(QWheelEvent* event) {
    zoomAbout(event->position(), std::pow(1.25, event->angleDelta().y() / 120.0));
}

void FrameView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const std::optional<Point> arrow = arrowStep(*event);
    const QPointF way = arrow ? QPointF(arrow->x, -arrow->y) / (norm(*arrow) * toWidget().m11()) : QPointF();
    const bool isLarge = event->modifiers().testFlag(Qt::ControlModifier);
    if (arrow && event->modifiers().testFlag(Qt::ShiftModifier)) {
        emit nudged(way * (isLarge ? 10 : 1));
    } else if (arrow && (isLarge || arrow->x == 0)) {
        centreOn(centre_ + way * 40);
    } else if (arrow) {
        emit stepped(arrow->x > 0 ? 1 : -1);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomAbout(QRectF(rect()).center(), key == Qt::Key_Minus ? 0.8 : 1.25);
    } else if (key == Qt::Key_0) {
        resetZoom();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void FrameView::mousePressEvent(QMouseEvent* event) {
    held_ = toWidget().inverted().map(event->position());
    if (event->button() == Qt::LeftButton && !image_.isNull()) {
        emit pressed(placeAt(event->position()));
    }
}

void FrameView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::MiddleButton)) {
        centreOn(centre_ + held_ - toWidget().inverted().map(event->position()));
    } else if (event->buttons().testFlag(Qt::LeftButton) && !image_.isNull()) {
        emit dragged(placeAt(event->position()));
    }
}

void FrameView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !image_.isNull()) {
        emit released(placeAt(event->position()));
    }
}

void FrameView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !image_.isNull()) {
        emit doubleClicked(placeAt(event->position()));
    }
}

void drawCased(QPainter& painter, const QPainterPath& path, const QColor& colour, double width) {
    painter.strokePath(path,
                       QPen(QColor(0, 0, 0, colour.alpha() / 2), width + 1.6, Qt::SolidLine, Qt::RoundCap));
    painter.strokePath(path, QPen(colour, width, Qt::SolidLine, Qt::RoundCap));
}

QPainterPath crosshair(QPointF centre, double gap) {
    constexpr double length = 8;
    QPainterPath ticks;
    for (const QPointF way : {QPointF(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
        ticks.moveTo(centre + way * gap);
        ticks.lineTo(centre + way * (gap + length));
    }
    return ticks;
}

} // namespace bouncelab
