#include "ui/views/scene_area.h"
#include "ui/workbench/tool.h"

#include <QToolBar>

namespace bouncelab {

/// The scene in the middle of the window, and the actions that steer it.
ToolParts sceneTool(const Workbench& bench) {
    SceneArea& scene = bench.scene;
    return {.actions = {{Place::ViewCamera, scene.cameraActions()},
                        {Place::ViewViewpoint, scene.viewpointActions()},
                        {Place::ViewAids, scene.aidActions()}},
            .buttons = {{BarPlace::Scene, [&scene](QToolBar& bar) { bar.addActions(scene.toolActions()); }}},
            .centre = {&scene}};
}

} // namespace bouncelab
