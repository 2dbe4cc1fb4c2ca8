#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "core/import/data_files.h"
#include "core/import/table_files.h"
#include "core/measure/fit.h"
#include "core/measure/rows.h"
#include "core/systems/catalogue.h"
#include "tests/support/checks.h"
#include "tests/support/zip_files.h"

#include <QTemporaryDir>

using namespace bouncelab;

namespace {

using Files = testing::ZipFiles;

std::string pathOf(const std::string& name) {
    return BOUNCELAB_SOURCE_DIR "/tests/data/measurements/" + name;
}

std::string bytesOf(const std::string& name) {
    return readFile(pathOf(name), mostTableBytes);
}

std::shared_ptr<const Measurement> imported(const std::string& path, const std::string& sheet = {}) {
    return importData(path, Parameters(readingOptions()).with(keys::reading::sheet, sheet));
}

FitResult fitOf(const std::string& path, const std::string& sheet = {}) {
    return fitReadings(imported(path, sheet)->readings, Parameters(fitOptions()));
}

QString faultOf(const std::string& path, const std::string& sheet = {}) {
    try {
        return QString("fitted: %1").arg(fitOf(path, sheet).estimates.front().value);
    } catch (const InputError& error) {
        return error.what();
    }
}

Files xlsxWith(const std::string& rows) {
    return {{"xl/workbook.xml", R"(<workbook xmlns:r="r"><sheet name="A" r:id="1"/></workbook>)"},
            {"xl/_rels/workbook.xml.rels", R"(<a><b Id="1" Target="/xl/a.xml"/></a>)"},
            {"xl/a.xml", "<worksheet>" + rows + "</worksheet>"}};
}

Files odsWith(const std::string& rows, const std::string& manifest = "<a/>") {
    return {{"META-INF/manifest.xml", manifest},
            {"content.xml",
             R"(<table:table xmlns:table="t" xmlns:office="o" table:name="A">)" + rows + "</table:table>"}};
}

} // namespace

/// LibreOffice wrote the files lab.*. Their sheets hold notes; rebounds at e = 0.8 under merged headers, with
/// formulas; and a log at e = 0.76 whose times of day pass midnight.
class WorkbookTest : public QObject {
    Q_OBJECT

    std::string zipped(const Files& files, const char* password = nullptr) {
        const std::string path = folder_.filePath("a.zip").toStdString();
        testing::writeZip(path, files, password);
        return path;
    }

    std::string written(const std::string& bytes) {
        const std::string path = folder_.filePath("a.xls").toStdString();
        writeFile(path, bytes);
        return path;
    }

    QTemporaryDir folder_;

private slots:
    void takesTheOneSheetWithAMeasurement() {
        for (const char* name : {"workbook.xlsx", "old-workbook.xls"}) {
            const FitResult fit = fitOf(pathOf(name));
            VERIFY_NEAR(fit.estimate("restitution").value, 0.76, 0.01);
            VERIFY_NEAR(fit.estimate("gravity").value, 9.81, 0.1);
        }
        VERIFY_NEAR(fitOf(pathOf("phone-on-a-spring.zip")).estimate("frequency").value, 1.3, 0.005);

        const std::string track = bytesOf("two-runs.csv");
        const std::string path =
            zipped({{"meta/time.csv", "event,experiment time\nSTART,0\nPAUSE,3\nSTART,4\n"},
                    {"__MACOSX/._Raw Data.csv", track},
                    {"Autocorrelation.csv", track},
                    {"readme.txt", "Taken on 3 May"},
                    {"Raw Data.csv", track}});
        QCOMPARE(imported(path)->options.text("sheet"), "Raw Data.csv");
        QCOMPARE(imported(path, "autocorrelation")->options.text("sheet"), "Autocorrelation.csv");
    }

    void asksBetweenSheets() {
        QVERIFY(faultOf(pathOf("lab.xlsx")).contains(R"("Drops <b>", "Log" could each)"));
        QVERIFY(faultOf(pathOf("lab.xlsx"), "4").contains(R"(one of "Notes", "Drops <b>", "Log")"));
        // A sheet with a slip in it may still be the one that is meant.
        const std::string peaks = bytesOf("peak-by-bounce.csv");
        QVERIFY(faultOf(zipped({{"a.csv", peaks + "7,O.07\n"}, {"b.csv", peaks}})).contains("could each"));
        QCOMPARE(imported(zipped({{"2.csv", peaks}, {"b.csv", peaks}}), "2")->options.text("sheet"), "b.csv");
    }

    void readsFormulasMergedHeadersAndTimesOfDay() {
        for (const char* name : {"lab.xlsx", "lab.ods"}) {
            const FitResult drops = fitOf(pathOf(name), "2");
            QCOMPARE(drops.usedCount(), 15U);
            VERIFY_NEAR(drops.points.back().time, 1.2, 1e-12);
            VERIFY_NEAR(drops.estimate("restitution").value, 0.8, 0.003);
            const FitResult log = fitOf(pathOf(name), "log");
            VERIFY_NEAR(log.estimate("restitution").value, 0.76, 0.001);
            VERIFY_NEAR(log.estimate("gravity").value, 9.81, 0.01);
        }
        QVERIFY(faultOf(pathOf("lab.xls"), "2").contains("holds formulas"));
    }

    void spellsEachCellInOneWay() {
        const std::string rows =
            R"(<row r="2"><c r="B2" t="inlineStr"><is><r><t>a&#9;</t></r><r><t>b</t></r><rPh><t>c</t></rPh></is></c>)"
            R"(<c t="b"><v>1</v></c></row><row><c><v>1.234</v></c><c r="C3"><f>A1</f><v>0.30000000000000004</v></c></row>)";
        QCOMPARE(readSheets(zipped(xlsxWith(rows))).front().bytes, "\n\ta b\tTRUE\n1.2340\t\t0.3");
    }

    void aScenarioKeepsTheSheetWithoutTheFile() {
        const std::string path = written(bytesOf("workbook.xlsx"));
        Scenario scenario = newScenario(modelNamed("floor"));
        scenario.attachment = imported(path);
        QVERIFY(QFile::remove(QString::fromStdString(path)));
        const auto kept = measurementOf(parseScenario(scenarioText(scenario), "saved"));
        QCOMPARE(kept->options.text("sheet"), "Drop");
        QVERIFY(kept->readings.points == measurementOf(scenario)->readings.points);
    }

    void textUnderAWorkbooksNameIsText() {
        const FitResult fit = fitOf(written(bytesOf("peak-by-bounce.csv")), "1");
        VERIFY_NEAR(fit.estimate("restitution").value, 0.8, 0.01);
        QVERIFY(fit.remarks.front().warning && fit.remarks.front().option == "sheet");
    }

    void refusesWithTheCause() {
        const auto says = [](const std::string& path, const char* cause) {
            const QString refusal = faultOf(path);
            return refusal.contains(cause) ? "" : refusal.toStdString();
        };
        for (const char* name : {"workbook.xlsx", "old-workbook.xls", "lab.ods", "phone-on-a-spring.zip"}) {
            VERIFY_NO_FAULT(says(written(bytesOf(name).substr(0, 1500)), "damaged"));
        }
        std::string spoilt = bytesOf("phone-on-a-spring.zip");
        spoilt[9000] ^= 1;
        VERIFY_NO_FAULT(says(written(spoilt), "damaged"));
        spoilt = bytesOf("old-workbook.xls"); // as FreeXL 1.0.6 does not survive it
        spoilt[2833] = 0;
        spoilt[12386] = '\231';
        spoilt[12422] = '\177';
        QVERIFY(!faultOf(written(spoilt)).startsWith("fitted"));
        VERIFY_NO_FAULT(says(written(""), "no data"));
        VERIFY_NO_FAULT(says(zipped(xlsxWith("")), "no data"));
        VERIFY_NO_FAULT(says(zipped(xlsxWith("<row><c>")), "damaged"));
        VERIFY_NO_FAULT(says(zipped({{"a.jpg", "x"}}), "no sheet"));

        VERIFY_NO_FAULT(says(zipped({{"a.csv", "1,2"}}, "secret"), "password"));
        VERIFY_NO_FAULT(says(zipped(odsWith("", "<a><encryption-data/></a>")), "password"));
        const std::string stream("E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0", 32);
        VERIFY_NO_FAULT(says(written("\xD0\xCF\x11\xE0" + stream), "password"));

        VERIFY_NO_FAULT(says(zipped(xlsxWith(std::string(mostUnpackedBytes, ' '))), "unpacked"));
        VERIFY_NO_FAULT(says(zipped({{"a.csv", std::string(2 * mostTableBytes, '1')}}), "limit of 8 MiB"));
        VERIFY_NO_FAULT(
            says(zipped(odsWith(
                     R"(<table:table-row table:number-rows-repeated="2000000000"><table:table-cell )"
                     R"(table:number-columns-repeated="2000000000" office:value="1"/></table:table-row>)")),
                 "limit of 8 MiB"));
        Files many;
        while (many.size() <= mostWorksheets) {
            many.emplace_back(fmt::format("{}.csv", many.size()), "1");
        }
        VERIFY_NO_FAULT(says(zipped(many), "200 sheets"));
    }
};

QTEST_GUILESS_MAIN(WorkbookTest)
#include "workbook_test.moc"
