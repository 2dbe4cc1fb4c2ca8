#include "core/io/scenario_file.h"
#include "tests/ui/support/window_driver.h"
#include "ui/document/presets.h"
#include "ui/forms/parameter_field.h"

#include <QComboBox>
#include <QSlider>

#include <random>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// Works the window at random. Dialogs that it opens are closed again by the driver.
class Monkey {
public:
    Monkey(WindowDriver& lab, unsigned seed) : lab_(lab), random_(seed) {}

    void act() {
        switch (below(10)) {
        case 0:
            lab_.window().document().replace(presets()[below(presets().size())].scenario);
            break;
        case 1:
            lab_.player().seek(fraction() * lab_.scenario().duration());
            break;
        case 2:
            typeSomething();
            break;
        case 3:
            if (auto* slider = anyVisible<QSlider>()) {
                slider->setValue(static_cast<int>(fraction() * slider->maximum()));
            }
            break;
        case 4:
            if (auto* choice = anyVisible<QComboBox>(); choice != nullptr && choice->count() > 0) {
                choice->setCurrentIndex(static_cast<int>(below(static_cast<std::size_t>(choice->count()))));
                emit choice->activated(choice->currentIndex());
            }
            break;
        case 5:
            dragSomewhere();
            break;
        default:
            triggerSomething();
        }
        QTest::qWait(static_cast<int>(below(4)));
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    double fraction() { return static_cast<double>(below(1000)) / 1000; }

    template <class Widget>
    Widget* anyVisible() {
        auto widgets = lab_.window().findChildren<Widget*>();
        widgets.removeIf([](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
        return widgets.isEmpty()
                   ? nullptr
                   : widgets[static_cast<qsizetype>(below(static_cast<std::size_t>(widgets.size())))];
    }

    void typeSomething() {
        const std::array texts{"0", "1", "-1", "0,5", "2", "12", "1e-6", "1e-30", "1000", "1e5", "x", ""};
        if (auto* field = anyVisible<ParameterField>();
            field != nullptr && field->findChild<QLineEdit*>() != nullptr) {
            auto* editor = field->findChild<QLineEdit*>();
            editor->selectAll();
            editor->insert(texts[below(texts.size())]);
            QTest::keyClick(editor, Qt::Key_Return);
        }
    }

    void dragSomewhere() {
        QWidget& window = lab_.window();
        const auto anyPlace = [&](const QWidget& in) {
            return QPoint(qRound(fraction() * in.width()), qRound(fraction() * in.height()));
        };
        const QPoint start = anyPlace(window);
        QWidget* target = window.childAt(start);
        // The scene and the charts; a press on a button or a title bar could open a menu or tear off a panel.
        if (target == nullptr || target->width() < 200 || target->height() < 130) {
            return;
        }
        const QPointF from = target->mapFrom(&window, start);
        const QPointF to = below(2) == 0 ? from : anyPlace(*target);
        const QPointer<QWidget> alive = target;
        for (const auto& [type, place] : {std::pair{QEvent::MouseButtonPress, from},
                                          {QEvent::MouseMove, to},
                                          {QEvent::MouseButtonRelease, to}}) {
            QMouseEvent event(type, place, place, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                              type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
            if (alive) {
                QApplication::sendEvent(alive, &event);
            }
        }
    }

    void triggerSomething() {
        auto actions = lab_.window().findChildren<QAction*>();
        actions.removeIf([](const QAction* action) {
            return !action->isVisible() || !action->isEnabled() || action->objectName().isEmpty() ||
                   action->objectName() == "quit" ||
                   std::ranges::count(presets(), action->objectName(), &Preset::name) > 0;
        });
        actions[static_cast<qsizetype>(below(static_cast<std::size_t>(actions.size())))]->trigger();
    }

    WindowDriver& lab_;
    std::mt19937 random_;
};

} // namespace

class StressTest : public QObject {
    Q_OBJECT

private slots:
    /// For a longer or another run, set BOUNCELAB_STRESS_ROUNDS and BOUNCELAB_STRESS_SEED.
    void randomUseLeavesNothingStale() {
        WindowDriver lab;
        Monkey monkey(lab, static_cast<unsigned>(qEnvironmentVariableIntValue("BOUNCELAB_STRESS_SEED")));
        const int rounds = std::max(qEnvironmentVariableIntValue("BOUNCELAB_STRESS_ROUNDS"), 12);
        for (int round = 0; round < rounds; ++round) {
            for (int action = 0; action < 50; ++action) {
                monkey.act();
            }
            QTest::qWait(50); // clicks that wait for a possible second one
            const Scenario scenario = lab.scenario();
            QVERIFY(parseScenario(scenarioText(scenario), "stress") == scenario);
            lab.stepTo(0);
            const std::size_t body = lab.scenario().followedBody();
            WindowDriver::waitUntil(
                [&] { return lab.player().frame() && lab.player().frame()->followedBody == body; });
            const auto fresh = scenario.model->startBodies(lab.scenario().parameters, std::span(&body, 1));
            runTo(*fresh, lab.player().time());
            QVERIFY2(lab.player().frame()->followed == fresh->sample(0), scenarioText(scenario).c_str());
        }
    }
};

QTEST_MAIN(StressTest)
#include "stress_test.moc"
