#include "core/base/files.h"
#include "core/measure/rows.h"
#include "tests/core/measure/drops.h"
#include "tests/support/checks.h"

#include <fmt/format.h>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

const Drop drop{.frameRate = 25, .noise = 0};

/// The drop as a file. In `row`, t, ms and f are the time; y, cm and mm the height; px counts down at 500 a
/// metre.
QByteArray fileOf(const char* head, const char* row, bool decimalCommas = false) {
    std::string text;
    for (int frame = 0; frame < 80; ++frame) {
        const double t = frame / drop.frameRate;
        const double y = drop.at(t);
        text +=
            fmt::format(fmt::runtime(row), fmt::arg("t", t), fmt::arg("ms", 40 * frame), fmt::arg("f", frame),
                        fmt::arg("y", y), fmt::arg("cm", 100 * y), fmt::arg("mm", 1000 * y),
                        fmt::arg("px", -500 * y), fmt::arg("x", 0.1 + 0.01 * t));
    }
    std::ranges::replace(text, '.', decimalCommas ? ',' : '.');
    return head + QByteArray::fromStdString(text);
}

/// `settings` is a list such as "frame_rate=25 direction=down".
Readings read(const QByteArray& bytes, const QString& settings = {}) {
    Parameters options(readingOptions());
    for (const QString& setting : settings.split(' ', Qt::SkipEmptyParts)) {
        const std::string key = setting.section('=', 0, 0).toStdString();
        options.set(key, interpret(options.spec(key), setting.section('=', 1).toStdString()));
    }
    return readMeasurement("", tableText(bytes.toStdString()), options)->readings;
}

QByteArray sample(const char* path) {
    return QByteArray::fromStdString(readFile(std::string(BOUNCELAB_SOURCE_DIR "/") + path, mostTableBytes));
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void readsEveryForm_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("settings");
        const auto add = [](const char* name, const QByteArray& bytes, const char* settings = "") {
            QTest::newRow(name) << bytes << settings;
        };
        const QByteArray plain = fileOf("t,y\n", "{t},{y:.5f}\n");
        const QString wide = plain;
        add("plain", plain);
        add("Tracker", fileOf(",mass A,,\nt,x,y,\n", "{t:E},{x:E},{y:E}\n") + "3.2,,\n");
        add("Tracker, two tracks",
            fileOf("#multi:\n\tA\t\tB\t\t\nt\tx\ty\tx\ty\t\n", "{t}\t1\t{x}\t{x}\t{y}\t\n"));
        add("phyphox", fileOf("\"Time (s)\",\"Speed (m/s)\",\"Distance (cm)\"\n", "{t:E},{px:E},{cm:E}\n") +
                           "NaN,1,NaN\n");
        add("semicolons", fileOf("Zeit [s];Höhe [cm]\r\n", "{t};{cm:.3f}\r\n", true));
        add("Latin-1", fileOf("Zeit in ms;H\xF6he in mm\n", "{ms};{mm:.2f}\n", true));
        add("quoted commas", fileOf("t,y\n", "\"{t}\",\"{y:.5f}\"\n", true));
        add("byte-order mark", "\xEF\xBB\xBF" + plain);
        add("UTF-16", "\xFF\xFE" + QByteArray(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size()));
        add("old Mac lines", QByteArray(plain).replace('\n', '\r'));
        add("titles", fileOf("Drop 3, room 12\nfps,25\n\n,,\nheight,time\n\n", "{y},{t}\n\n") + "Mean,1.5\n");
        add("row of units", fileOf("t\ty\nms\tcm\n", "{ms}\t{cm}\n"));
        add("units in cells", fileOf("t,y\n", "{t} s,{cm} cm\n"));
        add("spaces", fileOf("# t (s)  y (mm)\n", "  {t}   {mm}\n"));
        add("spaces and commas", fileOf("", "{t} {y:.5f}\n", true));
        add("padding", fileOf("t, y\n", "{t}, {y}\n"));
        add("no header", fileOf("", "{y},{t},{x}\n"));
        add("row numbers and words", fileOf(",name,t_ms,y_cm\n", "{f},ball,{ms},{cm}\n"));
        add("unmarked units", fileOf("t,y\n", "{ms},{cm}\n"));
        add("pixels and frames", fileOf("frame,y (px)\n", "{f},{px}\n"),
            "frame_rate=25 pixels_per_metre=500");
        add("labels", fileOf("Ready\n", "t_ms:{ms},y_cm:{cm}\n"));
        add("quoted labels", fileOf("", "\"t_ms:{ms}\",\"y_cm:{cm}\"\n"));
        add("labels and spaces", fileOf("", "time (s) = {t}\theight (m) = {y}\n"));
        add("time of day beside a clock", fileOf("Time,t (ms),y\n", "12:00:00.5,{ms},{y}\n"));
        add("heights alone", fileOf("y\n", "{y}\n"), "frame_rate=25");
        add("chosen columns", fileOf("a,b,c\n", "{t},{px},{y}\n"), "time_column=1 height_column=C");
        add("grouped thousands", fileOf("t (ms);y (m)\n", "{ms};{y:.5f}\n", true)
                                     .replace("\n1000;", "\n1.000;")
                                     .replace("\n2000;", "\n2 000;"));
        QByteArrayList lines = plain.split('\n');
        std::reverse(lines.begin() + 1, lines.end());
        add("newest first", lines.join('\n'));
    }

    void readsEveryForm() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, settings);
        Readings readings;
        QVERIFY_THROWS_NO_EXCEPTION(readings = read(bytes, settings));
        QCOMPARE(readings.points.size(), 80U);
        for (int frame = 0; frame < 80; ++frame) {
            VERIFY_NEAR(readings.points[frame].x, frame / 25.0, 1e-9);
            VERIFY_NEAR(readings.points[frame].y, drop.at(frame / 25.0), 1e-5);
        }
    }

    void fullWidthHeadersGiveTheirUnits() {
        // A spring, since for a drop the unit could be guessed from gravity.
        for (const char* head : {"Time （s）\tHeight （cm）\n", "ｔ（ｓ）\tｙ（ｃｍ）\n", "t【s】\ty【㎝】\n",
                                 "t\ty\n（s）\t（cm）\n"}) {
            const Readings readings = read(fileOf(head, "{t}\t{cm}\n"), "model=spring");
            VERIFY_NEAR(readings.points.at(1).y, drop.at(1 / 25.0), 1e-12);
        }
        VERIFY_NEAR(read(fileOf("t （s） y （mm）\n", "{t} {mm}\n"), "model=spring").points.at(1).y,
                    drop.at(1 / 25.0), 1e-12);
    }

    void aTimeOfDayPassesMidnight() {
        const Readings readings = read("23:59:59.500\n0:00:00.300\n0:00:00.940\n0:00:01.452\n");
        VERIFY_NEAR(readings.points.at(3).x - readings.points.at(0).x, 1.952, 1e-9);
    }

    void readsImpactLists() {
        for (const char* text :
             {"0.5\n1.3\n1.94\n2.452\n", "Impacts\n0,5\n1,3\n1,94\n2,452", "0.5, 1.3, 1.94, 2.452",
              "500\n1300\n1940\n2452\n", "bounce,time (ms)\n1,500\n2,1300\n3,1940\n4,2452\n5,0\n",
              "0,5;1,3;1,94;2,452", "time\n-\n0.5\n1.3\n1.94\n2.452\n",
              "time,\n1.100,\n1.700,\n2.140,\n2.452,\n", "Zeit (s)\n1,100\n1,700\n2,140\n2,452\n"}) {
            const Readings readings = read(text);
            QCOMPARE(readings.model(), "impacts");
            QCOMPARE(readings.points.size(), 4U);
            QCOMPARE(readings.points[0].y, 0);
            VERIFY_NEAR(readings.points[3].x, 2.452, 1e-12);
        }
    }

    void asksOrRefuses_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("option");
        const auto add = [](const char* name, const QByteArray& bytes, const char* message,
                            const char* option = "") { QTest::newRow(name) << bytes << message << option; };
        const QByteArray plain = fileOf("t,y\n", "{t},{y:.5f}\n");
        add("unknown unit", fileOf("t,y (yd)\n", "{t},{y}\n"), "y (yd)", "height_unit");
        add("thousands", fileOf("t;y\n", "{ms};{mm:.0f}\n").replace(";1500", ";1.500"),
            "line 2, column 2: \"1.500\"", "decimal");
        add("one number or two", "1,25\n2,5\n3,125\n", "line 1: \"1,25\"", "decimal");
        add("commas for both", fileOf("t,y\n", "{t:.2f},{y:.4f}\n", true), "line 2 falls into 4 cells");
        add("typing slip", QByteArray(plain).replace("0.08,1.5", "0.08,1.5.2"), "line 4, column 2");
        add("slip in the first row", QByteArray(plain).replace("y\n0,1.5", "y\n0,l.5"), "line 2, column 2");
        add("two runs", plain + fileOf("t,y\n", "{t},{x}\n"), "line 83: the time goes back");
        add("times alone", fileOf("t,y\n", "{t},\n").replace("0.08,\n0.12,\n", ""), "no heights",
            "height_column");
        add("intervals", "0.8\n0.64\n0.51\n", "line 2", "model");
        add("empty", "", "no data");
        add("only a header", "t,y\n", "no rows of numbers");
        add("workbook", "PK\3\4", "CSV");
        add("too long", QByteArray("1.5,2\n").repeated(mostTableRows + 1), "limit of 200000 rows");
        add("too wide", QByteArray("1.5,").repeated(mostTableColumns + 1), "limit of 1000 columns");
        add("too many cells", QByteArray(QByteArray("1;").repeated(1000) + '\n').repeated(2001),
            "line 2001: the table has more than the limit of 2000000 cells");
        QByteArray impacts = "t (s)\n";
        for (int bounce = 0; bounce <= 2000; ++bounce) {
            impacts += QByteArray::number(1000 * (1 - std::pow(0.999, bounce)), 'f', 9) + '\n';
        }
        add("too many impacts", impacts, "2000 impact times; found 2001");
        add("too large", QByteArray(mostTableBytes + 1, '1'), "limit of 8 MiB");
    }

    void asksOrRefuses() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        QFETCH(QString, option);
        try {
            read(bytes);
            QFAIL("it was read");
        } catch (const InputError& error) {
            const auto* question = dynamic_cast<const OpenQuestion*>(&error);
            QVERIFY2(QString(error.what()).contains(message), error.what());
            QCOMPARE(question != nullptr ? QString::fromStdString(question->option()) : QString(), option);
        }
    }

    void ownsUpToRiskyGuesses() {
        const auto warnsOf = [](const QByteArray& bytes, const char* option) {
            return std::ranges::any_of(read(bytes).remarks,
                                       [&](const Remark& r) { return r.warning && r.option == option; });
        };
        QVERIFY(warnsOf(fileOf("frame,y\n", "{f},{y}\n"), "frame_rate"));
        QVERIFY(warnsOf(fileOf("", "{f},{y}\n"), "frame_rate"));
        QVERIFY(warnsOf(fileOf("t,pixely\n", "{t},{px}\n"), "pixels_per_metre"));
        QVERIFY(warnsOf(fileOf("t,y\n", "{t},{cm}\n"), "height_unit"));
        QVERIFY(warnsOf(fileOf("t,y\n", "{ms},{y}\n"), "time_unit"));
        QVERIFY(warnsOf(fileOf("", "{y},{x},{t}\n"), "time_column"));
        QVERIFY(warnsOf("time\nNaN\n1.3\n1.94\n2.452\n", ""));
        QVERIFY(warnsOf("time\nabout 0.5\n1.3\n1.94\n2.452\n", ""));
        QVERIFY(warnsOf(sample("tests/data/measure/two-tracks.txt"), "height_column"));
    }
};

QTEST_GUILESS_MAIN(ImportTest)
#include "import_test.moc"
