#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/export/picture_files.h"
#include "ui/export/table_export.h"
#include "ui/tools/instruments/instrument_panel.h"

#include <QDir>
#include <QFontInfo>
#include <QImageReader>
#include <QPushButton>
#include <QRegularExpression>
#include <QStatusBar>
#include <QXmlStreamReader>

#include <numeric>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

void saveData(WindowDriver& lab, const QString& file, const char* panel = "heightPanel") {
    lab.expect({WindowDriver::chooseFile(lab.path(file))});
    if (QFile::exists(lab.path(file))) {
        lab.expect({WindowDriver::click(QMessageBox::Yes)});
    }
    lab.trigger("saveData", panel);
}

QStringList filesOf(const WindowDriver& lab) {
    return QDir(lab.path({})).entryList(QDir::Files | QDir::Hidden);
}

/// Presses Cancel as soon as slow work offers it, which only a window that answers can do.
class Canceller : public QTimer {
public:
    explicit Canceller(const WindowDriver& lab) {
        connect(this, &QTimer::timeout, [&lab] {
            if (const auto* notice = lab.window().findChild<QWidget*>("slowWork")) {
                notice->findChild<QPushButton*>()->click();
            }
        });
        start(10);
    }
};

} // namespace

/// An export says where it came from, does not depend on the window's moment, and leaves the window alive.
class TraceableExportTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QCoreApplication::setApplicationVersion("7.8.9"); }

    void picturesNameTheirTitleTheProgramAndARealFont() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        const QString title = "<a> & \"b\" \\1 font-family=\"c\"";
        QImageReader png(exported(lab, "a.png", {{"title", title}}));
        QCOMPARE(png.text("Title"), title);
        QCOMPARE(png.text("Software"), "Bounce Lab 7.8.9");
        QImageReader scene(exported(lab, "scene.png", {{"subject", "Scene"}}));
        QCOMPARE(scene.text("Title").toStdString(), lab.scenario().title());
        QCOMPARE(scene.text("Software"), "Bounce Lab 7.8.9");
        const QString pdf = outputOf("pdfinfo", {exported(lab, "a.pdf", {{"title", title}})});
        QVERIFY2(pdf.contains("Title: " + title) && pdf.contains("Creator: Bounce Lab 7.8.9"),
                 qPrintable(pdf));

        QXmlStreamReader svg(contentOf(exported(lab, "a.svg", {{"title", title}})));
        QStringList metadata;
        QSet<QString> fonts;
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::StartElement &&
                (svg.name() == u"title" || svg.name() == u"desc")) {
                metadata << svg.readElementText();
            } else if (svg.isStartElement() && svg.attributes().hasAttribute("font-family")) {
                fonts << svg.attributes().value("font-family").toString();
            }
        }
        QVERIFY(!svg.hasError());
        QCOMPARE(metadata, (QStringList{title, "Bounce Lab 7.8.9"}));
        QCOMPARE(fonts, QSet<QString>{"'" + QFontInfo(QApplication::font()).family() + "', sans-serif"});
        QVERIFY(!fonts.begin()->contains("Sans Serif"));
    }

    void aFigureDoesNotDependOnThePlayhead() {
        WindowDriver lab;
        lab.openPreset("trampoline");
        lab.trigger("chart_phase");
        QList<QByteArray> figures;
        for (const double t : {0.3, 40.0, 2.0}) { // before the first touch, past the duration, and back
            lab.stepTo(t);
            figures << contentOf(exported(lab, QString("%1.svg").arg(t), {{"subject", "All charts in"}}));
        }
        QVERIFY(figures[0].contains(">12<") && figures[0] == figures[1] && figures[0] == figures[2]);
    }

    void aChartAsPlayedEndsWithItsAxis() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        lab.stepTo(0.8);
        const QImage picture(exported(lab, "a.png", {{"span", "As played, to 0.8 s"}}));
        const QList<QPoint> curve = pixelsOf(picture, theme::blue);
        // The ball is still falling, so its lowest point is its last.
        QVERIFY(curve.back().x() > 0.95 * picture.width());
        lab.trigger("copyPicture", "heightPanel");
        QVERIFY2(statusOf(lab).contains("as played to 0.8 s"), qPrintable(statusOf(lab)));
    }

    void theValueBeingPlayedIsNotMarkedInAFigure() {
        WindowDriver lab;
        lab.openPreset("period-doubling");
        auto& panel = lab.find<InstrumentPanel>("instrumentPanel");
        WindowDriver::waitUntil([&] { return shareOf(panel.view().grab().toImage(), theme::orange) > 2e-4; });
        WindowDriver::waitUntil([&] { return !panel.analyser().isRunning(); });
        const QByteArray svg = contentOf(exported(lab, "a.svg", {}, "instrumentPanel"));
        // The cursor alone is an upright dashed line in orange.
        const QRegularExpression cursor(
            "stroke=\"#e69f00\"[^>]*dasharray[^>]*>\\s*<polyline[^>]*points=\"([\\d.]+),[\\d.]+ \\1,");
        QVERIFY(svg.contains("<image") && !QString::fromUtf8(svg).contains(cursor));
    }

    void aTableHasACompanionThatOpens() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        lab.trigger("bounce_table");
        lab.type("restitution", "0.6125");
        lab.stepTo(3);
        for (const char* panel : {"heightPanel", "bouncePanel"}) {
            const QString name = QString(panel) + ".csv";
            saveData(lab, name, panel);
            QVERIFY2(statusOf(lab).contains(name + ".bounce"), qPrintable(statusOf(lab)));
            QVERIFY(!contentOf(lab.path(name)).contains("Bounce Lab"));
            const Scenario companion = loadScenario(lab.path(name + ".bounce").toStdString());
            QVERIFY(companion.parameters == lab.scenario().parameters);
            const QString notes = QString::fromStdString(companion.about.text("notes"));
            const QString checksum = outputOf("cmake", {"-E", "sha256sum", lab.path(name)}).left(64);
            QVERIFY(checksum.size() == 64 && notes.contains(checksum));
            QVERIFY(notes.contains("Bounce Lab 7.8.9") && notes.contains("Played to: 3 s"));
            QVERIFY(notes.endsWith(QString::fromStdString(lab.scenario().about.text("notes"))));
        }
    }

    void aCompanionReplacesOnlyAnUntouchedCompanion() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        const auto gravityIn = [&](const char* name) {
            return loadScenario(lab.path(name).toStdString()).parameters.number("gravity");
        };
        saveData(lab, "a.csv");
        lab.type("gravity", "1.625");
        lab.stepTo(1);
        saveData(lab, "a.csv");
        QCOMPARE(filesOf(lab), (QStringList{"a.csv", "a.csv.bounce"}));
        QCOMPARE(gravityIn("a.csv.bounce"), 1.625);

        writeFile(lab.path("a.csv.bounce").toStdString(),
                  contentOf(lab.path("a.csv.bounce")).replace("1.625", "3.711").toStdString());
        writeFile(lab.path("a.csv-2.bounce").toStdString(), "mine");
        saveData(lab, "a.csv");
        QCOMPARE(gravityIn("a.csv.bounce"), 3.711);
        QCOMPARE(contentOf(lab.path("a.csv-2.bounce")), "mine");
        QCOMPARE(gravityIn("a.csv-3.bounce"), 1.625);
        QVERIFY(statusOf(lab).contains("a.csv-3.bounce"));
    }

    void aLongTableIsWrittenWhole() {
        WindowDriver lab;
        DataTable table{{"n", "short"}, {std::vector<double>(45000), std::vector<double>(20000, 0.5)}};
        std::iota(table.columns[0].begin(), table.columns[0].end(), 0);
        lab.expect({WindowDriver::chooseFile(lab.path("long.csv"))});
        saveTable(&lab.window(), {lab.scenario()}, [&] { return table; }, "long");
        QVERIFY(contentOf(lab.path("long.csv")).toStdString() == delimited(table));
    }

    void aLongExportCanBeCancelled() {
        WindowDriver lab;
        lab.openPreset("trampoline");
        const Canceller canceller(lab);
        const auto verifyCancelled = [&] {
            QVERIFY2(statusOf(lab).startsWith("Cancelled"), qPrintable(statusOf(lab)));
            QVERIFY(filesOf(lab).isEmpty() && lab.messages().isEmpty());
            lab.window().statusBar()->clearMessage();
        };
        for (const char* subject : {"Energy", "Scene"}) {
            exported(lab, "large.png",
                     {{"subject", subject}, {"width", "10000"}, {"height", "10000"}, {"dpi", "1200"}});
            verifyCancelled();
        }
        Scenario endless = lab.scenario();
        endless.about.set("duration", 1e9);
        lab.load(endless);
        exported(lab, "endless.svg",
                 {{"subject", "Height"}, {"width", "2000"}, {"height", "1250"}, {"dpi", "300"}});
        verifyCancelled();
    }
};

QTEST_MAIN(TraceableExportTest)
#include "traceable_export_test.moc"
