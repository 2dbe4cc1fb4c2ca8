#pragma once

#include "core/orbits/orbit_finder.h"
#include "ui/playback/job_queue.h"
#include "ui/window/panel.h"

class QMainWindow;

namespace Ui {
class OrbitForm;
}

namespace bouncelab {

class Document;
class OrbitTool;
class Player;
class View2D;

/// The orbit tool's controls, in a strip under the scene.
class OrbitPanel : public Panel {
    Q_OBJECT

public:
    OrbitPanel(QMainWindow& window, Document& document, Player& player, View2D& view);
    ~OrbitPanel() override;

    [[nodiscard]] QAction* switchAction() const { return switch_; }
    /// Puts the panel in its usual place.
    void arrange();

private:
    void refresh();
    void describe();
    void takeEnd();
    void launch();
    void search();
    void list(std::vector<PeriodicOrbit> orbits, const QString& status);

    QMainWindow& window_;
    Document& document_;
    Player& player_;
    OrbitTool* tool_;
    QAction* switch_;
    std::unique_ptr<Ui::OrbitForm> form_;
    std::vector<PeriodicOrbit> found_;
    bool launching_ = false;
    JobQueue searcher_;
};

} // namespace bouncelab
