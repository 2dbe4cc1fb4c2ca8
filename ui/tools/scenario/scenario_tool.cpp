#include "core/scenario/lesson.h"
#include "ui/document/document.h"
#include "ui/tools/lesson/pupil_panel.h"
#include "ui/tools/scenario/parameter_panel.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/style/theme.h"
#include "ui/workbench/tool.h"

#include <QAction>
#include <QMainWindow>
#include <QVBoxLayout>

namespace bouncelab {
namespace {

QAction* finishedEditAction(QAction* action, const QString& name, QKeySequence::StandardKey keys) {
    action->setObjectName(name);
    action->setIcon(theme::icon(name));
    action->setShortcuts(keys);
    return action;
}

} // namespace

/// The form of the scenario's values, and undoing edits.
ToolParts scenarioTool(const Workbench& bench) {
    auto* panel = new Panel(QStringLiteral("parameterPanel"), ParameterPanel::tr("Scenario"), &bench.window);
    panel->keepOutOfScenario();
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
            panel->setVisible(pupils || !panel->isHidden());
        }
    });
    bench.window.addDockWidget(Qt::LeftDockWidgetArea, panel);
    const QUndoStack& edits = bench.document.undoStack();
    return {
        .actions = {{Place::Edit,
                     {finishedEditAction(edits.createUndoAction(&bench.window, ParameterPanel::tr("&Undo")),
                                         QStringLiteral("undo"), QKeySequence::Undo),
                      finishedEditAction(edits.createRedoAction(&bench.window, ParameterPanel::tr("&Redo")),
                                         QStringLiteral("redo"), QKeySequence::Redo)}},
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
