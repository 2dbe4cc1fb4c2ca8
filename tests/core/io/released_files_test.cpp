#include "core/io/files.h"
#include "core/io/scenario_file.h"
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
/// that its first ball had at t = 3. These prove only that nothing has changed; never write them anew.
class ReleasedFilesTest : public QObject {
    Q_OBJECT

private slots:
    void versionOneOpensWholeAndRunsAsItDid() {
        const auto results = nlohmann::json::parse(releasedFile("results.json"));
        QCOMPARE(results.size(), 5U);
        for (const auto& [system, result] : results.items()) {
            const Scenario scenario = parseScenario(releasedFile(system + ".bounce"), system);
            QVERIFY2(scenario == Scenario(modelNamed(system)), "a default has changed");

            const auto simulation = scenario.model->start(scenario.parameters);
            runTo(*simulation, result["t"]);
            QCOMPARE(simulation->eventCount(), result["events"].get<std::uint64_t>());
            for (std::size_t column = 0; column < result["state"].size(); ++column) {
                // Not bit for bit: C libraries differ in the last digit of sin and exp.
                VERIFY_NEAR(simulation->sample(0).state[column], result["state"][column].get<double>(), 1e-9);
            }
        }
    }
};

QTEST_APPLESS_MAIN(ReleasedFilesTest)
#include "released_files_test.moc"
