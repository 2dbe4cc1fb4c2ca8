#pragma once

#include "ui/charts/chart_view.h"
#include "ui/export/figure.h"
#include "ui/window/panel.h"

class QMenu;

namespace bouncelab {

/// A chart in a dock, with all the ways to get it out: as a picture or as data, to a file or the clipboard.
class ChartPanel : public Panel {
    Q_OBJECT

public:
    ChartPanel(const QString& name, const QString& title, ChartView::Source source, QWidget* parent);

    [[nodiscard]] ChartView& view() const { return *view_; }
    [[nodiscard]] QMenu& exportMenu() const { return *exportMenu_; }
    /// The chart as it is now, with its own copy of the points. A time axis ends where the run has got to.
    [[nodiscard]] FigureChart snapshot() const;
    /// Larger for a panel that was made later.
    [[nodiscard]] int serial() const { return serial_; }

private:
    void copyPicture();

    ChartView* view_;
    QMenu* exportMenu_;
    int serial_ = 0;
};

} // namespace bouncelab
