#pragma once

#include <QMenu>

class QToolBar;

namespace bouncelab {

class Document;
class Player;

/// Play, step, reset, speed and the switch between typical starts, as a menu and on a tool bar.
class RunMenu : public QMenu {
    Q_OBJECT

public:
    RunMenu(Document& document, Player& player, QWidget* window);

    /// Adds the transport buttons, the clock and the speed.
    void addTransportTo(QToolBar& bar);
    [[nodiscard]] QAction* switchAction() const { return switchStart_; }

private:
    void changeSpeed(bool faster);
    void showPlaying(bool playing);

    Document& document_;
    Player& player_;
    QAction* play_;
    QAction* step_;
    QAction* reset_;
    QAction* switchStart_;
};

} // namespace bouncelab
