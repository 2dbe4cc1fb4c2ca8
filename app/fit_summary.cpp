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

} // namespace

std::string optionName(std::string key) {
    std::ranges::replace(key, '_', '-');
    return key;
}

void printFitSummary(const Readings& readings, const FitResult& fit) {
    json::Members summary{{"model", json::of(fit.model)}};
    json::Members errors;
    for (const Estimate& estimate : fit.estimates) {
        summary.emplace_back(estimate.key, json::of(estimate.value));
        errors.emplace_back(estimate.key, estimate.error ? json::rounded(*estimate.error) : "null");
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
                                   {"assumed", json::object(assumed)},
                                   {"notes", json::list(notes)},
                                   {"warnings", json::list(warnings)}});
    json::printSummary(summary);
}

} // namespace bouncelab
