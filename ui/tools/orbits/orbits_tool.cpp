#include "ui/tools/orbits/orbit_overlay.h"
#include "ui/tools/orbits/orbit_panel.h"
#include "ui/workbench/tool.h"

namespace bouncelab {

/// Periodic orbits, drawn over the scene and steered from a strip under it.
ToolParts orbitsTool(const Workbench& bench) {
    auto* panel = new OrbitPanel(bench.window, bench.document, bench.player);
    return {.actions = {{Place::ViewOverlays, {panel->switchAction()}}},
            .panels = {panel},
            .overlays = {&panel->overlay()},
            .arrange = [panel] { panel->arrange(); },
            .teachersOnly = {panel->switchAction()}};
}

} // namespace bouncelab
