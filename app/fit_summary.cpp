#include "app/fit_summary.h"

#include "app/command_line.h"
#include "core/base/numbers.h"
#include "core/base/printable.h"

#include <fmt/format.h>

#include <algorithm>

namespace bouncelab {
namespace {

std::string sentence(const Remark& remark) {
    return remark.option.empty() ? remark.text
                                 : fmt::format("{} (--{})", remark.text, optionName(remark.option));
}

/// With three digits, as befits an uncertainty.
Json rounded(std::optional<double> error) {
    return error ? toJson(roundedTo(*error, 3)) : Json();
}

/// An option whose default stands for "not given" is null.
Json optionsOf(const Parameters& options) {
    Json members = Json::object();
    for (const ParameterSpec& spec : options.table()) {
        const Value& value = options.value(spec.key);
        const auto* number = std::get_if<double>(&value);
        const bool unset = number != nullptr && value == spec.fallback &&
                           (*number == spec.limits.low || *number == spec.limits.high);
        const bool unnamed = value == spec.fallback &&
                             (spec.key == keys::reading::sheet || spec.key == keys::reading::dropColumn);
        if (!isAlignment(spec.key)) {
            members[spec.key] = unset || unnamed ? Json() : toJson(value);
        }
    }
    return members;
}

Json bouncesOf(const FitResult& fit) {
    const bool known = fit.heightUnit == "m" && fit.timeUnit == "s";
    Json bounces = Json::array();
    for (const OwnBounce& bounce : fit.bounces) {
        bounces.push_back({{"speed", known ? toJson(bounce.speed) : Json()},
                           {"restitution", toJson(bounce.restitution)},
                           {"standard_error", rounded(bounce.error)}});
    }
    return bounces;
}

} // namespace

void printWarnings(const std::vector<Remark>& remarks, const std::string& subject) {
    for (const Remark& remark : remarks) {
        if (remark.warning) {
            fmt::print(stderr, "bouncelab: warning: {}\n", printable(subject + sentence(remark)));
        }
    }
}

Json fitSummary(const Measurement& data, const Parameters& options, const FitResult& fit) {
    const Readings& readings = data.readings;
    Json summary{{"model", fit.model}};
    Json errors = Json::object();
    for (const Estimate& estimate : fit.estimates) {
        summary[estimate.key] = estimate.known ? toJson(estimate.value) : Json();
        errors[estimate.key] = estimate.known ? rounded(estimate.error) : Json();
    }
    Json assumed = Json::object();
    for (const ParameterSpec& spec : readingOptions()) {
        if (const Value& value = readings.settled.value(spec.key);
            value != spec.fallback && spec.key != keys::reading::model) {
            // A settled column is its number.
            assumed[spec.key] = spec.key.ends_with("_column") && plainNumber(std::get<std::string>(value))
                                    ? Json(std::lround(*plainNumber(std::get<std::string>(value))))
                                    : toJson(value);
        }
    }
    std::vector<std::string> notes;
    std::vector<std::string> warnings;
    for (const Remark& remark : fit.remarks) {
        (remark.warning ? warnings : notes).push_back(sentence(remark));
    }
    summary.update({{"standard_errors", errors},
                    {"points", fit.points.size()},
                    {"points_used", fit.usedCount()},
                    {"scatter", rounded(fit.scatter)},
                    {"bounces", bouncesOf(fit)},
                    {"assumed", assumed},
                    {"notes", notes},
                    {"warnings", warnings},
                    {"simulation_matches", fit.unmatched.empty()},
                    {"data", data.name},
                    {"reading_options", optionsOf(readings.settled)},
                    {"fit_options", optionsOf(options)}});
    return summary;
}

} // namespace bouncelab
