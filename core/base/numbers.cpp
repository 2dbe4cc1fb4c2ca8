#include "core/base/numbers.h"

#include <QByteArrayView>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// Turns "1e-09" into "1e-9" and "1e+20" into "1e20".
std::string withPlainExponent(std::string text) {
    std::size_t at = text.find('e');
    if (at != std::string::npos) {
        at += text[at + 1] == '-' ? 2 : 1;
        text.erase(at, text.find_first_not_of("+0", at) - at);
    }
    return text;
}

bool looksLikeThousands(std::string_view text) {
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    const std::size_t comma = text.find(',');
    return comma >= 1 && comma <= 3 && text.size() == comma + 4 && text.front() != '0' &&
           text.find_first_of("eE") == std::string_view::npos;
}

} // namespace

std::string exactText(double value) {
    const std::string plain = withPlainExponent(fmt::format("{}", value));
    if (std::abs(value) >= 1e6) {
        const std::string scientific = roundedText(value, 3);
        if (scientific.size() < plain.size() && parseNumber(scientific) == value) {
            return scientific;
        }
    }
    return plain;
}

std::string roundedText(double value, int digits) {
    const double size = std::abs(value);
    if (size >= std::pow(10.0, digits) - 0.5 && size < 1e6) {
        return fmt::format("{:.0f}", value);
    }
    return withPlainExponent(fmt::format("{:.{}g}", value == 0 ? 0.0 : value, digits));
}

std::optional<double> plainNumber(std::string_view text) {
    // Not std::from_chars, which Apple's library long lacked for doubles. Qt also takes blanks and a plus.
    if (text.starts_with('+') || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) {
        return std::nullopt;
    }
    bool read = false;
    const double value = QByteArrayView(text.data(), static_cast<qsizetype>(text.size())).toDouble(&read);
    return read ? std::optional(value) : std::nullopt;
}

double roundedTo(double value, int digits) {
    return plainNumber(roundedText(value, digits)).value_or(value);
}

std::optional<double> parseNumber(std::string_view text) {
    std::string plain(text);
    for (const auto& [typeset, ascii] : {std::pair{"\u2212", "-"}, {"\u00A0", " "}}) {
        for (std::size_t at = 0; (at = plain.find(typeset, at)) != std::string::npos;) {
            plain.replace(at, std::string_view(typeset).size(), ascii);
        }
    }
    plain.erase(0, plain.find_first_not_of(" \t\r\n"));
    plain.erase(plain.find_last_not_of(" \t\r\n") + 1);
    if (plain.starts_with('+') && !plain.starts_with("+-")) {
        plain.erase(0, 1);
    }
    if (looksLikeThousands(plain)) {
        return std::nullopt;
    }
    std::ranges::replace(plain, ',', '.');
    return plainNumber(plain);
}

std::string groupedText(std::uint64_t count) {
    return count < 1000 ? std::to_string(count)
                        : fmt::format("{}\u202F{:03}", groupedText(count / 1000), count % 1000);
}

} // namespace bouncelab
