#include "ui/document/document_files.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/workbench/tool.h"

#include <QCoreApplication>
#include <QDir>
#include <QMainWindow>
#include <QMenu>
#include <QToolBar>

namespace bouncelab {
namespace {

struct Files {
    Q_DECLARE_TR_FUNCTIONS(Files)
};

void listRecent(QMenu& menu, DocumentFiles& files) {
    menu.clear();
    for (const QString& path : DocumentFiles::recentFiles()) {
        const QString shown =
            menu.fontMetrics().elidedText(QDir::toNativeSeparators(path), Qt::ElideMiddle, 480);
        QObject::connect(menu.addAction(menuText(shown)), &QAction::triggered, &menu,
                         [&files, path] { files.open(path); });
    }
    menu.setEnabled(!menu.isEmpty());
}

} // namespace

/// Opening and saving scenarios, and the recent files.
ToolParts filesTool(const Workbench& bench) {
    QMainWindow& window = bench.window;
    DocumentFiles& files = bench.files;
    QAction* open =
        newAction(&window, {"open", Files::tr("&Open…"), "open", {QKeySequence::Open}}, [&window, &files] {
            const QString path =
                askWhatToOpen(&window, Files::tr("Open Scenario"),
                              {Files::tr("Scenarios and exported pictures (*.bounce *.json *.png)"),
                               Files::tr("All files (*)")});
            if (!path.isEmpty()) {
                files.open(path);
            }
        });
    QAction* save = newAction(&window, {"save", Files::tr("&Save"), "save", {QKeySequence::Save}},
                              [&files] { files.save(false); });
    QAction* saveAs = newAction(
        &window,
        {"saveAs", Files::tr("Save &As…"), nullptr, {QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_S)}},
        [&files] { files.save(true); });
    auto* recent = new QMenu(Files::tr("Open &Recent"), &window);
    recent->setObjectName(QStringLiteral("recent"));
    const auto refresh = [recent, &files] { listRecent(*recent, files); };
    refresh();
    return {.actions = {{Place::FileOpen, {open, recent->menuAction()}}, {Place::FileSave, {save, saveAs}}},
            .buttons = {{BarPlace::Files, [=](QToolBar& bar) { bar.addActions({open, save}); }}},
            .menuOpening = refresh};
}

} // namespace bouncelab
