#pragma once

#include "ui/views/charts/chart_view.h"
#include "ui/views/charts/figure.h"
#include "ui/widgets/panel.h"
#include "ui/workbench/workbench.h"

class QMenu;

namespace bouncelab {

/// What exports need to know of a chart, beyond its picture.
struct ChartRole {
    std::string runChart;     ///< The Chart that it shows; empty unless it is of the run.
    bool showsData = false;   ///< It is of the measured data, whatever scenario is open.
    bool wholeFigure = false; ///< It needs all the room, so it is offered alone.
};

/// A chart in a dock, with all the ways to get it out: as a picture or as data, to a file or the clipboard.
class ChartPanel : public Panel {
    Q_OBJECT

public:
    ChartPanel(const QString& name, const QString& title, ChartView::Source source, const Workbench& bench,
               ChartRole role = {});

    [[nodiscard]] ChartView& view() const { return *view_; }
    [[nodiscard]] QMenu& exportMenu() const { return *exportMenu_; }
    /// The chart as it is now, with its own copy of the points. A time axis ends where the run has got to.
    [[nodiscard]] FigureChart figure() const;
    [[nodiscard]] const ChartRole& role() const { return role_; }

private:
    void copyPicture();
    [[nodiscard]] ChartSpec withViewApplied(ChartSpec spec) const;

    Publisher& publisher_;
    ChartRole role_;
    Document& document_;
    ChartView* view_;
    QMenu* exportMenu_;
};

} // namespace bouncelab
