#pragma once

#include "ui/tools/arena/drafter.h"
#include "ui/tools/arena/selector.h"
#include "ui/tools/arena/sketchpad.h"

#include <QPointF>

class QKeyEvent;
class QMouseEvent;

namespace bouncelab {

class View2D;

/// Takes the side view's mouse and keys while the document is a drawing, and gives them to the chosen tool.
/// What it has no use for still pans, zooms, follows a ball or drags the start.
class ArenaEditor : public QObject {
    Q_OBJECT

public:
    ArenaEditor(Document& document, View2D& view);

    struct Snapping {
        bool grid = true;
        bool ends = true;
        bool tangents = true;
    };
    Snapping snapping;

    [[nodiscard]] Sketchpad& pad() { return pad_; }
    [[nodiscard]] Selector& selector() { return selector_; }
    [[nodiscard]] Drafter& drafter() { return drafter_; }
    [[nodiscard]] View2D& view() const { return view_; }

    [[nodiscard]] sketch::Mode mode() const { return drafter_.draft().mode(); }
    void setMode(sketch::Mode mode);
    [[nodiscard]] bool draws() const { return mode() != sketch::Mode::Select && mode() != sketch::Mode::Pan; }
    /// Nothing while the mouse is elsewhere.
    [[nodiscard]] std::optional<Pointer> pointer() const;
    [[nodiscard]] bool followsKeys() const { return byKeys_; }
    /// A step of the grid, in metres.
    [[nodiscard]] double gridStep() const;
    /// What the tool expects next.
    [[nodiscard]] QString hint() const;

    void stepPiece(int direction, Selector::Stepping how);

signals:
    /// The tool, or what it shows or expects.
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// In metres: one of those that a projector enlarges.
    [[nodiscard]] double pixel() const;
    [[nodiscard]] Pointer pointerAt(Point place) const;
    bool take(QEvent& event);
    bool takeMouse(const QMouseEvent& mouse);
    bool press(const QMouseEvent& mouse);
    bool hover();
    bool takeMenuRequest();
    bool takeKey(const QKeyEvent& key);
    bool takeArrow(Point way, bool repeated);
    bool escape();
    void startCursor();

    View2D& view_;
    Sketchpad pad_;
    Selector selector_;
    Drafter drafter_;
    std::optional<Point> place_;
    Qt::KeyboardModifiers modifiers_;
    bool byKeys_ = false;
    std::optional<QPointF> pressed_; ///< While a gesture of the left button is the editor's.
    bool dragged_ = false;
    bool sharesClick_ = false; ///< A click on nothing also follows the nearest ball.
};

} // namespace bouncelab
