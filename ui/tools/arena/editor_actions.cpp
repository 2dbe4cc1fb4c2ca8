#include "ui/tools/arena/editor_actions.h"

#include "core/base/errors.h"
#include "ui/tools/arena/modes.h"
#include "ui/tools/arena/piece_clipboard.h"
#include "ui/views/side/view2d.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/messages.h"

#include <QActionGroup>
#include <QKeyEvent>
#include <QMenu>

#include <numbers>
#include <numeric>

namespace bouncelab {

using sketch::Transform;

EditorActions::EditorActions(ArenaEditor& editor, QWidget& window)
    : QObject(&editor), editor_(editor), pad_(editor.pad()), draw_(new QMenu(tr("&Draw"), &window)) {
    draw_->setObjectName(QStringLiteral("drawMenu"));
    draw_->setProperty("gestures",
                       QStringList{tr("Arrows"), tr("Move the cursor, selection or handle"), //
                                   tr("Enter"), tr("Place a point; go to the next handle"), tr("Esc"),
                                   tr("End the shape; deselect"), tr("Backspace"), tr("Take back a point"),
                                   tr("Shift+click"), tr("Add to the selection"), tr("Shift+drag"),
                                   tr("Keep to an axis, a square or 15°"), tr("Ctrl+drag, Ctrl+arrows"),
                                   tr("Without snapping"), tr("Middle button, Shift+arrows"), tr("Pan"),
                                   QKeySequence(QKeySequence::Paste).toString(QKeySequence::NativeText),
                                   tr("Paste")});
    addTools();
    draw_->addSeparator();
    addEdits();
    addSelecting();
    addTransforms();
    addSnapping();
    editor.view().installEventFilter(this);
    connect(&editor, &ArenaEditor::changed, this, &EditorActions::refresh);
    refresh();
}

void EditorActions::addTools() {
    auto* group = new QActionGroup(this);
    for (const ModeWords& words : modeWords()) {
        QAction* tool =
            newAction(this, {words.name, words.text, words.name, {words.key}, words.hints.front()},
                      [this, mode = words.mode] { editor_.setMode(mode); });
        tool->setCheckable(true);
        tools_ << group->addAction(tool);
    }
    draw_->addActions(tools_);
}

void EditorActions::addSnapping() {
    snap_ = draw_->addMenu(theme::icon(QStringLiteral("draw-snap")), tr("Snappin&g"));
    snap_->menuAction()->setIconText(tr("Snap"));
    snap_->menuAction()->setToolTip(tr("What points snap to. Ctrl turns all of it off for a moment."));
    const auto add = [this](const char* name, const QString& text, bool& on) {
        QAction* action = newAction(this, {name, text}, [&on] { on = !on; });
        action->setCheckable(true);
        action->setChecked(on);
        snap_->addAction(action);
    };
    add("snapToGrid", tr("To the &Grid"), editor_.snapping.grid);
    add("snapToEnds", tr("To &Ends and Pieces"), editor_.snapping.ends);
    add("snapToTangents", tr("To &Tangents"), editor_.snapping.tangents);
}

void EditorActions::addEdits() {
    QAction* cut = newAction(this, {"cutPieces", tr("&Cut"), nullptr, {Qt::CTRL | Qt::Key_X}}, [this] {
        copyPieces(pad_.selectedRecords());
        pad_.removeSelection(tr("Cut"));
    });
    QAction* copy = newAction(this, {"copyPieces", tr("Cop&y"), "copy", {Qt::CTRL | Qt::Key_C}},
                              [this] { copyPieces(pad_.selectedRecords()); });
    // Its keys belong to pasting measurements, unless the clipboard holds pieces: see eventFilter().
    QAction* pasting =
        newAction(this,
                  {"pastePieces", tr("&Paste") + u'\t' +
                                      QKeySequence(QKeySequence::Paste).toString(QKeySequence::NativeText)},
                  [this] { paste(); });
    QAction* duplicate = newAction(
        this, {"duplicatePieces", tr("Dup&licate"), "draw-duplicate", {Qt::CTRL | Qt::Key_D}}, [this] {
            sketch::Pieces copies;
            for (const std::size_t index : pad_.selection()) {
                copies.push_back(pad_.plan().pieces[index]);
            }
            addCopies(std::move(copies), tr("Duplicate"));
        });
    QAction* remove = newAction(this, {"deletePieces", tr("&Delete"), "draw-delete", {Qt::Key_Delete}},
                                [this] { pad_.removeSelection(tr("Delete")); });
    edits_ = {cut, copy, pasting, duplicate, remove};
    for (QAction* action : {cut, copy, remove}) {
        action->setShortcutContext(Qt::WidgetShortcut); // fields and tables have their own use for these keys
    }
    needPieces_ << cut << copy << duplicate;
    needAnything_ << remove;
    frequent_ = {duplicate, remove};
}

void EditorActions::addSelecting() {
    QMenu* menu = draw_->addMenu(tr("Selecti&on"));
    const auto add = [&](const ActionSpec& spec, std::function<void()> handler) {
        menu->addAction(newAction(this, spec, std::move(handler)));
        return menu->actions().back();
    };
    add({"selectAll", tr("&All Pieces"), nullptr, {Qt::CTRL | Qt::Key_A}}, [this] {
        editor_.setMode(sketch::Mode::Select);
        sketch::Indices all(pad_.plan().pieces.size());
        std::iota(all.begin(), all.end(), std::size_t{0});
        pad_.select(std::move(all));
    });
    needPieces_ << add({"selectJoined", tr("All That Are &Joined"), nullptr, {Qt::CTRL | Qt::Key_J}},
                       [this] { editor_.selector().selectJoined(); });
    menu->addSeparator();
    using enum Selector::Stepping;
    const auto step = [&](const char* name, const QString& text, QKeyCombination keys,
                          Selector::Stepping how) {
        const int direction = keys.key() == Qt::Key_PageDown ? 1 : -1;
        add({name, text, nullptr, {keys}}, [=, this] { editor_.stepPiece(direction, how); });
    };
    step("nextPiece", tr("&Next Piece"), Qt::Key_PageDown, Replace);
    step("previousPiece", tr("&Previous Piece"), Qt::Key_PageUp, Replace);
    step("addNextPiece", tr("A&dd the Next"), Qt::SHIFT | Qt::Key_PageDown, Extend);
    step("addPreviousPiece", tr("Add the P&revious"), Qt::SHIFT | Qt::Key_PageUp, Extend);
    step("visitNextPiece", tr("Point at the Ne&xt"), Qt::CTRL | Qt::Key_PageDown, PassOver);
    step("visitPreviousPiece", tr("Point at the Pre&vious"), Qt::CTRL | Qt::Key_PageUp, PassOver);
    add({"toggleVisitedPiece", tr("Add or Drop That &One"), nullptr, {Qt::Key_Insert}},
        [this] { editor_.selector().toggleVisited(); });
    for (QAction* action : menu->actions()) {
        action->setShortcutContext(Qt::WidgetShortcut); // as for Copy
    }
    submenus_ << menu->menuAction();
    menu->addSeparator();
    needAnything_ << add({"selectionNumbers", tr("&Exact Numbers"), nullptr, {Qt::Key_F2}},
                         [this] { emit numbersWanted(); });
}

void EditorActions::addTransforms() {
    QMenu* menu = draw_->addMenu(tr("Turn, Resi&ze, Mirror"));
    const auto add = [&](const char* name, const QString& text, QKeyCombination keys, const QString& undoText,
                         const std::function<Transform(Point)>& make) {
        menu->addAction(
            newAction(this, {name, text, nullptr, {keys}}, [=, this] { transform(make, undoText); }));
    };
    const auto turning = [](double degrees) {
        return [=](Point pivot) { return Transform::turning(pivot, degrees * std::numbers::pi / 180); };
    };
    const auto scaling = [](Point factors) {
        return [=](Point pivot) { return Transform::scaling(pivot, factors); };
    };
    add("turnLeft", tr("Turn &Left by 15°"), Qt::CTRL | Qt::Key_L, tr("Turn"), turning(15));
    add("turnRight", tr("Turn &Right by 15°"), Qt::CTRL | Qt::Key_R, tr("Turn"), turning(-15));
    add("turnLeftFinely", tr("Turn Le&ft by 1°"), Qt::CTRL | Qt::SHIFT | Qt::Key_L, tr("Turn"), turning(1));
    add("turnRightFinely", tr("Turn R&ight by 1°"), Qt::CTRL | Qt::SHIFT | Qt::Key_R, tr("Turn"),
        turning(-1));
    add("enlarge", tr("&Enlarge"), Qt::CTRL | Qt::Key_Period, tr("Resize"), scaling({1.25, 1.25}));
    add("shrink", tr("&Shrink"), Qt::CTRL | Qt::Key_Comma, tr("Resize"), scaling({0.8, 0.8}));
    add("mirrorSideways", tr("&Mirror Left and Right"), Qt::CTRL | Qt::Key_M, tr("Mirror"), scaling({-1, 1}));
    menu->actions().back()->setIcon(theme::icon(QStringLiteral("draw-mirror")));
    frequent_.insert(1, menu->actions().back());
    add("mirrorUpright", tr("Mirror &Top and Bottom"), Qt::CTRL | Qt::SHIFT | Qt::Key_M, tr("Mirror"),
        scaling({1, -1}));
    needPieces_ << menu->actions();
    submenus_ << menu->menuAction();
}

void EditorActions::refresh() {
    if (std::exchange(shown_, pad_.isOpen()) != pad_.isOpen()) {
        for (QAction* action : findChildren<QAction*>() + submenus_ + QList{draw_->menuAction()}) {
            action->setVisible(shown_);
        }
    }
    tools_[static_cast<qsizetype>(editor_.mode())]->setChecked(true);
    for (QAction* action : needPieces_) {
        action->setEnabled(!pad_.selection().empty());
    }
    for (QAction* action : needAnything_) {
        action->setEnabled(!pad_.selection().empty() || pad_.ball());
    }
}

bool EditorActions::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !pad_.isOpen() || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Paste) ||
        !clipboardHasPieces()) {
        return false;
    }
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        paste();
    }
    return true;
}

void EditorActions::paste() {
    try {
        addCopies(piecesOnClipboard(), tr("Paste"));
    } catch (const InputError& error) {
        announce(&editor_.view(), tr("Nothing was pasted: %1.").arg(QString::fromUtf8(error.what())));
    }
}

void EditorActions::addCopies(sketch::Pieces pieces, const QString& text) {
    if (pieces.empty()) {
        return;
    }
    editor_.setMode(sketch::Mode::Select);
    const sketch::Pieces& present = pad_.plan().pieces;
    const Point step = Point{2, -2} * editor_.gridStep();
    Transform aside;
    for (std::size_t tries = 0;
         tries < present.size() && std::ranges::count(present, aside(pieces.front())) > 0; ++tries) {
        aside.to = aside.to + step;
    }
    std::ranges::transform(pieces, pieces.begin(), aside);
    pad_.add(pieces, text);
    if (!pad_.selection().empty()) {
        editor_.view().reveal(middleOf(pad_.plan().boxOf(pad_.selection())));
    }
}

void EditorActions::transform(const std::function<Transform(Point)>& make, const QString& text) {
    // The middle of a box shifts as the pieces turn. Their mean does not, so a turn back restores them.
    Point sum;
    for (const std::size_t index : pad_.selection()) {
        const sketch::Piece& piece = pad_.plan().pieces[index];
        sum = sum + (piece.isOpen() ? (piece.at(0) + piece.at(1)) / 2 : middleOf(piece.box()));
    }
    Transform map = make(middleOf(pad_.plan().boxOf(pad_.selection())));
    const bool turns = map.xAxis.y != 0;
    if (turns) {
        map = make(sum / static_cast<double>(pad_.selection().size()));
    }
    sketch::Changes changes;
    for (const std::size_t index : pad_.selection()) {
        const sketch::Piece& piece = pad_.plan().pieces[index];
        changes.emplace_back(index, map(piece));
        if (turns && piece.type == sketch::PieceType::Pegs) {
            announce(&editor_.view(), tr("A field of pegs stays upright."));
        }
    }
    editor_.selector().letGo();
    pad_.change(changes, text);
}

} // namespace bouncelab
