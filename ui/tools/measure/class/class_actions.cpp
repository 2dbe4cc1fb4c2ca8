#include "ui/tools/measure/class/class_actions.h"

#include "ui/document/document.h"
#include "ui/tools/measure/class/class_window.h"
#include "ui/tools/measure/class/report_page.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/slow_work.h"

#include <QFileInfo>
#include <QMenu>

#include <algorithm>

namespace bouncelab {

ClassActions::ClassActions(const Workbench& bench, QMenu& menu, OnFile isData, OnFile import)
    : QObject(&menu), window_(bench.window), document_(bench.document), isData_(std::move(isData)),
      import_(std::move(import)) {
    auto* sources = new QMenu(tr("Fit a Cl&ass"), &menu);
    sources->addAction(newAction(this, {"fitClassFolder", tr("From a &Folder…")}, [this] {
        if (const QString folder = askForFolder(&window_, tr("Fit a Class")); !folder.isEmpty()) {
            fit({folder});
        }
    }));
    sources->addAction(newAction(this, {"fitClassFiles", tr("From &Several Files…")}, [this] {
        if (const QStringList paths = askWhichToOpen(&window_, tr("Fit a Class"), {tr("All files (*)")});
            !paths.isEmpty()) {
            fit(paths);
        }
    }));
    back_ = newAction(this, {"showClass", tr("Bac&k to the Class")}, [this] {
        if (shown_) {
            shown_->raise();
            shown_->activateWindow();
        }
    });
    back_->setVisible(false);
    const QList<QAction*> entries = menu.actions();
    const auto firstBreak = std::ranges::find_if(entries, &QAction::isSeparator);
    menu.insertMenu(firstBreak == entries.end() ? nullptr : *firstBreak, sources);
    menu.insertAction(firstBreak == entries.end() ? nullptr : *firstBreak, back_);

    QAction* report = newAction(
        this, {"saveReport", tr("Save a &Report…"), nullptr, {}, tr("Write the fit as a page of PDF")},
        [this] { saveReport(); });
    menu.insertAction(menu.findChild<QAction*>(QStringLiteral("removeData")), report);
    const auto follow = [this, report] {
        report->setEnabled(measurementOf(document_.scenario()) != nullptr);
    };
    connect(&document_, &Document::changed, this, follow);
    follow();
}

bool ClassActions::mayBeOfClass(const QString& path) const {
    return QFileInfo(path).isDir() || isData_(path);
}

bool ClassActions::isClass(const QStringList& paths) const {
    return std::ranges::any_of(paths, [this](const QString& path) { return mayBeOfClass(path); });
}

bool ClassActions::fit(const QStringList& paths) {
    QStringList skipped;
    std::vector<ClassRow> rows;
    const auto work = [&] {
        std::vector<std::string> chosen;
        for (const QString& path : paths) {
            if (mayBeOfClass(path)) {
                chosen.push_back(path.toStdString());
            } else {
                skipped << QFileInfo(path).fileName();
            }
        }
        std::ranges::sort(chosen, comesBefore);
        const ClassFiles found = listClass(chosen);
        std::ranges::transform(found.skipped, std::back_inserter(skipped), QString::fromStdString);
        rows = fitClass(found.files, {.takesShownModel = true});
    };
    if (!attempt(&window_, tr("The class was not fitted."), [&] {
            const SlowWork slow(&window_, tr("Fitting the class…"));
            aside(work);
        })) {
        return false;
    }
    shown_ = new ClassWindow(std::move(rows), skipped, document_, import_, window_);
    connect(shown_, &QObject::destroyed, back_,
            [this](QObject* gone) { back_->setVisible(shown_ && shown_ != gone); });
    back_->setVisible(true);
    shown_->show();
    return true;
}

void ClassActions::saveReport() {
    FittedData data{measurementOf(document_.scenario()), withoutAlignment(document_.scenario().fit)};
    const QString name = QString::fromStdString(data.measurement->name);
    if (!attemptExport(&window_, [&] {
            aside([&] { data.fit = fitReadings(data.measurement->readings, data.options); });
        })) {
        return;
    }
    const QString path =
        askWhereToSave(&window_, tr("Save a Report"), tr("%1 report").arg(QFileInfo(name).completeBaseName()),
                       tr("PDF document"), QStringLiteral("pdf"));
    if (!path.isEmpty()) {
        exportFile(&window_, path, [&] {
            requireSuffix(path, QStringLiteral("pdf"));
            return reportFile(name, data);
        });
    }
}

} // namespace bouncelab
