#include "ui/document/document.h"
#include "ui/document/view_switch.h"
#include "ui/tools/timeline/pin_menu.h"
#include "ui/tools/timeline/timeline_bar.h"
#include "ui/widgets/tool_buttons.h"
#include "ui/workbench/tool.h"

#include <QMainWindow>

namespace bouncelab {
namespace {

QAction* newComparisonSwitch(QObject* owner, Document& document) {
    QAction* compare = newViewSwitch(owner, document, keys::view::compareModels, "compare", {Qt::Key_M});
    compare->setIconText(PinMenu::tr("Compare"));
    const auto offer = [compare, &document] {
        compare->setVisible(!document.scenario().model->info.comparisonKey.empty());
    };
    QObject::connect(&document, &Document::replaced, compare, offer);
    QObject::connect(compare, &QAction::triggered, &document,
                     [&document] { document.setView(keys::view::chartHeight, true); });
    offer();
    return compare;
}

} // namespace

/// Going back and forth in a run, and comparing it with others.
ToolParts timelineTool(const Workbench& bench) {
    auto* timeline = new TimelineBar(bench.document, bench.player);
    auto* pins = new PinMenu(bench.document, &bench.window);
    timeline->addButton(pins->pinAction());
    QAction* compare = newComparisonSwitch(&bench.window, bench.document);
    return {.actions = {{Place::RunTimeline, timeline->menuActions()},
                        {Place::ChartsCompare, {pins->pinAction(), pins->menuAction(), compare}}},
            .buttons = {{BarPlace::Run, [compare](QToolBar& bar) { addLabelled(bar, compare); }}},
            .centre = {timeline},
            .teachersOnly = {pins->pinAction(), pins->menuAction(), compare}};
}

} // namespace bouncelab
