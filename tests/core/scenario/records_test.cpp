#include "core/base/errors.h"
#include "core/scenario/parameter_json.h"

#include <QTest>

using namespace bouncelab;
using namespace std::string_literals;

namespace {

ParameterSpec length(const char* key, const char* label, double fallback, double least) {
    return {.key = key, .label = Phrase(label), .fallback = fallback, .limits = {least, 100}};
}

/// A list with two types of record, and one with a single type.
Parameters arena() {
    static const ParameterSpec name{
        .key = "name", .kind = ValueKind::Text, .fallback = ""s, .looksOnly = true};
    static const ParameterTable segment{recordType({"segment"}), name, length("x1", "Left", 0, -100),
                                        length("x2", "Right", 1, -100)};
    static const ParameterTable circle{recordType({"circle"}), name, length("radius", "Radius", 1, 0)};
    static const ParameterTable body{length("x", "Place", 0, -100)};
    static const ParameterTable table{length("gravity", "Gravity", 9.81, 0),
                                      {.key = "pieces",
                                       .label = Phrase("Pieces"),
                                       .kind = ValueKind::Records,
                                       .fallback = Records(),
                                       .limits = {0, 4},
                                       .recordTables = {&segment, &circle}},
                                      {.key = "bodies",
                                       .kind = ValueKind::Records,
                                       .fallback = Records(),
                                       .limits = {0, 4},
                                       .recordTables = {&body}}};
    Parameters values(table);
    assignText(values, "pieces",
               "[{\"type\": \"segment\", \"x2\": 3}, {\"type\": \"circle\", \"name\": \"Größe\"}, "
               "{\"radius\": 0.1, \"type\": \"circle\"}]");
    return values;
}

// A key of one type is not taken for another.
static_assert(std::is_convertible_v<NumberKey, PathTo<double>> &&
              !std::is_convertible_v<FlagKey, PathTo<double>>);

} // namespace

class RecordsTest : public QObject {
    Q_OBJECT

private slots:
    void pathsReadAndSetOneValue() {
        const Parameters before = arena();
        QCOMPARE(before.records("pieces").size(), 3U);
        QCOMPARE(before.number("pieces.0.x1"), 0.0);
        QCOMPARE(before.number("pieces.0.x2"), 3.0);
        QCOMPARE(before.text("pieces.1.name"), "Größe"s);

        Parameters after = before;
        assignText(after, "pieces.2.radius", "2,5");
        QCOMPARE(after.number("pieces.2.radius"), 2.5);
        QCOMPARE(before.number("pieces.2.radius"), 0.1);
        QCOMPARE(changedPaths(before, after), std::vector{"pieces.2.radius"s});
        QCOMPARE(labelOf(after, "pieces.2.radius"), "Pieces 2: Radius"s);
        QVERIFY(after.with("pieces.2.radius", 0.1) == before);
    }

    void anotherTypeKeepsWhatItCan() {
        const Parameters after = arena().with("pieces.1.type", "segment"s);
        QCOMPARE(after.text("pieces.1.name"), "Größe"s);
        QCOMPARE(after.number("pieces.1.x2"), 1.0);
        QCOMPARE(changedPaths(arena(), after), std::vector{"pieces.1.type"s});
    }

    void onlyLooksLeaveTheEffectAlone() {
        QVERIFY(sameInEffect(arena(), arena().with("pieces.0.name", "floor"s)));
        QVERIFY(!sameInEffect(arena(), arena().with("pieces.0.x1", 0.5)));
        QVERIFY(!sameInEffect(arena(), arena().with("pieces", Records())));
        QCOMPARE(changedPaths(arena(), arena().with("pieces", Records())), std::vector{"pieces"s});
    }

    void textReadsBackExactly() {
        Parameters given = arena().with("pieces.0.x1", 0.1 + 0.2).with("pieces.0.x2", -0.0);
        assignText(given, "bodies", "[{}, {\"x\": 1e-300}]");
        Parameters again(given.table());
        for (const char* key : {"pieces", "bodies"}) {
            assignText(again, key, typedText(given.value(key)));
        }
        QVERIFY(again == given);
        QVERIFY(std::signbit(again.number("pieces.0.x2")));
        QCOMPARE(typedText(given.value("bodies")), "[{\"x\":0},{\"x\":1e-300}]"s);
    }

    void refusalsNameThePath_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* path, const char* text, const char* words) {
            QTest::addRow("%s=%s", path, text) << path << text << words;
        };
        row("pieces.2.radius", "-1", "\"pieces.2.radius\" is -1; it must be a number from 0 to 100");
        row("pieces.2.radios", "1", "in \"pieces.2\": unknown key \"radios\"; did you mean \"radius\"?");
        row("pieces.0.radius", "1", "in \"pieces.0\": unknown key \"radius\"");
        row("peices.2.radius", "1", "did you mean \"pieces\"?");
        row("pieces.3.radius", "1", "\"pieces\" has no record \"3\"; they are numbered from 0 to 2");
        row("pieces.-1.radius", "1", "no record \"-1\"");
        row("pieces.99999999999999999999.radius", "1", "no record");
        row("pieces..radius", "1", "no record");
        row("pieces.", "1", "no record");
        row("bodies.0.x", "1", "it is empty");
        row("pieces.2", "1", "name one of its keys, as in pieces.2.radius");
        row("gravity.0", "1", "unknown key \"gravity.0\"");
        row("pieces.2.type", "ring", "\"pieces.2.type\" is \"ring\"; it must be one of segment, circle");
        row("pieces", "3", "it must be a list of 0 to 4 records");
        row("pieces", "[3]", "\"pieces.0\" is 3; it must be an object");
        row("pieces", "[{}]", "\"pieces.0.type\" is \"\"; it must be one of segment, circle");
        row("pieces", "[{\"type\": \"circle\", \"radius\": \"2\"}]", "\"pieces.0.radius\" is the text \"2\"");
        row("pieces", "[{\"type\": \"circle\", \"x1\": 2}]", "in \"pieces.0\": unknown key \"x1\"");
        row("bodies", "[{}, {}, {}, {}, {}]", "\"bodies\" is a list of 5; it must be a list of 0 to 4");
        row("bodies", "[{},]", "line 1, column 5");
    }

    void refusalsNameThePath() {
        QFETCH(QString, path);
        QFETCH(QString, text);
        QFETCH(QString, words);
        Parameters values = arena();
        QString message;
        try {
            assignText(values, path.toStdString(), text.toStdString());
        } catch (const InputError& error) {
            message = QString::fromUtf8(error.what());
        }
        QVERIFY2(message.contains(words), qPrintable(message));
        QVERIFY(values == arena());
    }
};

QTEST_APPLESS_MAIN(RecordsTest)
#include "records_test.moc"
