#pragma once

#include "ui/views/charts/chart_readout.h"
#include "ui/views/charts/chart_spec.h"

#include <QElapsedTimer>
#include <QGraphicsView>
#include <QTimer>

#include <functional>

namespace bouncelab {

class ChartCanvas;

/// Charts hear of a frame all at once. Those that share this take turns, over the frames that follow.
class ChartTurns {
public:
    /// Books time for a chart, if the frame has any left.
    bool take(double milliseconds);

private:
    QElapsedTimer sinceFirst_;
    double booked_ = 0;
};

/// A live chart. The wheel or a dragged box zooms, a drag with Shift or the middle button pans, a double
/// click shows everything again, and the values under the pointer are read out. The keys do the same
/// about a cursor in the middle of the plot, where Enter counts as a click.
class ChartView : public QGraphicsView {
    Q_OBJECT

public:
    using Box = bouncelab::Box; // not the frame shape of that name
    using Source = std::function<ChartSpec()>;

    explicit ChartView(Source source, QWidget* parent = nullptr);

    /// `turns` must outlive the view.
    void takeTurns(ChartTurns& turns) { turns_ = &turns; }
    /// The data changed. The chart follows at once, or shortly if it was drawn only just now.
    void invalidate();
    /// The same without delay, for data that must not be seen any longer.
    void refresh();
    void resetZoom();
    /// Does nothing if doubles cannot resolve the view.
    void zoomTo(const Box& view);

    [[nodiscard]] ChartSpec spec() const { return source_(); }
    [[nodiscard]] const ChartCanvas* chart() const { return canvas_; }
    /// Nothing while the chart shows its natural view.
    [[nodiscard]] const std::optional<Box>& zoom() const { return zoom_; }
    /// What is written beside the pointer; empty when it is elsewhere.
    [[nodiscard]] const QStringList& readout() const { return reading_.entries; }
    /// Where that is written.
    [[nodiscard]] QRectF readoutBox() const;
    [[nodiscard]] QSize sizeHint() const override { return {380, 260}; }

signals:
    void zoomChanged(bool zoomed);
    /// Nothing when the pointer has left the plot.
    void pointerMoved(std::optional<bouncelab::Point> point);
    /// A point of the plot was clicked, and not as part of a drag or of a double click that undoes a zoom.
    void clicked(bouncelab::Point point);
    void legendClicked(const QString& series);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    enum class Drag { None, Box, Pan };

    void fitCanvas();
    /// Empty if there is none, or if a click on it would do nothing.
    [[nodiscard]] QString legendEntryAt(QPointF position) const;
    void readOut(const ChartSpec& spec);
    [[nodiscard]] ChartReadout arrangedReadout() const;

    Source source_;
    ChartCanvas* canvas_;
    ChartTurns* turns_ = nullptr;
    std::optional<Box> zoom_;
    Drag drag_ = Drag::None;
    QPointF dragStart_;
    std::optional<QPointF> pointer_;
    bool keyboardCursor_ = false; ///< Holds `pointer_` in the middle of the plot.
    ChartReading reading_;

    Point click_;
    QTimer singleClick_;
    QTimer catchUp_;
    QElapsedTimer sinceRefresh_;
    double refreshMilliseconds_ = 0;
    double paintMilliseconds_ = 0;
};

} // namespace bouncelab
