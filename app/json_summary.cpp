#include "app/json_summary.h"

#include "core/io/numbers.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace bouncelab::json {
namespace {

std::string ofText(const std::string& text) {
    const QJsonDocument wrapped(QJsonArray{QString::fromStdString(text)});
    return wrapped.toJson(QJsonDocument::Compact).mid(1).chopped(1).toStdString();
}

std::string ofNumber(double number) {
    // Many readers take 1e6 for a real number, and a count must stay a whole one.
    const bool whole = std::abs(number) < 1e15 && std::floor(number) == number;
    return !std::isfinite(number) ? "null" : whole ? fmt::format("{:.0f}", number) : exactText(number);
}

std::vector<std::string> linesOf(const Members& members) {
    std::vector<std::string> lines;
    lines.reserve(members.size());
    for (const auto& [key, value] : members) {
        lines.push_back(ofText(key) + ": " + value);
    }
    return lines;
}

std::string block(std::string_view brackets, const std::vector<std::string>& lines) {
    return lines.empty()
               ? std::string(brackets)
               : fmt::format("{}\n    {}\n  {}", brackets[0], fmt::join(lines, ",\n    "), brackets[1]);
}

} // namespace

std::string of(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        return ofNumber(*number);
    }
    if (const auto* numbers = std::get_if<std::vector<double>>(&value)) {
        std::vector<std::string> items(numbers->size());
        std::ranges::transform(*numbers, items.begin(), ofNumber);
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        return ofText(*text);
    }
    return std::get<bool>(value) ? "true" : "false";
}

std::string rounded(double number) {
    return std::isfinite(number) ? roundedText(number, 3) : "null";
}

std::string object(const Members& members) {
    return block("{}", linesOf(members));
}

std::string object(const Parameters& values, std::string_view prefix) {
    Members members;
    for (const ParameterSpec& spec : values.table()) {
        if (spec.key.starts_with(prefix)) {
            members.emplace_back(spec.key, of(values.value(spec.key)));
        }
    }
    return object(members);
}

std::string list(const std::vector<std::string>& items) {
    return block("[]", items);
}

std::string listOfTexts(std::vector<std::string> texts) {
    std::ranges::transform(texts, texts.begin(), ofText);
    return list(texts);
}

void printSummary(Members members) {
    members.emplace_back("program_version", ofText(BOUNCELAB_VERSION));
    fmt::print("{{\n  {}\n}}\n", fmt::join(linesOf(members), ",\n  "));
}

} // namespace bouncelab::json
