#include "ui/workbench/chart_panel.h"

#include "core/scenario/aid_keys.h"
#include "core/scenario/figure_keys.h"
#include "core/scenario/view_keys.h"
#include "ui/document/document.h"
#include "ui/export/figure_page.h"
#include "ui/export/picture_files.h"
#include "ui/export/table_export.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/style/theme.h"
#include "ui/workbench/publisher.h"

#include <QApplication>
#include <QClipboard>
#include <QMainWindow>
#include <QMenu>

namespace bouncelab {

ChartPanel::ChartPanel(const QString& name, const QString& title, ChartView::Source source,
                       const Workbench& bench, ChartRole role)
    : Panel(name, title, &bench.window), publisher_(bench.publisher), role_(std::move(role)),
      document_(bench.document),
      view_(new ChartView([this, source = std::move(source)] { return withViewApplied(source()); })),
      exportMenu_(new QMenu(title, this)) {
    publisher_.enlist(*this);
    view_->takeTurns(bench.chartTurns);
    connect(view_, &ChartView::legendClicked, this, [this](const QString& series) {
        document_.edit(&Scenario::view, withCurveSwitched(document_.scenario().view, view_->spec().name,
                                                          series.toStdString()));
        view_->refresh();
    });
    setWidget(view_);
    view_->setAccessibleName(tr("%1 chart").arg(title));
    connect(this, &QWidget::windowTitleChanged, exportMenu_, &QMenu::setTitle);

    exportMenu_->setIcon(theme::icon(QStringLiteral("export")));
    exportMenu_->menuAction()->setToolTip(tr("Export or copy"));
    exportMenu_->addActions({
        newAction(this, {"exportPicture", tr("&Export Picture…"), "export"},
                  [this] { publisher_.exportChart(*this); }),
        newAction(this, {"copyPicture", tr("Copy &Picture"), "copy"}, [this] { copyPicture(); }),
        newAction(this, {"saveData", tr("&Save Data as CSV…"), "table"},
                  [this] {
                      saveChartData(
                          this, publisher_.tableOrigin(), [this] { return view_->spec(); },
                          view_->spec().title);
                  }),
        newAction(this, {"copyData", tr("&Copy Data"), "copy"},
                  [this] { copyChartData(this, view_->spec()); }),
    });

    QAction* whole = newAction(
        this, {"resetZoom", tr("&Undo Zoom"), "fit", {}, tr("Undo the zoom (0, or a double click)")},
        [this] { view_->resetZoom(); });
    whole->setEnabled(false);
    connect(view_, &ChartView::zoomChanged, whole, &QAction::setEnabled);
    addTitleButton(whole);
    addTitleButton(exportMenu_->menuAction());
    view_->setContextMenuPolicy(Qt::ActionsContextMenu);
    view_->addActions(exportMenu_->actions() << whole);
}

ChartSpec ChartPanel::withViewApplied(ChartSpec spec) const {
    const Parameters& view = document_.scenario().view;
    if (spec.name.empty() && view.find(zoomKey(savedName())) != nullptr) {
        spec.name = savedName();
    }
    hideCurves(spec, view);
    return spec;
}

FigureChart ChartPanel::figure() const {
    ChartSpec spec = detached(view_->spec());
    for (ChartSeries& series : spec.series) {
        series.ballOnTip = false;
    }
    // In a figure, the legend need not wait for a line that is still to come.
    std::erase_if(spec.series, [](const ChartSeries& series) {
        return !series.isData && !series.swatch && !series.isCaption && series.points.empty();
    });
    // A curve that ends in mid-axis would look like a motion that ends. Measured dots stay whole.
    if (const double end = publisher_.playedTo(); isOverTime(spec) && spec.x.range &&
                                                  end > spec.x.range->low && end < spec.x.range->high &&
                                                  std::ranges::none_of(spec.series, &ChartSeries::dots)) {
        spec.x.range->high = end;
    }
    return {spec, view_->zoom().value_or(naturalView(spec))};
}

void ChartPanel::copyPicture() {
    const FigureChart chart = figure();
    const QString done = isOverTime(chart.spec) ? tr("Copied the chart as a picture, as played to %1 s.")
                                                      .arg(displayNumber(publisher_.playedTo()))
                                                : tr("Copied the chart as a picture.");
    const Scenario& scenario = document_.scenario();
    const PictureSize size = sizeIn(figureOf(scenario.figures, chart.spec.name), {{1280, 800}, 192});
    QImage picture;
    if (attemptExport(this, [&] {
            picture = figureImage(figureFrom({chart}, scenario, chart.spec.name, size), size);
        })) {
        QApplication::clipboard()->setImage(picture);
        announce(this, done);
    }
}

} // namespace bouncelab
