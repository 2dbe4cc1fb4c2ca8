#pragma once

#include "ui/views/charts/chart_spec.h"

#include <QFont>
#include <QGraphicsItem>
#include <QPen>

namespace bouncelab {

/// A chart's title and legend, as plain text that wraps. Qt's own legend keeps to one row and cuts names
/// short.
class ChartHeading : public QGraphicsItem {
public:
    explicit ChartHeading(QGraphicsItem* chart);

    void restyle(int fontPixels, QColor ink, double magnification);

    /// Lays out the title, and the names of the series if there are several, in a strip `width` wide.
    /// Captions follow on lines of their own.
    void arrange(const QString& title, const std::vector<ChartSeries>& series, double width);

    [[nodiscard]] QRectF boundingRect() const override { return bounds_; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    struct Entry {
        QString name;
        QPen pen;
        QRectF place; ///< Of the sample line and the name.
        bool isCaption = false;

        bool operator==(const Entry&) const = default;
    };

    QFont font_;
    QFont titleFont_;
    QFont captionFont_;
    QColor ink_;
    double magnification_ = 1;
    QString title_;
    QRectF titlePlace_;
    std::vector<Entry> entries_;
    QRectF bounds_;
};

} // namespace bouncelab
