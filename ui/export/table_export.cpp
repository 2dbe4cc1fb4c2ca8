#include "ui/export/table_export.h"

#include "core/base/files.h"
#include "core/run/job.h"
#include "ui/export/companion.h"
#include "ui/views/charts/chart_spec.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/messages.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QLocale>
#include <QThread>
#include <QTranslator>

namespace bouncelab {
namespace {

/// While it lives, it stands before the other translators, and gives its own thread every text as written.
class English final : public QTranslator {
public:
    English() { QCoreApplication::installTranslator(this); }
    ~English() override { QCoreApplication::removeTranslator(this); }

    [[nodiscard]] bool isEmpty() const override { return false; }
    QString translate(const char* /*context*/, const char* source, const char* /*comment*/,
                      int /*n*/) const override {
        return QThread::currentThread() == thread() ? QString::fromUtf8(source) : QString();
    }
};

auto inEnglish(const auto& make) {
    const English english;
    return make();
}

/// Makes a table from data of its own, so any thread may call it.
using TableSource = std::function<DataTable()>;

TableSource sourceOf(const ChartSpec& chart) {
    return [own = detached(chart)] { return tableOf(own); };
}

/// The same as delimited(), in parts between which the work can be cancelled.
std::string textOf(const DataTable& table, char separator, char decimalMark) {
    constexpr std::size_t rowsAtOnce = 20000;
    std::string text = delimited({.headers = table.headers}, separator, decimalMark);
    for (std::size_t first = 0;; first += rowsAtOnce) {
        checkpoint();
        DataTable part;
        for (const std::span<const double> column : table.columns) {
            const auto rest = column.subspan(std::min(first, column.size()));
            const auto rows = rest.first(std::min(rowsAtOnce, rest.size()));
            part.columns.emplace_back(rows.begin(), rows.end());
        }
        for (std::size_t row = first; row < std::min(first + rowsAtOnce, table.names.size()); ++row) {
            part.names.push_back(table.names[row]);
        }
        const std::string rows = delimited(part, separator, decimalMark).substr(1); // less the empty heading
        if (rows.empty()) {
            return text;
        }
        text += rows;
    }
}

void copyFrom(QWidget* source, const TableSource& table) {
    QString text;
    const auto make = [&] { text = QString::fromStdString(textOf(table(), '\t', localDecimalMark())); };
    if (attemptExport(source, [&] { aside(make); })) {
        QApplication::clipboard()->setText(text);
        announce(source, QApplication::translate("Export", "Copied. Paste it into a spreadsheet."));
    }
}

void saveFrom(QWidget* parent, const TableOrigin& origin, const TableSource& table,
              const QString& suggestedName) {
    const QString path =
        askWhereToSave(parent, QApplication::translate("Export", "Save Data"), suggestedName,
                       QApplication::translate("Export", "CSV table"), QStringLiteral("csv"));
    QString companion;
    QString trouble;
    const auto write = [&] {
        const std::string text = textOf(table(), ',', '.');
        checkpoint();
        writeFile(path.toStdString(), text);
        try {
            if (QFileInfo(path).isFile()) { // nothing stands beside a pipe or a device
                companion = writeCompanion(path, text, origin.scenario, origin.playedTo);
            }
        } catch (const std::exception& error) {
            trouble = causeOf(error);
        }
    };
    if (path.isEmpty() || !attemptExport(parent, [&] { aside(write); })) {
        return;
    }
    const QString shown = QDir::toNativeSeparators(path);
    if (!trouble.isEmpty()) {
        const QString words = QApplication::translate(
            "Export", "Exported %1, but not the file beside it that names its parameters.\n\n%2");
        PlainMessage(parent, QMessageBox::Warning, words.arg(shown, trouble)).exec();
    } else if (companion.isEmpty()) {
        announce(parent, QApplication::translate("Export", "Exported %1").arg(shown));
    } else {
        announce(parent, QApplication::translate(
                             "Export", "Exported %1. Its parameters and the program's version are in %2.")
                             .arg(shown, QFileInfo(companion).fileName()));
    }
}

} // namespace

char localDecimalMark() {
    return QLocale().decimalPoint() == u"," ? ',' : '.';
}

void copyTable(QWidget* source, const DataTable& table) {
    copyFrom(source, [&table] { return table; });
}

void copyChartData(QWidget* source, const ChartSpec& chart) {
    copyFrom(source, sourceOf(chart));
}

void saveTable(QWidget* parent, const TableOrigin& origin, const std::function<DataTable()>& make,
               const QString& suggestedName) {
    saveFrom(parent, origin, [table = inEnglish(make)] { return table; }, suggestedName);
}

void saveChartData(QWidget* parent, TableOrigin origin, const std::function<ChartSpec()>& make,
                   const QString& suggestedName) {
    const ChartSpec chart = inEnglish(make);
    if (chart.madeWith) {
        origin.scenario.parameters = *chart.madeWith;
    }
    saveFrom(parent, origin, sourceOf(chart), suggestedName);
}

} // namespace bouncelab
