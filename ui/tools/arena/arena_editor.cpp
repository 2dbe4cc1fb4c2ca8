#include "ui/tools/arena/arena_editor.h"

#include "ui/document/document.h"
#include "ui/tools/arena/ball_placing.h"
#include "ui/tools/arena/modes.h"
#include "ui/views/side/view2d.h"
#include "ui/widgets/arrow_keys.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/messages.h"

#include <QKeyEvent>

namespace bouncelab {
namespace {

Qt::CursorShape cursorFor(const sketch::Handle& handle) {
    if (handle.side == Point{}) {
        return Qt::PointingHandCursor;
    }
    if (handle.kind == sketch::Handle::Kind::Side) {
        return handle.side.x != 0 ? Qt::SizeHorCursor : Qt::SizeVerCursor;
    }
    return handle.side.x == handle.side.y ? Qt::SizeBDiagCursor : Qt::SizeFDiagCursor;
}

} // namespace

using sketch::Mode;

ArenaEditor::ArenaEditor(Document& document, View2D& view)
    : QObject(&view), view_(view), pad_(document), selector_(pad_), drafter_(pad_) {
    view.installEventFilter(this);
    connect(&document, &Document::replaced, this, [this] {
        drafter_.begin(Mode::Select);
        place_.reset();
        byKeys_ = false;
        emit changed();
    });
    connect(&pad_, &Sketchpad::changedElsewhere, this, [this] { selector_.letGo(); });
    connect(&pad_, &Sketchpad::selectionChanged, this, [this] {
        selector_.letGo();
        selector_.forgetFocus();
    });
    connect(&pad_, &Sketchpad::changed, this, &ArenaEditor::changed);
    connect(&pad_, &Sketchpad::refused, this, [this](const QString& reason) { announce(&view_, reason); });
    connect(this, &ArenaEditor::changed, &view, qOverload<>(&QWidget::update));
}

void ArenaEditor::setMode(Mode mode) {
    if (!pad_.isOpen()) {
        return;
    }
    view_.setFocus(Qt::OtherFocusReason); // first, since that applies what is half typed to the selection
    drafter_.end(pointerAt({}));
    drafter_.begin(mode);
    selector_.letGo();
    selector_.forgetFocus();
    pressed_.reset();
    if (mode != Mode::Select && mode != Mode::Pan) {
        pad_.select({});
    }
    view_.setCursor(draws() ? Qt::CrossCursor : Qt::ArrowCursor);
    emit changed();
}

double ArenaEditor::pixel() const {
    return theme::magnification() / view_.viewport().value_or(Viewport{.scale = 200}).scale;
}

double ArenaEditor::gridStep() const {
    return roundStep(6 * pixel());
}

Pointer ArenaEditor::pointerAt(Point place) const {
    const bool free = modifiers_.testFlag(Qt::ControlModifier);
    // One step of the cursor must be able to escape the pull of an end.
    const double reach = byKeys_ ? 0.9 * gridStep() : 10 * pixel();
    return {place, pixel(),
            free ? sketch::SnapRules{.reach = pixel() / 4}
                 : sketch::SnapRules{reach, snapping.grid ? gridStep() : 0, snapping.ends, snapping.tangents},
            modifiers_.testFlag(Qt::ShiftModifier)};
}

std::optional<Pointer> ArenaEditor::pointer() const {
    return place_ ? std::optional(pointerAt(*place_)) : std::nullopt;
}

QString ArenaEditor::hint() const {
    const std::size_t placed = drafter_.draft().points().size();
    if (!pad_.isOpen()) {
        return {};
    }
    if (draws() && byKeys_) {
        return drafter_.draft().isChain() && placed > 0
                   ? tr("Enter places the next point, Backspace takes one back, and Esc ends.")
                   : tr("Arrows move the cursor, finely with Ctrl. Enter places a point.");
    }
    if (mode() == Mode::Select && selector_.focus()) {
        return tr("Arrows move this handle. Enter goes to the next, and Esc back to the whole.");
    }
    if (mode() == Mode::Select && !pad_.selection().empty()) {
        return byKeys_
                   ? tr("Arrows move the selection. Enter goes to its handles, and F2 to its numbers.")
                   : tr("Drag it or a handle. Double-click takes all that is joined; right-click for more.");
    }
    if (mode() == Mode::Select && pad_.ball()) {
        return byKeys_ ? tr("Arrows move the ball, and F2 goes to its numbers.")
                       : tr("Drag the ball to move it, or its yellow handle to throw it.");
    }
    if (mode() == Mode::Start && sketch::takesBalls(pad_.parameters())) {
        return sketch::listsBalls(pad_.parameters())
                   ? tr("Click to add a ball or to remove one. Drag to throw it.")
                   : tr("Click to add a ball of your own to these, or drag a box to pour them anew.");
    }
    const QStringList hints = wordsOf(mode()).hints;
    return hints[std::min(static_cast<qsizetype>(placed), hints.size() - 1)];
}

void ArenaEditor::stepPiece(int direction, Selector::Stepping how) {
    if (mode() != Mode::Select) {
        setMode(Mode::Select);
    }
    byKeys_ = true;
    selector_.stepPiece(direction, how);
    if (const auto piece = selector_.visited()) {
        view_.reveal(pad_.plan().pieces[*piece].at(0.5));
    }
    emit changed();
}

bool ArenaEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
    case QEvent::Leave:
    case QEvent::ContextMenu:
    case QEvent::KeyPress:
        if (pad_.isOpen() && view_.viewport()) {
            // A mouse that only passes over must not repaint a large drawing.
            const bool passing = event->type() == QEvent::MouseMove && !pressed_ && !draws() && !byKeys_;
            const bool taken = take(*event);
            if (!passing) {
                emit changed();
            }
            return taken;
        }
        return false;
    case QEvent::ShortcutOverride:
        // Esc leaves the projector only once it has nothing to do here.
        if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape && pad_.isOpen() &&
            (mode() != Mode::Select || !pad_.selection().empty())) {
            event->accept();
        }
        return false;
    default:
        return false;
    }
}

bool ArenaEditor::take(QEvent& event) {
    if (event.type() == QEvent::KeyPress) {
        return takeKey(static_cast<QKeyEvent&>(event));
    }
    if (event.type() == QEvent::ContextMenu) {
        return takeMenuRequest();
    }
    if (event.type() == QEvent::Leave) {
        place_ = byKeys_ || !drafter_.draft().isEmpty() ? place_ : std::nullopt;
        return false;
    }
    return mode() != Mode::Pan && takeMouse(static_cast<QMouseEvent&>(event));
}

bool ArenaEditor::takeMouse(const QMouseEvent& mouse) {
    place_ = view_.viewport()->metres(mouse.position());
    modifiers_ = mouse.modifiers();
    byKeys_ = false;
    const Pointer now = pointerAt(*place_);
    if (mouse.type() == QEvent::MouseMove && mouse.buttons() == Qt::NoButton) {
        return hover();
    }
    if (mouse.type() == QEvent::MouseMove) {
        dragged_ = dragged_ || (pressed_ && (mouse.position() - *pressed_).manhattanLength() >= 5);
        if (pressed_ && dragged_) {
            draws() ? drafter_.move(now) : selector_.drag(now);
        }
        return pressed_.has_value();
    }
    if (mouse.button() != Qt::LeftButton) {
        return pressed_.has_value();
    }
    if (mouse.type() != QEvent::MouseButtonRelease) {
        return press(mouse);
    }
    if (!std::exchange(pressed_, std::nullopt)) {
        return false;
    }
    draws() ? drafter_.release(now, dragged_) : selector_.release(now, dragged_);
    return dragged_ || !sharesClick_;
}

bool ArenaEditor::press(const QMouseEvent& mouse) {
    const Pointer now = pointerAt(*place_);
    const bool second = mouse.type() == QEvent::MouseButtonDblClick;
    const bool idle = mode() == Mode::Select ? !selector_.handleAt(now) && !selector_.hasBallAt(now)
                                             : mode() == Mode::Start && drafter_.draft().isEmpty() &&
                                                   !sketch::takesBalls(pad_.parameters());
    if (idle && mouse.modifiers() == Qt::NoModifier && view_.hasHandleAt(mouse.position())) {
        return false;
    }
    if (second && !draws() && !selector_.hasBodyAt(now)) {
        return false;
    }
    pressed_ = mouse.position();
    dragged_ = false;
    sharesClick_ = false;
    if (draws()) {
        // The first click of the two may have completed the shape, and the second must not begin another.
        if (!second || !drafter_.draft().isEmpty()) {
            drafter_.place(now);
        }
    } else if (second) {
        selector_.selectJoined();
    } else {
        // Listed balls are few, and often lie on a piece. A click must still follow them.
        sharesClick_ = !selector_.press(now) || sketch::listsBalls(pad_.parameters());
    }
    return !sharesClick_;
}

bool ArenaEditor::hover() {
    const Pointer now = pointerAt(*place_);
    const auto handle = mode() == Mode::Select ? selector_.handleAt(now) : std::nullopt;
    if (!handle && (!draws() || mode() == Mode::Start) &&
        view_.hasHandleAt(view_.viewport()->pixel(now.place))) {
        return false;
    }
    view_.setCursor(draws()                    ? Qt::CrossCursor
                    : handle                   ? cursorFor(*handle)
                    : selector_.hasBodyAt(now) ? Qt::SizeAllCursor
                                               : Qt::ArrowCursor);
    return true;
}

bool ArenaEditor::takeMenuRequest() {
    if (!drafter_.draft().isEmpty()) {
        drafter_.end(pointerAt({}));
        return true;
    }
    if (mode() == Mode::Select && place_ && !byKeys_) {
        if (const auto piece = pad_.plan().pieceAt(*place_, pointerAt({}).reach());
            piece && !std::ranges::binary_search(pad_.selection(), *piece)) {
            pad_.select({*piece});
        }
    }
    return false;
}

bool ArenaEditor::takeKey(const QKeyEvent& key) {
    if (key.key() == Qt::Key_Escape) {
        return escape();
    }
    if (key.key() == Qt::Key_Backspace && !drafter_.draft().isEmpty()) {
        drafter_.takeBack();
        return true;
    }
    if (mode() == Mode::Pan || pressed_) {
        return false;
    }
    const bool shift = key.modifiers().testFlag(Qt::ShiftModifier);
    if (const auto step = arrowStep(key); step && !shift) {
        modifiers_ = key.modifiers();
        return takeArrow(*step * 10, key.isAutoRepeat());
    }
    if (key.key() != Qt::Key_Return && key.key() != Qt::Key_Enter) {
        return false;
    }
    if (!draws()) {
        byKeys_ = true;
        selector_.stepHandle(shift ? -1 : 1, pixel());
    } else if (!byKeys_ && drafter_.draft().isChain() && !drafter_.draft().isEmpty()) {
        drafter_.end(pointerAt({})); // what Enter means to one who draws with the mouse
    } else {
        startCursor(); // with the modifiers of the last arrow, so that the point goes where the cursor shows
        drafter_.place(pointerAt(*place_));
    }
    return true;
}

void ArenaEditor::startCursor() {
    if (!place_) {
        place_ = sketch::onGrid(view_.viewport()->centre, gridStep());
        modifiers_ = {};
    } else if (!byKeys_) {
        place_ = drafter_.aim(pointerAt(*place_)).place;
    }
    byKeys_ = true;
}

bool ArenaEditor::takeArrow(Point way, bool repeated) {
    const Point step = way * gridStep();
    if (draws()) {
        startCursor();
        place_ = sketch::Transform{{}, step}(*place_);
        drafter_.move(pointerAt(*place_));
        view_.reveal(*place_);
        return true;
    }
    if (pad_.selection().empty() && !pad_.ball()) {
        return false;
    }
    byKeys_ = true;
    view_.reveal(selector_.nudge(step, pointerAt(view_.viewport()->centre), repeated));
    return true;
}

bool ArenaEditor::escape() {
    if (!drafter_.draft().isEmpty()) {
        drafter_.end(pointerAt({}));
        return true;
    }
    if (mode() != Mode::Select) {
        setMode(Mode::Select);
        return true;
    }
    return selector_.cancel();
}

} // namespace bouncelab
