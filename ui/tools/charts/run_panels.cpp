#include "ui/tools/charts/run_panels.h"

#include "core/scenario/lesson.h"
#include "core/systems/catalogue.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/document/view_switch.h"
#include "ui/export/table_export.h"
#include "ui/tools/charts/bounce_table.h"
#include "ui/tools/charts/time_cursor.h"
#include "ui/tools/charts/wall_chooser.h"
#include "ui/views/charts/run_charts.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"
#include "ui/workbench/chart_panel.h"
#include "ui/workbench/publisher.h"

#include <QMainWindow>
#include <QMenu>
#include <QVBoxLayout>

#include <algorithm>

namespace bouncelab {

RunPanels::RunPanels(const Workbench& bench)
    : QObject(&bench.window), window_(bench.window), document_(bench.document), player_(bench.player),
      cursor_(new TimeCursor(player_, this)) {
    for (const Chart& chart : allCharts()) {
        addChart(chart, bench);
    }
    addTable(bench);
    arrange();
    connect(&document_, &Document::changed, this, &RunPanels::followDocument);
}

void RunPanels::addChart(const Chart& chart, const Workbench& bench) {
    const std::string& name = chart.name;
    const auto source = [this, name] {
        const Frame* frame = player_.frame().get();
        ChartSpec spec = runChart(name, {document_.scenario(),
                                         player_.recording(),
                                         frame != nullptr ? std::optional(frame->followed) : std::nullopt,
                                         frame != nullptr ? frame->stage.get() : nullptr,
                                         true,
                                         {},
                                         frame});
        cursor_->markIn(spec);
        return spec;
    };
    auto* panel = new ChartPanel(QString::fromStdString(name + "Panel"), translated(chart.title), source,
                                 bench, {.runChart = name});
    connect(&player_, &Player::updated, &panel->view(), &ChartView::invalidate);
    // Measured points come and go without a new run. Queued, so that the player hears of an edit first.
    connect(&document_, &Document::changed, &panel->view(), &ChartView::invalidate, Qt::QueuedConnection);
    cursor_->attach(panel->view());
    if (chart.is(plot::Total::Force)) {
        auto* content = new QWidget;
        auto* column = new QVBoxLayout(content);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(new WallChooser(document_));
        column->addWidget(&panel->view(), 1);
        panel->setWidget(content);
    }
    enlist({chart.flag(), panel, Qt::RightDockWidgetArea, panel->exportMenu().menuAction(),
            [name](const Scenario& scenario) {
                const std::optional<Chart> own = chartNamed(*scenario.model, name);
                return own && own->appliesTo(scenario.parameters) && !Secrets(scenario).hides(*own);
            }});
}

void RunPanels::addTable(const Workbench& bench) {
    Panel* panel = table_ = new Panel(QStringLiteral("bouncePanel"), tr("Bounce table"), &window_);
    auto* table = new BounceTable(document_, player_);
    panel->setWidget(table);
    auto* menu = new QMenu(tr("Bounce table"), panel);
    menu->setIcon(theme::icon(QStringLiteral("export")));
    menu->menuAction()->setToolTip(tr("Save or copy"));
    menu->addActions({
        newAction(panel, {"saveData", tr("&Save as CSV…"), "table"},
                  [=, this, &publisher = bench.publisher] {
                      saveTable(
                          panel, publisher.tableOrigin(), [table] { return table->table(false); },
                          tr("%1 bounces").arg(document_.displayName()));
                  }),
        newAction(panel, {"copyData", tr("&Copy"), "copy"}, [=] { copyTable(panel, table->table(true)); }),
    });
    panel->addTitleButton(menu->menuAction());
    table->setContextMenuPolicy(Qt::ActionsContextMenu);
    table->addActions(menu->actions());
    enlist({keys::view::bounceTable, panel, Qt::BottomDockWidgetArea, menu->menuAction(),
            [](const Scenario& scenario) {
                return scenario.model->abilities.bounceLog(scenario.parameters) != nullptr &&
                       !Secrets(scenario).any();
            }});
}

void RunPanels::enlist(Entry entry) {
    entry.toggle = newViewSwitch(this, document_, FlagKey(entry.flag));
    connect(entry.panel, &Panel::closedByUser, this,
            [this, flag = entry.flag] { document_.setView(flag, false); });
    entries_.push_back(std::move(entry));
}

QList<Panel*> RunPanels::panels() const {
    QList<Panel*> all;
    std::ranges::transform(entries_, std::back_inserter(all), &Entry::panel);
    return all;
}

QList<QAction*> RunPanels::switches(Qt::DockWidgetArea area) const {
    QList<QAction*> actions;
    for (const Entry& entry : entries_) {
        if (entry.area == area) {
            actions << entry.toggle;
        }
    }
    return actions;
}

QList<QAction*> RunPanels::exportActions() const {
    QList<QAction*> actions;
    for (const Entry& entry : entries_) {
        if (!entry.panel->isHidden()) {
            actions << entry.exports;
        }
    }
    return actions;
}

void RunPanels::arrange() {
    for (const Entry& entry : entries_) {
        window_.removeDockWidget(entry.panel);
        entry.panel->setFloating(false);
        window_.addDockWidget(entry.area, entry.panel);
        entry.panel->hide();
    }
    followDocument();
}

void RunPanels::adoptOpenPanels() {
    Parameters view = document_.scenario().view;
    for (const Entry& entry : entries_) {
        view.set(entry.flag, !entry.panel->isHidden());
    }
    document_.edit(&Scenario::view, view);
    followDocument();
}

void RunPanels::followDocument() {
    const Scenario& scenario = document_.scenario();
    std::vector<Panel*> opened;
    for (const Entry& entry : entries_) {
        const bool offered = entry.isOffered(scenario);
        entry.toggle->setVisible(offered);
        if (!offered || !scenario.view.flag(entry.flag)) {
            entry.panel->hide();
        } else if (entry.panel->isHidden()) {
            opened.push_back(entry.panel);
        }
    }
    for (Panel* panel : opened) {
        panel->open();
    }
    const auto log = scenario.model->abilities.bounceLog(scenario.parameters);
    table_->setWindowTitle(log && log->isOfAllBodies() ? tr("Impacts of all balls")
                           : scenario.bodyCount() > 1
                               ? tr("Bounce table of ball %1").arg(scenario.followedBody())
                               : tr("Bounce table"));
}

} // namespace bouncelab
