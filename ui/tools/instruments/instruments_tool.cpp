#include "ui/tools/instruments/instrument_panel.h"
#include "ui/widgets/tool_buttons.h"
#include "ui/workbench/tool.h"

#include <QMenu>

namespace bouncelab {

/// The chaos instruments, in one panel with a tab for each.
ToolParts instrumentsTool(const Workbench& bench) {
    auto* panel = new InstrumentPanel(bench);
    const auto addButton = [panel](QToolBar& bar) {
        addMenuButton(bar, panel->menu(), QStringLiteral("analyse"), InstrumentPanel::tr("Analyse"));
    };
    const auto exports = [panel] {
        return panel->isHidden() ? QList<QAction*>() : QList{panel->exportMenu().menuAction()};
    };
    return {.actions = {{Place::MenuBar, {panel->menu().menuAction()}}},
            .buttons = {{BarPlace::Analysis, addButton}},
            .exports = {{ExportPlace::Analysis, exports}},
            .panels = {panel},
            .arrange = [panel] { panel->arrange(); },
            .closing = [panel] { panel->putAway(); }, // so that the next start is on a simple screen
            .teachersOnly = panel->menu().actions() << panel->menu().menuAction()};
}

} // namespace bouncelab
