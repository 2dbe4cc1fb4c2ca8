#include "ui/views/charts/axis_title.h"

#include "ui/widgets/drawing/marked_text.h"
#include "ui/widgets/drawing/ticks.h"

#include <QTextBlock>
#include <QTextDocument>
#include <QTextLayout>

#include <algorithm>
#include <limits>

namespace bouncelab {

AxisTitle::AxisTitle(QGraphicsItem* chart, Qt::Orientation orientation)
    : QGraphicsTextItem(chart), orientation_(orientation) {
    QTextOption centred(Qt::AlignHCenter);
    centred.setWrapMode(QTextOption::WordWrap);
    document()->setDefaultTextOption(centred);
    document()->setDocumentMargin(0);
    setRotation(orientation == Qt::Vertical ? -90 : 0);
    setZValue(100);
}

int AxisTitle::wrap(double length) {
    setTextWidth(length);
    return document()->size().width() > length + 0.5 ? std::numeric_limits<int>::max()
                                                     : document()->firstBlock().layout()->lineCount();
}

double AxisTitle::arrange(const ChartAxis& axis, QFont font, double length) {
    constexpr int smallestPixels = 9;
    constexpr int mostLines = 3;
    const bool isTyped = !axis.typedLabel.isEmpty();
    const QString unit = isTyped ? QString() : axis.unit;
    QString label = (isTyped ? axis.typedLabel : axis.label).simplified();
    const QString text = withUnit(label, unit);
    length = std::max(length, 1.0);
    if (const std::tuple wanted{text, font.pixelSize(), length}; std::exchange(arranged_, wanted) != wanted) {
        setText(*document(), text, isTyped);
        // Two lines come before smaller type, and that before a third line. Only then is the label cut.
        setFont(font);
        while (wrap(length) >= mostLines && font.pixelSize() > smallestPixels) {
            font.setPixelSize(font.pixelSize() - 1);
            setFont(font);
        }
        while (wrap(length) > mostLines && !label.isEmpty()) {
            label.truncate(label.size() * 4 / 5);
            setText(*document(), withUnit(label + u'…', unit), isTyped);
        }
        // Lines of about equal length, so that no scrap of the unit stands alone.
        if (const int lines = wrap(length); lines > 1 && lines <= mostLines) {
            while (wrap(0.95 * length) == lines) {
                length *= 0.95;
            }
            wrap(length);
        }
        setTextWidth(qCeil(document()->idealWidth()));
    }
    setVisible(!text.isEmpty());
    return text.isEmpty() ? 0 : boundingRect().height();
}

void AxisTitle::matchType(AxisTitle& other) {
    const int pixels = std::min(font().pixelSize(), other.font().pixelSize());
    for (AxisTitle* title : {this, &other}) {
        if (pixels > 0 && title->font().pixelSize() > pixels) {
            title->setFont((title == this ? other : *this).font());
            title->arranged_ = {};
        }
    }
}

void AxisTitle::place(const QRectF& plot, const QRectF& room) {
    const QSizeF box = boundingRect().size();
    const double half = box.width() / 2;
    const auto within = [half](double middle, double from, double to) {
        return std::max(from + half, std::min(middle, to - half));
    };
    if (orientation_ == Qt::Vertical) {
        setPos(room.left(), within(plot.center().y(), room.top(), room.bottom()) + box.width() / 2);
    } else {
        setPos(within(plot.center().x(), room.left(), room.right()) - box.width() / 2,
               room.bottom() - box.height());
    }
}

} // namespace bouncelab
