#pragma once

#include "ui/tools/start/start_editor.h"

#include <QObject>

namespace bouncelab {

class SceneTool;
class View2D;
class View3D;

/// Puts the start's handles into the scene's views.
class StartHandles : public QObject {
    Q_OBJECT

public:
    StartHandles(Document& document, Player& player, QObject* parent);

    /// The overlay that it needs, which is the view's child.
    SceneTool* overlayFor(View2D& view);
    void attach(View3D& view);

    [[nodiscard]] StartEditor& editor() { return editor_; }
    static Projection projectionOf(const View2D& view);
    static Projection projectionOf(const View3D& view);

private:
    Player& player_;
    StartEditor editor_;
};

} // namespace bouncelab
