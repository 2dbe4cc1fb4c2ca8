#include "ui/workbench/publisher.h"

#include "core/measure/measurement.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/export/export_dialog.h"
#include "ui/export/video/video_dialog.h"
#include "ui/views/charts/run_charts.h"
#include "ui/views/scene_area.h"
#include "ui/widgets/style/phrase.h"
#include "ui/workbench/chart_panel.h"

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

QString sourceOf(const ChartPanel& panel, const Document& document) {
    const auto data = measurementOf(document.scenario());
    return data && panel.role().showsData ? QFileInfo(QString::fromStdString(data->name)).completeBaseName()
                                          : nameOf(document);
}

/// A chart of the run follows the video's own run. Any other, such as an instrument's, stands still.
VideoChart videoChartOf(const ChartPanel& panel, const Scenario& scenario) {
    const auto kind = chartNamed(*scenario.model, panel.role().runChart);
    if (!kind) {
        FigureChart still = panel.figure();
        still.spec.title = panel.windowTitle();
        return {[spec = still.spec](const auto&... /*moment*/) { return spec; }, still.view};
    }
    return {[scenario, kind = *kind](const Frame& frame, const Recording& recording, Interval times) {
                ChartSpec spec = runChart(
                    kind, {scenario, recording, frame.followed, frame.stage.get(), true, times, &frame});
                spec.title = translated(kind.title);
                return spec;
            },
            panel.view().zoom()};
}

} // namespace

Publisher::Publisher(QWidget& window, Document& document, Player& player, SceneArea& scene)
    : QObject(&window), window_(window), document_(document), player_(player), scene_(scene) {}

TableOrigin Publisher::tableOrigin() const {
    return {document_.scenario(), playedTo()};
}

double Publisher::playedTo() const {
    return player_.furthestTime();
}

QList<const ChartPanel*> Publisher::openCharts() const {
    QList<const ChartPanel*> panels;
    for (const ChartPanel* panel : charts_) {
        if (!panel->isHidden() && panel->exportMenu().menuAction()->isEnabled()) {
            panels << panel;
        }
    }
    return panels;
}

void Publisher::exportUsual() {
    const QList<const ChartPanel*> panels = openCharts();
    const auto whole =
        std::ranges::find_if(panels, [](const ChartPanel* panel) { return panel->role().wholeFigure; });
    exportPicture(panels,
                  whole == panels.end() ? ExportDialog::OneFigure : static_cast<int>(whole - panels.begin()));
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
        .playedTo = playedTo()};
    for (const ChartPanel* panel : panels) {
        // A cut is of the moment shown, and has no whole run.
        const auto kind = chartNamed(*sources.scenario.model, panel->role().runChart);
        sources.charts.push_back({panel->windowTitle(), panel->figure(),
                                  kind && kind->is<plot::Cut>() ? std::nullopt : kind,
                                  panel->view().zoom().has_value(), sourceOf(*panel, document_),
                                  [panel] { return panel->figure(); }});
    }
    ExportDialog dialog(&window_, std::move(sources), subject);
    if (!dialog.run()) {
        return;
    }
    if (dialog.hasNewLooks()) {
        document_.edit(&Scenario::figures, dialog.figures(), 0, tr("Edit the Figure"));
    } else {
        document_.assign(&Scenario::figures, dialog.figures());
    }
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
