#include "app/fit_summary.h"

#include "core/io/numbers.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <fmt/format.h>

#include <algorithm>

namespace bouncelab {
namespace {

std::string inQuotes(const std::string& text) {
    return QJsonDocument(QJsonArray{QString::fromStdString(text)})
        .toJson(QJsonDocument::Compact)
        .mid(1)
        .chopped(1)
        .toStdString();
}

std::string sentence(const Remark& remark) {
    return remark.option.empty() ? remark.text
                                 : fmt::format("{} (--{})", remark.text, optionName(remark.option));
}

std::string block(const char* brackets, const std::vector<std::string>& members) {
    return members.empty()
               ? brackets
               : fmt::format("{}\n    {}\n  {}", brackets[0], fmt::join(members, ",\n    "), brackets[1]);
}

} // namespace

std::string optionName(std::string key) {
    std::ranges::replace(key, '_', '-');
    return key;
}

void printFitSummary(const Readings& readings, const FitResult& fit) {
    std::string values;
    std::vector<std::string> errors;
    for (const Estimate& estimate : fit.estimates) {
        values += fmt::format("  \"{}\": {},\n", estimate.key, exactText(estimate.value));
        errors.push_back(fmt::format("\"{}\": {}", estimate.key,
                                     estimate.error ? roundedText(*estimate.error, 3) : "null"));
    }
    std::vector<std::string> assumed;
    for (const ParameterSpec& spec : readingOptions()) {
        if (const Value& value = readings.settled.value(spec.key);
            value != spec.fallback && spec.key != "model") {
            assumed.push_back(
                fmt::format("\"{}\": {}", spec.key,
                            spec.kind == ValueKind::Text ? std::get<std::string>(value) : describe(value)));
        }
    }
    std::vector<std::string> notes;
    std::vector<std::string> warnings;
    for (const Remark& remark : fit.remarks) {
        (remark.warning ? warnings : notes).push_back(inQuotes(sentence(remark)));
        if (remark.warning) {
            fmt::print(stderr, "bouncelab: warning: {}\n", sentence(remark));
        }
    }
    fmt::print(
        "{{\n  \"model\": \"{}\",\n{}  \"standard_errors\": {},\n  \"points\": {},\n  \"points_used\": {},\n"
        "  \"scatter\": {},\n  \"assumed\": {},\n  \"notes\": {},\n  \"warnings\": {}\n}}\n",
        fit.model, values, block("{}", errors), fit.points.size(), fit.usedCount(),
        roundedText(fit.scatter, 3), block("{}", assumed), block("[]", notes), block("[]", warnings));
}

} // namespace bouncelab
