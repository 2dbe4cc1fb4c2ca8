#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bouncelab {

class Records;

/// The name of a value in files and on the command line, whatever its type. May be empty.
class KeyName {
public:
    constexpr KeyName() = default;
    /// For a name that is known only at run time. The letters must outlive the key.
    constexpr explicit KeyName(std::string_view name) : name_(name) {}

    [[nodiscard]] constexpr std::string_view name() const { return name_; }
    [[nodiscard]] constexpr bool empty() const { return name_.empty(); }
    constexpr operator std::string_view() const { return name_; }
    operator std::string() const { return std::string(name_); }

    friend constexpr bool operator==(KeyName a, KeyName b) { return a.name_ == b.name_; }
    friend constexpr bool operator==(KeyName a, std::string_view b) { return a.name_ == b; }

private:
    std::string_view name_;
};

/// The name of a value of type T. Each is a constant in the namespace `keys`, beside its table, so that one
/// which is misspelt or read as another type does not compile.
template <class T>
struct Key : KeyName {
    constexpr Key() = default;
    constexpr explicit Key(std::string_view name) : KeyName(name) {}
};

using NumberKey = Key<double>;
using TextKey = Key<std::string>; ///< Also of a choice.
using FlagKey = Key<bool>;
using NumbersKey = Key<std::vector<double>>;
using RecordsKey = Key<Records>;

/// What a reader of type T takes: a key of that type, or a path that is known only at run time.
template <class T>
struct PathTo {
    PathTo(Key<T> key) : path(key.name()) {}
    PathTo(std::string_view text) : path(text) {}
    PathTo(const std::string& text) : path(text) {}
    PathTo(const char* text) : path(text) {}

    std::string_view path;
};

} // namespace bouncelab
