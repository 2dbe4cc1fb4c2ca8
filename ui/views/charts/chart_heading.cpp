#include "ui/views/charts/chart_heading.h"

#include "ui/views/charts/chart_style.h"
#include "ui/widgets/style/theme.h"

#include <QPainter>

namespace bouncelab {
namespace {

constexpr double sampleLength = 1.8; // in heights of a line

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

void ChartHeading::restyle(const QFont& font, theme::Style style, double magnification) {
    font_ = titleFont_ = captionFont_ = font;
    titleFont_.setPixelSize(font.pixelSize() + 2);
    titleFont_.setBold(true);
    captionFont_.setPixelSize(font.pixelSize() - 2);
    style_ = style;
    magnification_ = magnification;
    update();
}

std::vector<ChartHeading::Entry> ChartHeading::namesOf(const ChartSpec& spec, double room) const {
    const QFontMetricsF letters(font_);
    const double sample = sampleLength * letters.height();
    std::vector<Entry> entries;
    for (const ChartSeries& one : spec.series) {
        if ((spec.series.size() == 1 && !one.swatch) || one.isCaption || spec.legend == LegendPlace::None) {
            continue;
        }
        QPen pen = one.dots ? QPen(Qt::NoPen) : penOf(one, magnification_);
        std::optional<Marker> marker = one.dots ? one.marker.value_or(Marker::Circle) : one.marker;
        for (const QString& line : linesOfName(one.name, letters, room - sample)) {
            entries.push_back({line, QRectF(0, 0, sample + letters.horizontalAdvance(line), letters.height()),
                               one.swatch ? QString() : one.name.simplified(), std::exchange(pen, Qt::NoPen),
                               one.colour, std::exchange(marker, std::nullopt), one.isHidden});
        }
    }
    return entries;
}

void ChartHeading::arrange(const ChartSpec& spec, double width) {
    const double margin = QFontMetricsF(font_).height() / 2;
    const double room = width - 2 * margin;
    title_.set(spec.title.simplified(), spec.isTitleTyped, titleFont_, room, Qt::AlignHCenter);
    titlePlace_ = {margin, margin};
    QPointF next(margin, title_.height() > 0 ? 1.5 * margin + title_.height() : margin / 2);

    std::vector<Entry> entries;
    std::size_t rowStart = 0;
    const auto endRow = [&] {
        if (rowStart < entries.size()) {
            const double spare = margin + room - entries.back().place.right();
            for (; rowStart < entries.size(); ++rowStart) {
                entries[rowStart].place.translate(spare / 2, 0);
            }
            next = {margin, entries.back().place.bottom() + 1};
        }
    };
    const auto addToRow = [&](Entry entry, double gap) {
        if (next.x() + entry.place.width() > margin + room) {
            endRow();
        }
        entry.place.moveTopLeft(next);
        next.rx() += entry.place.width() + gap;
        entries.push_back(std::move(entry));
    };
    QRectF inset;
    for (Entry& entry : namesOf(spec, spec.legend == LegendPlace::Above ? room : 0.7 * room)) {
        if (spec.legend == LegendPlace::Above) {
            addToRow(std::move(entry), 1.5 * margin);
        } else {
            entry.place.moveTo(margin, entries.empty() ? margin / 2 : entries.back().place.bottom());
            inset |= entry.place.adjusted(-margin, -margin / 2, margin, margin / 2);
            entries.push_back(std::move(entry));
            rowStart = entries.size();
        }
    }
    endRow();
    const QFontMetricsF small(captionFont_);
    for (const ChartSeries& one : spec.series) {
        if (one.isCaption) {
            addToRow({.words = one.name,
                      .place = {0, 0, small.horizontalAdvance(one.name), small.height()},
                      .isCaption = true},
                     small.horizontalAdvance(u' '));
        }
    }
    endRow();

    // A map's top label stands at its very edge.
    next.ry() +=
        std::ranges::any_of(spec.series, [](const ChartSeries& one) { return one.swatch.has_value(); })
            ? margin / 2
            : 0;

    if (const QRectF strip(0, 0, width, next.y()); strip != strip_ || entries != entries_) {
        prepareGeometryChange();
        strip_ = strip;
        inset_ = inset;
        entries_ = std::move(entries);
        update();
    }
    legend_ = spec.legend;
}

void ChartHeading::setPlot(const QRectF& plot) {
    using enum LegendPlace;
    if (inset_.isEmpty()) {
        return;
    }
    const QRectF room = plot.adjusted(6, 6, -6, -6);
    prepareGeometryChange();
    inset_.moveTo(legend_ == TopLeft || legend_ == BottomLeft ? room.left() : room.right() - inset_.width(),
                  legend_ == TopLeft || legend_ == TopRight ? room.top() : room.bottom() - inset_.height());
}

QRectF ChartHeading::placeOf(const Entry& entry) const {
    return entry.isCaption ? entry.place : entry.place.translated(inset_.topLeft());
}

QString ChartHeading::nameAt(QPointF position) const {
    const auto found =
        std::ranges::find_if(entries_, [&](const Entry& entry) { return placeOf(entry).contains(position); });
    return found == entries_.end() ? QString() : found->series;
}

void ChartHeading::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    const QColor ink = theme::styled(theme::text, style_);
    title_.paint(*painter, titlePlace_, ink);
    if (!inset_.isEmpty()) {
        painter->setPen(theme::styled(theme::rule, style_));
        painter->setBrush(theme::styled(theme::paper, style_));
        painter->drawRect(inset_);
    }
    for (const Entry& entry : entries_) {
        QFont font = entry.isCaption ? captionFont_ : font_;
        font.setStrikeOut(entry.isHidden);
        painter->setFont(font);
        painter->setOpacity(entry.isHidden ? 0.45 : 1);
        const QRectF place = placeOf(entry);
        const QLineF sample =
            QLineF(0, 0, 1.45 * place.height(), 0).translated(place.left(), place.center().y());
        painter->setPen(entry.pen);
        painter->drawLine(sample);
        if (entry.marker) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(entry.colour);
            paintMarker(*painter, *entry.marker, sample.center(), 3 * magnification_);
        }
        painter->setPen(ink);
        painter->drawText(place, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, entry.words);
    }
    painter->setOpacity(1);
}

} // namespace bouncelab
