#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/export/picture_files.h"
#include "ui/views/charts/chart_canvas.h"
#include "ui/widgets/drawing/clipping.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"

#include <QClipboard>
#include <QGraphicsScene>
#include <QGraphicsTextItem>
#include <QProcess>
#include <QRegularExpression>
#include <QXmlStreamReader>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

void runTennisBall(WindowDriver& lab) {
    lab.openPreset("tennis-ball");
    lab.find<QLineEdit>("scenarioTitle").selectAll();
    QTest::keyClicks(&lab.find<QLineEdit>("scenarioTitle"), "<b>a & b</b> %1");
    lab.stepTo(6);
}

} // namespace

/// What exported files and the clipboard hold.
class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void pngHasTheChosenSizeAndItsLinesScale() {
        WindowDriver lab;
        runTennisBall(lab);
        exported(lab, "small", {{"width", "1200"}, {"height", "750"}, {"dpi", "192"}});
        exported(lab, "large", {{"width", "2400"}, {"height", "1500"}, {"dpi", "384"}});
        const QImage small(lab.path("small.png"));
        const QImage large(lab.path("large.png"));
        QCOMPARE(small.size(), QSize(1200, 750));
        QCOMPARE(large.size(), QSize(2400, 1500));
        QCOMPARE(qRound(large.dotsPerMeterX() * 0.0254), 384);
        QVERIFY(shareOf(small, theme::blue) > 0.002);
        // Lines that kept their width in pixels would cover half the share of the larger picture.
        VERIFY_NEAR(shareOf(large, theme::blue) / shareOf(small, theme::blue), 1, 0.25);
        VERIFY_NEAR(shareOf(large, theme::text) / shareOf(small, theme::text), 1, 0.35);
    }

    void svgHoldsTheCurveAndPlainText() {
        WindowDriver lab;
        runTennisBall(lab);
        exported(lab, "chart", {{"format", "SVG"}});
        QXmlStreamReader svg(contentOf(lab.path("chart.svg")));
        QStringList texts;
        qsizetype longestLine = 0;
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text") {
                texts << svg.readElementText().simplified();
            } else if (svg.isStartElement()) {
                longestLine = std::max({longestLine, svg.attributes().value("points").count(u','),
                                        svg.attributes().value("d").count(u',')});
            }
        }
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        QVERIFY(texts.contains("Time (s)") && texts.contains("Height (m)"));
        QVERIFY2(texts.join(u' ').contains("<b>a & b</b> %1"), qPrintable(texts.join(u'|')));
        QVERIFY(longestLine > 100);
    }

    void anExportedLegendNamesEverySeries() {
        WindowDriver lab;
        runTennisBall(lab);
        lab.expect({WindowDriver::fillIn({{"format", "SVG"}}), WindowDriver::chooseFile(lab.path("energy"))});
        lab.trigger("exportPicture", "energyPanel");
        for (const char* name : {">Kinetic<", ">Gravitational<", ">Total<", ">Lost<"}) {
            QVERIFY2(contentOf(lab.path("energy.svg")).contains(name), name);
        }
    }

    void pdfHoldsTheCurveAndItsLabels() {
        WindowDriver lab;
        runTennisBall(lab);
        exported(lab, "chart", {{"format", "PDF"}});
        QCOMPARE(QProcess::execute("pdftotext", {lab.path("chart.pdf"), lab.path("chart.txt")}), 0);
        QVERIFY(contentOf(lab.path("chart.txt")).simplified().contains("Time (s)"));
        QCOMPARE(QProcess::execute("pdftoppm", {"-png", "-singlefile", "-r", "300", lab.path("chart.pdf"),
                                                lab.path("page")}),
                 0);
        const QImage page(lab.path("page.png"));
        VERIFY_NEAR(page.width(), 2000, 5);
        QVERIFY(shareOf(page, theme::blue) > 0.002);
    }

    void copiesAChartAsAPicture() {
        WindowDriver lab;
        runTennisBall(lab);
        lab.trigger("copyPicture", "heightPanel");
        QVERIFY(shareOf(QApplication::clipboard()->image(), theme::blue) > 0.002);
    }

    void chartDataFollowTheFall() {
        WindowDriver lab;
        runTennisBall(lab);
        lab.expect({WindowDriver::chooseFile(lab.path("data"))});
        lab.trigger("saveData", "heightPanel");
        const auto rows = cellsOf(QString::fromUtf8(contentOf(lab.path("data.csv"))), u',');
        QCOMPARE(rows.value(0), (QStringList{"Time (s)", "Height (m)"}));
        QVERIFY(rows.size() > 200);
        for (int row = 1; rows[row][0].toDouble() < 1; ++row) {
            VERIFY_NEAR(rows[row][1].toDouble(), 5 - 9.81 / 2 * std::pow(rows[row][0].toDouble(), 2), 1e-14);
        }
    }

    void theBounceTablePastesIntoASpreadsheet() {
        QLocale::setDefault(QLocale::German);
        WindowDriver lab;
        lab.openPreset("classic-table");
        lab.stepTo(63);
        lab.trigger("copyData", "bouncePanel");
        QLocale::setDefault(QLocale::c());
        const auto rows = cellsOf(QApplication::clipboard()->text(), u'\t');
        QCOMPARE(rows.size(), 11);
        const std::array published{10.0, 61.85, 2.91, 0.487, -11.14, -11.14, 5.976}; // in seconds, not ms
        QCOMPARE(rows[10].size(), 7);
        for (std::size_t column = 0; column < published.size(); ++column) {
            const double value = QLocale(QLocale::German).toDouble(rows[10][static_cast<qsizetype>(column)]);
            VERIFY_NEAR(value / published[column], 1, 0.01);
        }
    }

    void exportsTheScene() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        lab.expect({WindowDriver::fillIn({{"width", "900"}, {"height", "700"}}),
                    WindowDriver::chooseFile(lab.path("scene"))});
        lab.trigger("exportScene");
        const QImage scene(lab.path("scene.png"));
        QCOMPARE(scene.size(), QSize(900, 700));
        // The ball is dropped from the top of the picture, in its middle.
        QVERIFY(shareOf(scene.copy(400, 0, 100, 200), theme::orange) > 0.005);
        QCOMPARE(shareOf(scene.copy(0, 200, 900, 500), theme::orange), 0.0);
    }

    void theSceneIsNotSavedUnderAnotherExtension() {
        WindowDriver lab;
        for (const char* name : {"scene.svg", "scene.jpg"}) {
            lab.expect({WindowDriver::fillIn({{"width", "900"}}), WindowDriver::chooseFile(lab.path(name))});
            lab.trigger("exportScene");
            QVERIFY(!QFile::exists(lab.path(name)));
        }
        QCOMPARE(lab.messages().filter("must end in .png").size(), 2);
    }

    void refusesUselessSizes() {
        QVERIFY(PictureSize{}.objection().isEmpty());
        QVERIFY((PictureSize{{20000, 1000}, 300}.objection().contains("16000")));
        QVERIFY((PictureSize{{10000, 10000}, 300}.objection().isEmpty()));
        QVERIFY((PictureSize{{10000, 10001}, 300}.objection().contains("100 million")));
        QVERIFY((PictureSize{{300, 200}, 300}.objection().contains("769 × 513")));
    }

    void linesAreCutAtTheFrame() {
        const auto pieces = piecesInside(
            QPolygonF(QList<QPointF>{{0, 0.5}, {0.4, 1.5}, {0.8, 0.5}, {1e18, 0.5}}), {0, 0, 1, 1});
        QCOMPARE(pieces.size(), 2U);
        QCOMPARE(pieces[0], QPolygonF(QList<QPointF>{{0, 0.5}, {0.2, 1}}));
        QCOMPARE(pieces[1], QPolygonF(QList<QPointF>{{0.6, 1}, {0.8, 0.5}, {1, 0.5}}));
    }

    void everyAxisHasTwoTicks() {
        for (int low = 0; low < 100; ++low) {
            for (int length = 1; length < 200; ++length) {
                const Interval range{low / 7.0, (low + length) / 7.0};
                QVERIFY(roundTicks(range, 3).size() >= 2);
                QVERIFY(decadeTicks(range, 3).size() >= 2);
            }
        }
    }

    void aLongAxisTitleKeepsItsUnit() {
        using Medium = ChartCanvas::Medium;
        for (const Medium medium : {Medium::Screen, Medium::File}) {
            for (int height = 180; height < 600; height += 13) {
                QGraphicsScene scene;
                auto* canvas = new ChartCanvas(medium);
                scene.addItem(canvas);
                canvas->resize(300, height);
                const QString label = "Speed of the ball as it leaves the vibrating table";
                canvas->display({.x = {label, "s"}, .y = {label, "m/s"}}, {{0, 1}, {-1000, 1000}});
                canvas->settle();
                QStringList titles;
                for (const QGraphicsItem* item : scene.items()) {
                    if (const auto* text = qgraphicsitem_cast<const QGraphicsTextItem*>(item)) {
                        titles << text->toPlainText();
                    }
                }
                QVERIFY2(titles.filter(QRegularExpression(R"(^Speed of.* \((m/)?s\)$)")).size() == 2,
                         qPrintable(QString::number(height) + titles.join('|')));
                QVERIFY(height < 500 || titles.contains(label + " (m/s)"));
            }
        }
    }

    void tinyAndNarrowRangesKeepTheirTicks() {
        QCOMPARE(roundTicks({0, 4e-30}, 4).at(3).label, "3e−30");
        QCOMPARE(roundTicks({1, 1 + 4e-9}, 5).at(1).label, "1.000000001");
        QCOMPARE(decadeTicks({-1.75, -0.45}, 6).front().label, "0.02");
        QCOMPARE(decadeTicks({-60, 0}, 6).front().label, "10⁻⁶⁰");
    }
};

QTEST_MAIN(ExportTest)
#include "export_test.moc"
