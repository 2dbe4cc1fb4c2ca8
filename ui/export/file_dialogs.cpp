#include "ui/export/file_dialogs.h"

#include "core/io/files.h"
#include "ui/export/plain_message.h"

#include <QApplication>
#include <QFileDialog>
#include <QMainWindow>
#include <QRegularExpression>
#include <QSettings>
#include <QStatusBar>

namespace bouncelab {
namespace {

constexpr auto folderSetting = "folder";

QString lastFolder() {
    const QString folder = QSettings().value(folderSetting).toString();
    return !folder.isEmpty() && QDir(folder).exists() ? folder : QDir::homePath();
}

QString run(QFileDialog& dialog) {
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().isEmpty()) {
        return {};
    }
    const QString path = dialog.selectedFiles().front();
    QSettings().setValue(folderSetting, QFileInfo(path).absolutePath());
    return path;
}

} // namespace

QString fitForFile(const QString& name) {
    static const QRegularExpression unfit(QStringLiteral("[^\\p{L}\\p{N}]+"));
    return name.toLower().left(80).split(unfit, Qt::SkipEmptyParts).join(u'-');
}

QString askWhatToOpen(QWidget* parent, const QString& title, const QStringList& filters) {
    QFileDialog dialog(parent, title, lastFolder());
    dialog.setFileMode(QFileDialog::ExistingFile);
    dialog.setNameFilters(filters);
    return run(dialog);
}

QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggested,
                       const QString& typeName, const QString& suffix) {
    QFileDialog dialog(parent, title, lastFolder(), QStringLiteral("%1 (*.%2)").arg(typeName, suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(QFileInfo(suggested).isAbsolute() && QFileInfo(suggested).isFile()
                          ? suggested
                          : fitForFile(suggested) + u'.' + suffix);
    return run(dialog);
}

bool attempt(QWidget* parent, const QString& failure, const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        PlainMessage(parent, QMessageBox::Warning,
                     failure + QStringLiteral("\n\n") + QString::fromUtf8(error.what()))
            .exec();
        return false;
    }
}

void exportFile(QWidget* parent, const QString& path, const std::function<QByteArray()>& content) {
    const auto write = [&] { writeFile(path.toStdString(), content().toStdString()); };
    if (attempt(parent, QApplication::translate("Export", "Nothing was exported."), write)) {
        announce(parent,
                 QApplication::translate("Export", "Exported %1").arg(QDir::toNativeSeparators(path)));
    }
}

void announce(QWidget* source, const QString& message) {
    constexpr int milliseconds = 5000;
    for (QWidget* widget = source; widget != nullptr; widget = widget->parentWidget()) {
        if (const auto* window = qobject_cast<QMainWindow*>(widget)) {
            window->statusBar()->showMessage(message, milliseconds);
            return;
        }
    }
}

} // namespace bouncelab
