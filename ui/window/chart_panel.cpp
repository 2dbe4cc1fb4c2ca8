#include "ui/window/chart_panel.h"

#include "ui/export/messages.h"
#include "ui/export/picture_files.h"
#include "ui/export/publisher.h"
#include "ui/export/table_export.h"
#include "ui/style/theme.h"
#include "ui/window/actions.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace bouncelab {

ChartPanel::ChartPanel(const QString& name, const QString& title, ChartView::Source source, QWidget* parent)
    : Panel(name, title, parent), view_(new ChartView(std::move(source))),
      exportMenu_(new QMenu(title, this)) {
    static int made = 0;
    serial_ = made++;
    setWidget(view_);
    view_->setAccessibleName(tr("%1 chart").arg(title));
    connect(this, &QWidget::windowTitleChanged, exportMenu_, &QMenu::setTitle);

    exportMenu_->setIcon(theme::icon(QStringLiteral("export")));
    exportMenu_->menuAction()->setToolTip(tr("Export or copy"));
    exportMenu_->addActions({
        newAction(this, {"exportPicture", tr("&Export Picture…"), "export"},
                  [this] { Publisher::of(*this).exportChart(*this); }),
        newAction(this, {"copyPicture", tr("Copy &Picture"), "copy"}, [this] { copyPicture(); }),
        newAction(
            this, {"saveData", tr("&Save Data as CSV…"), "table"},
            [this] { saveTable(this, [this] { return tableOf(view_->spec()); }, view_->spec().title); }),
        newAction(this, {"copyData", tr("&Copy Data"), "copy"},
                  [this] { copyTable(this, tableOf(view_->spec())); }),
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

FigureChart ChartPanel::snapshot() const {
    ChartSpec spec = view_->spec();
    for (ChartSeries& series : spec.series) {
        series.ballOnTip = false;
        series.own({series.points.begin(), series.points.end()});
    }
    return {spec, view_->zoom().value_or(naturalView(spec))};
}

void ChartPanel::copyPicture() {
    QApplication::clipboard()->setImage(figureImage({.charts = {snapshot()}}, {{1280, 800}, 192}));
    announce(this, tr("Copied the chart as a picture."));
}

} // namespace bouncelab
