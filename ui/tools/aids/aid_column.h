#pragma once

#include "core/engine/key.h"

#include <QElapsedTimer>
#include <QFrame>

class QLabel;

namespace bouncelab {

class Document;
class Player;

/// The strip beside the scene that holds the stopwatch, the readouts and the energy bars. It is there only
/// while one of them is switched on.
class AidColumn : public QFrame {
    Q_OBJECT

public:
    AidColumn(Document& document, const Player& player);

private:
    struct Section {
        FlagKey flag;
        QWidget* box;
        QLabel* heading;
    };

    void addSection(FlagKey flag, const QString& title, const QList<QWidget*>& widgets, int stretch = 0);
    QWidget* newField(NumberKey key);
    void followDocument();
    void readSwing();

    Document& document_;
    const Player& player_;
    std::vector<Section> sections_;
    QLabel* swing_;
    QElapsedTimer sinceSwing_;
};

} // namespace bouncelab
