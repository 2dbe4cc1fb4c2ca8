#pragma once

#include "ui/views/charts/chart_spec.h"
#include "ui/widgets/style/theme.h"

#include <QFont>
#include <QGraphicsItem>

namespace bouncelab {

/// Draws a chart's marked times over its plot.
class MarkLayer : public QGraphicsItem {
public:
    explicit MarkLayer(QGraphicsItem* chart);

    void restyle(const QFont& font, theme::Style style);

    void setMarks(std::vector<TimeMark> marks, Interval shown);
    void setPlot(const QRectF& plot);

    [[nodiscard]] QRectF boundingRect() const override { return plot_.adjusted(-1, 0, 1, 0); }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    QFont font_;
    theme::Style style_ = theme::Style::Light;
    std::vector<TimeMark> marks_;
    Interval shown_;
    QRectF plot_;
};

} // namespace bouncelab
