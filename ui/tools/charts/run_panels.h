#pragma once

#include "ui/workbench/workbench.h"

#include <QObject>

#include <functional>
#include <vector>

class QAction;

namespace bouncelab {

class Panel;
struct Chart;
struct Scenario;
class TimeCursor;

/// The docks of the live charts and the bounce table. The scenario says which of them are open.
class RunPanels : public QObject {
    Q_OBJECT

public:
    explicit RunPanels(const Workbench& bench);

    [[nodiscard]] QList<Panel*> panels() const;
    /// Of the panels that are docked in this area on first use.
    [[nodiscard]] QList<QAction*> switches(Qt::DockWidgetArea area) const;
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
        Qt::DockWidgetArea area;
        QAction* exports;
        std::function<bool(const Scenario&)> isOffered;
        QAction* toggle = nullptr;
    };

    void addChart(const Chart& chart, const Workbench& bench);
    void addTable(const Workbench& bench);
    void enlist(Entry entry);
    void followDocument();

    QMainWindow& window_;
    Document& document_;
    Player& player_;
    TimeCursor* cursor_;
    Panel* table_ = nullptr;
    std::vector<Entry> entries_;
};

} // namespace bouncelab
