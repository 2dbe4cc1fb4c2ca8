#include "ui/export/table_export.h"

#include "ui/export/file_dialogs.h"

#include <QApplication>
#include <QClipboard>
#include <QLocale>

namespace bouncelab {

void copyTable(QWidget* source, const DataTable& table) {
    const char decimalMark = QLocale().decimalPoint() == u"," ? ',' : '.';
    QApplication::clipboard()->setText(QString::fromStdString(delimited(table, '\t', decimalMark)));
    announce(source, QApplication::translate("Export", "Copied. Paste it into a spreadsheet."));
}

void saveTable(QWidget* parent, const DataTable& table, const QString& suggestedName) {
    const QString path =
        askWhereToSave(parent, QApplication::translate("Export", "Save Data"), suggestedName,
                       QApplication::translate("Export", "CSV table"), QStringLiteral("csv"));
    if (!path.isEmpty()) {
        exportFile(parent, path, [&] { return QByteArray::fromStdString(delimited(table)); });
    }
}

} // namespace bouncelab
