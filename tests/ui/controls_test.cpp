#include "core/format/scenario_file.h"
#include "core/systems/catalogue.h"
#include "tests/ui/support/window_driver.h"
#include "ui/forms/parameter_field.h"
#include "ui/widgets/number_steps.h"

#include <QComboBox>
#include <QDockWidget>
#include <QGroupBox>
#include <QSlider>
#include <QSpinBox>
#include <QStatusBar>
#include <QToolBar>
#include <QToolTip>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

void choose(const WindowDriver& lab, const QString& key, const QString& label) {
    auto* box = lab.find<ParameterField>(key).findChild<QComboBox*>();
    box->setCurrentText(label);
    emit box->activated(box->currentIndex());
    lab.waitForFrame();
}

QLineEdit& focusOn(const WindowDriver& lab, const QString& key) {
    auto* editor = lab.find<ParameterField>(key).findChild<QLineEdit*>();
    editor->setFocus();
    return *editor;
}

/// The height of the bowl's drawn outline half way to its wall.
double drawnSurface(const WindowDriver& lab) {
    const Frame& frame = *lab.player().frame();
    const auto outline = std::get<Path>(frame.stage->draw(frame, {}).back()).points;
    const double x = lab.scenario().parameters.number("radius") / 2;
    const auto after = std::ranges::find_if(outline, [x](Point point) { return point.x > x; });
    return std::lerp(after[-1].y, after->y, (x - after[-1].x) / (after->x - after[-1].x));
}

QString timelineEnd(const WindowDriver& lab) {
    return lab.find<QSlider>("timeline").parentWidget()->findChild<QLabel*>()->text();
}

} // namespace

/// Choices, keys in fields, the timeline and the projector's bar, through the real window.
class ControlsTest : public QObject {
    Q_OBJECT

private slots:
    void eachShapeOfTheBowlLooksLikeItself() {
        WindowDriver lab;
        const double sag = 1 - std::sqrt(0.75); // of a unit circle, half way out
        for (const char* preset : {"butterfly-effect", "classic-table"}) {
            lab.openPreset(preset);
            const Scenario before = lab.scenario();
            const double radius = before.parameters.number("radius");
            choose(lab, "shape", "Ellipse");
            VERIFY_NEAR(drawnSurface(lab) / radius, 0.6 * sag, 1e-3);
            lab.trigger("undo");
            QVERIFY(lab.scenario() == before && !lab.window().isWindowModified());
            for (const auto& [shape, height] :
                 {std::pair{"Parabola", 0.25}, {"Ellipse", 0.6 * sag}, {"Wedge", 0.5}, {"Circle", sag}}) {
                choose(lab, "shape", shape);
                VERIFY_NEAR(drawnSurface(lab) / radius, height, 1e-3);
            }
            lab.window().document().undoStack().setClean();
        }
    }

    void aDepthThatWasTypedStays() {
        WindowDriver lab;
        choose(lab, "shape", "Parabola");
        lab.type("depth", "1.4");
        for (const char* shape : {"Ellipse", "Circle", "Wedge"}) {
            choose(lab, "shape", shape);
            QCOMPARE(lab.scenario().parameters.number("depth"), 1.4);
        }
    }

    void everyChoiceTakesEffectInOneStepAndSaysWhatItMeans() {
        WindowDriver lab;
        for (const Model* model : catalogue()) {
            for (const ParameterSpec& spec : model->info.parameters) {
                for (std::size_t other = 0; other < spec.choices.size(); ++other) {
                    if (Value(spec.choices[other].key) == spec.fallback) {
                        continue;
                    }
                    lab.load(newScenario(*model));
                    lab.window().statusBar()->clearMessage();
                    auto& form = lab.find<QWidget>("parameterPanel");
                    const auto* field = form.findChild<ParameterField*>(QString::fromStdString(spec.key));
                    emit field->findChild<QComboBox*>()->activated(static_cast<int>(other));
                    QCOMPARE(lab.scenario().parameters.text(spec.key), spec.choices[other].key);
                    QCOMPARE(statusOf(lab).toStdString(), spec.help.translated());
                    QCOMPARE(lab.scenario().view.flag("control_net"), spec.key == "surface");
                    lab.trigger("undo");
                    QVERIFY(lab.scenario().parameters == model->defaults());
                }
            }
        }
    }

    void whatActsInMidAirStandsUnderTheSurroundings() {
        WindowDriver lab;
        for (const auto& [system, key] : {std::pair{"trampoline", "damping"},
                                          {"trampoline", "gravity"},
                                          {"spring", "damping"},
                                          {"spring", "gravity"},
                                          {"floor", "drag"},
                                          {"floor", "gravity"},
                                          {"paddle", "gravity"}}) {
            lab.load(newScenario(modelNamed(system)));
            const auto& field = lab.find<ParameterField>(key, "parameterPanel");
            QCOMPARE(qobject_cast<QGroupBox*>(field.parentWidget())->title(), "Surroundings");
        }
    }

    void theTimelineAndTheChartsFollowAShorterDuration() {
        WindowDriver lab;
        for (const Model* model : catalogue()) {
            for (const double now : {2.0, 20.0}) {
                lab.load(newScenario(*model));
                lab.stepTo(20);
                lab.stepTo(now);
                lab.type("duration", "3");
                QTRY_COMPARE(lab.player().time(), std::min(now, 3.0));
                QCOMPARE(timelineEnd(lab), "3 s");
                for (const char* panel : {"heightPanel", "divergencePanel"}) {
                    QCOMPARE(naturalView(chartIn(lab, panel).spec()).x.high, 3.0);
                }
                lab.trigger("undo");
                QTRY_COMPARE(timelineEnd(lab), QStringLiteral("%1 s").arg(model->info.duration));
            }
        }
        lab.stepTo(20);
        lab.window().document().setView("speed", 0.01);
        lab.player().setPlaying(true);
        lab.type("duration", "3");
        lab.waitForFrame();
        QVERIFY(lab.player().isPlaying() && lab.player().time() < 3);
        QCOMPARE(timelineEnd(lab), "3 s");
    }

    void spaceAndBracketsAreNeverTypedIntoANumber() {
        WindowDriver lab;
        lab.type("balls", "2");
        for (const Qt::Key key : {Qt::Key_Space, Qt::Key_BracketRight, Qt::Key_BracketRight}) {
            lab.press(key);
        }
        QCOMPARE(focusOn(lab, "balls").text(), "2");
        QCOMPARE(lab.scenario().view.number("speed"), 5.0);
        QVERIFY(lab.player().isPlaying());
        for (const Qt::Key key : {Qt::Key_7, Qt::Key_Space, Qt::Key_BracketLeft, Qt::Key_Return}) {
            lab.press(key);
        }
        QCOMPARE(lab.scenario().bodyCount(), 7U);
        QCOMPARE(lab.scenario().view.number("speed"), 2.0);
        QVERIFY(!lab.player().isPlaying());

        lab.trigger("orbit_tool");
        lab.find<QSpinBox>("orbitBounces").setFocus();
        lab.press(Qt::Key_Space);
        QVERIFY(lab.player().isPlaying());
    }

    void upAndDownStepAValue() {
        WindowDriver lab;
        for (const auto& [key, press, expected] : {std::tuple{"balls", Qt::Key_Up, 257.0},
                                                   {"balls", Qt::Key_PageDown, 247.0},
                                                   {"x", Qt::Key_Up, 0.31},
                                                   {"gravity", Qt::Key_Down, 9.71},
                                                   {"spacing", Qt::Key_Down, 9.9e-10},
                                                   {"spacing", Qt::Key_Up, 1e-9},
                                                   {"restitution", Qt::Key_Up, 1.0},
                                                   {"restitution", Qt::Key_Down, 0.99}}) {
            focusOn(lab, key);
            lab.press(press);
            QVERIFY2(lab.scenario().parameters.number(key) == expected, key);
        }
        QLineEdit& x = focusOn(lab, "x");
        for (const bool held : {false, true, true}) {
            QKeyEvent down(QEvent::KeyPress, Qt::Key_Down, {}, {}, held);
            QApplication::sendEvent(&x, &down);
        }
        QCOMPARE(x.text(), "0.28");
        lab.trigger("undo");
        QCOMPARE(x.text(), "0.31");

        lab.type("partner_ball", "122"); // beside the middle one of 247
        lab.press(Qt::Key_Up);
        QCOMPARE(lab.scenario().partnerBody(), 124U);
    }

    void stepsSuitTheValueAndComeBack() {
        const Parameters floor = modelNamed("floor").defaults();
        QVERIFY(stepped(0.00011, 1, &floor.spec("table_amplitude")) == 0.00012);
        QVERIFY(stepped(0.011, -1, &floor.spec("table_amplitude")) == 0.001);
        QVERIFY(stepped(0.3, -6, &floor.spec("velocity")) == -0.3);
        QVERIFY(stepped(9, 1, nullptr) == 10);
        for (const Model* model : catalogue()) {
            for (const ParameterSpec& spec : model->info.parameters) {
                const double* value = std::get_if<double>(&spec.fallback);
                if (value != nullptr && *value < spec.limits.high) {
                    const double up = stepped(*value, 1, &spec);
                    QVERIFY2(up > *value && !objection(spec, up), spec.key.c_str());
                    VERIFY_NEAR(stepped(up, -1, &spec), *value, 1e-13 * std::abs(*value));
                }
            }
        }
    }

    void aTitleThatIsCutSaysSo() {
        WindowDriver lab;
        const QString title = QStringLiteral("<b>Two</b> balls, side by side. ").repeated(12).trimmed();
        Scenario scenario = lab.scenario();
        scenario.about.set("title", title.toStdString());
        lab.load(scenario);
        QVERIFY(lab.window().document().displayName().endsWith(u'…'));

        const auto verifyCut = [&](auto& widget) {
            QHelpEvent hover(QEvent::ToolTip, {5, 5}, widget.mapToGlobal(QPoint(5, 5)));
            QApplication::sendEvent(&widget, &hover);
            QVERIFY(QToolTip::text().contains(title.toHtmlEscaped()));
            // It looks just as it would with some beginning of the title and an ellipsis.
            const QImage cut = widget.grab().toImage();
            bool matched = false;
            for (qsizetype kept = 5; !matched && kept < 150; ++kept) {
                const QString shorter = title.left(kept) + u'…';
                widget.setText(shorter);
                matched = widget.fontMetrics().horizontalAdvance(shorter) <= widget.width() &&
                          widget.grab().toImage() == cut;
            }
            QVERIFY(matched);
        };
        verifyCut(lab.find<QLineEdit>("scenarioTitle"));
        QCOMPARE(lab.scenario().title(), title.toStdString());
        lab.find<QDockWidget>("heightPanel").setWindowTitle(title);
        verifyCut(*lab.find<QWidget>("panelTitle", "heightPanel").findChild<QLabel*>());
        lab.trigger("projector");
        QApplication::processEvents();
        verifyCut(*lab.find<QToolBar>("projectorBar").findChildren<QLabel*>().back());
    }

    void theProjectorHasASpeedControl() {
        WindowDriver lab;
        lab.trigger("projector");
        const auto& bar = lab.find<QToolBar>("projectorBar");
        for (const auto& [action, speed] : {std::pair{"faster", 2.0}, {"slower", 1.0}, {"slower", 0.5}}) {
            QWidget* button = bar.widgetForAction(&lab.find<QAction>(action));
            QTRY_VERIFY(button->isVisible());
            QTest::mouseClick(button, Qt::LeftButton);
            QCOMPARE(lab.scenario().view.number("speed"), speed);
            QCOMPARE(lab.find<QLabel>("projectorSpeed").text(), QStringLiteral("%1×").arg(speed));
        }
        QVERIFY(bar.minimumSizeHint().width() <= 1024 && bar.sizeHint().width() <= 1280);
    }
};

QTEST_MAIN(ControlsTest)
#include "controls_test.moc"
