// The cells of an OpenDocument spreadsheet (ODF 1.2, part 1, section 9).

#include "core/decoders/workbooks/workbook_formats.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace bouncelab::decoding {
namespace {

std::size_t repeatsOf(const QXmlStreamReader& xml, const char* attribute) {
    return std::max(xml.attributes().value(QLatin1String(attribute)).toUInt(), 1U);
}

/// Without comments and drawings.
QString paragraphsOf(QXmlStreamReader& xml) {
    QString text;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        xml.readNext();
        if (xml.isCharacters()) {
            text += xml.text();
        } else if (xml.isEndElement()) {
            --depth;
        } else if (xml.isStartElement() && xml.prefix() != u"text") {
            xml.skipCurrentElement();
        } else if (xml.isStartElement()) {
            text += xml.name() == u"span" ? u"" : u" ";
            ++depth;
        }
    }
    return text;
}

std::string odsCell(QXmlStreamReader& xml) {
    const QXmlStreamAttributes tag = xml.attributes();
    const QString shown = paragraphsOf(xml);
    // A cell with an error has the value 0.
    if (tag.hasAttribute("office:value") && tag.value("calcext:value-type") != u"error") {
        return numberCell(tag.value("office:value").toDouble());
    }
    // "PT14H59M58.72S", or "2024-03-01T14:59:58.72".
    static const QRegularExpression clock(QStringLiteral(R"(T(\d+)[H:](\d+)[M:]([\d.]+))"));
    const QString date = tag.value("office:date-value").toString();
    if (const auto time = clock.match(date + tag.value("office:time-value").toString()); time.hasMatch()) {
        return timeOfDayCell(3600 * time.captured(1).toDouble() + 60 * time.captured(2).toDouble() +
                             time.captured(3).toDouble());
    }
    return textCell(date.isEmpty() ? shown : date);
}

/// Equal cells and equal rows are stored once, with a count. Returns that of the row.
std::size_t readOdsRow(QXmlStreamReader& xml, std::size_t first, SheetWriter& sheets) {
    struct Run {
        std::size_t column;
        std::size_t count;
        std::string cell;
    };
    const std::size_t rows = repeatsOf(xml, "table:number-rows-repeated");
    std::vector<Run> runs;
    for (std::size_t column = 0; xml.readNextStartElement();) {
        const std::size_t count = repeatsOf(xml, "table:number-columns-repeated");
        if (std::string cell = odsCell(xml); !cell.empty()) {
            runs.push_back({column, count, std::move(cell)});
        }
        column += count;
    }
    for (std::size_t row = 0; row < rows && !runs.empty() && !sheets.isFull(); ++row) {
        for (const Run& run : runs) {
            for (std::size_t i = 0; i < run.count && !sheets.isFull(); ++i) {
                sheets.put(first + row, run.column + i, run.cell);
            }
        }
    }
    return rows;
}

} // namespace

void readOds(Archive& archive, SheetWriter& sheets) {
    if (archive.read("META-INF/manifest.xml").contains("encryption-data")) {
        throw WorkbookError(WorkbookError::Cause::Encrypted);
    }
    bool inSheet = false;
    std::size_t row = 0;
    archive.readXml("content.xml", [&](QXmlStreamReader& xml) {
        if (xml.name() == u"table") {
            sheets.addSheet(xml.attributes().value("table:name").toString().toStdString());
            inSheet = true;
            row = 0;
        } else if (xml.name() == u"table-row" && inSheet) {
            row += readOdsRow(xml, row, sheets);
        }
        return true;
    });
}

} // namespace bouncelab::decoding
