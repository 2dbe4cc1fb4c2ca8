// The part of parameters.h that judges values, and puts them into words.

#include "core/engine/parameters.h"

#include "core/base/letter_case.h"
#include "core/base/numbers.h"
#include "core/base/printable.h"
#include "core/base/translation.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bouncelab {
namespace {

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

std::string quotedExcerpt(std::string_view text) {
    return fmt::format("\"{}\"", printable(text, 60));
}

bool suits(const ParameterSpec& spec, const Value& value) {
    const auto* number = std::get_if<double>(&value);
    const auto* text = std::get_if<std::string>(&value);
    const auto* list = std::get_if<std::vector<double>>(&value);
    const auto* records = std::get_if<Records>(&value);
    switch (spec.kind) {
    case ValueKind::Real:
        return number != nullptr && spec.limits.contains(*number);
    case ValueKind::Integer:
        return number != nullptr && spec.limits.contains(*number) && std::floor(*number) == *number;
    case ValueKind::Choice:
        return text != nullptr && std::ranges::any_of(spec.choices, [&](auto& c) { return c.key == *text; });
    case ValueKind::Flag:
        return std::holds_alternative<bool>(value);
    case ValueKind::Text:
        return text != nullptr && (!spec.pattern || spec.pattern->matches(*text));
    case ValueKind::Numbers:
        return list != nullptr &&
               std::ranges::all_of(*list, [&](double v) { return spec.limits.contains(v); });
    case ValueKind::Records:
        return records != nullptr && spec.limits.contains(static_cast<double>(records->items().size())) &&
               std::ranges::all_of(records->items(), [&](const Parameters& record) {
                   return std::ranges::count(spec.recordTables, &record.table()) > 0;
               });
    }
    return false;
}

template <class Entries>
std::vector<std::string> keysOf(const Entries& entries) {
    std::vector<std::string> keys;
    keys.reserve(entries.size());
    for (const auto& entry : entries) {
        keys.push_back(entry.key);
    }
    return keys;
}

/// Numbers with commas between them, in brackets or not.
std::optional<std::vector<double>> parseList(std::string_view text) {
    if (text.starts_with('[') && text.ends_with(']')) {
        text = text.substr(1, text.size() - 2);
    }
    std::vector<double> list;
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        const auto number = parseNumber(text.substr(start, end - start));
        if (!number) {
            return std::nullopt;
        }
        list.push_back(*number);
        start = end + 1;
    }
    return list;
}

} // namespace

std::string allowedValues(const ParameterSpec& spec) {
    const std::string low = exactText(spec.limits.low);
    const std::string high = exactText(spec.limits.high);
    switch (spec.kind) {
    case ValueKind::Real:
        return Core::tr("a number from {} to {}", low, high);
    case ValueKind::Integer:
        return Core::tr("a whole number from {:.0f} to {:.0f}", spec.limits.low, spec.limits.high);
    case ValueKind::Choice:
        return Core::tr("one of {}", fmt::join(keysOf(spec.choices), ", "));
    case ValueKind::Flag:
        return Core::tr("true or false");
    case ValueKind::Text:
        return spec.pattern ? spec.pattern->words.translated() : Core::tr("text");
    case ValueKind::Numbers:
        return Core::tr("a list of numbers from {} to {}", low, high);
    case ValueKind::Records:
        return Core::tr("a list of {:.0f} to {:.0f} records in braces", spec.limits.low, spec.limits.high);
    }
    return {};
}

std::string describe(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        return exactText(*number);
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        return quotedExcerpt(*text);
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? "true" : "false";
    }
    if (const auto* records = std::get_if<Records>(&value)) {
        return Core::tr("a list of {}", records->items().size());
    }
    return Core::tr("a list");
}

std::optional<std::string> objection(const ParameterSpec& spec, const Value& value) {
    if (suits(spec, value)) {
        return std::nullopt;
    }
    return Core::tr("is {}; it must be {}", describe(value), allowedValues(spec));
}

Value interpret(const ParameterSpec& spec, std::string_view text) {
    const std::string word = lowerCase(text);
    if (spec.kind == ValueKind::Real || spec.kind == ValueKind::Integer) {
        if (const auto number = parseNumber(text)) {
            return *number;
        }
    } else if (spec.kind == ValueKind::Flag && (word == "true" || word == "false")) {
        return word == "true";
    } else if (spec.kind == ValueKind::Choice && suits(spec, word)) {
        return word;
    } else if (spec.kind == ValueKind::Numbers) {
        if (auto list = parseList(text)) {
            return std::move(*list);
        }
    }
    return std::string(text);
}

std::string unknownWord(std::string_view noun, std::string_view word, const std::vector<std::string>& known) {
    std::string message = Core::tr("unknown {} {}", noun, quotedExcerpt(word));
    if (known.empty()) {
        return message;
    }
    const std::string wanted = lowerCase(word.substr(0, 60));
    const auto nearest = std::ranges::min_element(known, {}, [&](const std::string& candidate) {
        const bool related =
            wanted.size() > 2 && candidate.size() > 2 &&
            (candidate.find(wanted) != std::string::npos || wanted.find(candidate) != std::string::npos);
        return std::min(editDistance(wanted, candidate), related ? std::size_t{2} : std::string::npos);
    });
    return Core::tr("{}; did you mean \"{}\"? Allowed: {}", message, *nearest, fmt::join(known, ", "));
}

std::string unknownKey(const ParameterTable& table, std::string_view key) {
    return unknownWord(Core::tr("key"), key, keysOf(table));
}

} // namespace bouncelab
