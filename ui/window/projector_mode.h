#pragma once

#include <QObject>
#include <QPointer>
#include <QSize>

class QAction;
class QMainWindow;
class QToolBar;

namespace bouncelab {

class Document;
class Player;

/// The full-screen mode for projectors: large type, few controls, and no panel that is not the scenario's.
class ProjectorMode : public QObject {
    Q_OBJECT

public:
    struct Controls {
        QToolBar* usualBar; ///< Gives way to the projector's.
        QList<QAction*> transport;
        QList<QAction*> slower;
        QList<QAction*> faster;
    };

    ProjectorMode(QMainWindow& window, Controls controls, const Document& document, const Player& player);

    [[nodiscard]] QAction* switchAction() const { return project_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void enter();
    void leave();
    void addProjectorBar();
    void addSpeedControl();

    QMainWindow& window_;
    Controls controls_;
    const Document& document_;
    const Player& player_;
    QAction* project_;
    QAction* leave_;
    QPointer<QToolBar> bar_; ///< Exists only while projecting.
    QByteArray layoutBefore_;
    Qt::WindowStates stateBefore_;
    QSize sizeBefore_;
    bool awaitingSize_ = false;
};

} // namespace bouncelab
