#include "ui/window/run_panels.h"

#include "core/systems/catalogue.h"
#include "ui/charts/run_charts.h"
#include "ui/document/document.h"
#include "ui/explore/time_cursor.h"
#include "ui/export/table_export.h"
#include "ui/playback/player.h"
#include "ui/style/theme.h"
#include "ui/tables/bounce_table.h"
#include "ui/window/actions.h"
#include "ui/window/chart_panel.h"

#include <QMainWindow>
#include <QMenu>

#include <algorithm>

namespace bouncelab {
namespace {

constexpr auto tableFlag = "bounce_table";

bool offers(const Scenario& scenario, const std::string& flag) {
    if (flag == tableFlag) {
        return scenario.model->bounceLog(scenario.parameters) != nullptr;
    }
    return std::ranges::any_of(chartKinds(*scenario.model),
                               [&](auto& kind) { return "chart_" + kind.name == flag; });
}

} // namespace

RunPanels::RunPanels(QMainWindow& window, Document& document, Player& player)
    : QObject(&window), window_(window), document_(document), player_(player),
      cursor_(new TimeCursor(player, this)), switches_(new QMenu(tr("&Charts"), &window)) {
    for (const Model* model : catalogue()) {
        for (const ChartKind& kind : chartKinds(*model)) {
            if (std::ranges::find(entries_, "chart_" + kind.name, &Entry::flag) == entries_.end()) {
                addChart(kind.name, kind.title);
            }
        }
    }
    switches_->addSeparator();
    addTable();
    arrange();
    connect(&document, &Document::changed, this, &RunPanels::followDocument);
}

void RunPanels::addChart(const std::string& name, const QString& title) {
    const auto source = [this, name] {
        const Frame* frame = player_.frame().get();
        ChartSpec spec = runChart(name, {document_.scenario(), player_.recording(),
                                         frame != nullptr ? std::optional(frame->followed) : std::nullopt,
                                         frame != nullptr ? frame->stage.get() : nullptr, true});
        cursor_->markIn(spec);
        return spec;
    };
    auto* panel = new ChartPanel(QString::fromStdString(name + "Panel"), title, source, &window_);
    connect(&player_, &Player::updated, &panel->view(), &ChartView::invalidate);
    // Measured points come and go without a new run. Queued, so that the player hears of an edit first.
    connect(&document_, &Document::changed, &panel->view(), &ChartView::invalidate, Qt::QueuedConnection);
    cursor_->attach(panel->view());
    enlist("chart_" + name, panel, panel->exportMenu().menuAction());
}

void RunPanels::addTable() {
    auto* panel = new Panel(QStringLiteral("bouncePanel"), tr("Bounces"), &window_);
    auto* table = new BounceTable(document_, player_);
    panel->setWidget(table);
    auto* menu = new QMenu(tr("Bounces"), panel);
    menu->setIcon(theme::icon(QStringLiteral("export")));
    menu->menuAction()->setToolTip(tr("Save or copy"));
    menu->addActions({
        newAction(panel, {"saveData", tr("&Save as CSV…"), "table"},
                  [=, this] {
                      saveTable(
                          panel, [table] { return table->table(false); },
                          tr("%1 bounces").arg(document_.displayName()));
                  }),
        newAction(panel, {"copyData", tr("&Copy"), "copy"}, [=] { copyTable(panel, table->table(true)); }),
    });
    panel->addTitleButton(menu->menuAction());
    table->setContextMenuPolicy(Qt::ActionsContextMenu);
    table->addActions(menu->actions());
    enlist(tableFlag, panel, menu->menuAction());
}

void RunPanels::enlist(const std::string& flag, Panel* panel, QAction* exports) {
    QAction* toggle = newViewSwitch(this, document_, flag);
    switches_->addAction(toggle);
    connect(panel, &Panel::closedByUser, this, [this, flag] { document_.setView(flag, false); });
    entries_.push_back({flag, panel, toggle, exports});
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
        window_.addDockWidget(entry.flag == tableFlag ? Qt::BottomDockWidgetArea : Qt::RightDockWidgetArea,
                              entry.panel);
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
        const bool offered = offers(scenario, entry.flag);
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
    entries_.back().panel->setWindowTitle(
        scenario.bodyCount() > 1 ? tr("Bounces of ball %1").arg(scenario.followedBody()) : tr("Bounces"));
}

} // namespace bouncelab
