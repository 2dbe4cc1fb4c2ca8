#include "tests/fuzz/targets.h"

#include "core/import/table_files.h"
#include "core/measure/rows.h"
#include "core/measure/table.h"
#include "tests/support/zip_files.h"

#include <QTemporaryDir>

#include <map>

namespace bouncelab::fuzz {
namespace {

/// A mutation of a zip file would only break its checksums. So the input is the files within, each after a
/// line of "@" and its name.
testing::ZipFiles filesOf(std::string_view bytes) {
    std::map<std::string, std::string> files{{"a.txt", ""}};
    std::string* file = &files.begin()->second;
    for (const QByteArray& line : QByteArrayView(bytes).toByteArray().split('\n')) {
        if (line.startsWith('@') && line.size() > 1 && !line.contains('\0') && !line.endsWith('/')) {
            file = &files[line.mid(1).toStdString()];
        } else {
            *file += (file->empty() ? "" : "\n") + line.toStdString();
        }
    }
    return {files.begin(), files.end()};
}

bool acceptsWorkbook(std::string_view bytes) {
    static const QTemporaryDir folder;
    const std::string path = folder.filePath("a.zip").toStdString();
    testing::writeZip(path, filesOf(bytes));
    try {
        const Parameters options(readingOptions());
        const std::vector<Worksheet> sheets = readSheets(path);
        const Worksheet& sheet = chosenSheet(sheets, options);
        checkReadings(
            measureSheet("a.zip", sheet, readTable(tableText(sheet.bytes), options), options).readings);
        return true;
    } catch (const InputError& error) {
        checkRefusal(error);
        return false;
    }
}

constexpr const char* xlsxSeed = R"(@xl/workbook.xml
<workbook xmlns:r="r">
<sheet name="Drop" r:id="1"/>
</workbook>
@xl/_rels/workbook.xml.rels
<links>
<link Id="1" Target="/xl/a.xml"/>
<link Id="2" Type="a/sharedStrings" Target="strings.xml"/>
<link Id="3" Type="a/styles" Target="styles.xml"/>
</links>
@xl/strings.xml
<sst>
<si><r><t>Time</t></r><r><t> (s)</t></r><rPh><t>x</t></rPh></si>
</sst>
@xl/styles.xml
<styles>
<numFmt numFmtId="164" formatCode="[h]:mm:ss.0"/>
<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs>
</styles>
@xl/a.xml
<worksheet>
<row r="1"><c r="A1" t="s"><v>0</v></c><c t="inlineStr"><is><t>Note</t></is></c></row>
<row><c><v>0.5</v></c><c t="b"><v>1</v></c></row>
<row><c s="0"><f>A2+0.8</f><v>1.3</v></c><c s="2"><v>45000</v></c></row>
<row r="4"><c r="A4" t="n"><v>1.94</v></c><c r="B4" s="1"><v>0.6</v></c></row>
<row><c><v>2.452</v></c><c t="e"><v>#N/A</v></c></row>
</worksheet>
)";

constexpr const char* odsSeed = R"(@META-INF/manifest.xml
<manifest/>
@content.xml
<table:table xmlns:table="t" xmlns:office="o" xmlns:text="x" xmlns:calcext="c" table:name="Drop">
<table:table-row><c><text:p>Time<text:s/><text:span>(s)</text:span></text:p><office:annotation/></c></table:table-row>
<table:table-row table:number-rows-repeated="2"><c table:number-columns-repeated="3"/></table:table-row>
<table:table-row><c office:time-value="PT14H59M58.5S"/></table:table-row>
<table:table-row><c office:date-value="2024-03-01T14:59:59.3"/></table:table-row>
<table:table-row><c office:time-value="PT14H59M59.94S"/></table:table-row>
<table:table-row><c office:time-value="PT15H00M00.452S"/></table:table-row>
</table:table>
)";

std::vector<std::string> workbookSeeds() {
    return {xlsxSeed, odsSeed,
            "@meta/time.csv\nevent,time\nSTART,0\n@Raw Data.csv\n" +
                filesIn("resources/samples", "impact-times.csv").front()};
}

} // namespace

Target workbookTarget() {
    return {"workbook", acceptsWorkbook, workbookSeeds};
}

} // namespace bouncelab::fuzz
