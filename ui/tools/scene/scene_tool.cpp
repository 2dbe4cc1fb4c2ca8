#include "ui/views/scene_area.h"
#include "ui/workbench/tool.h"

#include <QToolBar>
#include <QToolButton>

namespace bouncelab {

/// The scene in the middle of the window, and the actions that steer it.
ToolParts sceneTool(const Workbench& bench) {
    SceneArea& scene = bench.scene;
    const auto addButtons = [&scene](QToolBar& bar) {
        for (QAction* action : scene.toolActions()) {
            bar.addAction(action);
            qobject_cast<QToolButton*>(bar.widgetForAction(action))->setPopupMode(QToolButton::InstantPopup);
        }
    };
    return {.actions = {{Place::ViewCamera, scene.cameraActions()},
                        {Place::ViewViewpoint, scene.viewpointActions()},
                        {Place::ViewAids, scene.aidActions()}},
            .buttons = {{BarPlace::Scene, addButtons}},
            .centre = {&scene}};
}

} // namespace bouncelab
