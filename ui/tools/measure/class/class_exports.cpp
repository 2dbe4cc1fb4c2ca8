#include "ui/tools/measure/class/class_exports.h"

#include "core/import/class_table.h"
#include "ui/export/export_dialog.h"
#include "ui/tools/measure/class/class_chart.h"
#include "ui/tools/measure/class/report_page.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/slow_work.h"
#include "ui/widgets/style/phrase.h"

#include <QDir>

#include <algorithm>

namespace bouncelab {
namespace {

struct ClassExports {
    Q_DECLARE_TR_FUNCTIONS(ClassExports)
};

} // namespace

void saveClassTable(QWidget* parent, const std::vector<ClassRow>& rows) {
    const QString path = askWhereToSave(parent, ClassExports::tr("Save the Table"), ClassExports::tr("class"),
                                        ClassExports::tr("CSV table"), QStringLiteral("csv"));
    if (path.isEmpty()) {
        return;
    }
    exportFile(parent, path, [&] {
        if (std::ranges::any_of(rows, [chosen = QFileInfo(path)](const ClassRow& row) {
                return chosen.exists() && chosen == QFileInfo(QString::fromStdString(row.file.path));
            })) {
            throw InputError(
                ClassExports::tr("That is one of the class's files. Choose another name.").toStdString());
        }
        return QByteArray::fromStdString(classCsv(rows));
    });
}

void exportClassChart(QWidget* parent, const std::vector<ClassRow>& rows, const ClassMean& mean,
                      const std::optional<Box>& zoom) {
    const ChartSpec spec = classChart(rows, mean);
    const NamedChart named{.name = translated(mean.quantity.label),
                           .chart = {spec, zoom.value_or(naturalView(spec))},
                           .source = ClassExports::tr("class")};
    ExportDialog(parent, {.scenario = scenarioForClass(), .charts = {named}, .apart = sizeForClass(mean)}, 0)
        .run();
}

void saveClassReports(QWidget* parent, const std::vector<ClassRow>& shown) {
    const QString folder = askForFolder(parent, ClassExports::tr("Choose a Folder for the Reports"));
    if (folder.isEmpty()) {
        return;
    }
    const std::vector<ClassRow> rows(shown.begin(), shown.end()); // which a refit may change meanwhile
    std::vector<ClassFile> files(rows.size());
    std::ranges::transform(rows, files.begin(), &ClassRow::file);
    const QStringList paths = reportPaths(files, folder);
    const auto existing =
        std::ranges::count_if(paths, [](const QString& path) { return QFileInfo::exists(path); });
    PlainMessage question(
        parent, QMessageBox::Warning,
        ClassExports::tr("This folder holds %1 of the reports already. Replace them?").arg(existing),
        QMessageBox::Yes | QMessageBox::Cancel);
    question.setDefaultButton(QMessageBox::Cancel);
    if ((existing == 0 || question.exec() == QMessageBox::Yes) &&
        attempt(parent, ClassExports::tr("Not all reports were written."), [&] {
            const SlowWork work(parent, ClassExports::tr("Writing the reports…"));
            writeReports(rows, paths);
        })) {
        announce(parent, ClassExports::tr("Wrote the reports to %1").arg(QDir::toNativeSeparators(folder)));
    }
}

} // namespace bouncelab
