#pragma once

#include "core/base/translation.h"
#include "core/engine/key.h"
#include "core/math/geometry.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace bouncelab {

class Parameters;

/// A list of records, such as the pieces of a wall. Copies share it, since a scenario is copied at every
/// edit.
class Records {
public:
    Records() = default;
    explicit Records(std::vector<Parameters> items);

    [[nodiscard]] std::span<const Parameters> items() const;
    bool operator==(const Records& other) const;

private:
    std::shared_ptr<const std::vector<Parameters>> items_;
};

enum class ValueKind { Real, Integer, Choice, Flag, Text, Numbers, Records };

/// Real and Integer hold a double, Choice and Text a string, Flag a bool, and the last two a list.
using Value = std::variant<double, std::string, bool, std::vector<double>, Records>;

struct Choice {
    std::string key;
    Phrase label;
    FlagKey reveals; ///< A flag of the view that the window sets, so that the choice can be seen.
};

struct SliderRange {
    double low = 0;
    double high = 1;
    bool logarithmic = false;
};

struct ParameterSpec;

/// A second way to give the same number, such as a half-life for a decay rate. If its spec has a key, that
/// can be read, set and swept like a parameter's, but files hold only the number itself.
struct AlternativeForm {
    std::shared_ptr<const ParameterSpec> spec;
    double (*fromValue)(double, const Parameters& others) = nullptr;
    double (*toValue)(double, const Parameters& others) = nullptr;
};

/// A value that a form offers by name, such as the Moon's gravity.
struct NamedValue {
    Phrase name;
    double value = 0;
};

/// What a text must look like, where not every text will do.
struct TextPattern {
    Phrase words; ///< They read on from "it must be".
    bool (*matches)(std::string_view) = nullptr;
};

using ParameterTable = std::vector<ParameterSpec>;

/// The one declaration of a parameter. It feeds files, validation, --set, forms and the reference page.
struct ParameterSpec {
    std::string key;
    Phrase label;
    std::string unit;
    Phrase help;
    ValueKind kind = ValueKind::Real;
    Value fallback = 0.0; ///< The default. Files rely on it, so it never changes once released.
    /// Makes a number optional, and names what stands in while it is unset. Its fallback lies outside its
    /// limits, and is left out of files.
    Phrase whenUnset;
    Interval limits; ///< Of a number, or of the count of records; both ends are allowed.
    std::optional<SliderRange> slider;
    std::vector<NamedValue> named;
    std::vector<Choice> choices;
    bool (*applies)(const Parameters&) = nullptr; ///< False where the other values leave it without effect.
    bool looksOnly = false;                       ///< Changes the picture but not the motion.
    std::optional<AlternativeForm> alternative;
    std::optional<TextPattern> pattern;
    /// The keys of each type of record. If there are several, each table begins with recordType().
    std::vector<const ParameterTable*> recordTables;

    [[nodiscard]] bool appliesTo(const Parameters& values) const {
        return applies == nullptr || applies(values);
    }
};

namespace keys::record {
inline constexpr TextKey type{"type"};
inline constexpr TextKey name{"name"}; ///< If a record has this key, messages call it by it.
} // namespace keys::record

/// The entry by which a record's table tells itself from the others of its list.
ParameterSpec recordType(Choice type);

/// What is wrong with a value. The message reads on from the path: "is -1; it must be at least 0".
struct Problem {
    std::string key;
    std::string message;
};

/// A value for every entry of a table, each within its own limits. The table must outlive it.
///
/// A path is a key, or leads into a list of records: "pieces.2.radius".
class Parameters {
public:
    explicit Parameters(const ParameterTable& table);
    // Out of line, since nearly every file would otherwise compile the copying of each kind of value.
    Parameters(const Parameters& other);
    Parameters(Parameters&& other) noexcept;
    Parameters& operator=(const Parameters& other);
    Parameters& operator=(Parameters&& other) noexcept;
    ~Parameters();

    [[nodiscard]] const ParameterTable& table() const { return *table_; }
    /// Of this table's own keys.
    [[nodiscard]] const ParameterSpec* find(std::string_view key) const;
    /// The key of the parameter that has this alternative form; any other path as it is.
    [[nodiscard]] std::string ownerOf(std::string_view path) const;
    /// Throws InputError, with the nearest key, if there is no such path.
    [[nodiscard]] const ParameterSpec& spec(std::string_view path) const;

    // These search the table: read values once, outside loops.
    [[nodiscard]] const Value& value(std::string_view path) const;
    /// The same, and also for the key of an alternative form.
    [[nodiscard]] Value valueOrAlternative(std::string_view path) const;
    [[nodiscard]] double number(PathTo<double> key) const;
    [[nodiscard]] std::size_t count(PathTo<double> key) const;
    [[nodiscard]] const std::string& text(PathTo<std::string> key) const;
    [[nodiscard]] bool flag(PathTo<bool> key) const;
    [[nodiscard]] const std::vector<double>& numbers(PathTo<std::vector<double>> key) const;
    [[nodiscard]] std::span<const Parameters> records(PathTo<Records> key) const;

    /// A choice, as the entry of an enumeration that is in the order of the choices.
    template <class Enumeration>
    [[nodiscard]] Enumeration chosen(TextKey key) const {
        return static_cast<Enumeration>(indexOfChoice(key));
    }
    /// False for an optional number that has not been given.
    [[nodiscard]] bool isSet(std::string_view path) const;
    /// For an optional number among this table's own keys.
    void unset(std::string_view key);

    /// Throws InputError for an unknown path, a wrong type or a value out of range. A record whose type is
    /// set keeps the values that the new type can take.
    void set(std::string_view path, Value value);
    [[nodiscard]] Parameters with(std::string_view path, Value value) const;

    template <class T, class Given>
    void set(Key<T> key, Given value) {
        set(key.name(), typed<T>(std::move(value)));
    }
    template <class T, class Given>
    [[nodiscard]] Parameters with(Key<T> key, Given value) const {
        return with(key.name(), typed<T>(std::move(value)));
    }

    bool operator==(const Parameters& other) const;

private:
    struct Step;

    template <class T, class Given>
    static Value typed(Given value) {
        static_assert(std::is_same_v<Given, T> || std::is_same_v<Given, Value> ||
                          (std::is_same_v<T, std::string> && std::is_same_v<Given, const char*>),
                      "the value is not of its key's type");
        return value;
    }

    /// Follows the part of `path` that starts at `from`, as far as the next record.
    [[nodiscard]] Step step(std::string_view path, std::size_t from) const;
    /// The same, to its end.
    [[nodiscard]] std::pair<const Parameters*, Step> follow(std::string_view path) const;
    [[nodiscard]] std::pair<const Parameters*, Step> locate(std::string_view path) const;
    [[nodiscard]] std::size_t indexOfChoice(TextKey key) const;
    void assign(std::string_view path, std::size_t from, Value value);

    const ParameterTable* table_;
    std::vector<Value> values_;
};

/// "pieces.2.radius", or without a key "pieces.2".
std::string pathTo(std::string_view list, std::size_t index, std::string_view key = {});
/// `message`, which is about `record`, with the record's name if it has one.
std::string withNameOf(const Parameters& record, const std::string& message);
/// A record of `list` with every value at its default. `path` is that of its type, for the InputError that an
/// unknown type throws.
Parameters newRecord(const ParameterSpec& list, const Value& type, std::string_view path);

/// Where two sets of values for one table differ. A list whose length differs is named as a whole.
std::vector<std::string> changedPaths(const Parameters& before, const Parameters& after);
/// What a form calls the value at a path: "Radius", or "Pieces 2: Radius".
std::string labelOf(const Parameters& values, std::string_view path);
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
std::string unknownKey(const ParameterTable& table, std::string_view key);

} // namespace bouncelab
