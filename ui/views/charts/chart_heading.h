#pragma once

#include "ui/views/charts/chart_spec.h"
#include "ui/widgets/drawing/marked_text.h"
#include "ui/widgets/style/theme.h"

#include <QGraphicsItem>
#include <QPen>

namespace bouncelab {

/// A chart's title and legend, as text that wraps. Qt's own legend keeps to one row and cuts names short.
class ChartHeading : public QGraphicsItem {
public:
    explicit ChartHeading(QGraphicsItem* chart);

    void restyle(const QFont& font, theme::Style style, double magnification);
    /// Lays out the title, and the names of the series if there are several, in a strip `width` wide.
    /// Captions follow on lines of their own.
    void arrange(const ChartSpec& spec, double width);
    /// Of that strip.
    [[nodiscard]] double height() const { return strip_.height(); }
    /// For a legend that stands in one of its corners.
    void setPlot(const QRectF& plot);
    /// Of the series whose entry is there; empty if there is none.
    [[nodiscard]] QString nameAt(QPointF position) const;

    [[nodiscard]] QRectF boundingRect() const override { return strip_ | inset_.adjusted(-1, -1, 1, 1); }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    struct Entry {
        QString words;
        QRectF place; ///< Of the sample and the words; in a corner, from the corner of the inset.
        QString series;
        QPen pen = Qt::NoPen;
        QColor colour;
        std::optional<Marker> marker;
        bool isHidden = false;
        bool isCaption = false;

        bool operator==(const Entry&) const = default;
    };

    [[nodiscard]] std::vector<Entry> namesOf(const ChartSpec& spec, double room) const;
    [[nodiscard]] QRectF placeOf(const Entry& entry) const;

    QFont font_;
    QFont titleFont_;
    QFont captionFont_;
    theme::Style style_ = theme::Style::Light;
    double magnification_ = 1;
    TextBlock title_;
    QPointF titlePlace_;
    std::vector<Entry> entries_;
    LegendPlace legend_ = LegendPlace::Above;
    QRectF strip_;
    QRectF inset_;
};

} // namespace bouncelab
