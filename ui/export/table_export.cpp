#include "ui/export/table_export.h"

#include "ui/export/file_dialogs.h"
#include "ui/export/messages.h"

#include <QApplication>
#include <QClipboard>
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

DataTable inEnglish(const std::function<DataTable()>& make) {
    const English english;
    return make();
}

} // namespace

char localDecimalMark() {
    return QLocale().decimalPoint() == u"," ? ',' : '.';
}

void copyTable(QWidget* source, const DataTable& table) {
    QApplication::clipboard()->setText(QString::fromStdString(delimited(table, '\t', localDecimalMark())));
    announce(source, QApplication::translate("Export", "Copied. Paste it into a spreadsheet."));
}

void saveTable(QWidget* parent, const std::function<DataTable()>& make, const QString& suggestedName) {
    const DataTable table = inEnglish(make);
    const QString path =
        askWhereToSave(parent, QApplication::translate("Export", "Save Data"), suggestedName,
                       QApplication::translate("Export", "CSV table"), QStringLiteral("csv"));
    if (!path.isEmpty()) {
        exportFile(parent, path, [&] { return QByteArray::fromStdString(delimited(table)); });
    }
}

} // namespace bouncelab
