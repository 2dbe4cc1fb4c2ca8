#pragma once

#include "ui/views/charts/chart_spec.h"

#include <QObject>

namespace bouncelab {

class ChartView;
class Player;

/// Joins the charts over time: the pointer in one shows in all, and a click in any goes to that time.
/// A chart is one over time if it marks the present.
class TimeCursor : public QObject {
    Q_OBJECT

public:
    TimeCursor(Player& player, QObject* parent);

    void attach(ChartView& view);
    /// Adds the pointer's time to a chart over time.
    void markIn(ChartSpec& spec) const;

signals:
    void moved();

private:
    Player& player_;
    std::optional<double> pointer_;
};

} // namespace bouncelab
