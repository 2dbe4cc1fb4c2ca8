#include "ui/views/charts/mark_layer.h"

#include <QPainter>

namespace bouncelab {

MarkLayer::MarkLayer(QGraphicsItem* chart) : QGraphicsItem(chart) {
    setZValue(90);
}

void MarkLayer::restyle(const QFont& font, theme::Style style) {
    font_ = font;
    style_ = style;
    update();
}

void MarkLayer::setMarks(std::vector<TimeMark> marks, Interval shown) {
    if (marks != marks_ || shown != shown_) {
        marks_ = std::move(marks);
        shown_ = shown;
        update();
    }
}

void MarkLayer::setPlot(const QRectF& plot) {
    if (plot != plot_) {
        prepareGeometryChange();
        plot_ = plot;
    }
}

void MarkLayer::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    const auto ink = [this](QColor colour) { return theme::styled(colour, style_); };
    for (const TimeMark& mark : marks_) {
        const bool horizon = mark.kind == TimeMark::Kind::Horizon;
        if (!(mark.t <= shown_.high) || (mark.t < shown_.low && !horizon)) {
            continue;
        }
        const double x =
            plot_.left() + plot_.width() * std::max(0.0, (mark.t - shown_.low) / shown_.length());
        if (horizon) {
            QColor veil = ink(theme::purple);
            veil.setAlpha(26);
            painter->fillRect(QRectF(QPointF(x, plot_.top()), plot_.bottomRight()), veil);
        }
        if (mark.t >= shown_.low) {
            painter->setPen(horizon ? QPen(ink(theme::purple), 1.5, Qt::DashLine)
                            : mark.kind == TimeMark::Kind::Present
                                ? QPen(ink(theme::faintText), 1)
                                : QPen(ink(theme::faintText), 1, Qt::DotLine));
            painter->drawLine(QPointF(x, plot_.top()), QPointF(x, plot_.bottom()));
        }
        if (!mark.label.isEmpty()) {
            const QFontMetricsF letters(font_);
            QRectF tag(x + 1, plot_.top() + 1, letters.horizontalAdvance(mark.label) + 8,
                       letters.height() + 2);
            if (tag.right() > plot_.right()) {
                tag.moveRight(x - 1);
            }
            painter->fillRect(tag, ink(theme::paper));
            painter->setFont(font_);
            painter->setPen(ink(theme::text));
            painter->drawText(tag, Qt::AlignCenter, mark.label);
        }
    }
}

} // namespace bouncelab
