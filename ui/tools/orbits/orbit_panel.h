#pragma once

#include "core/engine/orbit_finder.h"
#include "core/run/job.h"
#include "ui/widgets/panel.h"

class QMainWindow;

namespace Ui {
class OrbitForm;
}

namespace bouncelab {

class Document;
class OrbitOverlay;
class Player;

/// The orbit tool's controls, in a strip under the scene.
class OrbitPanel : public Panel {
    Q_OBJECT

public:
    OrbitPanel(QMainWindow& window, Document& document, Player& player);
    ~OrbitPanel() override;

    [[nodiscard]] QAction* switchAction() const { return switch_; }
    [[nodiscard]] OrbitOverlay& overlay() const { return *tool_; }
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
    OrbitOverlay* tool_;
    QAction* switch_;
    std::unique_ptr<Ui::OrbitForm> form_;
    std::vector<PeriodicOrbit> found_;
    bool launching_ = false;
    Job searcher_;
};

} // namespace bouncelab
