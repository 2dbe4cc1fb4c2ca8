#include "core/format/scenario_file.h"
#include "core/scenario/view_keys.h"
#include "ui/document/document.h"
#include "ui/document/document_files.h"
#include "ui/document/player.h"
#include "ui/tools/lesson/lesson_dialog.h"
#include "ui/tools/lesson/pupils_view.h"
#include "ui/tools/lesson/worksheet.h"
#include "ui/views/scene_area.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/messages.h"
#include "ui/workbench/tool.h"

#include <QDir>
#include <QMainWindow>
#include <QMenu>
#include <QPrintDialog>
#include <QPrinter>
#include <QScopeGuard>

namespace bouncelab {
namespace {

class Lessons : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Lessons)

public:
    explicit Lessons(const Workbench& bench)
        : QObject(&bench.window), bench_(bench), document_(bench.document) {}

    void prepare() {
        DocumentFiles::commitTyping();
        LessonDialog dialog(document_.scenario(), &bench_.window);
        const int next = dialog.exec();
        if (next == QDialog::Rejected) {
            return;
        }
        document_.edit(&Scenario::lesson, dialog.lesson(), 0, tr("Prepare the Lesson"));
        if (next == LessonDialog::TryAsPupil) {
            switchView();
        } else if (next == LessonDialog::SaveForPupils) {
            saveForPupils();
        }
    }

    void switchView() {
        const bool enters = !isPupilsView(document_.scenario());
        setPupilsView(bench_.window, document_, enters);
        if (enters) {
            bench_.player.setPlaying(false);
            bench_.player.reset();
        }
    }

    void saveForPupils() {
        const QString path =
            askWhereToSave(&bench_.window, tr("Save for Pupils"), tr("%1 for pupils").arg(baseName()),
                           tr("Bounce Lab scenario"), QStringLiteral("bounce"));
        Scenario copy = document_.asItStands();
        copy.lesson.set(keys::lesson::pupilsView, true);
        copy.view.set(keys::view::paused, true);
        copy.view.set(keys::view::time, 0.0);
        copy.view.set(keys::view::timeReached, 0.0);
        if (!path.isEmpty() && attempt(&bench_.window, tr("The lesson was not saved."),
                                       [&] { saveScenario(copy, path.toStdString()); })) {
            announce(&bench_.window,
                     tr("Saved %1. It opens in the pupil's view.").arg(QDir::toNativeSeparators(path)));
        }
    }

    void saveWorksheet() {
        const QString path =
            askWhereToSave(&bench_.window, tr("Save the Worksheet"), tr("%1 worksheet").arg(baseName()),
                           tr("PDF document"), QStringLiteral("pdf"));
        if (!path.isEmpty()) {
            exportFile(&bench_.window, path, [&] {
                requireSuffix(path, QStringLiteral("pdf"));
                return worksheetFile(document_.scenario(), picture());
            });
        }
    }

    void printWorksheet() {
        QPrinter printer(QPrinter::HighResolution);
        if (QPrintDialog(&printer, &bench_.window).exec() == QDialog::Accepted) {
            attempt(&bench_.window, tr("The worksheet was not printed."),
                    [&] { paintWorksheet(printer, document_.scenario(), picture()); });
        }
    }

private:
    [[nodiscard]] QString baseName() const {
        return document_.path().isEmpty() ? document_.displayName()
                                          : QFileInfo(document_.path()).completeBaseName();
    }

    /// As pupils would see it, whose readouts hold no mystery.
    [[nodiscard]] QImage picture() const {
        const Parameters lesson = document_.scenario().lesson;
        const QSignalBlocker unnoticed(document_); // or instruments and fits would close
        const auto restore = qScopeGuard([&] { document_.assign(&Scenario::lesson, lesson); });
        document_.assign(&Scenario::lesson, lesson.with(keys::lesson::pupilsView, true));
        return bench_.scene.picture({1800, 1140}, 3, theme::Style::Print);
    }

    Workbench bench_;
    Document& document_;
};

} // namespace

/// Preparing a lesson, the pupil's view, and the worksheet.
ToolParts lessonTool(const Workbench& bench) {
    auto* lessons = new Lessons(bench);
    auto* menu = new QMenu(Lessons::tr("&Lesson"), &bench.window);
    QAction* prepare = newAction(lessons,
                                 {"prepareLesson",
                                  Lessons::tr("&Prepare a Lesson…"),
                                  nullptr,
                                  {},
                                  Lessons::tr("Choose the pupils' controls, mystery values and questions")},
                                 [lessons] { lessons->prepare(); });
    QAction* save = newAction(lessons, {"saveLesson", Lessons::tr("&Save for Pupils…")},
                              [lessons] { lessons->saveForPupils(); });
    QAction* view = newAction(lessons, {"pupilsView", {}}, [lessons] { lessons->switchView(); });
    menu->addActions({prepare, view, save});
    menu->addSeparator();
    menu->addActions({newAction(lessons, {"printWorksheet", Lessons::tr("Print the &Worksheet…")},
                                [lessons] { lessons->printWorksheet(); }),
                      newAction(lessons, {"saveWorksheet", Lessons::tr("Worksheet as P&DF…")},
                                [lessons] { lessons->saveWorksheet(); })});
    const auto follow = [view, &document = bench.document] {
        view->setText(isPupilsView(document.scenario()) ? Lessons::tr("Leave the Pupil's &View")
                                                        : Lessons::tr("Show the Pupil's &View"));
    };
    QObject::connect(&bench.document, &Document::changed, view, follow);
    follow();
    return {.actions = {{Place::FileSave, {menu->menuAction()}}}, .teachersOnly = {prepare, save}};
}

} // namespace bouncelab
