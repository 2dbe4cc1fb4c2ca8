#include "ui/export/publisher.h"

#include "core/measure/measurement.h"
#include "ui/charts/run_charts.h"
#include "ui/document/document.h"
#include "ui/export/export_dialog.h"
#include "ui/playback/player.h"
#include "ui/video/video_dialog.h"
#include "ui/window/actions.h"
#include "ui/window/chart_panel.h"
#include "ui/window/scene_area.h"

#include <QFileInfo>
#include <QMenu>
#include <QScopeGuard>

namespace bouncelab {
namespace {

[[nodiscard]] auto paused(Player& player) {
    const bool playing = player.isPlaying();
    player.setPlaying(false);
    return qScopeGuard([&player, playing] { player.setPlaying(playing); });
}

QString nameOf(const Document& document) {
    return document.path().isEmpty() ? document.displayName() : QFileInfo(document.path()).completeBaseName();
}

/// A fit's charts show the data, whatever scenario is open.
QString sourceOf(const ChartPanel& panel, const Document& document) {
    const auto& data = document.scenario().measurement;
    return data && (panel.objectName() == u"residualPanel" || panel.objectName() == u"restitutionPanel")
               ? QFileInfo(QString::fromStdString(data->name)).completeBaseName()
               : nameOf(document);
}

/// Nothing unless the panel holds a chart of the run.
std::optional<ChartKind> kindOf(const ChartPanel& panel, const Scenario& scenario) {
    const std::vector<ChartKind> kinds = chartKinds(*scenario.model);
    const auto kind = std::ranges::find_if(
        kinds, [&](const ChartKind& one) { return panel.objectName().toStdString() == one.name + "Panel"; });
    return kind == kinds.end() ? std::nullopt : std::optional(*kind);
}

/// A chart of the run follows the video's own run. Any other, such as an instrument's, stands still.
VideoChart videoChartOf(const ChartPanel& panel, const Scenario& scenario) {
    const auto kind = kindOf(panel, scenario);
    if (!kind) {
        FigureChart still = panel.snapshot();
        still.spec.title = panel.windowTitle();
        return {[spec = still.spec](const auto&... /*moment*/) { return spec; }, still.view};
    }
    return {[scenario, kind = *kind](const Frame& frame, const Recording& recording, Interval times) {
                ChartSpec spec = runChart(
                    kind.name, {scenario, recording, frame.followed, frame.stage.get(), true, times});
                spec.title = kind.title;
                return spec;
            },
            panel.view().zoom()};
}

} // namespace

Publisher::Publisher(QWidget& window, const Document& document, Player& player, SceneArea& scene)
    : QObject(&window), window_(window), document_(document), player_(player), scene_(scene) {}

Publisher& Publisher::of(const QWidget& part) {
    for (const QWidget* widget = &part; widget != nullptr; widget = widget->parentWidget()) {
        if (auto* publisher = widget->findChild<Publisher*>(QString(), Qt::FindDirectChildrenOnly)) {
            return *publisher;
        }
    }
    throw std::logic_error("a widget outside the main window cannot be exported");
}

const Scenario& Publisher::scenario() const {
    return document_.scenario();
}

double Publisher::playedTo() const {
    return player_.furthestTime();
}

void Publisher::addActionsTo(QMenu& menu) {
    menu.addActions({
        newAction(this, {"exportFigure", tr("Export &Picture…"), "chart", {Qt::CTRL | Qt::Key_E}},
                  [this] { exportUsual(); }),
        newAction(this, {"recordVideo", tr("Record &Video…"), "video", {Qt::CTRL | Qt::SHIFT | Qt::Key_E}},
                  [this] { recordVideo(); }),
    });
}

QList<const ChartPanel*> Publisher::openCharts() const {
    QList<const ChartPanel*> panels;
    for (const ChartPanel* panel : window_.findChildren<ChartPanel*>()) {
        if (!panel->isHidden() && panel->exportMenu().menuAction()->isEnabled()) {
            panels << panel;
        }
    }
    // Qt lists children by which was raised last.
    std::ranges::sort(panels, {}, &ChartPanel::serial);
    return panels;
}

/// All the charts, unless a fit is open: that is a whole figure, and needs the room.
void Publisher::exportUsual() {
    const QList<const ChartPanel*> panels = openCharts();
    const auto fit = std::ranges::find(panels, QStringLiteral("residualPanel"), &QObject::objectName);
    exportPicture(panels,
                  fit == panels.end() ? ExportDialog::OneFigure : static_cast<int>(fit - panels.begin()));
}

void Publisher::exportChart(const ChartPanel& panel) {
    QList<const ChartPanel*> panels = openCharts();
    if (!panels.contains(&panel)) {
        panels << &panel;
    }
    exportPicture(panels, static_cast<int>(panels.indexOf(&panel)));
}

void Publisher::exportScene() {
    exportPicture(openCharts(), ExportDialog::Scene);
}

void Publisher::exportPicture(const QList<const ChartPanel*>& panels, int subject) {
    const auto pause = paused(player_);
    Exportables sources{
        .scenario = document_.scenario(),
        .name = nameOf(document_),
        .scene = [this](QSize pixels, double density,
                        theme::Style style) { return scene_.picture(pixels, density, style); },
        .sceneIsSolid = scene_.showsSolidView(),
        .playedTo = playedTo()};
    for (const ChartPanel* panel : panels) {
        sources.charts.push_back({panel->windowTitle(), panel->snapshot(),
                                  kindOf(*panel, scenario()).value_or(ChartKind()).name,
                                  panel->view().zoom().has_value(), sourceOf(*panel, document_)});
    }
    ExportDialog(&window_, std::move(sources), subject).run();
}

void Publisher::recordVideo() {
    const auto pause = paused(player_);
    VideoSources sources{.scenario = document_.scenario(), .scene = scene_.newVideoCamera()};
    for (const ChartPanel* panel : openCharts()) {
        sources.charts.push_back(videoChartOf(*panel, sources.scenario));
    }
    askAndRecord(&window_, std::move(sources), nameOf(document_));
}

} // namespace bouncelab
