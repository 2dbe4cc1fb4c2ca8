#pragma once

#include <fmt/format.h>

#include <string>

namespace bouncelab {

// Only lupdate reads these. It takes a return type such as std::string for a scope, and warns if it is
// unknown.
#ifdef BOUNCELAB_LUPDATE
namespace std {}
namespace nlohmann {}
#endif

/// Words that are kept in English, such as a label in a table, and translated where they are shown.
class Phrase {
public:
    constexpr Phrase() = default;
    /// `english` must outlive the phrase. lupdate finds only those that come from Core::phrase().
    constexpr explicit Phrase(const char* english) : english_(english) {}

    [[nodiscard]] constexpr const char* english() const { return english_; }
    [[nodiscard]] constexpr bool empty() const { return *english_ == '\0'; }
    [[nodiscard]] std::string translated() const;

private:
    const char* english_ = "";
};

/// The core's words in the user's language; English while no translator is installed. lupdate finds the
/// text only where it stands in the call as a literal. Keys, SI units and event kinds are never translated.
class Core {
#ifdef BOUNCELAB_LUPDATE
    Q_DECLARE_TR_FUNCTIONS(Core)
#endif

public:
    /// For words that are stored. tr() is for a message that is about to be shown.
    static constexpr Phrase phrase(const char* english) { return Phrase(english); }
    static std::string tr(const char* english);

    /// Like fmt::format. A translation that does not suit the arguments gives way to the English.
    template <class First, class... Rest>
    static std::string tr(fmt::format_string<First, Rest...> english, First&& first, Rest&&... rest) {
#if FMT_VERSION >= 100000
        return formatted(english.get(), fmt::make_format_args(first, rest...));
#else
        return formatted(english, fmt::make_format_args(first, rest...));
#endif
    }

private:
    static std::string formatted(fmt::string_view english, fmt::format_args arguments);
};

} // namespace bouncelab
