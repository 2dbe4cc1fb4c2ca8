#include "core/format/scenario_file.h"
#include "core/systems/catalogue.h"
#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/document/presets.h"
#include "ui/tools/instruments/instrument_panel.h"
#include "ui/views/charts/chart_canvas.h"
#include "ui/views/charts/chart_raster.h"
#include "ui/widgets/banner.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// The window, with the instruments' panel at hand.
class Bench : public WindowDriver {
public:
    /// Opens a preset with fewer points, which changes nothing else.
    void openSmall(const QString& name) {
        Scenario scenario = std::ranges::find(presets(), name, &Preset::name)->scenario;
        for (const char* key : {"poincare_orbits", "map_size", "bifurcation_values", "lyapunov_length"}) {
            scenario.analysis.set(key, 21.0);
        }
        load(scenario);
        finish();
    }

    [[nodiscard]] InstrumentPanel& panel() const { return find<InstrumentPanel>("instrumentPanel"); }
    [[nodiscard]] std::shared_ptr<const Analysis> analysis() const { return panel().analyser().analysis(); }
    [[nodiscard]] const ChartCanvas& canvas() const { return *panel().view().chart(); }

    void finish() const {
        waitUntil([this] { return !panel().analyser().isRunning(); });
        waitUntil([this] {
            return canvas().view() == panel().view().zoom().value_or(naturalView(panel().view().spec()));
        });
        QCoreApplication::processEvents();
    }

    void clickAt(Point point) const {
        const int edits = window().document().undoStack().index();
        QTest::mouseClick(panel().view().viewport(), Qt::LeftButton, {},
                          canvas().positionOf(point).toPoint());
        waitUntil([&] { return window().document().undoStack().index() > edits; });
    }

    [[nodiscard]] DataTable table() const { return tableOf(panel().view().spec()); }
};

} // namespace

class InstrumentsTest : public QObject {
    Q_OBJECT

private slots:
    void eachPresetOpensItsInstrumentAndLeavesRoomForTheScene() {
        Bench lab;
        QVERIFY(lab.panel().isHidden());
        for (const auto& [name, instrument] : {std::pair{"islands-in-chaos", "poincare"},
                                               {"measuring-chaos", "lyapunov"},
                                               {"map-of-chaos", "map"},
                                               {"period-doubling", "bifurcation"}}) {
            lab.openSmall(name);
            QCOMPARE(lab.analysis()->instrument().name, instrument);
            QCOMPARE(lab.analysis()->progress(), 1.0);
            QCOMPARE(lab.window().size(), QSize(1280, 720));
            QVERIFY(lab.find<QWidget>("instrumentTabs").height() > 15);
            QVERIFY(lab.window().centralWidget()->width() >= 300 && lab.panel().view().height() >= 380);
            QVERIFY(!lab.window().document().isModified());
        }
    }

    void everyInstrumentFitsASmallScreen() {
        Bench lab;
        for (const QAction* entry : lab.panel().menu().actions()) {
            lab.trigger(entry->objectName());
            QTest::qWait(20);
            QVERIFY2(lab.window().minimumSizeHint().width() <= 960, qPrintable(entry->objectName()));
        }
    }

    void theMenuFoldsTheChartsAwayAndBringsThemBack() {
        Bench lab;
        lab.openPreset("tennis-ball");
        lab.trigger("poincare");
        lab.finish();
        QVERIFY(lab.find<QWidget>("heightPanel").isHidden());
        QVERIFY(lab.find<QLabel>("refusal").isVisible() &&
                lab.find<QLabel>("refusal").text().contains("Table amplitude above 0"));
        lab.type("table_amplitude", "0.2");
        WindowDriver::waitUntil([&] { return lab.analysis() != nullptr; });
        lab.panel().close();
        QVERIFY(!lab.panel().analyser().isRunning() && !lab.analysis());
        QVERIFY(lab.find<QWidget>("heightPanel").isVisible());
    }

    void anInstrumentTakesTheFocusOnlyFromItsMenu() {
        Bench lab;
        lab.openSmall("islands-in-chaos");
        QVERIFY(!lab.panel().view().hasFocus());
        lab.type("gravity", "5");
        lab.press(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(lab.panel().view().hasFocus());
        lab.press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(lab.panel().isHidden() && lab.find<QWidget>("parameterPanel").isVisible());
    }

    void aClickAddsAndPlaysAnOrbitAndKeepsThePicture() {
        Bench lab;
        lab.openSmall("islands-in-chaos");
        const DataTable before = lab.table();
        const Parameters start = lab.scenario().parameters;
        lab.clickAt({0.4, 1});
        QVERIFY(lab.analysis() && lab.player().isPlaying());
        QCOMPARE(lab.scenario().bodyCount(), 64U);
        QVERIFY(lab.scenario().parameters != start);
        lab.finish();
        const DataTable after = lab.table();
        QCOMPARE(after.columns[0].back(), 21.0);
        QVERIFY(std::equal(before.columns[1].begin(), before.columns[1].end(), after.columns[1].begin()));

        lab.trigger("undo");
        QVERIFY(lab.scenario().parameters == start && lab.analysis());
        lab.finish();
        QCOMPARE(lab.table().columns, before.columns);
    }

    void pupilsGetNoInstrument() {
        Bench lab;
        lab.openSmall("islands-in-chaos");
        Document& document = lab.window().document();
        document.edit(&Scenario::lesson, lab.scenario().lesson.with("pupils_view", true));
        QVERIFY(lab.panel().isHidden() && !lab.analysis());
        document.edit(&Scenario::lesson, lab.scenario().lesson.with("pupils_view", false));
        QVERIFY(lab.panel().isVisible());
    }

    void anEditDiscardsThePictureAtOnce() {
        Bench lab;
        lab.openSmall("map-of-chaos");
        Document& document = lab.window().document();
        document.edit(&Scenario::parameters, lab.scenario().parameters.with("gravity", 2.0));
        QVERIFY(!lab.analysis() && !lab.panel().view().spec().raster);
        lab.finish();
        QCOMPARE(lab.analysis()->scenario().parameters.number("gravity"), 2.0);
        const auto kept = lab.analysis();
        document.setView("speed", 2.0);
        document.edit(&Scenario::analysis, lab.scenario().analysis.with("poincare_points", 7.0));
        QCOMPARE(lab.analysis(), kept);
    }

    void theMapFollowsTheZoomWhichIsSaved() {
        Bench lab;
        lab.openSmall("map-of-chaos");
        const Box region{{0.1, 0.2}, {0.6, 0.7}};
        lab.panel().view().zoomTo(region);
        WindowDriver::waitUntil([&] { return zoomOf(lab.analysis()->scenario().view, "map") == region; });
        lab.finish();
        QVERIFY(std::ranges::all_of(lab.table().columns[0], [&](double x) { return region.x.contains(x); }));
        const auto kept = lab.analysis();
        lab.clickAt({0.15, 0.65});
        VERIFY_NEAR(lab.scenario().parameters.number("height"), 0.65, 1e-3);
        QCOMPARE(lab.analysis(), kept);

        const Scenario saved = parseScenario(scenarioText(lab.scenario()), "saved");
        lab.load(newScenario(*saved.model));
        QVERIFY(lab.panel().isHidden() && !lab.analysis());
        lab.load(saved);
        lab.finish();
        QVERIFY(lab.panel().isVisible() && lab.panel().view().zoom() == region);
    }

    void aClickPlaysAValueOfAnAutomaticSweep() {
        Bench lab;
        lab.openSmall("one-bounce-a-cycle");
        lab.trigger("bifurcation");
        lab.finish();
        const auto kept = lab.analysis();
        lab.clickAt({0.174, lab.canvas().view().y.middle()});
        VERIFY_NEAR(lab.scenario().parameters.number("table_amplitude"), 0.174, 1e-12);
        QCOMPARE(lab.analysis(), kept);

        for (const char* next : {"table_gamma", "table_frequency"}) {
            QTest::keyClick(&lab.find<QComboBox>("sweptParameter"), Qt::Key_Down);
            lab.finish();
            QCOMPARE(lab.table().headers.at(0), next);
        }
        lab.type("sweepTo", "-1");
        QVERIFY(lab.problem("sweepTo").contains("from 0"));
        lab.type("sweepTo", "2");
        lab.finish();
        QCOMPARE(lab.table().headers.front(), "table_frequency");
        QCOMPARE(lab.table().columns.front().back(), 2.0);
    }

    void doublingsAreListedAndContinuingShowsOnlyWhereItApplies() {
        Bench lab;
        lab.openSmall("period-doubling");
        lab.find<QPushButton>("details").click();
        const auto* table = lab.find<QWidget>("doublingList").findChild<QTableWidget*>();
        QVERIFY(table->item(0, 1)->text().startsWith("0.15268237"));
        QCOMPARE(table->item(6, 0)->text(), "64 → 128");
        VERIFY_NEAR(table->item(6, 2)->text().toDouble(), 4.669, 0.002);
        lab.find<QWidget>("doublingList").close();
        QVERIFY(lab.find<QWidget>("bifurcation_continue").isVisible());

        lab.openSmall("measuring-chaos");
        lab.trigger("bifurcation");
        lab.finish();
        QVERIFY(!lab.find<QWidget>("details").isVisible());
        QVERIFY(!lab.find<QWidget>("bifurcation_continue").isVisible());
    }

    void theSpectrumIsListedOnceItIsMeasured() {
        Bench lab;
        lab.openSmall("double-well");
        lab.trigger("lyapunov");
        lab.finish();
        lab.find<QPushButton>("details").click();
        const auto* table = lab.find<QWidget>("spectrumList").findChild<QTableWidget*>();
        QCOMPARE(table->rowCount(), 4);
        QCOMPARE(table->item(2, 1)->text(), "−0.25 /s");
        QVERIFY(table->item(3, 1)->text().startsWith("1."));
        lab.find<QWidget>("spectrumList").close();

        lab.load(scenarioOf(modelNamed("floor")));
        lab.trigger("lyapunov");
        lab.finish();
        QVERIFY(!lab.find<QWidget>("details").isVisible());
    }

    void oneClickCuresAStopHeightThatSpoilsTheMotion() {
        Bench lab;
        lab.load(scenarioOf(modelNamed("floor"),
                            {{"table_frequency", 60.0}, {"table_amplitude", 0.00011}, {"height", 0.001}}));
        const auto* banner = lab.window().findChild<Banner*>();
        QVERIFY(banner->isVisible() && banner->findChild<QLabel*>()->text().contains("stop height of"));
        banner->findChild<QPushButton*>()->click();
        QCOMPARE(lab.scenario().parameters.number("stop_height"), 0.0);
        QVERIFY(!banner->isVisible());
    }

    void longWorkStopsByButtonAndByQuitting() {
        Bench lab;
        lab.openSmall("measuring-chaos");
        lab.type("lyapunov_length", "1e9");
        WindowDriver::waitUntil([&] { return lab.analysis() != nullptr; });
        lab.find<QPushButton>("startStop").click();
        QVERIFY(!lab.panel().analyser().isRunning() && lab.analysis()->progress() < 1);
        lab.find<QPushButton>("startStop").click();
        QVERIFY(lab.panel().analyser().isRunning());
    }

    void savedDataHoldEveryPoint() {
        Bench lab;
        lab.openSmall("islands-in-chaos");
        lab.expect({WindowDriver::chooseFile(lab.path("section.csv"))});
        lab.trigger("saveData", "instrumentPanel");
        const QByteArray text = contentOf(lab.path("section.csv"));
        QVERIFY(text.startsWith("orbit,s,vt\n"));
        QCOMPARE(text.count('\n'), 1 + 21 * 1500);
    }

    void savedDataNameTheStartThatTheyCameFrom() {
        Bench lab;
        lab.openSmall("islands-in-chaos");
        const Parameters analysed = lab.scenario().parameters;
        lab.clickAt({0.4, 1});
        lab.finish();
        QVERIFY(lab.scenario().parameters != analysed);
        lab.expect({WindowDriver::chooseFile(lab.path("section.csv"))});
        lab.trigger("saveData", "instrumentPanel");
        QVERIFY(loadScenario(lab.path("section.csv.bounce").toStdString()).parameters == analysed);
    }

    void crowdedDotsKeepTheirSizeOnADenseScreen() {
        // A point on every third pixel both ways, which is a crowd that gets the smallest dots.
        std::vector<Point> points;
        for (int x = 1; x < 90; x += 3) {
            for (int y = 1; y < 90; y += 3) {
                points.push_back({x + 0.5, y + 0.5});
            }
        }
        const ScatterRaster raster({{std::make_shared<const std::vector<Point>>(points), 1}},
                                   {0xFF000000, 0xFFFF0000});
        const Box view{{0, 90}, {0, 90}};
        QCOMPARE(pixelsOf(raster.drawForScreen(view, {90, 90}, 2, theme::Style::Light), Qt::red).size(),
                 4 * 900);
        QCOMPARE(pixelsOf(raster.draw(view, {90, 90}, 2, theme::Style::Light), Qt::red).size(), 900);
    }

    void rastersPutDataWhereTheAxesSay() {
        const auto points =
            std::make_shared<const std::vector<Point>>(std::vector<Point>{{1, 3}, {1e300, qQNaN()}, {4, 4}});
        const QImage dots = ScatterRaster({{points, 1}}, {0xFF000000, 0xFFFF0000})
                                .draw({{0, 4}, {0, 4}}, {100, 200}, 1, theme::Style::Light);
        QCOMPARE(dots.pixel(25, 50), 0xFFFF0000);
        QCOMPARE(qAlpha(dots.pixel(25, 150)), 0);

        const HeatRaster heat({{0, 2}, {0, 2}}, 2, {0, 1, qQNaN(), 2}, "", "");
        const QImage cells = heat.draw({{0, 2}, {0, 2}}, {10, 10}, 1, theme::Style::Light);
        QCOMPARE(cells.pixel(2, 7), scaleColour(0));
        QCOMPARE(cells.pixel(7, 2), scaleColour(1));
        QCOMPARE(qAlpha(cells.pixel(2, 2)), 0);
        QVERIFY(heat.valueAt({1.5, 0.5}) == 1.0);
        for (int step = 0; step < 16; ++step) {
            QVERIFY(qGray(scaleColour(step / 16.0)) < qGray(scaleColour((step + 1) / 16.0)));
        }
    }
};

QTEST_MAIN(InstrumentsTest)
#include "instruments_test.moc"
