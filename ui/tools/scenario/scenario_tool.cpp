#include "core/scenario/lesson.h"
#include "ui/document/document.h"
#include "ui/tools/lesson/pupil_panel.h"
#include "ui/tools/lesson/pupils_view.h"
#include "ui/tools/scenario/parameter_panel.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/style/theme.h"
#include "ui/workbench/tool.h"

#include <QAction>
#include <QMainWindow>
#include <QVBoxLayout>

namespace bouncelab {
namespace {

enum class HistoryWay { Undo, Redo };

QAction* newHistoryAction(QWidget& window, Document& document, HistoryWay way) {
    QUndoStack& edits = document.undoStack();
    const bool undoes = way == HistoryWay::Undo;
    QAction* action = undoes ? edits.createUndoAction(&window, ParameterPanel::tr("&Undo"))
                             : edits.createRedoAction(&window, ParameterPanel::tr("&Redo"));
    action->setObjectName(QLatin1String(undoes ? "undo" : "redo"));
    action->setIconText(undoes ? ParameterPanel::tr("Undo") : ParameterPanel::tr("Redo"));
    action->setIcon(theme::icon(action->objectName()));
    action->setShortcuts(undoes ? QKeySequence::Undo : QKeySequence::Redo);
    // Qt's own connection would leave the pupil's view unasked.
    QObject::disconnect(action, &QAction::triggered, &edits, nullptr);
    QObject::connect(action, &QAction::triggered, &edits, [&window, &document, &edits, undoes] {
        if (!isViewSwitch(edits.command(edits.index() - (undoes ? 1 : 0))) ||
            maySwitchView(window, document.scenario())) {
            undoes ? edits.undo() : edits.redo();
        }
    });
    return action;
}

} // namespace

/// The form of the scenario's values, and undoing edits.
ToolParts scenarioTool(const Workbench& bench) {
    auto* panel = new Panel(QStringLiteral("parameterPanel"), ParameterPanel::tr("Scenario"), &bench.window);
    panel->keepOutOfScenario();
    panel->toggleViewAction()->setText(ParameterPanel::tr("&Scenario"));
    panel->setWidget(new QWidget);
    auto* column = new QVBoxLayout(panel->widget());
    column->setContentsMargins({});
    auto* forTeachers = new ParameterPanel(bench.document);
    auto* forPupils = new PupilPanel(bench.document);
    column->addWidget(forTeachers);
    column->addWidget(forPupils);
    forPupils->hide();
    QObject::connect(&bench.document, &Document::changed, panel, [=, &document = bench.document] {
        if (const bool pupils = isPupilsView(document.scenario()); pupils == forPupils->isHidden()) {
            forTeachers->setHidden(pupils);
            forPupils->setHidden(!pupils);
            panel->setHeading(pupils ? PupilPanel::tr("Lesson") : panel->windowTitle());
            panel->toggleViewAction()->setText(pupils ? PupilPanel::tr("&Lesson")
                                                      : ParameterPanel::tr("&Scenario"));
            panel->setVisible(pupils || !panel->isHidden());
        }
    });
    bench.window.addDockWidget(Qt::LeftDockWidgetArea, panel);
    return {.actions = {{Place::Edit,
                         {newHistoryAction(bench.window, bench.document, HistoryWay::Undo),
                          newHistoryAction(bench.window, bench.document, HistoryWay::Redo)}},
                        {Place::ViewPanels, {panel->toggleViewAction()}}},
            .panels = {panel},
            .arrange = [panel, &window = bench.window] {
                panel->setFloating(false);
                window.addDockWidget(Qt::LeftDockWidgetArea, panel);
                panel->show();
                window.resizeDocks({panel}, {panel->widget()->sizeHint().width()}, Qt::Horizontal);
            }};
}

} // namespace bouncelab
