#pragma once

#include "tests/ui/support/window_driver.h"
#include "ui/tools/arena/arena_editor.h"
#include "ui/views/side/view2d.h"

#include <QMouseEvent>

namespace bouncelab::testing {

/// The window on "Draw your own", which has two walls, with a mouse that is moved in metres.
class DrawingDriver : public WindowDriver {
public:
    DrawingDriver() {
        openPreset(QStringLiteral("draw-your-own"));
        settle();
        view().setFocus();
    }

    [[nodiscard]] View2D& view() const { return *window().findChild<View2D*>(); }
    [[nodiscard]] Sketchpad& pad() const { return window().findChild<ArenaEditor*>()->pad(); }
    [[nodiscard]] sketch::Pieces pieces() const { return arena::piecesOf(scenario().parameters); }
    [[nodiscard]] QUndoStack& edits() const { return window().document().undoStack(); }

    void settle() const {
        waitForFrame();
        QTest::qWait(20);
    }

    void mouse(QEvent::Type type, Point place, Qt::KeyboardModifiers modifiers = {}) const {
        const QPointF pixel = view().viewport()->pixel(place);
        QMouseEvent event(type, pixel, pixel, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                          type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, modifiers);
        QApplication::sendEvent(&view(), &event);
    }

    /// Without letting go.
    void hold(const std::vector<Point>& way, Qt::KeyboardModifiers modifiers = {}) const {
        mouse(QEvent::MouseButtonPress, way.front(), modifiers);
        for (const Point place : std::span(way).subspan(1)) {
            mouse(QEvent::MouseMove, place, modifiers);
        }
    }

    void drag(const std::vector<Point>& way, Qt::KeyboardModifiers modifiers = {}) const {
        hold(way, modifiers);
        mouse(QEvent::MouseButtonRelease, way.back(), modifiers);
        settle();
    }

    void clickAt(Point place, Qt::KeyboardModifiers modifiers = {}) const { drag({place}, modifiers); }

    void repeat(Qt::Key key, int times) {
        for (int i = 0; i < times; ++i) {
            press(key);
        }
    }

    /// Into a field of the selection's form.
    void enter(const QString& key, const QString& text) const {
        settle();
        QLineEdit& editor = field(key);
        editor.setFocus();
        editor.selectAll();
        QTest::keyClick(&editor, Qt::Key_Delete);
        editor.insert(text);
        QTest::keyClick(&editor, Qt::Key_Return);
        view().setFocus();
        settle();
    }

    [[nodiscard]] QLineEdit& field(const QString& key) const {
        return *find<QWidget>(QStringLiteral("selected_") + key).findChild<QLineEdit*>();
    }
};

} // namespace bouncelab::testing
