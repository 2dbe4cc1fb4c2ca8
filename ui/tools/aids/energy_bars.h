#pragma once

#include "core/run/energy_shares.h"

#include <QWidget>

namespace bouncelab {

class Document;
class Player;

/// A bar for each form of energy, and one for their total.
class EnergyBars : public QWidget {
    Q_OBJECT

public:
    struct Bar {
        QString name;
        QColor colour;
        double value = 0;
    };

    EnergyBars(const Document& document, const Player& player);

    /// The total is the last.
    [[nodiscard]] const std::vector<Bar>& bars() const { return bars_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    [[nodiscard]] Bar barOf(EnergyShares::Share share) const;
    void paintBar(QPainter& painter, const Bar& bar, const QRectF& lane, bool withNumber) const;

    const Document& document_;
    const Player& player_;
    std::vector<Bar> bars_;
    Interval range_; ///< Only grows during a run, so that the bars can be compared over time.
    double zero_ = 0;
};

} // namespace bouncelab
