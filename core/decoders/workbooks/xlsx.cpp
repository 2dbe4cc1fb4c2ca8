// The cells of an Office Open XML workbook (ECMA-376, part 1, section 18).

#include "core/decoders/workbooks/workbook_formats.h"

#include <QDate>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <map>

namespace bouncelab::decoding {
namespace {

/// Dates and times are numbers of days, which only their format sets apart.
enum class Shown { Number, Date, Time };

Shown shownByCode(QString code) {
    static const QRegularExpression literal(QStringLiteral(R"("[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\])"));
    code = code.left(255).toLower().remove(literal);
    return code.contains(u'h') || code.contains(u's')   ? Shown::Time
           : code.contains(u'd') || code.contains(u'y') ? Shown::Date
                                                        : Shown::Number;
}

Shown shownByBuiltIn(int format) {
    return (format >= 18 && format <= 22) || (format >= 45 && format <= 47) ? Shown::Time
           : format >= 14 && format <= 17                                   ? Shown::Date
                                                                            : Shown::Number;
}

/// Of a string, whose runs may each have a style. Its phonetic reading is left out.
QString joinedRuns(QXmlStreamReader& xml) {
    QString text;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        if (!xml.readNextStartElement()) {
            --depth;
        } else if (xml.name() == u"t") {
            text += xml.readElementText();
        } else if (xml.name() == u"r") {
            ++depth;
        } else {
            xml.skipCurrentElement();
        }
    }
    return text;
}

class XlsxReader {
public:
    XlsxReader(Archive& archive, SheetWriter& sheets) : archive_(archive), sheets_(sheets) {}

    void read() {
        std::map<QString, std::string> parts;
        archive_.readXml("xl/_rels/workbook.xml.rels", [&](QXmlStreamReader& xml) {
            const QXmlStreamAttributes link = xml.attributes();
            const std::string target = link.value("Target").toString().toStdString();
            const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
            parts[link.value("Id").toString()] = part;
            if (link.value("Type").endsWith(u"/sharedStrings")) {
                readStrings(part);
            } else if (link.value("Type").endsWith(u"/styles")) {
                readStyles(part);
            }
            return true;
        });
        archive_.readXml("xl/workbook.xml", [&](QXmlStreamReader& xml) {
            const QXmlStreamAttributes sheet = xml.attributes();
            const auto id = std::ranges::find_if(sheet, [](auto& one) { return one.name() == u"id"; });
            if (xml.name() == u"sheet" && id != sheet.end()) {
                readSheet(parts[id->value().toString()],
                          sheets_.addSheet(sheet.value(QLatin1String("name")).toString().toStdString()));
            }
            return true;
        });
    }

private:
    void readStrings(const std::string& part) {
        archive_.readXml(part, [this](QXmlStreamReader& xml) {
            if (xml.name() == u"si") {
                strings_.push_back(textCell(joinedRuns(xml)));
            }
            return true;
        });
    }

    void readStyles(const std::string& part) {
        std::map<int, Shown> own;
        bool ofCells = false;
        archive_.readXml(part, [&](QXmlStreamReader& xml) {
            const int format = xml.attributes().value("numFmtId").toInt();
            ofCells = ofCells || xml.name() == u"cellXfs";
            if (xml.name() == u"numFmt") {
                own[format] = shownByCode(xml.attributes().value("formatCode").toString());
            } else if (xml.name() == u"xf" && ofCells) {
                styles_.push_back(own.contains(format) ? own[format] : shownByBuiltIn(format));
            }
            return true;
        });
    }

    /// A row or a cell that does not say where it stands follows the one before.
    void readSheet(const std::string& part, Worksheet& sheet) {
        std::size_t row = 0; // from 1, like the column
        std::size_t column = 0;
        archive_.readXml(part, [&](QXmlStreamReader& xml) {
            const QXmlStreamAttributes tag = xml.attributes();
            const QStringView place = tag.value(QLatin1String("r"));
            if (xml.name() == u"row") {
                row = place.isEmpty() ? row + 1 : place.toUInt();
                column = 0;
            } else if (xml.name() == u"c") {
                column = place.isEmpty() ? column + 1 : 0;
                for (const QChar c : place.left(3)) {
                    column = c >= u'A' && c <= u'Z' ? 26 * column + (c.unicode() - u'A' + 1) : column;
                }
                sheets_.put(row - 1, column - 1, readCell(xml, tag, sheet));
            }
            return !sheets_.isFull();
        });
    }

    std::string readCell(QXmlStreamReader& xml, const QXmlStreamAttributes& tag, Worksheet& sheet) const {
        QString value;
        bool formula = false;
        while (xml.readNextStartElement()) {
            formula = formula || xml.name() == u"f";
            if (xml.name() == u"v") {
                value = xml.readElementText();
            } else if (xml.name() == u"is") {
                value = joinedRuns(xml);
            } else {
                xml.skipCurrentElement();
            }
        }
        const QStringView type = tag.value(QLatin1String("t"));
        if (value.isEmpty()) {
            sheet.lacksFormulas = sheet.lacksFormulas || (formula && type != u"str");
            return {};
        }
        if (type == u"s") {
            if (value.toUInt() >= strings_.size()) {
                throw WorkbookError(WorkbookError::Cause::Damaged);
            }
            return strings_[value.toUInt()];
        }
        if (type == u"b") {
            return value == u"0" ? "FALSE" : "TRUE";
        }
        bool isNumber = false;
        const double number = value.toDouble(&isNumber);
        if (!isNumber || !(type.isEmpty() || type == u"n")) {
            return textCell(value);
        }
        const std::size_t style = tag.value(QLatin1String("s")).toUInt();
        const Shown shown = style < styles_.size() ? styles_[style] : Shown::Number;
        if (shown == Shown::Date && number > 0 && number < 1e6) {
            return textCell(QDate(1899, 12, 30).addDays(static_cast<qint64>(number)).toString(Qt::ISODate));
        }
        return shown == Shown::Time ? timeOfDayCell(number * 86'400) : numberCell(number);
    }

    Archive& archive_;
    SheetWriter& sheets_;
    std::vector<std::string> strings_;
    std::vector<Shown> styles_;
};

} // namespace

void readXlsx(Archive& archive, SheetWriter& sheets) {
    XlsxReader(archive, sheets).read();
}

} // namespace bouncelab::decoding
