#pragma once

#include "ui/workbench/workbench.h"

#include <QList>

#include <functional>
#include <map>
#include <optional>

class QAction;
class QMenu;
class QToolBar;
class QWidget;

namespace bouncelab {

class Panel;
class SceneTool;

/// A group of entries in a menu. Within one, the tools come in the order of their list.
enum class Place {
    FileOpen,
    FileSave,
    FilePublish,
    Edit,
    RunForward,
    RunTimeline,
    RunReset,
    RunSpeed,
    RunStart,
    ViewCamera,
    ViewViewpoint,
    ViewAids,
    ViewOverlays,
    ViewPanels,
    ChartsCurves,
    ChartsTables,
    ChartsCompare,
    MenuBar, ///< Whole menus.
    Measure, ///< At the top of that menu.
    SceneMenu,
    ProjectorTransport,
    ProjectorSlower,
    ProjectorFaster,
};

/// A stretch of the tool bar, from left to right.
enum class BarPlace { Files, Transport, Run, Scene, Data, Analysis };

/// A group of File ▸ Export.
enum class ExportPlace { Scene, Run, Analysis };

/// What a tool brings. It makes its objects children of the window, which lays them out.
struct ToolParts {
    std::map<Place, QList<QAction*>> actions;
    std::map<BarPlace, std::function<void(QToolBar&)>> buttons;
    /// Asked each time the menu opens.
    std::map<ExportPlace, std::function<QList<QAction*>()>> exports;
    QList<Panel*> panels;
    QList<QWidget*> centre;     ///< From the top down.
    QList<SceneTool*> overlays; ///< Over the side view.

    /// Docks the panels where they are on first use.
    std::function<void()> arrange;
    /// One of the window's menus is about to show.
    std::function<void()> menuOpening;
    /// The layout of the last visit has been restored.
    std::function<void()> layoutRestored;
    /// The window is about to remember its layout, and to close.
    std::function<void()> closing;
    /// Opens a file and says whether that worked; nothing if it is not the tool's kind of file.
    std::function<std::optional<bool>(const QString& path)> open;
    /// What would open several files or folders together; empty if the tool has no use for them.
    std::function<std::function<void()>(const QStringList& paths)> openerOf;
    /// Its menus that take what other tools bring for a place.
    std::map<Place, QMenu*> hosts;
    /// What the pupil's view withholds.
    QList<QAction*> teachersOnly;
};

/// A tool is one function, and one line in ui/tools/catalogue.cpp.
using Tool = ToolParts (*)(const Workbench&);

} // namespace bouncelab
