#include "ui/widgets/actions.h"
#include "ui/workbench/publisher.h"
#include "ui/workbench/tool.h"

#include <QAction>

namespace bouncelab {

/// Pictures and videos of what the window shows.
ToolParts publishTool(const Workbench& bench) {
    Publisher& publisher = bench.publisher;
    QAction* picture = newAction(
        &publisher, {"exportFigure", Publisher::tr("Export &Picture…"), "chart", {Qt::CTRL | Qt::Key_E}},
        [&publisher] { publisher.exportUsual(); });
    QAction* video = newAction(
        &publisher,
        {"recordVideo", Publisher::tr("Record &Video…"), "video", {Qt::CTRL | Qt::SHIFT | Qt::Key_E}},
        [&publisher] { publisher.recordVideo(); });
    QAction* scene = newAction(&publisher, {"exportScene", Publisher::tr("&Scene as PNG…"), "export"},
                               [&publisher] { publisher.exportScene(); });
    return {.actions = {{Place::FilePublish, {picture, video}}, {Place::SceneMenu, {scene}}},
            .exports = {{ExportPlace::Scene, [scene] { return QList{scene}; }}}};
}

} // namespace bouncelab
