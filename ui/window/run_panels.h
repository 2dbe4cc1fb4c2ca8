#pragma once

#include <QObject>

#include <vector>

class QAction;
class QMainWindow;
class QMenu;

namespace bouncelab {

class ChartPanel;
class Document;
class Panel;
class Player;
class TimeCursor;

/// The docks of the live charts and the bounce table. The scenario says which of them are open.
class RunPanels : public QObject {
    Q_OBJECT

public:
    RunPanels(QMainWindow& window, Document& document, Player& player);

    /// A switch for each panel.
    [[nodiscard]] QMenu& switches() const { return *switches_; }
    /// The export menus of the open panels.
    [[nodiscard]] QList<QAction*> exportActions() const;
    /// Puts the panels where they are on first use.
    void arrange();
    /// Takes the panels that a restored layout has opened as the scenario's choice.
    void adoptOpenPanels();

private:
    struct Entry {
        std::string flag; ///< The key in the scenario's view.
        Panel* panel;
        QAction* toggle;
        QAction* exports;
    };

    void addChart(const std::string& name, const QString& title);
    void addTable();
    void enlist(const std::string& flag, Panel* panel, QAction* exports);
    void followDocument();

    QMainWindow& window_;
    Document& document_;
    Player& player_;
    TimeCursor* cursor_;
    QMenu* switches_;
    std::vector<Entry> entries_;
};

} // namespace bouncelab
