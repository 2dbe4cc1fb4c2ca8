#include "ui/window/file_menu.h"

#include "core/io/png_text.h"
#include "core/io/scenario_file.h"
#include "core/systems/catalogue.h"
#include "ui/document/document.h"
#include "ui/document/presets.h"
#include "ui/export/file_dialogs.h"
#include "ui/export/messages.h"
#include "ui/gallery/gallery.h"
#include "ui/window/actions.h"

#include <QApplication>
#include <QDir>
#include <QSettings>

namespace bouncelab {
namespace {

constexpr auto recentSetting = "recentFiles";
constexpr qsizetype mostRecentFiles = 10;

/// In a menu, a lone & would underline the next letter, and a tab would start the shortcut's column.
QString menuText(QString text) {
    return text.replace(u'&', QStringLiteral("&&")).replace(u'\t', u' ');
}

} // namespace

FileMenu::FileMenu(Document& document, QWidget* window)
    : QMenu(tr("&File"), window), document_(document), window_(window),
      presets_(new QMenu(tr("&New from Preset"), this)), recent_(new QMenu(tr("Open &Recent"), this)) {
    open_ = newAction(this, {"open", tr("&Open…"), "open", {QKeySequence::Open}}, [this] {
        const QString path = askWhatToOpen(
            window_, tr("Open Scenario"),
            {tr("Scenarios and exported pictures (*.bounce *.json *.png)"), tr("All files (*)")});
        if (!path.isEmpty()) {
            open(path);
        }
    });
    save_ = newAction(this, {"save", tr("&Save"), "save", {QKeySequence::Save}}, [this] { save(false); });
    showGallery_ = newAction(this,
                             {"gallery",
                              tr("&Gallery…"),
                              "presets",
                              {Qt::CTRL | Qt::Key_G},
                              tr("Choose from %1 ready-made experiments").arg(presets().size())},
                             [this] { showGallery(); });
    showGallery_->setIconText(tr("Gallery"));
    recent_->setObjectName(QStringLiteral("recent"));
    listPresets();
    listRecent();
    connect(this, &QMenu::aboutToShow, this, &FileMenu::listRecent);

    addAction(showGallery_);
    addMenu(presets_);
    addAction(open_);
    addMenu(recent_);
    addSeparator();
    addAction(save_);
    addAction(newAction(
        this, {"saveAs", tr("Save &As…"), nullptr, {QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_S)}},
        [this] { save(true); }));
}

void FileMenu::listPresets() {
    for (const Model* model : catalogue()) {
        QMenu* group = presets_->addMenu(QString::fromStdString(model->info().title));
        for (const Preset& preset : presets()) {
            if (preset.scenario.model == model) {
                const QByteArray name = preset.name.toUtf8();
                group->addAction(newAction(
                    this, {name.constData(), menuText(QString::fromStdString(preset.scenario.title()))},
                    [this, &preset] { openPreset(preset); }));
            }
        }
    }
}

void FileMenu::showGallery() {
    if (gallery_ == nullptr) {
        gallery_ = new Gallery(window_);
        connect(gallery_, &Gallery::chosen, this, &FileMenu::openPreset);
    }
    gallery_->show();
    gallery_->activateWindow();
}

void FileMenu::openPreset(const Preset& preset) {
    if (mayDiscard()) {
        document_.replace(preset.scenario);
    }
}

void FileMenu::listRecent() {
    recent_->clear();
    for (const QString& path : QSettings().value(recentSetting).toStringList()) {
        const QString shown = fontMetrics().elidedText(QDir::toNativeSeparators(path), Qt::ElideMiddle, 480);
        connect(recent_->addAction(menuText(shown)), &QAction::triggered, this, [this, path] { open(path); });
    }
    recent_->setEnabled(!recent_->isEmpty());
}

void FileMenu::remember(const QString& path) {
    QSettings settings;
    QStringList paths = settings.value(recentSetting).toStringList();
    paths.removeAll(path);
    paths.prepend(path);
    settings.setValue(recentSetting, paths.mid(0, mostRecentFiles));
}

bool FileMenu::open(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    std::optional<Scenario> scenario;
    const auto load = [&] {
        return attempt(window_, tr("The file was not opened."),
                       [&] { scenario = loadScenario(absolute.toStdString()); });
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

void FileMenu::commitTyping() {
    if (QWidget* editor = QApplication::focusWidget()) {
        editor->clearFocus();
        editor->setFocus();
    }
}

bool FileMenu::save(bool askForName) {
    commitTyping();
    QString path = document_.path();
    if (askForName || path.isEmpty()) {
        path = askWhereToSave(window_, tr("Save Scenario"), path.isEmpty() ? document_.displayName() : path,
                              tr("Scenarios"), QStringLiteral("bounce"));
    }
    if (path.isEmpty() ||
        !attempt(window_, tr("The scenario was not saved. It is still open, with all your changes."),
                 [&] { document_.saveAs(path); })) {
        return false;
    }
    remember(path);
    announce(window_, tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    return true;
}

bool FileMenu::mayDiscard() {
    commitTyping();
    if (!document_.isModified()) {
        return true;
    }
    const int answer = PlainMessage(window_, QMessageBox::Question,
                                    tr("Save your changes to “%1”?").arg(document_.displayName()),
                                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel)
                           .exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(false));
}

} // namespace bouncelab
