#pragma once

#include "core/math/geometry.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace bouncelab {

class Parameters;

enum class ValueKind { Real, Integer, Choice, Flag, Text, Numbers };

/// Real and Integer hold a double, Choice and Text a string, Flag a bool, Numbers a list.
using Value = std::variant<double, std::string, bool, std::vector<double>>;

struct Choice {
    std::string key;
    std::string label;
};

struct SliderRange {
    double low = 0;
    double high = 1;
    bool logarithmic = false;
};

/// A second way to type the same number, such as a half-life for a decay rate.
struct AlternativeForm {
    std::string label;
    std::string unit;
    double (*fromValue)(double) = nullptr;
    double (*toValue)(double) = nullptr;
};

/// The one declaration of a parameter. It feeds files, validation, --set, forms and the reference page.
struct ParameterSpec {
    std::string key;
    std::string label;
    std::string unit;
    std::string help;
    ValueKind kind = ValueKind::Real;
    Value fallback = 0.0; ///< The default. Files rely on it, so it never changes once released.
    Interval limits;      ///< For numbers; both ends are allowed.
    std::optional<SliderRange> slider;
    std::vector<Choice> choices;
    bool (*applies)(const Parameters&) = nullptr; ///< False where the other values leave it without effect.
    bool looksOnly = false;                       ///< Changes the picture but not the motion.
    std::optional<AlternativeForm> alternative;
};

using ParameterTable = std::vector<ParameterSpec>;

/// What is wrong with a value. The message reads on from the key: "is -1; it must be at least 0".
struct Problem {
    std::string key;
    std::string message;
};

/// A value for every entry of a table, each within its own limits. The table must outlive it.
class Parameters {
public:
    explicit Parameters(const ParameterTable& table);

    [[nodiscard]] const ParameterTable& table() const { return *table_; }
    [[nodiscard]] const ParameterSpec* find(std::string_view key) const;
    /// Throws InputError, with the nearest key, if there is no such key.
    [[nodiscard]] const ParameterSpec& spec(std::string_view key) const;

    // These search the table: read values once, outside loops.
    [[nodiscard]] const Value& value(std::string_view key) const;
    [[nodiscard]] double number(std::string_view key) const;
    [[nodiscard]] std::size_t count(std::string_view key) const;
    [[nodiscard]] const std::string& text(std::string_view key) const;
    [[nodiscard]] bool flag(std::string_view key) const;
    [[nodiscard]] const std::vector<double>& numbers(std::string_view key) const;

    /// Throws InputError for an unknown key, a wrong type or a value out of range.
    void set(std::string_view key, Value value);
    [[nodiscard]] Parameters with(std::string_view key, Value value) const;

    bool operator==(const Parameters&) const = default;

private:
    [[nodiscard]] std::size_t indexOf(std::string_view key) const;

    const ParameterTable* table_;
    std::vector<Value> values_;
};

/// Whether two sets of values differ at most in looks, among the keys that start with `prefix`.
bool sameInEffect(const Parameters& a, const Parameters& b, std::string_view prefix = {});

/// What a parameter takes, in words: "a number from 0 to 1".
std::string allowedValues(const ParameterSpec& spec);
/// A value as it would stand in a file, shortened if long.
std::string describe(const Value& value);
/// Why `value` does not suit `spec`, in the form of Problem::message; nothing if it does.
std::optional<std::string> objection(const ParameterSpec& spec, const Value& value);
/// Reads typed text as the kind of value that `spec` takes. What cannot be read stays text.
Value interpret(const ParameterSpec& spec, std::string_view text);
/// Names an unknown word, suggests the nearest known one, and lists what is allowed.
std::string unknownWord(std::string_view noun, std::string_view word, const std::vector<std::string>& known);

} // namespace bouncelab
