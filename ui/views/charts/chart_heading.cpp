#include "ui/views/charts/chart_heading.h"

#include "ui/views/charts/chart_style.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

namespace bouncelab {
namespace {

constexpr int titleFlags = Qt::AlignHCenter | Qt::AlignTop | Qt::TextWordWrap;

/// A name in up to three lines, broken after its commas.
QStringList linesOfName(const QString& name, const QFontMetricsF& letters, double room) {
    constexpr qsizetype mostLines = 3;
    QStringList lines;
    for (const QString& part : name.simplified().split(QStringLiteral(", "), Qt::SkipEmptyParts)) {
        if (lines.isEmpty()) {
            lines << part;
        } else if (const QString longer = lines.back() + QStringLiteral(", ") + part;
                   lines.size() == mostLines || letters.horizontalAdvance(longer + u',') <= room) {
            lines.back() = longer;
        } else {
            lines.back() += u',';
            lines << part;
        }
    }
    for (QString& line : lines) {
        line = letters.elidedText(line, Qt::ElideRight, room);
    }
    return lines;
}

} // namespace

ChartHeading::ChartHeading(QGraphicsItem* chart) : QGraphicsItem(chart) {
    setZValue(100);
}

void ChartHeading::restyle(int fontPixels, QColor ink, double magnification) {
    font_ = theme::font(fontPixels);
    titleFont_ = theme::font(fontPixels + 2, true);
    captionFont_ = theme::font(fontPixels - 2);
    ink_ = ink;
    magnification_ = magnification;
    update();
}

void ChartHeading::arrange(const QString& title, const std::vector<ChartSeries>& series, double width) {
    const QFontMetricsF letters(font_);
    const double margin = letters.height() / 2;
    const double room = width - 2 * margin;
    const double sample = 1.8 * letters.height();
    QRectF titlePlace(margin, margin / 2, room, 0);
    if (!title.isEmpty()) {
        titlePlace.translate(0, margin / 2);
        titlePlace.setHeight(QFontMetricsF(titleFont_).boundingRect(titlePlace, titleFlags, title).height() +
                             margin / 2);
    }

    std::vector<Entry> entries;
    std::size_t rowStart = 0;
    QPointF next = titlePlace.bottomLeft();
    const auto endRow = [&] {
        if (rowStart < entries.size()) {
            const double spare = margin + room - entries.back().place.right();
            for (; rowStart < entries.size(); ++rowStart) {
                entries[rowStart].place.translate(spare / 2, 0);
            }
            next = {margin, entries.back().place.bottom() + 1};
        }
    };
    for (const ChartSeries& one : series) {
        QPen pen = penOf(one, magnification_);
        for (const QString& name : series.size() > 1 && !one.isCaption
                                       ? linesOfName(one.name, letters, room - sample)
                                       : QStringList()) {
            const QSizeF size(sample + letters.horizontalAdvance(name), letters.height());
            if (next.x() + size.width() > margin + room) {
                endRow();
            }
            entries.push_back({name, std::exchange(pen, Qt::NoPen), QRectF(next, size)});
            next.rx() += size.width() + 1.5 * margin;
        }
    }
    endRow();
    const QFontMetricsF small(captionFont_);
    for (const ChartSeries& one : series) {
        if (one.isCaption) {
            const QSizeF size(small.horizontalAdvance(one.name), small.height());
            if (next.x() + size.width() > margin + room) {
                endRow();
            }
            entries.push_back({one.name, Qt::NoPen, QRectF(next, size), true});
            next.rx() += size.width() + small.horizontalAdvance(u' ');
        }
    }
    endRow();

    if (const QRectF bounds(0, 0, width, next.y());
        bounds != bounds_ || title != title_ || entries != entries_) {
        prepareGeometryChange();
        bounds_ = bounds;
        title_ = title;
        titlePlace_ = titlePlace;
        entries_ = std::move(entries);
        update();
    }
}

void ChartHeading::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    painter->setPen(ink_);
    painter->setFont(titleFont_);
    painter->drawText(titlePlace_, titleFlags | Qt::TextDontClip, title_);
    for (const Entry& entry : entries_) {
        painter->setFont(entry.isCaption ? captionFont_ : font_);
        const QRectF& place = entry.place;
        painter->setPen(entry.pen);
        painter->drawLine(
            QLineF(0, 0, 1.45 * place.height(), 0).translated(place.left(), place.center().y()));
        painter->setPen(ink_);
        painter->drawText(place, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, entry.name);
    }
}

} // namespace bouncelab
