#include "core/format/scenario_file.h"
#include "core/measure/measurement.h"
#include "tests/support/film_files.h"
#include "tests/ui/support/monkey.h"
#include "ui/tools/instruments/instrument_panel.h"

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// Whether the frame on show is what the document gives when it is run afresh.
/// Nothing if there is no frame, if it is too far on to check quickly, if it may be the one that stands while
/// a reversal is replayed, or if a faulty drawing has no run.
std::optional<bool> isFrameTrue(const WindowDriver& lab) {
    const auto frame = lab.player().frame();
    const Scenario& scenario = lab.scenario();
    const bool mayBeHeld =
        lab.player().destination() && scenario.model->abilities.interacts(scenario.parameters);
    if (!frame || mayBeHeld || !scenario.model->check(scenario.parameters).empty()) {
        return std::nullopt;
    }
    if (frame->followedBody >= scenario.bodyCount() ||
        (!frame->positions.empty() && frame->positions.size() != scenario.bodyCount())) {
        return false;
    }
    const auto fresh = scenario.model->startBodies(scenario.parameters, std::span(&frame->followedBody, 1));
    return fresh->advanceTo(frame->time(), 5000, nullptr) ? std::optional(frame->followed == fresh->sample(0))
                                                          : std::nullopt;
}

std::string savingFault(const Scenario& scenario) {
    const std::string text = scenarioText(scenario);
    const bool mayBeFaulty = !scenario.model->info.piecesKey.empty();
    Scenario read =
        mayBeFaulty ? parseScenario(text, "stress", Validation::Later) : parseScenario(text, "stress");
    read.attachment = scenario.attachment; // which == compares by address
    std::string fault = scenarioText(read) == text && read == scenario ? "" : "saving changes the scenario:";
    for (const auto part : {&Scenario::about, &Scenario::parameters, &Scenario::view, &Scenario::analysis}) {
        for (const std::string& path : changedPaths(scenario.*part, read.*part)) {
            fault += " " + path + " was " + describe((scenario.*part).value(path));
        }
    }
    return fault;
}

/// Null for "anywhere".
std::function<void()> wayTo(const QString& home, WindowDriver& lab) {
    if (home == "editor") {
        return [&lab] {
            lab.window().document().replace(
                std::ranges::find(presets(), "draw-your-own", &Preset::name)->scenario);
        };
    }
    if (home == "film") {
        writeFilm({.rate = 30, .furniture = 0}, lab.path("drop.mp4"));
        // Tracked before the monkey comes, which would cancel that on a slow machine.
        lab.window().open(lab.path("drop.mp4"));
        return [&lab, tracked = lab.scenario()] {
            lab.window().document().replace(presets().front().scenario); // so that a closed panel opens again
            lab.window().document().replace(tracked);
        };
    }
    return {};
}

bool isAt(const QString& home, const WindowDriver& lab) {
    if (home == "editor") {
        return !lab.scenario().model->info.piecesKey.empty();
    }
    const auto* film = lab.window().findChild<QWidget*>("filmPanel");
    return home != "film" || (film != nullptr && film->isVisible());
}

void closeDuringAnalysis(WindowDriver& lab) {
    Scenario scenario = presets().front().scenario;
    scenario.analysis.set("map_bounces", scenario.analysis.spec("map_bounces").limits.high);
    lab.load(scenario);
    lab.find<InstrumentPanel>("instrumentPanel").putAway();
    lab.trigger("map");
    const Analyser& analyser = lab.find<InstrumentPanel>("instrumentPanel").analyser();
    WindowDriver::waitUntil([&] { return analyser.analysis() != nullptr; });
    QVERIFY(analyser.isRunning());
    lab.player().setPlaying(true);
    lab.answerOthers(WindowDriver::click(QMessageBox::Discard));
    QVERIFY(lab.window().close());
}

} // namespace

class StressTest : public QObject {
    Q_OBJECT

private slots:
    /// For other or more seeds, set BOUNCELAB_STRESS_SEED to the first and BOUNCELAB_STRESS_WINDOWS to a
    /// count.
    void randomUseLeavesNothingStale_data() {
        QTest::addColumn<int>("seed");
        QTest::addColumn<QString>("home");
        const int first = qEnvironmentVariableIntValue("BOUNCELAB_STRESS_SEED");
        const int count = qEnvironmentVariableIntValue("BOUNCELAB_STRESS_WINDOWS");
        for (int seed = first; seed < first + (count > 0 ? count : 4); ++seed) {
            const char* home =
                std::array{"anywhere", "editor", "anywhere", "film"}.at(static_cast<std::size_t>(seed) % 4);
            QTest::addRow("%d %s", seed, home) << seed << QString(home);
        }
    }

    void randomUseLeavesNothingStale() {
        QFETCH(int, seed);
        constexpr int actions = 500;
        QFETCH(QString, home);
        WindowDriver lab;
        const std::function<void()> goHome = wayTo(home, lab);
        Monkey monkey(lab, static_cast<unsigned>(seed), goHome);
        int checked = 0;
        int atHome = 0;
        for (int action = 1; action <= actions; ++action) {
            if (goHome && action % 10 == 1 && !isAt(home, lab)) {
                goHome();
            }
            monkey.act();
            atHome += isAt(home, lab) ? 1 : 0;
            const std::optional<bool> verdict = isFrameTrue(lab);
            QVERIFY2(verdict.value_or(true), scenarioText(lab.scenario()).c_str());
            checked += verdict ? 1 : 0;
            if (action % 50 == 0) {
                QTest::qWait(50); // clicks that wait for a possible second one
                const std::string fault = savingFault(lab.scenario());
                QVERIFY2(fault.empty(), fault.c_str());
                // The worker must still answer.
                lab.stepTo(0);
                WindowDriver::waitUntil([&] {
                    return lab.player().frame() &&
                           lab.player().frame()->followedBody == lab.scenario().followedBody();
                });
            }
        }
        QVERIFY(checked > actions / 5);
        QVERIFY2(atHome > actions / 3, QByteArray::number(atHome));
        QVERIFY2(monkey.files().size() > 5, "nothing was saved or exported");
        closeDuringAnalysis(lab);
    }
};

QTEST_MAIN(StressTest)
#include "stress_test.moc"
