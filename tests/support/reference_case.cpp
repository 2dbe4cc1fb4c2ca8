#include "tests/support/reference_case.h"

#include "core/scenario/parameter_json.h"
#include "core/systems/catalogue.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <map>

namespace bouncelab::testing {
namespace {

using Json = nlohmann::ordered_json;

std::filesystem::path referenceFolder() {
    return std::filesystem::path(BOUNCELAB_SOURCE_DIR) / "tests/data/reference";
}

class Comparison {
public:
    Comparison(const ModelInfo& info, const Json& reference)
        : columns_(info.state), tolerance_(reference["tolerance"]) {
        columns_.push_back({"t", {}, "s"});
        scales_["rad"] = scales_["rad/s"] = 1;
        for (const char* list : {"events", "samples"}) {
            for (const Json& row : reference[list]) {
                for (const Quantity& column : columns_) {
                    scales_[column.unit] =
                        std::max(scales_[column.unit], std::abs(row.value(column.key, 0.0)));
                }
            }
        }
    }

    [[nodiscard]] std::string fault(const Sample& got, const Json& wanted) const {
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            const double value = i + 1 == columns_.size() ? got.t : got.state[i];
            const double expected = wanted.value(columns_[i].key, value);
            if (!(std::abs(value - expected) <= tolerance_ * scales_.at(columns_[i].unit))) {
                return fmt::format("at t = {}, {} is {}, expected {}", got.t, columns_[i].key, value,
                                   expected);
            }
        }
        return {};
    }

private:
    std::vector<Quantity> columns_;
    double tolerance_;
    std::map<std::string, double> scales_;
};

} // namespace

std::vector<std::string> referenceCases(const std::string& system) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(referenceFolder())) {
        if (const std::string name = entry.path().stem().string(); name.starts_with(system + "-")) {
            names.push_back(name);
        }
    }
    std::ranges::sort(names);
    return names;
}

std::string referenceFault(const std::string& name) {
    const Json reference = Json::parse(std::ifstream(referenceFolder() / (name + ".json")));
    const Json& scenario = reference["scenario"];
    const Model& model = modelNamed(scenario["system"].get<std::string>());
    Parameters parameters = model.defaults();
    for (const auto& [key, value] : scenario["parameters"].items()) {
        assignJson(parameters, key, value);
    }
    if (const auto problems = model.check(parameters); !problems.empty()) {
        return problems.front().key + " " + problems.front().message;
    }

    const Comparison comparison(model.info, reference);
    const std::size_t ball = reference["ball"];
    const auto simulation = model.start(parameters);
    std::vector<Event> events;
    for (const Json& wanted : reference["samples"]) {
        runTo(*simulation, wanted["t"], &events);
        if (std::string fault = comparison.fault(simulation->sample(ball), wanted); !fault.empty()) {
            return "sample " + fault;
        }
    }
    runTo(*simulation, std::max(scenario["duration"].get<double>(), simulation->time()), &events);

    std::erase_if(events, [&](const Event& event) { return event.body != ball; });
    if (events.size() != reference["events"].size()) {
        return fmt::format("{} events, expected {}", events.size(), reference["events"].size());
    }
    for (std::size_t i = 0; i < events.size(); ++i) {
        const Json& wanted = reference["events"][i];
        if (const std::string& kind = model.info.eventKinds[events[i].kind];
            kind != wanted.value("kind", "")) {
            return fmt::format("event {} is {}, expected {}", i, kind, wanted["kind"].get<std::string>());
        }
        if (wanted.contains("piece") && events[i].piece != wanted["piece"].get<std::uint32_t>()) {
            return fmt::format("event {} is on another piece", i);
        }
        if (wanted.contains("other") && events[i].other != wanted["other"].get<std::uint32_t>()) {
            return fmt::format("event {} is with another ball", i);
        }
        if (std::string fault = comparison.fault(events[i].after, wanted); !fault.empty()) {
            return "event " + fault;
        }
    }
    return {};
}

} // namespace bouncelab::testing
