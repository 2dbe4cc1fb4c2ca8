#include "core/engine/errors.h"
#include "core/io/csv.h"
#include "core/io/files.h"
#include "core/io/scenario_file.h"
#include "core/systems/catalogue.h"

#include <QDir>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

#include <random>

using namespace bouncelab;

namespace {

QByteArray bowlWith(const QByteArray& members) {
    return R"({"format": "bouncelab", "version": 1, "system": "bowl", )" + members + "}";
}

QString refusalOf(const QByteArray& bytes) {
    try {
        parseScenario(bytes.toStdString(), "a.bounce");
    } catch (const InputError& error) {
        return QString::fromUtf8(error.what());
    }
    return {};
}

} // namespace

class ScenarioFileTest : public QObject {
    Q_OBJECT

private slots:
    void everySystemRoundTripsWithEveryKeyWritten() {
        for (const Model* model : catalogue()) {
            Scenario scenario(*model);
            scenario.about.set("title", "Naïve \"quotes\" \\ <b>\n");
            scenario.about.set("duration", 0.1 + 0.2);
            scenario.view.set("zoom", 1e12 / 3);
            const std::string text = scenarioText(scenario);
            QVERIFY(parseScenario(text, "a") == scenario);
            for (const ParameterSpec& spec : model->info().parameters) {
                QVERIFY(text.find('"' + spec.key + "\":") != std::string::npos);
                QVERIFY2(scenario.view.find(spec.key) == nullptr, "--set could not tell the two apart");
            }
        }
    }

    void readsFilesAsPeopleSaveThem() {
        const QString text = "// a comment\r\n" + bowlWith(R"("title": "Café",)"
                                                           "\r\n"
                                                           R"("parameters": {"x": 2.5E-1})");
        std::vector<QByteArray> forms{text.toUtf8(), "\xEF\xBB\xBF" + text.toUtf8()};
        for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            forms.emplace_back(QStringEncoder(encoding)(text));
            forms.emplace_back(QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text));
        }
        for (const QByteArray& bytes : forms) {
            const Scenario scenario = parseScenario(bytes.toStdString(), "a");
            QCOMPARE(scenario.title(), "Café");
            QCOMPARE(scenario.parameters.number("x"), 0.25);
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
        row(bowlWith("\"duration\": 1,"), "comma stands before");
        row(bowlWith("\"notes\": " + QByteArray(100, '[')), "nested");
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
        const QString message = refusalOf(bytes);
        QVERIFY2(message.startsWith("a.bounce: ") && message.contains(cause), qPrintable(message));
    }

    void damagedFilesAreRefusedOrWhole() {
        std::mt19937 random(7);
        for (const Model* model : catalogue()) {
            const QByteArray whole = QByteArray::fromStdString(scenarioText(Scenario(*model)));
            for (int trial = 0; trial < 600; ++trial) {
                QByteArray bytes = whole;
                const auto place = static_cast<qsizetype>(random() % static_cast<unsigned>(whole.size() - 2));
                QVERIFY(!refusalOf(bytes.left(place)).isEmpty());
                bytes[place] = static_cast<char>(random());
                if (refusalOf(bytes).isEmpty()) {
                    const Scenario read = parseScenario(bytes.toStdString(), "a");
                    QVERIFY(parseScenario(scenarioText(read), "a") == read);
                }
            }
        }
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
