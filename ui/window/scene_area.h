#pragma once

#include "ui/video/video_plan.h"

#include <QWidget>

class QMenu;

namespace bouncelab {

class Banner;
class Document;
class Player;
class StartTools;
class View2D;
class View3D;

/// The middle of the window: the scene, the actions that steer it, and messages about the run.
class SceneArea : public QWidget {
    Q_OBJECT

public:
    SceneArea(Document& document, Player& player, QWidget* parent = nullptr);

    void addActionsTo(QMenu& viewMenu) const;
    [[nodiscard]] QList<QAction*> toolActions() const {
        return {trails_, arrows_, controlNet_, sideView_, solidView_, front_, top_, fit_};
    }
    [[nodiscard]] QAction* exportAction() const { return export_; }
    [[nodiscard]] bool showsSolidView() const;
    /// The view that is showing, with lines and text `density` times their size on an ordinary screen.
    [[nodiscard]] QImage picture(QSize pixels, double density, theme::Style style);
    [[nodiscard]] VideoCamera newVideoCamera();

private:
    /// What the stage of the latest frame can show.
    enum class Offer { Flat, FlatFirst, SolidFirst };

    void followDocument();
    void followPlayer();
    void chooseView();
    void createSolidView();
    [[nodiscard]] bool wantsSolidView() const;
    /// Calls `act` with the view that is showing.
    auto withView(const auto& act);
    void updateBanner();
    void applyRemedy();

    Document& document_;
    const Player& player_;
    Banner* banner_;
    View2D* flat_;
    StartTools* startTools_;
    View3D* solid_ = nullptr; ///< Made on first need.
    QString openGlFault_;     ///< Why there can be no 3D view.
    Offer offer_ = Offer::Flat;
    QString stopReason_;
    QAction* trails_;
    QAction* closeUp_;
    QAction* arrows_;
    QAction* controlNet_;
    QAction* sideView_;
    QAction* solidView_;
    QAction* front_;
    QAction* top_;
    QAction* centre_;
    QAction* zoomIn_;
    QAction* zoomOut_;
    QAction* fit_;
    QAction* export_;
};

} // namespace bouncelab
