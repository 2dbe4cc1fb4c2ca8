#include "tests/fuzz/targets.h"

#include "core/format/scenario_file.h"

#include <optional>

namespace bouncelab::fuzz {
namespace {

bool acceptsScenario(std::string_view bytes) {
    std::optional<Scenario> scenario;
    try {
        scenario = parseScenario(bytes, "a.bounce");
    } catch (const InputError& error) {
        checkRefusal(error);
        require(std::string_view(error.what()).starts_with("a.bounce: "), "a refusal names the file");
        return false;
    }
    checkScenario(*scenario);
    return true;
}

std::vector<std::string> scenarioSeeds() {
    std::vector<std::string> seeds = filesIn("resources/presets", "*.bounce");
    for (std::string& released : filesIn("tests/data/version-1", "*.bounce")) {
        seeds.push_back(std::move(released));
    }
    seeds.emplace_back(R"(/* a part on each line */ {"format": "bouncelab", "version": 1,
        "pinned": [{"height": 2}, {"restitution": 0.5}],
        "fit": {"drag": "off", "floor": 0.1},
        "measurement": {"name": "d\u00e9.csv", "model": "impacts", "text": "t (s)\n0\n0.8\n1.44\n1.95\n"},
        "system": "floor"})");
    return seeds;
}

} // namespace

Target scenarioTarget() {
    return {"scenario", acceptsScenario, scenarioSeeds};
}

} // namespace bouncelab::fuzz
