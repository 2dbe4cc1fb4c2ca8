#include "core/format/scenario_file.h"
#include "core/systems/catalogue.h"
#include "tests/app/command.h"
#include "tests/support/contract.h"
#include "tests/ui/support/window_driver.h"
#include "ui/views/side/view2d.h"

#include <QJsonArray>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

QByteArray fileOf(const char* system) {
    return QByteArray::fromStdString(scenarioText(newScenario(modelNamed(system))));
}

/// The shuttle's height: its straight path, folded at the floor and the ceiling.
double zigzag(double t, double gap) {
    return std::abs(std::remainder(0.5 + t, 2 * gap));
}

} // namespace

class ExtensionTest : public QObject {
    Q_OBJECT

private slots:
    void bothKeepTheContract() {
        for (const char* name : {"shuttle", "beads"}) {
            const Model& model = modelNamed(name);
            VERIFY_NO_FAULT(slicingFault(model, model.defaults(), 30));
        }
    }

    void theManualsSystemWorksInTheWindow() {
        WindowDriver lab;
        lab.openPreset("shuttle");
        lab.type("gap", "0.25");
        QVERIFY(lab.problem("height").contains("at most the gap"));
        lab.type("gap", "1.5");
        lab.waitForFrame();
        lab.stepTo(7.25);
        QCOMPARE(lab.player().eventCount(), 5U);
        const ChartSpec chart = chartIn(lab, "heightPanel").spec();
        QVERIFY(chart.series.front().points.size() > 100);
        for (const Point point : chart.series.front().points) {
            VERIFY_NEAR(point.y, zigzag(point.x, 1.5), 1e-14);
        }
    }

    void aNewInstrumentHasItsMenuFormChartAndCommand() {
        WindowDriver lab;
        lab.openPreset("shuttle");
        lab.trigger("flashgun");
        lab.type("flashgun_flashes", "5");
        const ChartView& view = chartIn(lab, "instrumentPanel");
        WindowDriver::waitUntil(
            [&] { return !view.spec().series.empty() && view.spec().series[0].points.size() == 5; });
        const ChartSpec chart = view.spec();
        for (const Point point : chart.series[0].points) {
            VERIFY_NEAR(point.y, zigzag(point.x, 2), 1e-14);
        }

        const CommandFolder folder;
        folder.write("s.bounce", fileOf("shuttle"));
        QCOMPARE(folder.run({"analyze", "flashgun", "s.bounce", "--flashes", "2", "--csv", "s.csv"}).status,
                 0);
        QCOMPARE(folder.read("s.csv"), "t,height\n1,1.5\n2,1.5\n");
    }

    /// The first bead strikes the middle one at t = 1.5, which passes that on at t = 3 and stays at 3.5.
    void theFollowedBodyFeelsTheOthers() {
        WindowDriver lab;
        Scenario scenario = newScenario(modelNamed("beads"));
        scenario.view.set("chart_sideways", true);
        scenario.view.set("chart_ribbon", true);
        lab.load(scenario);
        lab.stepTo(5);
        const Frame& frame = *lab.player().frame();
        QVERIFY((frame.positions == std::vector<Point>{{1.5, 0}, {3.5, 0}, {6, 0}}));
        QCOMPARE(frame.bodies.at(2).state[2], 1.0);
        QCOMPARE(frame.fields.at(0).values.at(4), 0.25 * std::sin(1.0 - 5));

        const ChartSpec path = chartIn(lab, "sidewaysPanel").spec();
        QVERIFY(path.series.front().points.back().x > 4.9);
        for (const Point point : path.series.front().points) {
            VERIFY_NEAR(point.y, std::clamp(point.x + 0.5, 2.0, 3.5), 1e-14);
        }
        const ChartSpec ribbon = chartIn(lab, "ribbonPanel").spec();
        QVERIFY(ribbon.series.front().points.back().x > 4.9);
        for (const Point point : ribbon.series.front().points) {
            VERIFY_NEAR(point.y, -0.25 * std::sin(point.x), 1e-15);
        }
        for (const Point point : lab.player().recording().world.at(0).points()) {
            QCOMPARE(point.y, 1.0);
        }
        // The pair is the middle bead and the first, which end 2 m apart.
        VERIFY_NEAR(lab.player().recording().pairDivergence.points().back().y, std::log10(2.0), 1e-14);

        lab.player().skipImpacts(-1);
        WindowDriver::waitUntil([&] { return lab.player().time() == 3; });
        auto& side = *lab.window().findChild<View2D*>();
        QTest::mouseClick(&side, Qt::LeftButton, {}, side.viewport()->pixel({4, 0}).toPoint());
        QCOMPARE(lab.scenario().followedBody(), 2U);
    }

    void anEditWithinAListIsNamedUndonePinnedAndSaved() {
        WindowDriver lab;
        lab.load(newScenario(modelNamed("beads")));
        lab.trigger("pin");
        Document& document = lab.window().document();
        document.edit(&Scenario::parameters, lab.scenario().parameters.with("beads.2.x", 5.0));
        QCOMPARE(document.undoStack().undoText(), "Bead 2: Place");
        lab.waitForFrame();
        QCOMPARE(lab.player().frame()->positions.at(2).x, 5.0);
        lab.stepTo(1);
        QCOMPARE(chartIn(lab, "heightPanel").spec().series.at(1).name, "Bead 2: Place 4");
        QVERIFY(parseScenario(scenarioText(lab.scenario()), "saved") == lab.scenario());
        lab.trigger("undo");
        QCOMPARE(lab.scenario().parameters.number("beads.2.x"), 4.0);
    }

    void setTakesAPath() {
        const CommandFolder folder;
        folder.write("b.bounce", fileOf("beads"));
        const Outcome moved = folder.run(
            {"run", "b.bounce", "--set", "beads.2.x=5", "--events", "e.csv", "--chart", "ribbon=r.svg"});
        QCOMPARE(moved.errors, "");
        QCOMPARE(moved.summary()["parameters"]["beads"][2]["x"].toDouble(), 5.0);
        QCOMPARE(folder.cells("e.csv").last().join(','), "4,2,collide,5,0,1,0");
        QVERIFY(folder.read("r.svg").contains("Ribbon"));

        const Outcome overlapping = folder.run({"run", "b.bounce", "--set", "beads.2.x=2"});
        QCOMPARE(overlapping.status, 2);
        QVERIFY(overlapping.errors.contains("\"beads.2.x\" overlaps"));
        QVERIFY(folder.run({"run", "b.bounce", "--set", "beads.3.x=9"}).errors.contains("from 0 to 2"));
        QCOMPARE(folder.run({"run", "b.bounce", "--set", "beads=[{}]"}).summary()["balls"].toInt(), 1);
        QCOMPARE(folder.run({"analyze", "bifurcation", "b.bounce"}).status, 2);
    }
};

QTEST_MAIN(ExtensionTest)
#include "extension_test.moc"
