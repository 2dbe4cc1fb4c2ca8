#include "ui/tools/charts/run_panels.h"
#include "ui/workbench/tool.h"

namespace bouncelab {

/// The live charts and the bounce table.
ToolParts chartsTool(const Workbench& bench) {
    auto* panels = new RunPanels(bench);
    return {.actions = {{Place::ChartsCurves, panels->switches(Qt::RightDockWidgetArea)},
                        {Place::ChartsTables, panels->switches(Qt::BottomDockWidgetArea)}},
            .exports = {{ExportPlace::Run, [panels] { return panels->exportActions(); }}},
            .panels = panels->panels(),
            .arrange = [panels] { panels->arrange(); },
            .layoutRestored = [panels] { panels->adoptOpenPanels(); }};
}

} // namespace bouncelab
