#pragma once

#include <QElapsedTimer>
#include <QStatusBar>

class QLabel;

namespace bouncelab {

class Document;
class Player;

/// The status bar: what is running, how many events it has had, and whether time has slowed.
class RunStatus : public QStatusBar {
    Q_OBJECT

public:
    RunStatus(const Document& document, const Player& player, QWidget* parent = nullptr);

private:
    void refresh();
    /// Why the picture is behind; empty if it is not.
    [[nodiscard]] QString delay() const;

    const Document& document_;
    const Player& player_;
    QLabel* counts_;
    QLabel* slowed_;
    QElapsedTimer sinceRefresh_;
};

} // namespace bouncelab
