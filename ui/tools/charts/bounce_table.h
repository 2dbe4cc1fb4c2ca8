#pragma once

#include "core/base/csv.h"

#include <QTableView>

namespace bouncelab {

class BounceRows;
class Document;
class Player;

/// The bounces of the followed body, or of a few that collide, a row each, with the columns that its system
/// names.
class BounceTable : public QTableView {
    Q_OBJECT

public:
    BounceTable(const Document& document, const Player& player, QWidget* parent = nullptr);

    /// Every digit of all the rows, or of the selected ones if `selectedOnly` and there are any.
    [[nodiscard]] DataTable table(bool selectedOnly) const;
    [[nodiscard]] QSize sizeHint() const override { return {480, 170}; }

protected:
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    BounceRows* rows_;
};

} // namespace bouncelab
