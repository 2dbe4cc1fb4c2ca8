#include "ui/tools/start/start_handles.h"
#include "ui/views/scene3d/view3d.h"
#include "ui/views/scene_area.h"
#include "ui/workbench/tool.h"

namespace bouncelab {

/// Handles in the scene, by which the start is dragged.
ToolParts startTool(const Workbench& bench) {
    auto* handles = new StartHandles(bench.document, bench.player, &bench.scene);
    QObject::connect(&bench.scene, &SceneArea::solidViewMade, handles, &StartHandles::attach);
    return {.overlays = {handles->overlayFor(bench.scene.sideView())}};
}

} // namespace bouncelab
