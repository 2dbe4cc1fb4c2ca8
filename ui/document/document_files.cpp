#include "ui/document/document_files.h"

#include "core/base/png_text.h"
#include "core/format/scenario_file.h"
#include "ui/document/document.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/slow_work.h"

#include <QAbstractButton>
#include <QDir>
#include <QSettings>

namespace bouncelab {
namespace {

constexpr auto recentSetting = "recentFiles";
constexpr qsizetype mostRecentFiles = 10;

} // namespace

Scenario loadAside(QWidget& window, const QString& path) {
    const SlowWork work(&window, DocumentFiles::tr("Opening %1…").arg(QFileInfo(path).fileName()));
    std::optional<Scenario> scenario;
    aside([&] { scenario = loadScenario(path.toStdString(), Validation::ForEditing); });
    checkpoint(); // it may have been cancelled too late for the reader to notice
    return std::move(*scenario);
}

QStringList DocumentFiles::recentFiles() {
    return QSettings().value(recentSetting).toStringList();
}

void DocumentFiles::remember(const QString& path) {
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue(recentSetting, paths.mid(0, mostRecentFiles));
}

bool DocumentFiles::open(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    std::optional<Scenario> scenario;
    const auto load = [&] {
        return attempt(&window_, tr("The file was not opened."),
                       [&] { scenario = loadAside(window_, absolute); });
    };
    // First so that a bad file costs no prompt, and again because the prompt may have saved to this file.
    if (!load() || !mayDiscard() || (absolute == document_.path() && !load())) {
        return false;
    }
    // A picture is no home for the scenario, so Save will ask for a name.
    document_.replace(*scenario, isPngFile(absolute.toStdString()) ? QString() : absolute);
    remember(absolute);
    return true;
}

void DocumentFiles::commitTyping() {
    if (QWidget* editor = QApplication::focusWidget()) {
        editor->clearFocus();
        editor->setFocus();
    }
}

bool DocumentFiles::save(bool askForName) {
    commitTyping();
    QString path = document_.path();
    if (askForName || path.isEmpty()) {
        path = askWhereToSave(&window_, tr("Save Scenario"), path.isEmpty() ? document_.displayName() : path,
                              tr("Scenarios"), QStringLiteral("bounce"));
    }
    if (path.isEmpty() ||
        !attempt(&window_, tr("The scenario was not saved. It is still open, with all your changes."),
                 [&] { document_.saveAs(path); })) {
        return false;
    }
    remember(path);
    announce(&window_, tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    return true;
}

bool DocumentFiles::mayDiscard() {
    commitTyping();
    if (!document_.isModified()) {
        return true;
    }
    PlainMessage box(&window_, QMessageBox::Question,
                     tr("Save your changes to “%1”?").arg(document_.displayName()),
                     QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box.button(QMessageBox::Save)->setText(tr("&Save"));
    box.button(QMessageBox::Discard)->setText(tr("&Discard"));
    box.button(QMessageBox::Cancel)->setText(tr("&Cancel"));
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(false));
}

} // namespace bouncelab
