#include "core/base/errors.h"
#include "core/base/files.h"
#include "core/engine/start_handle.h"
#include "core/format/scenario_file.h"
#include "core/instruments/catalogue.h"
#include "core/instruments/common/analysis.h"
#include "core/systems/catalogue.h"
#include "tests/support/checks.h"
#include "tests/support/contract.h"

#include <QDir>

#include <algorithm>
#include <cmath>
#include <set>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

constexpr auto presetFolder = BOUNCELAB_SOURCE_DIR "/resources/presets";

QStringList presetFiles() {
    return QDir(presetFolder).entryList(QDir::Files, QDir::Name);
}

Scenario presetIn(const QString& file) {
    return loadScenario(QDir(presetFolder).filePath(file).toStdString());
}

void addSystems() {
    QTest::addColumn<QString>("source");
    for (const Model* model : catalogue()) {
        QTest::newRow(model->info.name.c_str()) << QString::fromStdString(model->info.name);
    }
}

void addSystemsAndPresets() {
    addSystems();
    for (const QString& file : presetFiles()) {
        QTest::newRow(qPrintable(file)) << file;
    }
}

/// The present row's preset, or its system at the defaults.
Scenario scenarioOfRow() {
    QFETCH(QString, source);
    return source.endsWith(".bounce") ? presetIn(source) : newScenario(modelNamed(source.toStdString()));
}

/// With an ensemble cut down to a few bodies.
Scenario smallScenarioOfRow() {
    Scenario scenario = scenarioOfRow();
    if (scenario.bodyCount() > 11) {
        scenario.parameters.set(scenario.model->info.ensembleKey, 11.0);
    }
    return scenario;
}

double severalCycles(const Scenario& scenario) {
    return 12 * scenario.model->timeScale(scenario.parameters);
}

/// Values that `spec` takes; a number that is not whole needs all its digits.
std::vector<Value> otherValues(const ParameterSpec& spec) {
    std::vector<Value> values{true, false};
    for (const Choice& choice : spec.choices) {
        values.emplace_back(choice.key);
    }
    if (const auto* usual = std::get_if<double>(&spec.fallback)) {
        const double step = spec.kind == ValueKind::Integer ? 1 : std::max(std::abs(*usual), 0.01) / 7;
        values = {*usual - step, *usual + step};
    }
    std::erase_if(values, [&](const Value& value) { return objection(spec, value).has_value(); });
    return values;
}

bool isFinite(const Sample& sample) {
    return std::isfinite(sample.energy.total() + sample.energy.work) &&
           std::ranges::all_of(sample.state, [](double value) { return std::isfinite(value); });
}

} // namespace

/// What the rest of the program takes for granted of every system and every preset.
class CatalogueTest : public QObject {
    Q_OBJECT

private slots:
    void declaresWhatTheProgramNeeds_data() { addSystems(); }
    void declaresWhatTheProgramNeeds() {
        const Scenario scenario = scenarioOfRow();
        const ModelInfo& info = scenario.model->info;
        scenario.validate();
        QVERIFY(!info.title.empty());
        QVERIFY(info.state.size() <= State().size());
        QVERIFY(std::max({info.heightColumn, info.velocityColumn, info.sidewaysColumn.value_or(0)}) <
                info.state.size());
        QVERIFY2(scenario.parameters.find(info.twinKey) != nullptr, "twinKey must name a parameter");
        for (const KeyName key :
             {info.ensembleKey, KeyName(info.comparisonKey), KeyName(info.precisionKey)}) {
            QVERIFY2(key.empty() || scenario.parameters.find(key) != nullptr, key.name().data());
        }
        for (const Chart& chart : chartsOf(info)) {
            const auto* plotted = std::get_if<plot::Column>(&chart.plot);
            QVERIFY2(plotted == nullptr || plotted->column < info.state.size(), chart.name.c_str());
        }

        // --set finds a key in whichever part has it.
        std::set<std::string> keys;
        for (const Parameters* part :
             {&scenario.about, &scenario.parameters, &scenario.view, &scenario.analysis}) {
            for (const ParameterSpec& spec : part->table()) {
                QVERIFY2(keys.insert(spec.key).second, (spec.key + " is taken").c_str());
                // Only the window sets the view's unlabelled values, such as the camera's.
                QVERIFY2((part == &scenario.view || !spec.label.empty()) && !spec.help.empty(),
                         (spec.key + " needs a label and help").c_str());
                VERIFY_NO_FAULT(spec.whenUnset.empty() ? objection(spec, spec.fallback).value_or("") : "");
            }
        }
    }

    void hasAPresetAndAPage_data() { addSystems(); }
    void hasAPresetAndAPage() {
        QFETCH(QString, source);
        QVERIFY(std::ranges::any_of(presetFiles(), [&](const QString& file) {
            return presetIn(file).model->info.name == source.toStdString();
        }));
        const std::string page =
            readFile(BOUNCELAB_SOURCE_DIR "/docs/models/" + source.toStdString() + ".md", 1'000'000);
        QVERIFY(page.starts_with("# "));
    }

    void startCanBeDragged_data() { addSystems(); }
    void startCanBeDragged() {
        const Scenario scenario = smallScenarioOfRow();
        const Model& model = *scenario.model;
        StartHandle handle(model, scenario.parameters);
        const Point before = model.position(handle.firstFlight().front().state);
        handle.moveTo(handle.position() + Vector3(0, 0.01, 0), 1e-9);
        VERIFY_NEAR(model.position(handle.firstFlight().front().state).y, before.y + 0.01, 1e-9);
    }

    void filesKeepEveryValue_data() { addSystemsAndPresets(); }
    void filesKeepEveryValue() {
        Scenario scenario = scenarioOfRow();
        QVERIFY(parseScenario(scenarioText(scenario), "saved") == scenario);
        for (const ParameterSpec& spec : scenario.parameters.table()) {
            for (const Value& value : otherValues(spec)) {
                scenario.parameters.set(spec.key, value);
                QVERIFY2(parseScenario(scenarioText(scenario), "saved", Validation::Later) == scenario,
                         spec.key.c_str());
            }
        }
    }

    void runsToItsEndWithinItsStage_data() { addSystemsAndPresets(); }
    void runsToItsEndWithinItsStage() {
        const Scenario scenario = smallScenarioOfRow();
        const Model& model = *scenario.model;
        const auto stage = model.stage(scenario.parameters, scenario.duration());
        const auto simulation = model.start(scenario.parameters);
        const bool isOpenBelow = scenario.title() == "Draw your own"; // it waits for the user's exits
        QCOMPARE(simulation->bodyCount(), scenario.bodyCount());
        QVERIFY(std::isnormal(severalCycles(scenario)) && severalCycles(scenario) > 0);
        for (int look = 0; look <= 200; ++look) {
            runTo(*simulation, scenario.duration() * look / 200);
            const Sample sample = simulation->sample(scenario.followedBody());
            const Point at = model.position(sample.state);
            QVERIFY(isFinite(sample));
            QCOMPARE(sample.t, simulation->time());
            QVERIFY2(isOpenBelow || (stage->bounds().x.contains(at.x) && stage->bounds().y.contains(at.y)),
                     qPrintable(QString::number(sample.t)));
            QVERIFY(!stage
                         ->draw(takeSnapshot(model, *simulation, scenario.followedBody()),
                                {stage->bounds(), true, true})
                         .empty());
        }
    }

    void eventsComeInOrderAndFitTheirTable_data() { addSystemsAndPresets(); }
    void eventsComeInOrderAndFitTheirTable() {
        const Scenario scenario = smallScenarioOfRow();
        const auto log = scenario.model->abilities.bounceLog(scenario.parameters);
        std::vector<Event> events;
        runTo(*scenario.model->start(scenario.parameters), severalCycles(scenario), &events);
        std::vector<double> latest(scenario.bodyCount());
        for (const Event& event : events) {
            QVERIFY(event.kind < scenario.model->info.eventKinds.size());
            QVERIFY(isFinite(event.before) && isFinite(event.after) && event.before.t == event.after.t);
            QVERIFY(latest.at(event.body) <= event.after.t);
            latest[event.body] = event.after.t;
            if (const auto row = log && event.body == 0 ? log->add(event) : std::nullopt) {
                QCOMPARE(row->size(), log->columns().size());
                QCOMPARE(row->front(), event.after.t);
            }
        }
    }

    void slicingBudgetsAndCloningChangeNoBit_data() { addSystemsAndPresets(); }
    void slicingBudgetsAndCloningChangeNoBit() {
        const Scenario scenario = smallScenarioOfRow();
        VERIFY_NO_FAULT(slicingFault(*scenario.model, scenario.parameters, severalCycles(scenario)));
    }

    void aBodyAloneMovesAsInTheWhole_data() { addSystemsAndPresets(); }
    void aBodyAloneMovesAsInTheWhole() {
        const Scenario scenario = smallScenarioOfRow();
        const std::size_t last = scenario.bodyCount() - 1;
        const auto whole = scenario.model->start(scenario.parameters);
        const auto lone = scenario.model->startBodies(scenario.parameters, std::span(&last, 1));
        runTo(*whole, severalCycles(scenario));
        runTo(*lone, severalCycles(scenario));
        QVERIFY(lone->sample(0) == whole->sample(last));
    }

    void looksAndIdleParametersLeaveTheMotionAlone_data() { addSystems(); }
    void looksAndIdleParametersLeaveTheMotionAlone() {
        const Scenario scenario = smallScenarioOfRow();
        const auto finished = [&](const Parameters& parameters) {
            auto simulation = scenario.model->start(parameters);
            runTo(*simulation, severalCycles(scenario));
            return simulation;
        };
        const auto usual = finished(scenario.parameters);
        QVERIFY(sameBits(*usual, *finished(scenario.parameters)));
        for (const ParameterSpec& spec : scenario.parameters.table()) {
            if (spec.looksOnly || !spec.appliesTo(scenario.parameters)) {
                for (const Value& value : otherValues(spec)) {
                    // A switch that is hidden while it is off shows once it is on.
                    const Parameters other = scenario.parameters.with(spec.key, value);
                    QVERIFY2((spec.kind == ValueKind::Flag && !spec.looksOnly && spec.appliesTo(other)) ||
                                 sameBits(*usual, *finished(other)),
                             spec.key.c_str());
                }
            }
        }
    }

    void everyInstrumentWorksOrSaysWhyNot_data() { addSystems(); }
    void everyInstrumentWorksOrSaysWhyNot() {
        Scenario scenario = smallScenarioOfRow();
        for (const char* key :
             {"poincare_orbits", "poincare_points", "map_size", "bifurcation_values", "bifurcation_transient",
              "bifurcation_points", "sweep_values", "sweep_cycles", "return_points", "outcomes_size"}) {
            scenario.analysis.set(key, 4.0);
        }
        scenario.analysis.set("power_cycles", 8.0);
        for (const Instrument* instrument : instruments()) {
            try {
                const auto analysis = instrument->make(scenario, nullptr);
                analysis->compute({});
                QVERIFY2(!analysis->finding().empty(), instrument->name.c_str());
            } catch (const InputError& refusal) {
                const QString words = QString::fromUtf8(refusal.what());
                QVERIFY2(words.contains(" Set ") || words.contains("Use a system"), refusal.what());
            }
        }
    }
};

QTEST_APPLESS_MAIN(CatalogueTest)
#include "catalogue_test.moc"
