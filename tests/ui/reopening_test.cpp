#include "core/base/errors.h"
#include "core/format/scenario_file.h"
#include "core/systems/catalogue.h"
#include "tests/ui/support/window_driver.h"
#include "ui/tools/measure/fit/fit_panel.h"

#include <QDockWidget>
#include <fmt/format.h>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// The panels that can be seen, and not those behind a tab, each with its place in the window.
std::map<QString, QRect> visiblePanels(const WindowDriver& lab) {
    QTest::qWait(50);
    std::map<QString, QRect> places;
    for (const QDockWidget* panel : lab.window().findChildren<QDockWidget*>()) {
        if (!panel->visibleRegion().isEmpty()) {
            places[panel->objectName()] = {panel->mapToGlobal(QPoint()) - lab.window().mapToGlobal(QPoint()),
                                           panel->size()};
        }
    }
    return places;
}

std::string difference(const std::map<QString, QRect>& actual, const std::map<QString, QRect>& expected) {
    for (const auto& [name, place] : expected) {
        const QRect found = actual.contains(name) ? actual.at(name) : QRect();
        if ((found.topLeft() - place.topLeft()).manhattanLength() > 4 ||
            (found.bottomRight() - place.bottomRight()).manhattanLength() > 4) {
            return (name + " is at " + QDebug::toString(found) + ", not " + QDebug::toString(place))
                .toStdString();
        }
    }
    return actual.size() == expected.size() ? "" : "another panel shows";
}

QString saved(WindowDriver& lab) {
    lab.window().document().saveAs(lab.path("left.bounce"));
    return lab.path("left.bounce");
}

} // namespace

/// A scenario reopens as it was left.
class ReopeningTest : public QObject {
    Q_OBJECT

private slots:
    void theTimeTheCurvesAndThePauseComeBack() {
        WindowDriver lab;
        for (const Model* model : catalogue()) {
            lab.load(newScenario(*model));
            lab.stepTo(7);
            lab.stepTo(0.1 + 0.2);
            const Sample left = lab.player().frame()->followed;
            const double drawn = lab.player().recording().body.recent.back().t;
            const QString path = saved(lab);
            QVERIFY(!lab.window().isWindowModified());

            lab.trigger("classic-table");
            QVERIFY(lab.player().isPlaying());
            QVERIFY(lab.window().open(path));
            QVERIFY(!lab.player().isPlaying());
            QCOMPARE(lab.window().document().asItStands().view.number("time"), left.t); // while on its way
            WindowDriver::waitUntil([&] { return lab.player().time() > 0; });
            QVERIFY(lab.player().frame()->followed == left);
            QCOMPARE(lab.player().recording().body.recent.back().t, drawn);
            QVERIFY(!lab.window().isWindowModified());
        }
    }

    void aPlayingRunPlaysOn() {
        WindowDriver lab;
        lab.stepTo(500);
        lab.player().setPlaying(true);
        const QString path = saved(lab);
        lab.openPreset("tennis-ball");
        QVERIFY(lab.window().open(path));
        QVERIFY(lab.player().isPlaying());
        WindowDriver::waitUntil([&] { return lab.player().time() > 500; });
    }

    void everyChartKeepsItsOwnZoom() {
        WindowDriver lab;
        const std::array names{"heightPanel", "divergencePanel", "velocityPanel", "energyPanel",
                               "phasePanel",  "sidewaysPanel",   "anglePanel"};
        const auto zoom = [](std::size_t chart) {
            return Box{{0.1, 1.0 / 3 + static_cast<double>(chart)}, {-1e-7, 2}};
        };
        lab.load(newScenario(modelNamed("paddle")));
        QApplication::processEvents();
        for (std::size_t chart = 0; chart < names.size(); ++chart) {
            chartIn(lab, names[chart]).zoomTo(zoom(chart));
        }
        const QString path = saved(lab);
        lab.openPreset("tennis-ball");
        QTRY_VERIFY(!chartIn(lab, "heightPanel").zoom());
        QVERIFY(lab.window().open(path));
        for (std::size_t chart = 0; chart < names.size(); ++chart) {
            QTRY_VERIFY(chartIn(lab, names[chart]).zoom() == zoom(chart));
        }
    }

    void panelsComeBackToTheirPlaces_data() {
        QTest::addColumn<QString>("arrangement");
        for (const char* name : {"reordered", "tabs", "columns", "scattered", "instrument", "orbits"}) {
            QTest::newRow(name) << name;
        }
    }

    void panelsComeBackToTheirPlaces() {
        QFETCH(QString, arrangement);
        const QTemporaryDir folder;
        const QString path = folder.filePath("left.bounce");
        std::map<QString, QRect> left;
        {
            WindowDriver lab;
            MainWindow& window = lab.window();
            const auto panel = [&](const QString& name) { return &lab.find<QDockWidget>(name + "Panel"); };
            lab.trigger("chart_energy");
            if (arrangement == "reordered") {
                window.addDockWidget(Qt::RightDockWidgetArea, panel("height"));
                QApplication::processEvents();
                window.resizeDocks({panel("divergence"), panel("energy"), panel("height")}, {170, 280, 170},
                                   Qt::Vertical);
            } else if (arrangement == "tabs") {
                lab.trigger("chart_phase");
                window.tabifyDockWidget(panel("energy"), panel("height"));
                panel("height")->raise();
            } else if (arrangement == "columns") {
                window.splitDockWidget(panel("energy"), panel("height"), Qt::Horizontal);
            } else if (arrangement == "instrument") {
                lab.openPreset("period-doubling");
            } else if (arrangement == "orbits") {
                lab.openPreset("two-bounce-orbit");
            } else {
                lab.trigger("bounce_table");
                window.addDockWidget(Qt::TopDockWidgetArea, panel("height"));
                panel("energy")->setFloating(true);
                panel("energy")->setGeometry(500, 300, 420, 310);
            }
            left = visiblePanels(lab);
            window.document().saveAs(path);
        }
        for (const char* earlier : {"butterfly-effect", "tennis-ball", "period-doubling"}) {
            WindowDriver lab;
            lab.openPreset(earlier);
            QVERIFY(lab.window().open(path));
            VERIFY_NO_FAULT(difference(visiblePanels(lab), left));
        }
    }

    void aFitKeepsItsPanelsAndZooms() {
        WindowDriver lab;
        const auto awaitFit = [&] {
            WindowDriver::waitUntil([&] { return lab.find<FitPanel>("fitPanel").result() != nullptr; });
        };
        lab.openPreset("tennis-ball");
        lab.expect({[](QWidget& dialog) { static_cast<QDialog&>(dialog).accept(); }});
        lab.trigger("tennis-ball.csv");
        awaitFit();
        lab.find<QDockWidget>("fitPanel").close();
        lab.find<QDockWidget>("energyPanel").close();
        lab.find<QDockWidget>("restitutionPanel").toggleViewAction()->trigger();
        const Box zoom{{1, 2}, {0, 0.5}};
        for (const char* chart : {"residualPanel", "restitutionPanel"}) {
            chartIn(lab, chart).zoomTo(zoom);
        }
        const auto left = visiblePanels(lab);
        QVERIFY(left.contains("restitutionPanel"));
        const QString path = saved(lab);
        lab.openPreset("classic-table");
        QVERIFY(lab.window().open(path));
        awaitFit();
        VERIFY_NO_FAULT(difference(visiblePanels(lab), left));
        QVERIFY(chartIn(lab, "residualPanel").zoom() == zoom &&
                chartIn(lab, "restitutionPanel").zoom() == zoom);
    }

    void filesOfTheReleaseOpenPlayingFromTheStart() {
        WindowDriver lab;
        lab.stepTo(500);
        chartIn(lab, "heightPanel").zoomTo({{0, 1}, {0, 1}});
        const auto before = visiblePanels(lab);
        QVERIFY(lab.window().open(BOUNCELAB_SOURCE_DIR "/tests/data/version-1/bowl.bounce"));
        VERIFY_NO_FAULT(difference(visiblePanels(lab), before));
        QVERIFY(lab.player().isPlaying() && lab.player().time() < 500 && !chartIn(lab, "heightPanel").zoom());
    }

    void placesTypedByHandLoseNoPanel() {
        WindowDriver lab;
        for (const char* places :
             {"right 0 0 100 100 height; right 0 0 100 100 energy; right 0 0 100 100 divergence",
              "left 5 5 1 1 *nothing energy energy; top 0 0 1e4 1e4 phase;",
              "floating -9999 0 1e4 1e4 height"}) {
            Scenario scenario = newScenario(modelNamed("bowl"));
            scenario.view = scenario.view.with("chart_energy", true).with("panels", std::string(places));
            lab.load(parseScenario(scenarioText(scenario), "typed"));
            QApplication::processEvents();
            for (const char* name : {"heightPanel", "divergencePanel", "energyPanel"}) {
                QVERIFY2(lab.find<QDockWidget>(name).isVisible(), places);
            }
            QVERIFY(lab.find<QDockWidget>("phasePanel").isHidden());
        }
    }

    void aStateThatCannotBeReadIsRefusedByItsKey() {
        for (const auto& [key, value] : {std::pair{"panels", R"("middle 0 0 1 1 height")"},
                                         {"panels", R"("right 0 0 height")"},
                                         {"panels", R"("right 0 0 -1 1 height")"},
                                         {"height_zoom", "[0, 1, 2]"},
                                         {"energy_zoom", "[1, 0, 0, 1]"},
                                         {"time", "-1"}}) {
            try {
                parseScenario(fmt::format(R"({{"format": "bouncelab", "version": 1, "system": "bowl",
                                               "view": {{"{}": {}}}}})",
                                          key, value),
                              "typed");
                QFAIL(value);
            } catch (const InputError& error) {
                QVERIFY2(QString(error.what()).contains(key), error.what());
            }
        }
    }
};

QTEST_MAIN(ReopeningTest)
#include "reopening_test.moc"
