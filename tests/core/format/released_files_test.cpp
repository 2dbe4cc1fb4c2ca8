#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "core/measure/measurement.h"
#include "core/systems/catalogue.h"
#include "tests/support/checks.h"

#include <nlohmann/json.hpp>

using namespace bouncelab;

namespace {

std::string releasedFile(const std::string& name) {
    return readFile(BOUNCELAB_SOURCE_DIR "/tests/data/version-1/" + name, std::size_t{1} << 20U);
}

} // namespace

/// tests/data/version-1 holds each system as format version 1 saved it with every default, and the state
/// that its first ball had at t = 3; two scenarios with the parts that those lack; and the words of every
/// choice. These prove only that nothing has changed; never write them anew.
class ReleasedFilesTest : public QObject {
    Q_OBJECT

private slots:
    void versionOneOpensWholeAndRunsAsItDid() {
        const auto results = nlohmann::json::parse(releasedFile("results.json"));
        QCOMPARE(results.size(), catalogue().size());
        for (const auto& [system, result] : results.items()) {
            const Scenario scenario = parseScenario(releasedFile(system + ".bounce"), system);
            QVERIFY2(scenario == newScenario(modelNamed(system)), "a default has changed");

            const auto simulation = scenario.model->start(scenario.parameters);
            runTo(*simulation, result["t"]);
            QCOMPARE(simulation->eventCount(), result["events"].get<std::uint64_t>());
            QCOMPARE(result["state"].size(), scenario.model->info.state.size());
            for (std::size_t column = 0; column < result["state"].size(); ++column) {
                // Not bit for bit: C libraries differ in the last digit of sin and exp.
                VERIFY_NEAR(simulation->sample(0).state[column], result["state"][column].get<double>(), 1e-9);
            }
        }
    }

    void everyKeyIsSavedAgainWithItsValue() {
        std::vector<std::string> names{"measured", "lesson"};
        for (const Model* model : catalogue()) {
            names.emplace_back(model->info.name);
        }
        for (const std::string& name : names) {
            const std::string text = releasedFile(name + ".bounce");
            const auto before = nlohmann::json::parse(text).flatten();
            const auto after = nlohmann::json::parse(scenarioText(parseScenario(text, name))).flatten();
            for (const auto& [key, value] : before.items()) {
                QVERIFY2(after.contains(key) && after[key] == value, (name + key).c_str());
            }
        }
    }

    void measuredDataReadAsTheyDid() {
        const Scenario scenario = parseScenario(releasedFile("measured.bounce"), "measured");
        QVERIFY((measurementOf(scenario)->readings.points ==
                 std::vector<Point>{{1, 0}, {1.8, 1}, {2.44, 2}, {2.952, 3}}));
    }

    void everyChoiceIsStillOffered() {
        const Scenario any = newScenario(modelNamed("floor"));
        const auto released = nlohmann::json::parse(releasedFile("choices.json"));
        for (const auto& [part, keys] : released.items()) {
            const Parameters values = part == "view"          ? any.view
                                      : part == "fit"         ? any.fit
                                      : part == "measurement" ? Parameters(readingOptions())
                                                              : modelNamed(part).defaults();
            for (const auto& [key, words] : keys.items()) {
                for (const auto& word : words) {
                    VERIFY_NO_FAULT(objection(values.spec(key), word.get<std::string>()).value_or(""));
                }
            }
        }
    }
};

QTEST_APPLESS_MAIN(ReleasedFilesTest)
#include "released_files_test.moc"
