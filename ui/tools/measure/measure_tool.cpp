#include "ui/tools/measure/measure_menu.h"
#include "ui/widgets/tool_buttons.h"
#include "ui/workbench/tool.h"

namespace bouncelab {

/// Measured data: importing them, and the fit with its charts.
ToolParts measureTool(const Workbench& bench) {
    auto* menu = new MeasureMenu(bench);
    const auto addButton = [menu](QToolBar& bar) {
        addMenuButton(bar, *menu, QStringLiteral("measure"), MeasureMenu::tr("Measure"));
    };
    return {.actions = {{Place::MenuBar, {menu->menuAction()}}},
            .buttons = {{BarPlace::Data, addButton}},
            .exports = {{ExportPlace::Analysis, [menu] { return menu->exportActions(); }}},
            .panels = menu->panels(),
            .arrange = [menu] { menu->arrange(); },
            .layoutRestored = [menu] { menu->showPanels(); },
            .open =
                [menu](const QString& path) {
                    return MeasureMenu::isDataFile(path) ? std::optional(menu->importFile(path))
                                                         : std::nullopt;
                }};
}

} // namespace bouncelab
