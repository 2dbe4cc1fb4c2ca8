#include "core/scenario/lesson.h"
#include "ui/document/document.h"
#include "ui/tools/measure/class/class_actions.h"
#include "ui/tools/measure/measure_menu.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/tool_buttons.h"
#include "ui/workbench/tool.h"

#include <QFileInfo>

namespace bouncelab {

/// Measured data: importing them, and the fit with its charts.
ToolParts measureTool(const Workbench& bench) {
    auto* menu = new MeasureMenu(bench);
    auto* classes = new ClassActions(bench, *menu, MeasureMenu::isDataFile,
                                     [menu](const QString& path) { return menu->importFile(path); });
    QObject::connect(&bench.document, &Document::changed, menu, [menu, &document = bench.document] {
        for (Panel* panel : Secrets(document.scenario()).any() ? menu->panels() : QList<Panel*>()) {
            panel->hide(); // a fit may be where the mystery values came from
        }
    });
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
                [menu, classes](const QString& path) {
                    if (QFileInfo(path).isDir()) {
                        return std::optional(classes->fit({path}));
                    }
                    return MeasureMenu::isDataFile(path) ? std::optional(menu->importFile(path))
                                                         : std::nullopt;
                },
            .openerOf =
                [classes](const QStringList& paths) {
                    const std::function<void()> fit = [classes, paths] { classes->fit(paths); };
                    return classes->isClass(paths) ? fit : nullptr;
                },
            .hosts = {{Place::Measure, menu}},
            .teachersOnly = menu->actions()};
}

} // namespace bouncelab
