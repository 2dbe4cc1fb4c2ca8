#pragma once

#include <QWidget>

class QMenu;

namespace bouncelab {

class Banner;
class Document;
class Player;
class View2D;

/// The middle of the window: the scene, the actions that steer it, and messages about the run.
class SceneArea : public QWidget {
    Q_OBJECT

public:
    SceneArea(Document& document, const Player& player, QWidget* parent = nullptr);

    void addActionsTo(QMenu& viewMenu) const;
    [[nodiscard]] QList<QAction*> toolActions() const { return {trails_, arrows_, fit_}; }
    [[nodiscard]] QAction* exportAction() const { return export_; }

private:
    void followDocument();
    void updateBanner();
    void applyRemedy();
    void exportPicture();

    Document& document_;
    const Player& player_;
    Banner* banner_;
    View2D* flat_;
    QString stopReason_;
    QAction* trails_;
    QAction* arrows_;
    QAction* centre_;
    QAction* zoomIn_;
    QAction* zoomOut_;
    QAction* fit_;
    QAction* export_;
};

} // namespace bouncelab
