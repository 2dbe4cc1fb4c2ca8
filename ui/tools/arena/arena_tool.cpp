#include "core/format/scenario_file.h"
#include "core/systems/arena/arena_model.h"
#include "core/systems/catalogue.h"
#include "ui/document/document.h"
#include "ui/document/document_files.h"
#include "ui/document/player.h"
#include "ui/tools/arena/editor_actions.h"
#include "ui/tools/arena/editor_bar.h"
#include "ui/tools/arena/editor_overlay.h"
#include "ui/tools/arena/selection_panel.h"
#include "ui/views/scene_area.h"
#include "ui/views/side/view2d.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/messages.h"
#include "ui/workbench/tool.h"

#include <QMainWindow>
#include <QMenu>

namespace bouncelab {
namespace {

/// Throws InputError if the system cannot be drawn as it is.
Scenario asArena(const Scenario& original) {
    Scenario drawing = newScenario(arenaModel());
    drawing.parameters = original.model->abilities.asDrawing(original.parameters).value();
    drawing.about = original.about;
    drawing.attachment = original.attachment;
    drawing.fit = original.fit;
    for (const KeyName key :
         std::initializer_list<KeyName>{keys::view::speed, keys::view::trails, keys::view::closeUp,
                                        keys::view::followedBall, keys::view::partnerBall}) {
        drawing.view.set(key.name(), original.view.value(key));
    }
    for (const Chart& chart : allCharts()) {
        drawing.view.set(chart.flag(), original.view.value(chart.flag()));
    }
    drawing.view.set(keys::view::paused, true);
    return drawing;
}

QAction* newConversion(QMainWindow& window, Document& document) {
    QAction* action = newAction(
        &window,
        {"editAsArena",
         ArenaEditor::tr("Edit as an &Arena"),
         "draw-freehand",
         {},
         ArenaEditor::tr("Turn these walls into pieces that you can change and add to")},
        [&] {
            DocumentFiles::commitTyping();
            attempt(&window, ArenaEditor::tr("This cannot be edited as an arena."), [&] {
                document.convertTo(asArena(document.scenario()), ArenaEditor::tr("Edit as an Arena"));
            });
        });
    const auto follow = [action, &document] {
        action->setVisible(static_cast<bool>(document.scenario().model->abilities.asDrawing));
    };
    QObject::connect(&document, &Document::changed, action, follow);
    follow();
    return action;
}

} // namespace

/// Drawing an arena in the side view, and turning another system into one.
ToolParts arenaTool(const Workbench& bench) {
    View2D& view = bench.scene.sideView();
    auto* editor = new ArenaEditor(bench.document, view);
    auto* actions = new EditorActions(*editor, bench.window);
    auto* panel = new SelectionPanel(editor->pad(), bench.player, view, bench.window);
    for (QAction* action : actions->frequent()) {
        panel->addTitleButton(action);
    }
    QObject::connect(actions, &EditorActions::numbersWanted, panel, &SelectionPanel::switchFocus);
    QObject::connect(&editor->drafter(), &Drafter::poured, &bench.player,
                     [&player = bench.player] { player.setPlaying(true); });
    QObject::connect(&editor->drafter(), &Drafter::drewExits, &bench.document, [&document = bench.document] {
        for (const Chart& chart : document.scenario().model->info.charts) {
            if (std::holds_alternative<plot::Exits>(chart.plot)) {
                document.setView(chart.flag(), true);
            }
        }
    });
    QAction* conversion = newConversion(bench.window, bench.document);
    const auto separator = [&bench] {
        auto* line = new QAction(&bench.window);
        line->setSeparator(true);
        return QList{line};
    };
    return {
        .actions = {{Place::Edit, separator() + actions->edits() + QList{conversion}},
                    {Place::SceneMenu, separator() + actions->edits() + actions->submenus() + separator()},
                    {Place::MenuBar, {actions->drawMenu().menuAction()}}},
        .panels = {panel},
        .centre = {new EditorBar(*editor, *actions)},
        .overlays = {new EditorOverlay(*editor, bench.document, bench.player)},
        .arrange = [panel] { panel->arrange(); },
        .layoutRestored = [panel] { panel->arrange(); },
        .teachersOnly = {conversion}};
}

} // namespace bouncelab
