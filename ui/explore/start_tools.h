#pragma once

#include "ui/explore/start_editor.h"

#include <QObject>

namespace bouncelab {

class View2D;
class View3D;

/// Puts the start's handles into the scene's views.
class StartTools : public QObject {
    Q_OBJECT

public:
    StartTools(Document& document, Player& player, QObject* parent);

    void attach(View2D& view);
    void attach(View3D& view);

    [[nodiscard]] StartEditor& editor() { return editor_; }
    static Projection projectionOf(const View2D& view);
    static Projection projectionOf(const View3D& view);

private:
    Player& player_;
    StartEditor editor_;
};

} // namespace bouncelab
