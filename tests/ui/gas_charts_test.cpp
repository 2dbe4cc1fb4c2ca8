#include "core/format/scenario_file.h"
#include "tests/support/gas_scenarios.h"
#include "tests/ui/support/window_driver.h"
#include "ui/views/charts/run_charts.h"
#include "ui/widgets/panel.h"

#include <QComboBox>

#include <numeric>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// Of the whole duration.
ChartSpec chartOf(const char* name, const Scenario& scenario) {
    Run run(scenario, {.divergence = false});
    Recording recording;
    recordTo(run, scenario.duration(), recording);
    const auto frame = run.frame();
    return detached(runChart(name, {.scenario = scenario, .recording = recording, .world = frame.get()}));
}

double meanOf(std::span<const Point> points) {
    return std::accumulate(points.begin(), points.end(), Point()).y / static_cast<double>(points.size());
}

QStringList namesIn(const ChartSpec& spec) {
    QStringList names;
    std::ranges::transform(spec.series, std::back_inserter(names), &ChartSeries::name);
    return names;
}

QStringList offeredIn(const WindowDriver& lab) {
    QStringList names;
    for (const char* name :
         {"all_energy", "speeds", "temperature", "pressure", "force", "displacement", "mixing"}) {
        if (lab.find<QAction>(QStringLiteral("chart_") + name).isVisible()) {
            names << name;
        }
    }
    return names;
}

} // namespace

class GasChartsTest : public QObject {
    Q_OBJECT

private slots:
    void chartsAreOfferedOnlyWhereTheyApply() {
        WindowDriver lab;
        QVERIFY(offeredIn(lab).isEmpty());
        lab.load(changed(boxedGas(50, 0.1), {{"collisions", false}, {"chart_speeds", true}}));
        QVERIFY(offeredIn(lab).isEmpty() && lab.find<Panel>("speedsPanel").isHidden());
        QVERIFY(!lab.find<QWidget>("partner_ball").isHidden());
        lab.load(boxedGas(3, 0.01));
        QCOMPARE(offeredIn(lab), (QStringList{"all_energy", "force"}));
        QVERIFY(lab.find<QWidget>("partner_ball").isHidden() &&
                !lab.find<QWidget>("twin_distance").isHidden());
        lab.load(openGas(50, 0.1));
        QCOMPARE(offeredIn(lab),
                 (QStringList{"all_energy", "speeds", "temperature", "pressure", "displacement", "mixing"}));
    }

    void theSpeedsOfAMixtureFollowMaxwell() {
        std::vector<Parameters> heavy;
        heavy.reserve(900);
        for (int i = 0; i < 900; ++i) {
            heavy.push_back(Parameters(arena::bodyTable())
                                .with("x", (i % 30 + 0.5) / 30)
                                .with("y", (std::floor(i / 30.0) + 0.5) / 30)
                                .with("mass", 9.0));
        }
        const Scenario scenario =
            changed(openGas(2000, 0.1),
                    {{"start", "mixed"}, {"bodies", Records(heavy)}, {"vx", 0.7}, {"duration", 2.0}});
        const DataTable table = tableOf(chartOf("speeds", scenario));
        for (const double edge : table.columns[0]) {
            QVERIFY(edge == std::round(edge * 1000) / 1000);
        }
        QCOMPARE(std::reduce(table.columns[2].begin(), table.columns[2].end()), 2900.0);
        double chiSquare = 0;
        double bins = 0;
        for (std::size_t bin = 0; bin < table.columns[2].size(); ++bin) {
            if (const double expected = table.columns[3][bin]; expected > 10) {
                chiSquare += std::pow(table.columns[2][bin] - expected, 2) / expected;
                ++bins;
            }
        }
        QVERIFY2(bins > 12 && chiSquare < bins + 4 * std::sqrt(2 * bins),
                 qPrintable(QString::number(chiSquare)));
    }

    void thePressureIsHendersons() {
        const ChartSpec spec = chartOf("pressure", changed(openGas(2000, 0.45), {{"duration", 1.0}}));
        QCOMPARE(namesIn(spec), (QStringList{"Measured", "Henderson", "Ideal gas"}));
        QCOMPARE(spec.y.label, "Pressure over 0.025 s");
        const double factor = (1 + 0.45 * 0.45 / 8) / (0.55 * 0.55);
        VERIFY_NEAR(meanOf(spec.series[2].points), 1000, 3); // less the energy of a chance drift
        VERIFY_NEAR(meanOf(spec.series[1].points) / meanOf(spec.series[2].points), factor, 1e-12);
        VERIFY_NEAR(meanOf(spec.series[0].points.subspan(4)), 1000 * factor, 10 * factor);
        QCOMPARE(namesIn(chartOf("pressure", boxedGas(20, 0.1))).size(), 1);
    }

    void aCoolingGasFollowsHaff() {
        const ChartSpec spec =
            chartOf("temperature", changed(openGas(3000, 0.1), {{"restitution", 0.95}, {"duration", 1.0}}));
        QCOMPARE(namesIn(spec), (QStringList{"Measured", "Haff's law"}));
        const double fall = spec.series[0].points.front().y - spec.series[0].points.back().y;
        QVERIFY(fall > 0.5);
        VERIFY_NEAR(spec.series[1].points.back().y, spec.series[0].points.back().y, 0.03 * fall);
    }

    void theWorldsEnergyIsLevelWhileABallsIsNot() {
        const Scenario scenario = changed(boxedGas(30, 0.1), {{"gravity", 3.0}, {"duration", 3.0}});
        const ChartSpec all = chartOf("all_energy", scenario);
        QCOMPARE(namesIn(all), (QStringList{"Kinetic", "Gravitational", "Total"}));
        const auto [low, high] = std::ranges::minmax(all.series[2].points, {}, &Point::y);
        VERIFY_NEAR(high.y, low.y, 1e-10);
        QCOMPARE(namesIn(chartOf("energy", changed(scenario, {{"friction", 0.1}}))),
                 (QStringList{"Kinetic", "Gravitational", "Total", "Passed on or lost",
                              "Spin's part of kinetic"}));
    }

    void theFloorCarriesTheWeight() {
        const ChartSpec spec =
            chartOf("force", changed(boxedGas(100, 0.05),
                                     {{"gravity", 10.0}, {"pieces.2.name", "Floor"}, {"duration", 40.0}}));
        QCOMPARE(spec.title, "Force on Floor");
        VERIFY_NEAR(meanOf(spec.series[0].points), 0, 1e-9);
        VERIFY_NEAR(meanOf(spec.series[1].points), -1000, 5);
    }

    void thePieceIsChosenByNameAndSaved() {
        WindowDriver lab;
        lab.load(changed(boxedGas(50, 0.1), {{"chart_force", true},
                                             {"chart_height", false},
                                             {"chart_divergence", false},
                                             {"pieces.0.name", "<b>%1</b>"}}));
        lab.stepTo(3);
        auto& box = lab.find<QComboBox>("forcePiece");
        QCOMPARE(box.count(), 3);
        QCOMPARE(box.currentText(), "On <b>%1</b>");
        QVERIFY(meanOf(chartIn(lab, "forcePanel").spec().series[1].points) < 0);
        box.setCurrentIndex(box.findText("On piece 2"));
        emit box.activated(box.currentIndex());
        WindowDriver::waitUntil([&] {
            const ChartSpec spec = chartIn(lab, "forcePanel").spec();
            return spec.series[1].points.size() > 10 && meanOf(spec.series[1].points) > 0;
        });
        QCOMPARE(parseScenario(scenarioText(lab.scenario()), "saved").chosenWall().pieces,
                 std::vector<std::size_t>{2});
    }

    void theTableOfImpactsIsSaved() {
        WindowDriver lab;
        lab.load(changed(scenarioOf(arenaModel()),
                         {{"gravity", 0.0},
                          {"collisions", true},
                          {"start", "listed"},
                          {"bounce_table", true},
                          {"bodies", ballsIn({{-0.5, 1.5, 1, 0, 0.125, 2}, {0.25, 1.5, 0, 0, 0.125, 2}})}}));
        lab.stepTo(0.75);
        QCOMPARE(lab.find<Panel>("bouncePanel").windowTitle(), "Impacts of all balls");
        lab.expect({WindowDriver::chooseFile(lab.path("impacts.csv"))});
        lab.trigger("saveData", "bouncePanel");
        const QList<QStringList> rows =
            cellsOf(QString::fromUtf8(contentOf(lab.path("impacts.csv"))).trimmed(), u',');
        QCOMPARE(rows.size(), 2);
        QCOMPARE(rows[0].mid(2, 4), (QStringList{"Ball", "Other", "Piece", "px in (kg·m/s)"}));
        QCOMPARE(rows[1].mid(2, 3), (QStringList{"0", "1", ""}));
        VERIFY_NEAR(rows[1][6].toDouble(), 2, 1e-12);
        VERIFY_NEAR(rows[1][10].toDouble(), 1, 1e-12);
    }
};

QTEST_MAIN(GasChartsTest)
#include "gas_charts_test.moc"
