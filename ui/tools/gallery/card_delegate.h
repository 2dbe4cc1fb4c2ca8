#pragma once

#include <QStyledItemDelegate>

class QListView;

namespace bouncelab {

/// Draws a list's items as cards with a picture and a title. A disabled item is a heading across the list.
class CardDelegate : public QStyledItemDelegate {
public:
    /// Holds a card's QImage, once there is one.
    static constexpr int pictureRole = Qt::UserRole;
    static constexpr QSize pictureSize{160, 100};

    explicit CardDelegate(QListView& list);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const QListView& list_;
};

} // namespace bouncelab
