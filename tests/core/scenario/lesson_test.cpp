#include "core/instruments/sweep/response_curve.h"
#include "core/run/energy_shares.h"
#include "core/run/run.h"
#include "core/run/swings.h"
#include "core/scenario/lesson.h"
#include "core/scenario/parameter_json.h"
#include "core/scenario/scenario_text.h"
#include "tests/core/instruments/analysis_support.h"
#include "tests/support/checks.h"
#include "tests/support/runge_kutta.h"

#include <QDir>
#include <QTest>

#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

Scenario springWith(const std::string& sections) {
    return parseScenario(R"({"format": "bouncelab", "version": 1, "system": "spring", )" + sections + "}",
                         "file");
}

QString faultIn(const std::string& sections) {
    return refusalThrownBy([&] { springWith(sections); });
}

Scenario changedPreset(const char* name, Changes changes) {
    Scenario scenario = preset(name);
    scenario.parameters = changed(scenario.parameters, changes);
    scenario.validate();
    return scenario;
}

Sample ballAt(const Scenario& scenario, double t, std::size_t ball = 0) {
    const auto run = scenario.model->start(scenario.parameters);
    runTo(*run, t);
    return run->sample(ball);
}

std::vector<Event> eventsOf(const Scenario& scenario, double until, std::string_view kind, std::size_t ball) {
    std::vector<Event> events;
    runTo(*scenario.model->start(scenario.parameters), until, &events);
    std::erase_if(events, [&](const Event& event) {
        return event.body != ball || scenario.model->info.eventKinds[event.kind] != kind;
    });
    return events;
}

double measured(const Scenario& scenario, Response response, std::size_t column = 0) {
    return measureResponse(*scenario.model, scenario.parameters, response, column, 1000, {}).value;
}

/// Where `isAbove` turns true.
double threshold(Interval range, const std::function<bool(double)>& isAbove) {
    for (int halving = 0; halving < 20; ++halving) {
        (isAbove(range.middle()) ? range.high : range.low) = range.middle();
    }
    return range.middle();
}

double shareAt(const Scenario& scenario, double t, std::optional<EnergyShares::Form> form) {
    Run run(scenario);
    while (!run.advanceTo(t, WallClock::now() + std::chrono::seconds(1))) {
    }
    const auto frame = run.frame();
    const EnergyShares energy = energySharesOf(scenario, *frame, run.takeRecording()).value();
    double sum = 0;
    for (const EnergyShares::Share share : energy.shares) {
        sum += !form || share.form == form ? share.value : 0;
    }
    return sum;
}

/// Each answer was worked out from theory. These find it as the question's hint says, by running the
/// scenario.
std::map<std::string, double> answersByExperiment() {
    using enum Response;
    const Scenario cradle = changedPreset("a1-newtons-cradle", {{"bodies.0.mass", 3.0}});
    const Scenario stack = changedPreset("a2-tennis-ball-on-basketball", {{"bodies.1.mass", 0.1}});
    const Scenario pusher = changedPreset("a3-counting-pi", {{"bodies.1.mass", 25.0}});
    const double launch = eventsOf(stack, 0.5, "collide", 1).at(0).after.state[3];
    const auto curve =
        computed<ResponseCurve>(with(preset("57-resonance-curve"), {{"mass", 2.0}, {"sweep_values", 601.0}}));
    return {
        {"18-bounce-then-slide",
         measured(changedPreset("18-bounce-then-slide",
                                {{"balls", 1.0}, {"restitution", 0.0}, {"x", 0.1}, {"height", 0.01}}),
                  Period)},
        {"30-tennis-ball", measured(changedPreset("30-tennis-ball", {{"restitution", 0.8}}), ReboundHeight)},
        {"31-squashy-ball",
         100 * shareAt(preset("31-squashy-ball"), 1, EnergyShares::Form::Heat) / (2 * 9.81)},
        {"32-air-drag",
         -ballAt(changedPreset("32-air-drag", {{"drag", 0.02}, {"height", 500.0}}), 20).state[1]},
        {"33-endless-bounces",
         measured(changedPreset("33-endless-bounces", {{"restitution", 0.5}}), TimeToRest)},
        {"36-where-the-energy-goes",
         shareAt(preset("36-where-the-energy-goes"), 2, EnergyShares::Form::Heat)},
        {"40-trampoline", -ballAt(changedPreset("40-trampoline", {{"damping", 5.0}}), 12).state[0]},
        {"50-damped-spring",
         threshold({1, 9},
                   [](double mass) {
                       return measured(changedPreset("50-damped-spring", {{"mass", mass}}), Period) > 2;
                   })},
        {"51-resonance", measured(changedPreset("51-resonance", {{"damping", 0.8}}), Amplitude)},
        {"56-mystery-mass",
         40 * std::pow(measured(preset("56-mystery-mass"), Period) / (2 * std::numbers::pi), 2)},
        {"57-resonance-curve", std::get<double>(reported(*curve, "greatest_at"))},
        {"99-loop", threshold({2, 2.7},
                              [](double y) {
                                  const Scenario loop = changedPreset(
                                      "99-loop", {{"bodies.0.y", y}, {"bodies.0.x", 1 - std::sqrt(2) - y}});
                                  return eventsOf(loop, 2.5, "lift", 0).empty() ||
                                         eventsOf(loop, 2.5, "lift", 0).front().after.state[0] < -0.5;
                              })},
        {"99-race", eventsOf(changedPreset("99-race", {{"gravity", 1.62}}), 3, "exit", 1).at(0).after.t},
        {"a1-newtons-cradle", eventsOf(cradle, 2, "collide", 4).at(0).after.state[2] /
                                  eventsOf(cradle, 2, "collide", 0).at(0).before.state[2]},
        {"a2-tennis-ball-on-basketball", launch * launch / (2 * 9.81)},
        {"a3-counting-pi", static_cast<double>(eventsOf(pusher, 10, "collide", 0).size() +
                                               eventsOf(pusher, 10, "bounce", 0).size())},
        {"a5-backspin", threshold({5, 40},
                                  [](double spin) {
                                      return ballAt(changedPreset("a5-backspin", {{"bodies.0.vx", 1.0},
                                                                                  {"bodies.0.spin", spin}}),
                                                    1)
                                                 .state[2] < 0;
                                  })},
        {"a6-rolling-race",
         eventsOf(changedPreset("a6-rolling-race", {{"bodies.0.inertia", 0.667}}), 2.5, "exit", 0)
             .at(0)
             .after.t},
    };
}

std::optional<Swing> latestSwingOf(const Scenario& scenario, double t) {
    Run run(scenario);
    while (!run.advanceTo(t, WallClock::now() + std::chrono::seconds(1))) {
    }
    TurnFinder finder(*scenario.model, scenario.model->info.heightColumn);
    std::ranges::for_each(run.takeRecording().body.recent, [&](const Sample& sample) { finder.add(sample); });
    return firstSwing(std::vector(finder.turns().rbegin(), finder.turns().rend()));
}

} // namespace

/// Questions, mystery values, figures in files, and the numbers that a lesson's aids show.
class LessonTest : public QObject {
    Q_OBJECT

private slots:
    void everySchoolExperimentHasAQuestionWhoseAnswerARunConfirms() {
        const std::map<std::string, double> found = answersByExperiment();
        std::size_t checked = 0;
        for (const QFileInfo& file :
             QDir(BOUNCELAB_SOURCE_DIR "/resources/presets").entryInfoList(QDir::Files)) {
            const std::string name = file.baseName().toStdString();
            const Scenario scenario = preset(name);
            QVERIFY2(name.ends_with("draw-your-own") ||
                         (scenario.lesson.text("topic") != "none" && scenario.lesson.text("level") != "none"),
                     name.c_str());
            QCOMPARE(questionsOf(scenario).size(), scenario.lesson.text("level") == "school" ? 1U : 0U);
            for (const Question& question : questionsOf(scenario)) {
                QVERIFY2(!question.hint.empty() &&
                             std::abs(found.at(name) / question.answer.value() - 1) < 0.003,
                         fmt::format("{}: {}", name, found.at(name)).c_str());
                ++checked;
            }
        }
        QCOMPARE(checked, found.size());
    }

    void aVerdictIsTooCoarseToGiveTheAnswerAway() {
        const Question question{.answer = 2.0, .tolerance = 5};
        QVERIFY(question.judge(2.1).isRight && question.judge(1.9).isRight && !question.judge(2.11).isRight);
        QCOMPARE(question.judge(2.11).words, "Close: too high, by less than 15%.");
        QCOMPARE(question.judge(2.29).words, question.judge(2.11).words);
        QCOMPARE(question.judge(1).words, "Too low, by more than 15%.");
        QCOMPARE((Question{.answer = 0.0, .unit = "m", .tolerance = 5}.judge(0.04).words),
                 "Right, to within 0.05 m.");
        QCOMPARE((Question{.answer = 15.0}.judge(16).words), "Too high.");
    }

    void aHiddenStartTakesItsChartsWithIt() {
        const auto shown = [](const char* mystery, bool forPupils) {
            const Scenario scenario = springWith(
                fmt::format(R"("lesson": {{"pupils_view": {}, "questions": [{{"mystery": "{}"}}]}})",
                            forPupils, mystery));
            QStringList names;
            for (const Chart& chart : chartsOf(scenario.model->info)) {
                names << (Secrets(scenario).hides(chart) ? QStringList() : QStringList{chart.name.c_str()});
            }
            return names.join(' ');
        };
        QCOMPARE(shown("mass", false), "height divergence velocity energy phase");
        QCOMPARE(shown(" Mass", true), "height velocity phase");
        QCOMPARE(shown("height", true), "velocity");
        QCOMPARE(shown("velocity", true), "height");
    }

    void lessonsAndFiguresAreSavedAndTheirFaultsNamed() {
        const Scenario scenario = springWith(
            R"("lesson": {"controls": "Stiffness; damping,,mass", "questions": [{"text": "Why?"}]},)"
            R"("figures": {"charts": [{"chart": "height", "width": 85, "y_scale": "log"}]})");
        QVERIFY(controlsOf(scenario) == std::vector<std::string>({"stiffness", "damping", "mass"}));
        QVERIFY(parseScenario(scenarioText(scenario), "again") == scenario);
        QVERIFY(scenarioText(scenarioOf("spring")).find("\"lesson\"") == std::string::npos);
        for (const auto& [sections, words] : std::initializer_list<std::pair<std::string, const char*>>{
                 {R"("lesson": {"controls": "stifness"})", "mean \"stiffness\""},
                 {R"("lesson": {"controls": "mass", "questions": [{"mystery": "mass"}]})",
                  "also among the controls"},
                 {R"("lesson": {"questions": [{"mystery": "model"}]})", "questions.0.mystery"},
                 {R"("lesson": {"questions": [{"mystery": "mass", "answer": 1}]})", "leave \"answer\" out"},
                 {fmt::format(R"("lesson": {{"questions": [{{"text": "{}"}}]}})", std::string(2001, 'x')),
                  "at most 2000"},
                 {R"("figures": {"charts": [{"chart": "hieght"}]})", "mean \"height\""},
                 {R"("figures": {"charts": [{"chart": "all"}, {"chart": "all"}]})", "already has"},
                 {R"("figures": {"charts": [{"chart": "all", "x_from": 2, "x_to": 1}]})", "below \"x_to\""},
                 {R"("figures": {"charts": [{"chart": "all", "y_scale": "log", "y_from": 0}]})", "above 0"},
                 {R"("view": {"ruler_points": [1, 2, 3]})", "4 numbers"}}) {
            QVERIFY2(faultIn(sections).contains(words), qPrintable(faultIn(sections) + " for " + words));
        }
    }

    void heatIsWhatDampingHasTaken() {
        using enum EnergyShares::Form;
        const Scenario spring = scenarioOf("spring", {{"drive_force", 2.0}, {"height_zero", -1.5}});
        const PlainSpring plain{40, 0, 0.4, 2, 2 * std::numbers::pi, 9.81};
        constexpr int steps = 20000;
        constexpr double dt = 3.0 / steps;
        Point state{0.5, 0};
        double heat = 0;
        double work = 0;
        for (int step = 0; step < steps; ++step) {
            const double velocity = plain.step(state, step * dt, dt / 2).y;
            heat += 0.4 * velocity * velocity * dt;
            work += 2 * std::sin(plain.omega * (step + 0.5) * dt) * velocity * dt;
            state = plain.step(state, step * dt, dt);
        }
        VERIFY_NEAR(shareAt(spring, 3, Heat), heat, 1e-6);
        VERIFY_NEAR(shareAt(spring, 3, Outside), -work, 1e-6);
        VERIFY_NEAR(shareAt(spring, 3, Gravitational), 9.81 * (state.x + 1.5), 1e-9);
        VERIFY_NEAR(shareAt(spring, 3, std::nullopt), 9.81 * 2 + 20 * 0.25, 1e-12);
        // Of colliding balls, each with its own weight.
        const Scenario stack = with(preset("a2-tennis-ball-on-basketball"), {{"height_zero", 0.1}});
        VERIFY_NEAR(shareAt(stack, 0, Gravitational), 9.81 * (0.62 * 0.32 + 0.057 * 0.473), 1e-12);
        VERIFY_NEAR(shareAt(stack, 1, Heat), 0, 1e-12);
    }

    void theReadoutKnowsASteadySwingFromOthers() {
        const Swing spring = latestSwingOf(scenarioOf("spring", {{"damping", 0.0}}), 8).value();
        QVERIFY(spring.isSteady);
        VERIFY_NEAR(spring.period, 2 * std::numbers::pi / std::sqrt(40), 1e-5);
        VERIFY_NEAR(spring.amplitude, 0.5 + 9.81 / 40, 1e-6);
        const Swing doubled =
            latestSwingOf(with(preset("34-one-bounce-a-cycle"), {{"table_amplitude", 0.175}}), 80).value();
        QVERIFY(doubled.isSteady);
        VERIFY_NEAR(doubled.period, 2 / 1.5, 1e-6);
        QVERIFY(!latestSwingOf(scenarioOf("floor"), 4).value().isSteady);
        QVERIFY(!latestSwingOf(preset("55-double-well"), 200).value().isSteady);
        QVERIFY(!latestSwingOf(scenarioOf("spring", {{"damping", 20.0}}), 8));
    }
};

QTEST_GUILESS_MAIN(LessonTest)
#include "lesson_test.moc"
