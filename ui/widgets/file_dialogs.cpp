#include "ui/widgets/file_dialogs.h"

#include "core/base/errors.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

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

QStringList askWhichToOpen(QWidget* parent, const QString& title, const QStringList& filters) {
    QFileDialog dialog(parent, title, lastFolder());
    dialog.setFileMode(QFileDialog::ExistingFiles);
    dialog.setNameFilters(filters);
    return run(dialog).isEmpty() ? QStringList() : dialog.selectedFiles();
}

QString askForFolder(QWidget* parent, const QString& title) {
    QFileDialog dialog(parent, title, lastFolder());
    dialog.setFileMode(QFileDialog::Directory);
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

void requireSuffix(const QString& path, const QString& suffix) {
    if (!path.endsWith(u'.' + suffix, Qt::CaseInsensitive)) {
        throw InputError(
            QCoreApplication::translate("Export", "This is saved as %1, so its name must end in .%2.")
                .arg(suffix.toUpper(), suffix)
                .toStdString());
    }
}

} // namespace bouncelab
