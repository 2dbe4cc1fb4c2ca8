#pragma once

#include "core/run/frame.h"
#include "core/run/recording.h"
#include "ui/widgets/style/theme.h"

#include <QWidget>

#include <functional>

class QVBoxLayout;

namespace bouncelab {

class Banner;
class Document;
class Player;
class SceneTool;
class View2D;
class View3D;

/// Draws the scene at successive frames of one run. Lines and text are `density` times their usual size.
using VideoCamera =
    std::function<QImage(const std::shared_ptr<const Frame>& frame, const Recording& recording, QSize pixels,
                         double density, theme::Style style)>;

/// The middle of the window: the scene, the actions that steer it, and messages about the run.
class SceneArea : public QWidget {
    Q_OBJECT

public:
    SceneArea(Document& document, Player& player, QWidget* parent = nullptr);

    /// Over the side view. Earlier ones get the first try at a drag.
    void addOverlay(SceneTool& overlay);
    /// To the right of the views.
    void addBeside(QWidget* widget);
    /// At the end of each view's own menu. Call it before the first frame.
    void addContextActions(const QList<QAction*>& actions);
    [[nodiscard]] View2D& sideView() const { return *flat_; }

    [[nodiscard]] QList<QAction*> cameraActions() const { return {zoomIn_, zoomOut_, fit_, centre_}; }
    [[nodiscard]] QList<QAction*> viewpointActions() const {
        return {sideView_, solidView_, front_, top_, drawingPaths_};
    }
    [[nodiscard]] QList<QAction*> aidActions() const {
        return {trails_, closeUp_, twin_, arrows_, controlNet_, colours_, ballColours_};
    }
    [[nodiscard]] QList<QAction*> toolActions() const {
        return {trails_,   arrows_,    controlNet_, colours_, ballColours_,
                sideView_, solidView_, front_,      top_,     fit_};
    }
    [[nodiscard]] bool showsSolidView() const;
    /// The view that is showing, with lines and text `density` times their size on an ordinary screen.
    [[nodiscard]] QImage picture(QSize pixels, double density, theme::Style style);
    [[nodiscard]] VideoCamera newVideoCamera();

signals:
    /// The 3D view is made on first need.
    void solidViewMade(bouncelab::View3D& view);

private:
    /// What the stage of the latest frame can show.
    enum class Offer { Flat, FlatFirst, SolidFirst };

    void addChoiceMenus();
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
    QVBoxLayout* views_;
    Banner* banner_;
    View2D* flat_;
    View3D* solid_ = nullptr; ///< Made on first need.
    QString openGlFault_;     ///< Why there can be no 3D view.
    Offer offer_ = Offer::Flat;
    bool hasColouring_ = false;
    QString stopReason_;
    QAction* trails_;
    QAction* closeUp_;
    QAction* twin_;
    QAction* arrows_;
    QAction* controlNet_;
    QAction* colours_ = nullptr;
    QAction* ballColours_ = nullptr;
    QAction* drawingPaths_ = nullptr;
    QAction* sideView_;
    QAction* solidView_;
    QAction* front_;
    QAction* top_;
    QAction* centre_;
    QAction* zoomIn_;
    QAction* zoomOut_;
    QAction* fit_;
    QList<QAction*> contextActions_;
};

} // namespace bouncelab
