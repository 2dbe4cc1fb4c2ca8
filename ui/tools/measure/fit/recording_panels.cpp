#include "ui/tools/measure/fit/recording_panels.h"

#include "ui/document/document.h"
#include "ui/widgets/panel.h"

#include <QDir>
#include <QMainWindow>

namespace bouncelab {

std::string whereItIsNow(const std::string& path, const Document& document) {
    const QFileInfo file(QString::fromStdString(path));
    const QString beside = QFileInfo(document.path()).dir().filePath(file.fileName());
    return !file.exists() && !document.path().isEmpty() && QFileInfo(beside).isFile() ? beside.toStdString()
                                                                                      : path;
}

void openInFront(Panel& panel, QMainWindow& window, int percent) {
    for (Panel* other : Panel::allIn(window)) {
        if (!panel.isFloating() && other != &panel && !other->isHidden() && !other->isFloating() &&
            window.dockWidgetArea(other) == window.dockWidgetArea(&panel)) {
            window.tabifyDockWidget(other, &panel);
            break;
        }
    }
    panel.show();
    panel.raise();
    window.resizeDocks({&panel}, {window.width() * percent / 100}, Qt::Horizontal);
}

} // namespace bouncelab
