#pragma once

#include <QWidget>

class QLabel;

namespace bouncelab {

class Document;
class Player;

/// A slider over the run's time, for scrubbing backward and forward, between buttons that go from impact to
/// impact. It marks where velocities are reversed.
class TimelineBar : public QWidget {
    Q_OBJECT

public:
    TimelineBar(const Document& document, Player& player, QWidget* parent = nullptr);

    /// Adds a labelled button at the right end.
    void addButton(QAction* action);
    /// The actions of its buttons, for a menu.
    [[nodiscard]] QList<QAction*> menuActions() const { return {back_, previous_, next_}; }

private:
    class Slider;

    void follow();
    void scrub();

    const Document& document_;
    Player& player_;
    QAction* back_;
    QAction* previous_;
    QAction* next_;
    Slider* slider_;
    QLabel* end_;
    double extent_ = 1; ///< Seconds at the slider's right end.
    bool resume_ = false;
};

} // namespace bouncelab
