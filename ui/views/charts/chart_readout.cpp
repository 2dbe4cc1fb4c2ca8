#include "ui/views/charts/chart_readout.h"

#include "ui/widgets/style/theme.h"

#include <QPainter>

#include <algorithm>

namespace bouncelab {
namespace {

constexpr QSizeF readoutPadding(6, 3);
constexpr double mostCovered = 0.2;        // of the plot
constexpr double mostCoveredByStrip = 0.1; // less, since it hides the peaks
constexpr int smallestPixels = 10;

double areaOf(const QRectF& rectangle) {
    return rectangle.width() * rectangle.height();
}

} // namespace

ChartReadout::ChartReadout(const QStringList& entries, QPointF pointer, const QRectF& plot, QSizeF chart,
                           int fontPixels) {
    constexpr double offset = 12;
    arrange(entries, fontPixels, chart.width(), false);
    if (areaOf(box_) <= mostCovered * areaOf(plot) && box_.height() < chart.height()) {
        const bool right = pointer.x() + offset + box_.width() < chart.width();
        box_.moveTo(std::max(0.0, right ? pointer.x() + offset : pointer.x() - offset - box_.width()),
                    std::min(pointer.y() + offset, chart.height() - box_.height()));
        return;
    }
    do {
        arrange(entries, fontPixels, chart.width(), true);
        box_.setWidth(chart.width());
    } while (areaOf(box_ & plot) > mostCoveredByStrip * areaOf(plot) && --fontPixels >= smallestPixels);
}

void ChartReadout::arrange(const QStringList& entries, int fontPixels, double width, bool flowing) {
    font_ = theme::font(fontPixels);
    const QFontMetricsF letters(font_);
    const double mark = 0.8 * letters.height();
    const double room = width - 2 * readoutPadding.width();
    places_.clear();
    box_ = {};
    QPointF next;
    for (const QString& entry : entries) {
        const QString text = letters.elidedText(entry, Qt::ElideMiddle, room - mark);
        const QSizeF size(mark + letters.horizontalAdvance(text), letters.height());
        if (next.x() > 0 && (!flowing || next.x() + size.width() > room)) {
            next = {0, next.y() + size.height()};
        }
        box_ |= QRectF(next, size + 2 * readoutPadding);
        places_.emplace_back(text,
                             QRectF(next + QPointF(readoutPadding.width(), readoutPadding.height()), size));
        next.rx() += size.width() + mark;
    }
}

void ChartReadout::paint(QPainter& painter, const QList<QColor>& colours) const {
    painter.setFont(font_);
    painter.setPen(theme::shown(theme::faintText));
    painter.setBrush(theme::shown(theme::panel));
    painter.drawRoundedRect(box_.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
    for (qsizetype i = 0; i < places_.size(); ++i) {
        const QRectF place = places_[i].second.translated(box_.topLeft());
        if (const double radius = place.height() / 4; colours.value(i).isValid()) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme::shown(colours[i]));
            painter.drawEllipse(QPointF(place.left() + radius, place.center().y()), radius, radius);
        }
        painter.setPen(theme::shown(theme::text));
        painter.drawText(place, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, places_[i].first);
    }
}

} // namespace bouncelab
