#include "core/decoders/workbooks/workbook_formats.h"

#include <QFile>
#include <QRegularExpression>

namespace bouncelab::decoding {
namespace {

void readZippedTables(Archive& archive, SheetWriter& sheets) {
    // A Mac adds a hidden twin of each file.
    static const QRegularExpression table(QStringLiteral(R"((^|/)[^./][^/]*\.(csv|tsv|txt|dat|log)$)"),
                                          QRegularExpression::CaseInsensitiveOption);
    for (const std::string& name : archive.names()) {
        if (QString::fromStdString(name).contains(table)) {
            sheets.addSheet(name, archive.read(name, mostWorksheetBytes + 1).toStdString());
        }
    }
}

} // namespace

std::vector<Worksheet> readWorkbook(const std::string& path, const Attendant& attend) {
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly)) {
        throw WorkbookError(WorkbookError::Cause::Damaged);
    }
    if (static_cast<std::size_t>(file.size()) > mostWorkbookBytes) {
        throw WorkbookError(WorkbookError::Cause::TooLarge);
    }
    SheetWriter sheets;
    if (file.peek(2) != "PK") {
        // With a password, an .xlsx is wrapped in the container of an .xls, as a stream of this name.
        constexpr std::u16string_view wrapped = u"EncryptedPackage";
        if (file.readAll().contains(
                QByteArrayView(reinterpret_cast<const char*>(wrapped.data()), 2 * std::ssize(wrapped)))) {
            throw WorkbookError(WorkbookError::Cause::Encrypted);
        }
        readXls(path, sheets);
    } else if (Archive archive(path, attend); archive.holds("xl/workbook.xml")) {
        readXlsx(archive, sheets);
    } else if (archive.holds("META-INF/manifest.xml")) {
        readOds(archive, sheets);
    } else {
        readZippedTables(archive, sheets);
    }
    return sheets.take();
}

} // namespace bouncelab::decoding
