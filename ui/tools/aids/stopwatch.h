#pragma once

#include <QWidget>

class QAction;
class QLabel;

namespace bouncelab {

class Player;

/// Runs on the simulation's time, so slow motion and single steps make it more exact. While it runs it also
/// goes back with the run, and starts again from 0 if the run goes back beyond its start.
class Stopwatch : public QWidget {
    Q_OBJECT

public:
    explicit Stopwatch(const Player& player);

    [[nodiscard]] double reading() const;
    void reset();

private:
    void startOrStop();
    void refresh();

    const Player& player_;
    QLabel* face_;
    QAction* toggle_;
    double banked_ = 0;
    std::optional<double> startedAt_;
};

} // namespace bouncelab
