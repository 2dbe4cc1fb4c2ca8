#include "app/fit_summary.h"

#include "app/json_summary.h"

#include <fmt/format.h>

#include <algorithm>

namespace bouncelab {
namespace {

std::string sentence(const Remark& remark) {
    return remark.option.empty() ? remark.text
                                 : fmt::format("{} (--{})", remark.text, optionName(remark.option));
}

/// An option whose default stands for "not given" is null.
std::string optionsOf(const Parameters& options) {
    json::Members members;
    for (const ParameterSpec& spec : options.table()) {
        const Value& value = options.value(spec.key);
        const auto* number = std::get_if<double>(&value);
        const bool unset = number != nullptr && value == spec.fallback &&
                           (*number == spec.limits.low || *number == spec.limits.high);
        if (!isAlignment(spec.key)) {
            members.emplace_back(spec.key, unset ? "null" : json::of(value));
        }
    }
    return json::object(members);
}

std::string bouncesOf(const FitResult& fit) {
    const bool known = fit.heightUnit == "m" && fit.timeUnit == "s";
    std::vector<std::string> bounces;
    bounces.reserve(fit.bounces.size());
    for (const OwnBounce& bounce : fit.bounces) {
        bounces.push_back(fmt::format(R"({{"speed": {}, "restitution": {}, "standard_error": {}}})",
                                      known ? json::of(bounce.speed) : "null", json::of(bounce.restitution),
                                      bounce.error ? json::rounded(*bounce.error) : "null"));
    }
    return json::list(bounces);
}

} // namespace

std::string optionName(std::string key) {
    std::ranges::replace(key, '_', '-');
    return key;
}

void printFitSummary(const Measurement& data, const Parameters& options, const FitResult& fit) {
    const Readings& readings = data.readings;
    json::Members summary{{"model", json::of(fit.model)}};
    json::Members errors;
    for (const Estimate& estimate : fit.estimates) {
        summary.emplace_back(estimate.key, estimate.known ? json::of(estimate.value) : "null");
        errors.emplace_back(estimate.key,
                            estimate.known && estimate.error ? json::rounded(*estimate.error) : "null");
    }
    json::Members assumed;
    for (const ParameterSpec& spec : readingOptions()) {
        if (const Value& value = readings.settled.value(spec.key);
            value != spec.fallback && spec.key != "model") {
            // A settled column is its number.
            assumed.emplace_back(spec.key, spec.kind == ValueKind::Text ? std::get<std::string>(value)
                                                                        : json::of(value));
        }
    }
    std::vector<std::string> notes;
    std::vector<std::string> warnings;
    for (const Remark& remark : fit.remarks) {
        (remark.warning ? warnings : notes).push_back(json::of(sentence(remark)));
        if (remark.warning) {
            fmt::print(stderr, "bouncelab: warning: {}\n", sentence(remark));
        }
    }
    summary.insert(summary.end(), {{"standard_errors", json::object(errors)},
                                   {"points", std::to_string(fit.points.size())},
                                   {"points_used", std::to_string(fit.usedCount())},
                                   {"scatter", json::rounded(fit.scatter)},
                                   {"bounces", bouncesOf(fit)},
                                   {"assumed", json::object(assumed)},
                                   {"notes", json::list(notes)},
                                   {"warnings", json::list(warnings)},
                                   {"simulation_matches", json::of(fit.unmatched.empty())},
                                   {"data", json::of(data.name)},
                                   {"reading_options", optionsOf(readings.settled)},
                                   {"fit_options", optionsOf(options)}});
    json::printSummary(summary);
}

} // namespace bouncelab
