#include "ui/views/charts/chart_view.h"

#include "ui/views/charts/chart_canvas.h"
#include "ui/widgets/arrow_keys.h"
#include "ui/widgets/style/focus_ring.h"
#include "ui/widgets/style/theme.h"

#include <QApplication>
#include <QMetaMethod>
#include <QMouseEvent>

#include <cmath>

namespace bouncelab {
namespace {

/// Whether a range is wide enough for doubles to resolve, and narrow enough to compute with.
bool usable(Interval range) {
    const double size = std::max(std::abs(range.low), std::abs(range.high));
    return range.length() > size * 1e-12 && range.length() > 1e-200 && size < 1e200;
}

Interval scaled(Interval range, double about, double factor) {
    return {std::lerp(about, range.low, factor), std::lerp(about, range.high, factor)};
}

Interval moved(Interval range, double by) {
    return {range.low + by, range.high + by};
}

/// By how much a key multiplies the ranges shown; 0 for the key that undoes the zoom.
std::optional<double> zoomFactor(const QKeyEvent& event) {
    if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        return std::nullopt;
    }
    switch (event.key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return 0.5;
    case Qt::Key_Minus:
        return 2;
    case Qt::Key_0:
        return 0;
    default:
        return std::nullopt;
    }
}

double millisecondsOf(const QElapsedTimer& stopwatch) {
    return static_cast<double>(stopwatch.nsecsElapsed()) / 1e6;
}

} // namespace

bool ChartTurns::take(double milliseconds) {
    constexpr double allowance = 5;
    if (!sinceFirst_.isValid() || millisecondsOf(sinceFirst_) > 2 * allowance) {
        sinceFirst_.start();
        booked_ = 0;
    } else if (booked_ + milliseconds > allowance) {
        return false;
    }
    booked_ += milliseconds;
    return true;
}

ChartView::ChartView(Source source, QWidget* parent)
    : QGraphicsView(parent), source_(std::move(source)),
      canvas_(new ChartCanvas(ChartCanvas::Medium::Screen)) {
    // Set up as a QChartView is, which as a base class would bring Qt Charts into every file that shows a
    // chart.
    setFrameShape(QFrame::NoFrame);
    setBackgroundRole(QPalette::Window);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setScene(new QGraphicsScene(this));
    scene()->addItem(canvas_);
    fitCanvas();
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(QGraphicsView::BoundingRectViewportUpdate);
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    setInteractive(false);
    setAcceptDrops(false);
    setMinimumSize(220, 130);
    addFocusRing(*this);
    viewport()->setMouseTracking(true);
    singleClick_.setSingleShot(true);
    connect(&singleClick_, &QTimer::timeout, this, [this] { emit clicked(click_); });
    catchUp_.setSingleShot(true);
    connect(&catchUp_, &QTimer::timeout, this, &ChartView::refresh);
    setBackgroundBrush(theme::shown(theme::paper));
    theme::onChange(this, [this] {
        setBackgroundBrush(theme::shown(theme::paper));
        refresh();
    });
}

void ChartView::invalidate() {
    // A costly chart is drawn less often, so that the scene stays smooth.
    const double cost = refreshMilliseconds_ + paintMilliseconds_;
    const qint64 interval = std::clamp<qint64>(qRound(6 * cost), 28, 400);
    if (!sinceRefresh_.isValid() ||
        (sinceRefresh_.elapsed() >= interval && (turns_ == nullptr || turns_->take(cost)))) {
        refresh();
    } else if (!catchUp_.isActive()) {
        catchUp_.start(static_cast<int>(3 * interval));
    }
}

void ChartView::refresh() {
    catchUp_.stop();
    if (viewport()->visibleRegion().isEmpty()) {
        sinceRefresh_.invalidate();
        return;
    }
    sinceRefresh_.start();
    const ChartSpec shown = source_();
    canvas_->display(shown, zoom_ ? *zoom_ : naturalView(shown));
    if (keyboardCursor_) {
        pointer_ = canvas_->plotArea().center();
    }
    readOut(shown);
    refreshMilliseconds_ = millisecondsOf(sinceRefresh_);
}

void ChartView::readOut(const ChartSpec& spec) {
    if (!reading_.entries.isEmpty() || pointer_) {
        viewport()->update();
    }
    const bool isOverPlot = pointer_ && drag_ == Drag::None && canvas_->plotArea().contains(*pointer_);
    reading_ = isOverPlot ? readingAt(spec, canvas_->view(), canvas_->valueAt(*pointer_)) : ChartReading();
}

void ChartView::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    const QRectF plot = canvas_->plotArea();
    if (drag_ == Drag::Box && pointer_) {
        painter->setPen(theme::shown(theme::blue));
        painter->setBrush(theme::shown({0, 0x72, 0xB2, 30}));
        painter->drawRect(QRectF(dragStart_, *pointer_).normalized() & plot);
    }
    if (reading_.entries.isEmpty() || !pointer_) {
        return;
    }
    painter->setPen(QPen(theme::shown(theme::faintText), 1, Qt::DotLine));
    painter->drawLine(QPointF(pointer_->x(), plot.top()), QPointF(pointer_->x(), plot.bottom()));
    if (keyboardCursor_) {
        painter->drawLine(QPointF(plot.left(), pointer_->y()), QPointF(plot.right(), pointer_->y()));
    }
    painter->setPen(theme::shown(theme::paper));
    QList<QColor> colours(1); // none for x
    for (const auto& [point, colour] : reading_.points) {
        colours << colour;
        if (canvas_->view().y.contains(point.y)) {
            painter->setBrush(theme::shown(colour));
            painter->drawEllipse(canvas_->positionOf(point), 4, 4);
        }
    }
    const ChartReadout readout = arrangedReadout();
    if (readout.box().left() < 1) { // half a label would be misread
        painter->fillRect(canvas_->labelCutAt(readout.box().bottom()), theme::shown(theme::paper));
    }
    readout.paint(*painter, colours);
}

ChartReadout ChartView::arrangedReadout() const {
    return {reading_.entries, *pointer_, canvas_->plotArea(), viewport()->size(),
            qRound(12 * canvas_->magnification())};
}

QRectF ChartView::readoutBox() const {
    return reading_.entries.isEmpty() || !pointer_ ? QRectF() : arrangedReadout().box();
}

void ChartView::resetZoom() {
    singleClick_.stop();
    zoom_.reset();
    refresh();
    emit zoomChanged(false);
}

void ChartView::zoomTo(const Box& view) {
    if (usable(view.x) && usable(view.y)) {
        zoom_ = view;
        refresh();
        emit zoomChanged(true);
    }
}

bool ChartView::event(QEvent* event) {
    // Elsewhere in the window, the same keys zoom the scene.
    if (event->type() == QEvent::ShortcutOverride && zoomFactor(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QGraphicsView::event(event);
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    const auto factor = zoomFactor(*event);
    const auto step = arrowStep(*event);
    // Where a click does nothing, Enter is left for a dialog's default button.
    const bool click = (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) &&
                       isSignalConnected(QMetaMethod::fromSignal(&ChartView::clicked));
    if (!factor && !step && !click) {
        event->ignore();
        return;
    }
    keyboardCursor_ = true;
    const auto [x, y] = canvas_->view();
    if (step) {
        zoomTo({moved(x, step->x * x.length()), moved(y, step->y * y.length())});
    } else if (!factor) {
        emit clicked({x.middle(), y.middle()});
    } else if (*factor > 0) {
        zoomTo({scaled(x, x.middle(), *factor), scaled(y, y.middle(), *factor)});
    } else {
        resetZoom();
    }
}

void ChartView::focusInEvent(QFocusEvent* event) {
    QGraphicsView::focusInEvent(event);
    keyboardCursor_ = event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
    catchUp_.start(0);
}

void ChartView::focusOutEvent(QFocusEvent* event) {
    QGraphicsView::focusOutEvent(event);
    if (std::exchange(keyboardCursor_, false)) {
        pointer_.reset();
        readOut({});
    }
}

void ChartView::paintEvent(QPaintEvent* event) {
    if (!sinceRefresh_.isValid() && !catchUp_.isActive()) {
        catchUp_.start(0); // it was hidden behind another tab while its data changed
    }
    QElapsedTimer stopwatch;
    stopwatch.start();
    QGraphicsView::paintEvent(event);
    paintMilliseconds_ = millisecondsOf(stopwatch);
}

void ChartView::fitCanvas() {
    canvas_->resize(size());
    setMinimumSize(canvas_->minimumSize().toSize().expandedTo(minimumSize()));
    setSceneRect(canvas_->geometry());
}

void ChartView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    fitCanvas();
    catchUp_.start(0);
}

void ChartView::showEvent(QShowEvent* event) {
    QGraphicsView::showEvent(event);
    catchUp_.start(0);
}

void ChartView::wheelEvent(QWheelEvent* event) {
    const double factor = std::pow(1.25, -(event->angleDelta().y() + event->angleDelta().x()) / 120.0);
    const Point fixed = canvas_->valueAt(event->position());

    // Over an axis, the wheel zooms that axis alone.
    const QRectF plot = canvas_->plotArea();
    const Box view = canvas_->view();
    zoomTo({event->position().x() < plot.left() ? view.x : scaled(view.x, fixed.x, factor),
            event->position().y() > plot.bottom() ? view.y : scaled(view.y, fixed.y, factor)});
}

QString ChartView::legendEntryAt(QPointF position) const {
    return isSignalConnected(QMetaMethod::fromSignal(&ChartView::legendClicked))
               ? canvas_->legendEntryAt(position)
               : QString();
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    if (const QString name = legendEntryAt(event->position());
        !name.isEmpty() && event->button() == Qt::LeftButton) {
        emit legendClicked(name);
    } else if (event->button() != Qt::RightButton) {
        const bool pan =
            event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier);
        drag_ = pan ? Drag::Pan : Drag::Box;
        keyboardCursor_ = false;
        pointer_ = dragStart_ = event->position();
    }
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    keyboardCursor_ = false;
    pointer_ = event->position();
    if (drag_ == Drag::Pan) {
        const Point from = canvas_->valueAt(std::exchange(dragStart_, *pointer_));
        const Point to = canvas_->valueAt(*pointer_);
        zoomTo({moved(canvas_->view().x, from.x - to.x), moved(canvas_->view().y, from.y - to.y)});
    } else {
        viewport()->setCursor(legendEntryAt(*pointer_).isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
        readOut(source_());
        emit pointerMoved(canvas_->plotArea().contains(*pointer_) ? std::optional(canvas_->valueAt(*pointer_))
                                                                  : std::nullopt);
    }
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    const QRectF box = QRectF(dragStart_, event->position()).normalized() & canvas_->plotArea();
    const bool boxing = std::exchange(drag_, Drag::None) == Drag::Box;
    if (boxing && (event->position() - dragStart_).manhattanLength() <= 6 &&
        canvas_->plotArea().contains(dragStart_)) {
        click_ = canvas_->valueAt(dragStart_);
        singleClick_.start(zoom_ ? QApplication::doubleClickInterval() : 0);
    } else if (boxing && box.width() > 6 && box.height() > 6) {
        const Point low = canvas_->valueAt(box.bottomLeft());
        const Point high = canvas_->valueAt(box.topRight());
        zoomTo({{low.x, high.x}, {low.y, high.y}});
    }
    viewport()->update();
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* event) {
    legendEntryAt(event->position()).isEmpty() ? resetZoom() : mousePressEvent(event);
}

void ChartView::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    readOut({});
    emit pointerMoved(std::nullopt);
}

} // namespace bouncelab
