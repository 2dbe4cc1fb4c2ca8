#pragma once

#include "ui/export/table_export.h"

#include <QObject>

namespace bouncelab {

class ChartPanel;
class Document;
class Player;
class SceneArea;

/// Gathers what a window shows, for the dialogs that export pictures and record videos. The run waits
/// while one of them is open.
class Publisher : public QObject {
    Q_OBJECT

public:
    Publisher(QWidget& window, Document& document, Player& player, SceneArea& scene);

    /// Each chart panel does this for itself.
    void enlist(const ChartPanel& panel) { charts_ << &panel; }
    /// In the order in which they were made.
    [[nodiscard]] const QList<const ChartPanel*>& charts() const { return charts_; }

    [[nodiscard]] TableOrigin tableOrigin() const;
    /// The latest time that the window's run has reached.
    [[nodiscard]] double playedTo() const;

    /// All the open charts, unless one of them is a whole figure.
    void exportUsual();
    void exportChart(const ChartPanel& panel);
    void exportScene();
    void recordVideo();

private:
    [[nodiscard]] QList<const ChartPanel*> openCharts() const;
    void exportPicture(const QList<const ChartPanel*>& panels, int subject);

    QWidget& window_;
    Document& document_;
    Player& player_;
    SceneArea& scene_;
    QList<const ChartPanel*> charts_;
};

} // namespace bouncelab
