#include "core/base/csv.h"
#include "core/base/errors.h"
#include "core/base/files.h"
#include "core/base/png_text.h"
#include "core/format/scenario_file.h"
#include "core/measure/measurement.h"
#include "core/systems/catalogue.h"
#include "tests/support/checks.h"
#include "tests/support/png_bytes.h"

#include <QDir>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

#include <cmath>

using namespace bouncelab;
using testing::refusalThrownBy;

namespace {

QByteArray bowlWith(const QByteArray& members) {
    return R"({"format": "bouncelab", "version": 1, "system": "bowl", )" + members + "}";
}

QByteArray inPicture(const QByteArray& text) {
    return QByteArray::fromStdString(testing::png::pictureWith(scenarioKeyword, text.toStdString()));
}

QString refusalOf(const QByteArray& bytes) {
    return refusalThrownBy([&] { parseScenario(bytes.toStdString(), "a.bounce"); });
}

} // namespace

class ScenarioFileTest : public QObject {
    Q_OBJECT

private slots:
    void everySystemRoundTripsWithEveryKeyWritten() {
        for (const Model* model : catalogue()) {
            Scenario scenario = newScenario(*model);
            scenario.about.set("title", "Naïve \"quotes\" \\ <b>\n");
            scenario.about.set("duration", 0.1 + 0.2);
            scenario.view.set("zoom", 1e12 / 3);
            const std::string text = scenarioText(scenario);
            QVERIFY(parseScenario(text, "a") == scenario);
            for (const ParameterSpec& spec : model->info.parameters) {
                QVERIFY(text.find('"' + spec.key + "\":") != std::string::npos);
                QVERIFY2(scenario.view.find(spec.key) == nullptr, "--set could not tell the two apart");
            }
        }
    }

    void aSaveKeepsTheSignOfZeroAndFitOptionsWithNoData() {
        const Scenario read = parseScenario(
            bowlWith(R"("parameters": {"x": -0.0}, "fit": {"gravity": 1.62})").toStdString(), "a");
        const Scenario again = parseScenario(scenarioText(read), "a");
        QVERIFY(std::signbit(again.parameters.number("x")));
        QCOMPARE(again.fit.number("gravity"), 1.62);
    }

    void readsFilesAsPeopleSaveThem_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QByteArray plain = bowlWith("\n\"title\": \"Café\",\n\"parameters\": {\"x\": 0.25}\n");
        const auto changed = [&](const char* from, const char* to) {
            return QByteArray(plain).replace(from, to);
        };
        QTest::newRow("plain") << plain;
        QTest::newRow("byte-order mark") << "\xEF\xBB\xBF" + plain;
        QTest::newRow("CRLF") << changed("\n", "\r\n");
        QTest::newRow("CR") << changed("\n", "\r");
        QTest::newRow("tabs and blank lines") << "\n" + changed(": ", "\t:\t") + "\n\n";
        QTest::newRow("line comments") << "// first\n" + changed("\n", " // \"x\": 1\r\n");
        QTest::newRow("block comments") << changed(": ", ": /* a\nb */ ");
        QTest::newRow("exponent") << changed("0.25", "2.5E-1");
        QTest::newRow("escaped accent") << changed("é", "\\u00e9");
        for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            const char* name = QStringEncoder::nameForEncoding(encoding);
            const QString text = QString::fromUtf8(changed("\n", "\r\n"));
            QTest::addRow("%s", name) << QByteArray(QStringEncoder(encoding)(text));
            QTest::addRow("%s, marked", name)
                << QByteArray(QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text));
        }
    }

    void readsFilesAsPeopleSaveThem() {
        QFETCH(QByteArray, bytes);
        Scenario expected = newScenario(modelNamed("bowl"));
        expected.about.set("title", std::string("Café"));
        expected.parameters.set("x", 0.25);
        QVERIFY(parseScenario(bytes.toStdString(), "a") == expected);
        if (!bytes.contains('\0')) { // which PNG forbids in a text
            QVERIFY(parseScenario(inPicture(bytes).toStdString(), "a") == expected);
        }
    }

    void namesTheCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto row = [](const QByteArray& bytes, const char* cause) {
            QTest::newRow(cause) << bytes << cause;
        };
        const auto parameters = [](const QByteArray& members) {
            return bowlWith("\"parameters\": {" + members + "}");
        };
        row("", "is empty");
        row("t,x\n1,2\n", "not a Bounce Lab scenario");
        row(QByteArray("PK\3\4\0\0", 6), "not a text file");
        row(R"({"name": "x"})", "lacks \"format\"");
        row("{\n  \"format\": \"bounce", "line 2, column 20: the file ends too early");
        row(R"({"format": "bouncelab", "version": 2, "novel": 1})", "newer Bounce Lab");
        row(R"({"format": "bouncelab", "version": 1})", "\"system\" is missing");
        row(R"({"format": "bouncelab", "version": 1, "system": "Bowl"})", "did you mean \"bowl\"");
        row(bowlWith("\"title\": \"Caf\xE9 au lait\""), "not valid UTF-8");
        row(bowlWith("\"paramters\": {}"), "did you mean \"parameters\"");
        row(bowlWith("\"balls\": 3"), "inside \"parameters\"");
        row(R"({"Format": "bouncelab", "Version": 1})", "unknown key \"Format\"; did you mean \"format\"");
        row(R"({"format": "bouncelab", "Version": 1})", "unknown key \"Version\"; did you mean \"version\"");
        row(R"({"format": "BounceLab"})", "it must be \"bouncelab\"");
        row(R"({"format": "bouncelab", "version": "1"})", "must be the number 1");
        row(bowlWith(R"("view": {"trails": True})"), "true or false");
        row(bowlWith(R"("view": {"map_zoom": [0, 1, 0, 1,]})"), "before the closing bracket");
        row(bowlWith("“title”: 1"), "straight double quotes");
        row(bowlWith("\"duration\": 1,"), "comma stands before");
        row(bowlWith("\"notes\": " + QByteArray(100, '[')), "nested more than 32 deep");
        row(bowlWith("\"notes\": [" + QByteArray("0,").repeated(1'000'000) + "0]"),
            "limit of 1000000 values");
        row(parameters(R"("Radius": 1)"), "did you mean \"radius\"");
        row(parameters(R"("x": 0.1, "x": 0.2)"), "given twice");
        row(parameters(R"("x": "0.1")"), "without quotes");
        row(parameters(R"("x": 0,1)"), "decimal comma");
        row(parameters(R"("x": null)"), "\"x\" is null");
        row(parameters(R"("x": NaN)"), "\"x\" is \"NaN\"");
        row(parameters(R"("x": 1e999)"), "finite number");
        row(parameters(R"("radius": -1)"), "\"radius\" is -1; it must be a number from");
        row(parameters(R"("balls": 1e12)"), "\"balls\" is 1e12");
        row(parameters(R"("balls": 2.5)"), "whole number");
        row(parameters(R"("shape": "cube")"), "one of circle");
        row(parameters(R"("x": 0.9, "height": 0.1)"), "inside the bowl");
        row(parameters(R"("ceiling": 0.95)"), "above the rim");
    }

    void namesTheCause() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const bool fitsInPicture = !bytes.isEmpty() && !bytes.contains('\0');
        for (const QString& message :
             {refusalOf(bytes), refusalOf(fitsInPicture ? inPicture(bytes) : bytes)}) {
            QVERIFY2(message.startsWith("a.bounce: ") && message.contains(cause), qPrintable(message));
        }
    }

    void aFileCutShortIsRefused() {
        const QByteArray whole = QByteArray::fromStdString(scenarioText(newScenario(modelNamed("floor"))));
        for (qsizetype length = 1; length < whole.size() - 1; ++length) {
            QVERIFY2(refusalOf(whole.left(length)).contains("cut short"), whole.left(length).right(20));
        }
    }

    void aFileOverItsLimitIsRefusedUnread() {
        const QTemporaryDir folder;
        for (const auto& [start, mebibytes] :
             {std::pair{std::string("{"), 16}, {testing::png::picture(), 512}}) {
            const QString path = folder.filePath(QString::number(mebibytes));
            writeFile(path.toStdString(), start);
            QVERIFY(QFile::resize(path, (qint64{mebibytes} << 20U) + 1));
            const QString message = refusalThrownBy([&] { loadScenario(path.toStdString()); });
            QVERIFY2(message.contains(QStringLiteral("limit of %1 MiB").arg(mebibytes)), qPrintable(message));
        }
    }

    void whatWouldNotOpenIsNotSaved() {
        Scenario scenario = newScenario(modelNamed("floor"));
        // Only the size of the file bounds a text, as in every release.
        scenario.about.set("notes", std::string(1U << 20U, 'a'));
        QVERIFY(parseScenario(scenarioText(scenario), "a") == scenario);

        // JSON spells a control code with six letters.
        const QByteArray comments = QByteArray("# " + QByteArray(60'000, '\1') + '\n').repeated(50);
        scenario.about.set("notes", std::string());
        scenario.attachment =
            readMeasurement("a", "t\n0\n0.8\n1.44\n" + comments.toStdString(), Parameters(readingOptions()));
        QVERIFY(refusalThrownBy([&] {
                    scenarioText(scenario);
                }).contains("measured data, the scenario is larger"));

        scenario.attachment = readMeasurement("a", "t\n0\n0.8\n1.44\n", Parameters(readingOptions()));
        scenario.about.set("notes", std::string(17U << 20U, 'a'));
        QVERIFY(
            refusalThrownBy([&] { scenarioText(scenario); }).contains("16 MiB; shorten its title or notes"));
    }

    void anUnfinishedSaveLeavesTheOldFile() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("a.bounce").toStdString();
        writeFile(path, "old");
        AtomicFile(path).write("half of the new");
        QCOMPARE(readFile(path, 100), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files).size(), 1);
    }

    void textInATableStaysText() {
        QCOMPARE(delimited({{"=1+1", "a,\"b\""}, {{100000, 0.5}, {NAN}}}),
                 "'=1+1,\"a,\"\"b\"\"\"\n100000,\n0.5,\n");
    }
};

QTEST_APPLESS_MAIN(ScenarioFileTest)
#include "scenario_file_test.moc"
