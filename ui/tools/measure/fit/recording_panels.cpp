#include "ui/tools/measure/fit/recording_panels.h"

#include "ui/document/document.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/panel.h"

#include <QDateTime>
#include <QDir>
#include <QMainWindow>
#include <fmt/format.h>

namespace bouncelab {

std::string whereItIsNow(const std::string& path, const Document& document) {
    const QFileInfo file(QString::fromStdString(path));
    const QString beside = QFileInfo(document.path()).dir().filePath(file.fileName());
    return !file.exists() && !document.path().isEmpty() && QFileInfo(beside).isFile() ? beside.toStdString()
                                                                                      : path;
}

std::string editionOf(const std::string& path) {
    const QFileInfo file(QString::fromStdString(path));
    return file.exists() ? fmt::format("{} {} {}", file.size(), file.lastModified().toMSecsSinceEpoch(), path)
                         : path;
}

std::string askWhereItIs(QWidget* parent, const QString& title, const std::string& path) {
    const QString found = askWhatToOpen(parent, title, {Panel::tr("All files (*)")});
    const QString name = QFileInfo(QString::fromStdString(path)).fileName();
    if (found.isEmpty() || QFileInfo(found).fileName().compare(name, Qt::CaseInsensitive) == 0) {
        return found.toStdString();
    }
    PlainMessage question(
        parent, QMessageBox::Warning,
        Panel::tr("The points were measured in “%1”. Is “%2” that recording under another name?")
            .arg(name, QFileInfo(found).fileName()),
        QMessageBox::Yes | QMessageBox::No);
    return question.exec() == QMessageBox::Yes ? found.toStdString() : std::string();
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
