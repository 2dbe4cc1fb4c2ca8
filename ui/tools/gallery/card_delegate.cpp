#include "ui/tools/gallery/card_delegate.h"

#include "ui/widgets/style/theme.h"

#include <QListView>
#include <QPainter>

namespace bouncelab {
namespace {

constexpr int cardPadding = 6;

bool isHeading(const QModelIndex& index) {
    return !index.flags().testFlag(Qt::ItemIsEnabled);
}

} // namespace

CardDelegate::CardDelegate(QListView& list) : QStyledItemDelegate(&list), list_(list) {}

void CardDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    const QRect inside = option.rect.adjusted(cardPadding, cardPadding, -cardPadding, -cardPadding / 2);
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    painter->save();
    QFont font = option.font;
    font.setBold(isHeading(index));
    painter->setFont(font);
    if (isHeading(index)) {
        painter->setPen(option.palette.color(QPalette::Active, QPalette::Link));
        painter->drawText(inside, Qt::AlignBottom, index.data().toString());
    } else {
        if (selected || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->fillRect(option.rect,
                              selected ? option.palette.highlight() : option.palette.alternateBase());
        }
        const QRect picture(inside.topLeft(), pictureSize);
        painter->fillRect(picture, theme::inScene(theme::sceneBackground, theme::windowStyle()));
        painter->drawImage(picture, index.data(pictureRole).value<QImage>());
        painter->setPen(theme::shown(theme::rule)); // a light picture has no edge of its own
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(picture.adjusted(0, 0, -1, -1));
        painter->setPen(option.palette.color(selected ? QPalette::HighlightedText : QPalette::Text));
        painter->drawText(inside.adjusted(0, pictureSize.height() + 3, 0, 0),
                          Qt::AlignHCenter | Qt::TextWordWrap, index.data().toString());
    }
    painter->restore();
}

QSize CardDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    if (isHeading(index)) {
        return {list_.viewport()->width() - 1, option.fontMetrics.height() + 3 * cardPadding};
    }
    const QRect title =
        option.fontMetrics.boundingRect(QRect({}, pictureSize), Qt::TextWordWrap, index.data().toString());
    return pictureSize + QSize(2 * cardPadding, 2 * cardPadding + title.height() + 2);
}

} // namespace bouncelab
