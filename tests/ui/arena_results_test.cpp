#include "core/instruments/bifurcation/bifurcation_instrument.h"
#include "core/run/run.h"
#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/document/presets.h"
#include "ui/views/charts/chart_raster.h"
#include "ui/views/charts/run_charts.h"
#include "ui/views/charts/run_names.h"
#include "ui/views/side/ball_painter.h"
#include "ui/views/side/magnifier.h"
#include "ui/views/side/shape_painter.h"
#include "ui/workbench/chart_panel.h"

#include <QComboBox>
#include <QPainter>

#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

Scenario titled(const std::string& title, Changes changes = {}) {
    Scenario scenario =
        std::ranges::find(presets(), title, [](const Preset& one) { return one.scenario.title(); })->scenario;
    for (const auto& [path, value] : changes) {
        scenario.parameters.set(path, value);
    }
    return scenario;
}

std::shared_ptr<const Frame> frameOf(const Scenario& scenario, double t) {
    Run run(scenario, {.divergence = false, .presence = true});
    while (!run.advanceTo(t, Deadline::max())) {
    }
    return run.frame();
}

ChartSpec chartAt(const char* name, const Scenario& scenario, double t) {
    const auto frame = frameOf(scenario, t);
    const Recording none;
    return runChart(name, {.scenario = scenario, .recording = none, .world = frame.get()});
}

/// How many pixels' worth of ink a painting leaves.
double inkOf(const std::function<void(QPainter&)>& paint) {
    QImage image(600, 600, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    paint(painter);
    return inkIn(image);
}

void choose(QComboBox& box, const QString& text) {
    box.setCurrentIndex(box.findText(text));
    emit box.activated(box.currentIndex());
}

} // namespace

class ArenaResultsTest : public QObject {
    Q_OBJECT

private slots:
    void theHistogramFollowsTheClockAndSavesItsCounts() {
        WindowDriver lab;
        lab.load(titled("Galton board", {{"balls", 200.0}, {"pieces.3.name", "=Far, left"}}));
        const auto counted = [&] {
            double sum = 0;
            for (const ChartSeries& series : chartIn(lab, "exitsPanel").spec().series) {
                for (std::size_t bar = 0; bar < series.bars.size(); ++bar) {
                    sum += series.points[bar].y;
                }
            }
            return sum;
        };
        lab.stepTo(20);
        QCOMPARE(counted(), 200.0);
        lab.expect({WindowDriver::chooseFile(lab.path("counts.csv"))});
        lab.trigger("saveData", "exitsPanel");
        const QByteArrayList rows = contentOf(lab.path("counts.csv")).trimmed().split('\n');
        QCOMPARE(rows.size(), 23);
        QCOMPARE(rows[0], "piece,count,x,width,normal,name");
        QVERIFY2(rows[1].startsWith("3,") && rows[1].endsWith(",\"'=Far, left\""), rows[1].constData());
        lab.stepTo(0.3); // too soon for a free fall
        QCOMPARE(counted(), 0.0);
    }

    void unequalExitsAreComparedByArea() {
        const Scenario scenario = titled("Galton board", {{"balls", 200.0}, {"pieces.13.x1", -0.05}});
        const ChartSpec spec = chartAt("exits", scenario, 20);
        QCOMPARE(spec.y.unit, "1/m");
        const ChartSeries& bars = spec.series.front();
        QVERIFY((bars.bars[10] == Interval{-0.05, 0}));
        VERIFY_NEAR(bars.points[10].y * 0.05, tableOf(spec).columns[1][10], 1e-9);
    }

    void aChaoticTableIsCoveredEvenly() {
        const ChartSpec spec = chartAt("density", titled("Sinai's billiard"), 200);
        double sum = 0;
        for (int step = 0; step < 200; ++step) {
            sum += spec.raster->valueAt({0.85, 0.05 + 0.0045 * step}).value();
        }
        VERIFY_NEAR(sum / 200, 1 / (1 - std::numbers::pi / 16), 0.06);
        QVERIFY(spec.isToScale && !spec.raster->valueAt({0.5, 0.5}));

        const DataTable table = tableOf(spec);
        double seconds = 0;
        for (std::size_t row = 0; row < table.columns[0].size(); ++row) {
            const double fromMiddle = std::hypot(table.columns[0][row] - 0.5, table.columns[1][row] - 0.5);
            QVERIFY(fromMiddle > 0.245 || table.columns[2][row] == 0);
            seconds += table.columns[2][row];
        }
        VERIFY_NEAR(seconds / static_cast<double>(titled("Sinai's billiard").bodyCount()), 200, 0.2);
    }

    void aFigureOfTheDensityAsPlayedNamesItsTimes() {
        WindowDriver lab;
        lab.load(titled("Sinai's billiard"));
        lab.stepTo(2);
        QCOMPARE(lab.find<ChartPanel>("densityPanel").figure().spec.series.back().name, "From 0 to 2 s");
    }

    void ballsHaveTheirTrueSize_data() {
        QTest::addColumn<double>("balls");
        QTest::newRow("one") << 1.0;
        QTest::newRow("a crowd") << 100000.0;
    }
    void ballsHaveTheirTrueSize() {
        QFETCH(double, balls);
        BallPainter painter;
        painter.show(frameOf(titled("Sinai's billiard", {{"balls", balls}, {"ball_radius", 0.05}}), 0), 1);
        const auto inkAt = [&](double scale) {
            return inkOf([&](QPainter& on) { painter.paint(on, {{600, 600}, {0.1, 0.2}, scale}, false); });
        };
        VERIFY_NEAR(inkAt(800), std::numbers::pi * 40 * 40, 50);
        QCOMPARE(inkAt(1e9), 600.0 * 600);
        QVERIFY(inkAt(1) >= 1);
    }

    void noTrailCrossesTheSeam() {
        const Scenario scenario =
            titled("Lorentz gas",
                   {{"balls", 1.0}, {"start", "row"}, {"x", 11.9}, {"y", std::sqrt(0.75)}, {"vx", 1.0}});
        BallPainter painter;
        for (const double t : {0.0, 0.08, 0.16}) {
            painter.show(frameOf(scenario, t), 2);
        }
        const auto inkAbout = [&](double x) {
            return inkOf([&](QPainter& on) { painter.paint(on, {{600, 600}, {x, 0.8}, 45}, true); });
        };
        const double ball = std::numbers::pi * 6 * 6;
        VERIFY_NEAR(inkAbout(6), ball + 2, 4);
    }

    void theCloseUpIsOnlyForABundle() {
        const auto insetOf = [](double interval) {
            const auto frame = frameOf(titled("Sinai's billiard", {{"interval", interval}}), 0.01);
            return inkOf([&](QPainter& on) { paintMagnifier(on, {{600, 600}, {}, 500}, *frame); });
        };
        QVERIFY(insetOf(0) > 0);
        QCOMPARE(insetOf(1), 0.0);
    }

    void aFieldOfSmallPegsCoversItsTrueArea() {
        Drawing pegs;
        for (int row = 0; row < 50; ++row) {
            for (int column = 0; column < 50; ++column) {
                pegs.emplace_back(Oval{{10.37 * column - 250, 10.37 * row - 250}, {3, 3}, Ink::Surface});
            }
        }
        const double area = 2500 * std::numbers::pi * 9;
        VERIFY_NEAR(inkOf([&](QPainter& on) { paintDrawing(on, {{600, 600}, {}, 1}, pegs); }), area,
                    0.04 * area);
    }

    void pinnedRunsAreNamedByThePieceThatDiffers() {
        Scenario scenario = titled("Sinai's billiard");
        scenario.pinned = {scenario.parameters.with("pieces.4.radius", 0.1)};
        QCOMPARE(runNames(scenario),
                 QStringList({"Piece 4 (Disc): Radius 0.25 m", "Piece 4 (Disc): Radius 0.1 m"}));
        scenario.pinned = {scenario.parameters.with("pieces.4.type", "ellipse")};
        QCOMPARE(runNames(scenario), QStringList({"Piece A", "Piece B"}));
    }

    void theSweepOffersEachPieceAndOutlivesIt() {
        WindowDriver lab;
        Scenario scenario = titled("Sinai's billiard", {{"balls", 1.0}});
        scenario.view.set("instrument", "bifurcation");
        scenario.analysis.set(keys::bifurcation::values, 5.0);
        lab.load(scenario);
        auto& pieces = lab.find<QComboBox>("sweptPiece");
        choose(pieces, "Piece 4 (Disc): Circle");
        QCOMPARE(lab.scenario().analysis.text(keys::bifurcation::parameter), "pieces.4.radius");
        choose(lab.find<QComboBox>("sweptParameter"), "Centre x");
        WindowDriver::waitUntil(
            [&] { return chartIn(lab, "instrumentPanel").spec().x.label == "Piece 4 (Disc): Centre x"; });

        const auto all = lab.scenario().parameters.records("pieces");
        lab.window().document().edit(
            &Scenario::parameters,
            lab.scenario().parameters.with("pieces", Records({all.begin(), all.end() - 1})));
        QVERIFY(pieces.count() == 5 && pieces.currentIndex() == 0);
    }
};

QTEST_MAIN(ArenaResultsTest)
#include "arena_results_test.moc"
