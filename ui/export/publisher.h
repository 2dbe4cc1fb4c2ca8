#pragma once

#include <QObject>

class QMenu;

namespace bouncelab {

class ChartPanel;
class Document;
class Player;
class SceneArea;
struct Scenario;

/// Gathers what a window shows, for the dialogs that export pictures and record videos. The run waits
/// while one of them is open.
class Publisher : public QObject {
    Q_OBJECT

public:
    Publisher(QWidget& window, const Document& document, Player& player, SceneArea& scene);

    /// The publisher of the main window that `part` belongs to, even if it floats.
    static Publisher& of(const QWidget& part);

    [[nodiscard]] const Scenario& scenario() const;
    /// The latest time that the window's run has reached.
    [[nodiscard]] double playedTo() const;

    void addActionsTo(QMenu& menu);
    void exportChart(const ChartPanel& panel);
    void exportScene();

private:
    [[nodiscard]] QList<const ChartPanel*> openCharts() const;
    void exportPicture(const QList<const ChartPanel*>& panels, int subject);
    void exportUsual();
    void recordVideo();

    QWidget& window_;
    const Document& document_;
    Player& player_;
    SceneArea& scene_;
};

} // namespace bouncelab
