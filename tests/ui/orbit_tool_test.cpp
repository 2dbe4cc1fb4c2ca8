#include "core/format/scenario_file.h"
#include "tests/ui/support/window_driver.h"
#include "ui/tools/orbits/orbit_overlay.h"
#include "ui/tools/orbits/orbit_painter.h"
#include "ui/views/side/view2d.h"

#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

using namespace bouncelab;
using testing::WindowDriver;

namespace {

const PeriodicOrbit& orbitOf(const WindowDriver& lab) {
    return lab.window().findChild<OrbitOverlay*>()->orbit().value();
}

QString words(const WindowDriver& lab) {
    return lab.find<QLabel>("orbitVerdict").text() + u' ' + lab.find<QLabel>("orbitDetails").text();
}

void typeEnd(const WindowDriver& lab, const QString& text) {
    auto& field = lab.find<QLineEdit>("orbitEnd");
    field.selectAll();
    QTest::keyClicks(&field, text + u'\r');
}

void search(const WindowDriver& lab, int bounces) {
    lab.waitForFrame();
    lab.find<QSpinBox>("orbitBounces").setValue(bounces);
    lab.find<QPushButton>("findOrbits").click();
    WindowDriver::waitUntil([&] { return !lab.find<QLabel>("searchStatus").text().startsWith("Searching"); });
}

} // namespace

class OrbitToolTest : public QObject {
    Q_OBJECT

private slots:
    void lowDropIsStableAndHighDropIsNot() {
        WindowDriver lab;
        QVERIFY(!lab.find<QDockWidget>("orbitPanel").isVisible());
        lab.openPreset("stable-low-drop");
        // μ² + 1.2μ + 1 = 0 at h = 0.4, and μ² + 4.4μ + 1 = 0 at h = 0.8.
        QVERIFY(words(lab).startsWith("Stable") && words(lab).contains("−0.6 ± 0.8i"));
        QVERIFY(words(lab).contains("from 0 to 0.5 m"));
        typeEnd(lab, "0,8");
        QVERIFY(words(lab).startsWith("Unstable") && words(lab).contains("−4.16 and −0.2404"));
        QCOMPARE(lab.scenario().parameters.number("height"), 0.4);

        lab.find<QPushButton>("launchOrbit").click();
        QCOMPARE(lab.scenario().parameters.number("height"), 0.8);
        QVERIFY(lab.player().isPlaying());
        lab.trigger("undo");
        QCOMPARE(lab.scenario().parameters.number("height"), 0.4);
        QVERIFY(words(lab).startsWith("Stable"));
        lab.type("height", "0.5");
        QVERIFY(words(lab).startsWith("Marginal"));
        typeEnd(lab, "high");
        QVERIFY(words(lab).contains("must be a number"));
        QCOMPARE(lab.window().size(), QSize(1280, 720));
    }

    void handleDragsTheEndPoint() {
        WindowDriver lab;
        lab.openPreset("two-bounce-orbit");
        const PeriodicOrbit before = orbitOf(lab);
        lab.stepTo(before.period);
        VERIFY_NEAR(lab.player().frame()->followedPosition().x, lab.scenario().parameters.number("x"), 1e-12);

        auto* view = lab.window().findChild<View2D*>();
        const Viewport shown = view->viewport().value();
        const QPointF from = orbitHandle(shown, before);
        const QPoint to = (from + shown.pixel({0.8, 0.4}) - shown.pixel(before.endPoint)).toPoint();
        QTest::mousePress(view, Qt::LeftButton, {}, from.toPoint());
        QTest::mouseMove(view, to);
        QTest::mouseRelease(view, Qt::LeftButton, {}, to);
        VERIFY_NEAR(lab.scenario().view.number("orbit_x"), 0.8, 2 / shown.scale);
        QVERIFY(words(lab).startsWith("Unstable") && words(lab).contains("to 0.7071 m"));
    }

    void searchListsOrbitsAndTheChosenOneIsSaved() {
        WindowDriver lab;
        lab.press(Qt::Key_O);
        QVERIFY(lab.find<QDockWidget>("orbitPanel").isVisible());
        search(lab, 6);
        auto& list = lab.find<QComboBox>("foundOrbits");
        QVERIFY(list.isVisible() && list.count() > 1);
        const double firstPeriod = orbitOf(lab).period;
        QTest::keyClick(&list, Qt::Key_Down);
        const PeriodicOrbit second = orbitOf(lab);
        QVERIFY(second.bounces == 6 && second.period != firstPeriod);
        lab.find<QPushButton>("launchOrbit").click();
        QVERIFY(list.count() > 1);

        const Scenario saved = parseScenario(scenarioText(lab.scenario()), "saved");
        lab.trigger("undo");
        lab.openPreset("tennis-ball");
        QVERIFY(!lab.find<QAction>("orbit_tool").isVisible() && !list.isVisible());
        lab.load(saved);
        QCOMPARE(orbitOf(lab).period, second.period);
    }

    void saysWhyThereIsNoOrbit() {
        WindowDriver lab;
        lab.openPreset("stable-low-drop");
        lab.type("height", "0.1");
        search(lab, 2);
        QVERIFY(lab.find<QLabel>("searchStatus").text().startsWith("None found"));
        lab.type("restitution", "0.9");
        QVERIFY(words(lab).contains("restitution below 1"));
        QVERIFY(!lab.find<QPushButton>("launchOrbit").isVisible());
        lab.find<QPushButton>("orbitRemedy").click();
        QCOMPARE(lab.scenario().parameters.number("restitution"), 1.0);
        QVERIFY(words(lab).startsWith("Stable"));
    }
};

QTEST_MAIN(OrbitToolTest)
#include "orbit_tool_test.moc"
