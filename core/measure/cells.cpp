#include "core/measure/cells.h"

#include "core/base/letter_case.h"
#include "core/base/numbers.h"
#include "core/engine/parameters.h"

#include <QRegularExpression>
#include <QString>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

namespace bouncelab {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t longestNumber = 80;
constexpr double largestNumber = 1e18;

bool isListed(std::string_view word, std::string_view list) {
    for (std::size_t at = 0; !word.empty() && (at = list.find(word, at)) != std::string_view::npos; ++at) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) {
            return word.find(' ') == std::string_view::npos;
        }
    }
    return false;
}

/// Typeset minus signs and spaces as their plain forms; an apostrophe groups thousands as a space does.
std::string plainSigns(std::string_view text) {
    std::string plain(text);
    if (std::ranges::any_of(text, [](char c) { return static_cast<unsigned char>(c) > 127; })) {
        for (const auto& [typeset, ascii] : {std::pair{"\u2212"sv, "-"},
                                             {"\u2013"sv, "-"},
                                             {"\u00A0"sv, " "},
                                             {"\u202F"sv, " "},
                                             {"\u2009"sv, " "},
                                             {"\u2019"sv, " "}}) {
            for (std::size_t at = 0; (at = plain.find(typeset, at)) != std::string::npos;) {
                plain.replace(at, typeset.size(), ascii);
            }
        }
    }
    std::ranges::replace(plain, '\'', ' ');
    return plain;
}

/// What an East Asian keyboard types, such as "（ｃｍ）" or "【㎝】", in ASCII. Superscripts and the like
/// stay.
std::string narrowed(std::string_view text) {
    QString narrow;
    for (const QChar c : QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()))) {
        const bool wide =
            c == u'\u3000' || (c >= u'\u3380' && c <= u'\u33DF') || (c >= u'\uFF01' && c <= u'\uFF5E');
        narrow += wide ? c.decomposition() : QString(c);
    }
    return narrow.replace(u'【', u'[').replace(u'】', u']').toStdString();
}

/// Digits before the decimal mark may be grouped, but only in threes and never after a leading zero.
std::optional<double> numberWith(std::string_view text, char mark) {
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative || text.starts_with('+') ? 1 : 0);
    if (text.empty() || !(isDigit(text.front()) || text.front() == mark)) {
        return std::nullopt;
    }
    const char grouping = mark == '.' ? ',' : '.';
    const auto groups = [grouping](char c) { return c == grouping || c == ' '; };
    std::size_t end = 0;
    while (end < text.size() && (isDigit(text[end]) || groups(text[end]))) {
        ++end;
    }
    const std::string_view whole = text.substr(0, end);
    const bool grouped = std::ranges::any_of(whole, groups);
    if (grouped && (whole.front() == '0' || text.find_first_of("eE") != std::string_view::npos)) {
        return std::nullopt;
    }
    std::string digits;
    for (std::size_t i = 0; i < end; ++i) {
        if (grouped && groups(whole[i]) != ((end - i) % 4 == 0)) {
            return std::nullopt;
        }
        digits.append(groups(whole[i]) ? 0 : 1, whole[i]);
    }
    digits += text.substr(end);
    std::ranges::replace(digits, mark, '.');
    const auto value = plainNumber(digits);
    if (!value || *value > largestNumber) {
        return std::nullopt;
    }
    return negative ? -*value : *value;
}

/// Whole seconds are too coarse for a fit, and so are taken for text, as in a title.
std::optional<double> timeOfDay(std::string_view text) {
    if (text.size() < 6 || text.find(':') > 14) {
        return std::nullopt;
    }
    // Perhaps after a date, and in brackets. A stopwatch, and a spreadsheet too, leave out the hours.
    static const QRegularExpression form(
        QStringLiteral(
            R"(^\[?(?:(?:\d{4}-\d\d-\d\d[T ])?(\d\d?):)?([0-5]?\d):([0-5]\d[.,]\d+)(?:Z|[+-]\d\d:?\d\d| ?[AP]M)?\]?$)"),
        QRegularExpression::CaseInsensitiveOption);
    const auto parts = form.match(QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())));
    return parts.hasMatch()
               ? std::optional(3600 * parts.captured(1).toInt() + 60 * parts.captured(2).toInt() +
                               parts.captured(3).replace(u',', u'.').toDouble())
               : std::nullopt;
}

} // namespace

std::string_view trimmed(std::string_view text) {
    const auto plain = [](unsigned char c) { return c > ' ' && c < 128; };
    if (text.empty() || (plain(text.front()) && plain(text.back()))) {
        return text; // as for nearly every cell, and each is trimmed many times
    }
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view blank : {" "sv, "\t"sv, "\u00A0"sv, "\u200B"sv, "\uFEFF"sv}) {
            text.remove_prefix(text.starts_with(blank) ? blank.size() : 0);
            text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
        }
    }
    return text;
}

std::string_view opening(std::string_view text) {
    std::size_t length = 200;
    while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) {
        ++length;
    }
    return text.substr(0, length);
}

bool opensWithBracket(std::string_view text) {
    return narrowed(opening(text)).find_first_of("([") == 0;
}

std::string quote(std::string_view text) {
    return describe(std::string(text));
}

std::string_view unitNamed(std::string_view word) {
    static constexpr std::array<std::string_view, 11> spellings{
        "s sec secs second seconds sek sekunden hh:mm:ss hh:mm:ss.sss",
        "ms msec millis millisecond milliseconds",
        "us µs μs micros microsecond microseconds",
        "min minute minutes",
        "frames frame",
        "m metre metres meter meters",
        "cm centimetre centimetres centimeter centimeters",
        "mm millimetre millimetres millimeter millimeters",
        "in inch inches",
        "ft foot feet",
        "px pix pixel pixels"};
    static const auto names = [] {
        std::unordered_map<std::string_view, std::string_view> all;
        for (const std::string_view list : spellings) {
            for (std::size_t at = 0, end = 0; end != std::string_view::npos; at = end + 1) {
                end = list.find(' ', at);
                all.emplace(list.substr(at, end - at), list.substr(0, list.find(' ')));
            }
        }
        return all;
    }();
    const auto found = names.find(lowerCase(word));
    return found == names.end() ? ""sv : found->second;
}

bool isTimeUnit(std::string_view unit) {
    return isListed(unit, "s ms us min frames");
}

bool isLengthUnit(std::string_view unit) {
    return isListed(unit, "m cm mm in ft px");
}

Cell readCell(std::string_view text) {
    if (text.empty()) {
        return {.kind = Cell::Kind::Empty};
    }
    if (text.size() > longestNumber) {
        return {};
    }
    if (text.starts_with("=\"") && text.size() > 2 && text.ends_with('"')) {
        text = text.substr(2, text.size() - 3); // how a spreadsheet is told to keep a number as text
    }
    if (const auto seconds = timeOfDay(text)) {
        return {Cell::Kind::Number, seconds, seconds, "s", true};
    }
    if (const std::size_t sign = text.find("±"); sign != std::string_view::npos) {
        Cell value = readCell(trimmed(text.substr(0, sign)));
        const Cell error = readCell(trimmed(text.substr(sign + "±"sv.size())));
        value.unit = value.unit.empty() ? error.unit : value.unit;
        return value.kind == Cell::Kind::Number && error.kind == Cell::Kind::Number ? value : Cell();
    }
    const std::string plain = plainSigns(text);
    const std::size_t lastDigit = plain.find_last_of("0123456789");
    if (lastDigit == std::string::npos || plain.starts_with('#')) {
        const bool missing =
            isListed(lowerCase(plain), "nan -nan na n/a n.a. null none nil - -- — ? . \\n #n/a "
                                       "#nv #div/0! #value! #num! #ref!");
        return {.kind = missing ? Cell::Kind::Empty : Cell::Kind::Text};
    }
    Cell cell;
    std::string_view number = trimmed(plain);
    if (const auto suffix = trimmed(std::string_view(plain).substr(lastDigit + 1)); !suffix.empty()) {
        cell.unit = unitNamed(suffix);
        number = cell.unit.empty() ? number : trimmed(std::string_view(plain).substr(0, lastDigit + 1));
    }
    cell.withPoint = numberWith(number, '.');
    cell.withComma = numberWith(number, ',');
    cell.kind = cell.withPoint || cell.withComma ? Cell::Kind::Number : Cell::Kind::Text;
    return cell;
}

Heading readHeading(std::string_view text) {
    const std::string lower = lowerCase(narrowed(opening(text)));
    const std::string_view whole = trimmed(lower);
    if (const std::size_t open = whole.find_last_of("(["); open != std::string_view::npos) {
        std::string_view unit = whole.substr(open + 1);
        unit = trimmed(unit.substr(0, unit.find_first_of(")]")));
        unit.remove_prefix(unit.starts_with("in ") ? 3 : 0);
        return {std::string(trimmed(whole.substr(0, open))),
                std::string(unitNamed(unit).empty() ? unit : unitNamed(unit))};
    }
    const std::size_t cut = whole.find_last_of(" _/-.,");
    const std::string_view unit = unitNamed(whole.substr(cut + 1));
    if (cut == std::string_view::npos || unit.empty()) {
        return {std::string(whole), whole == "pixely" ? "px" : whole == "s" ? "" : std::string(unit)};
    }
    std::string_view name = whole.substr(0, cut);
    name = name.substr(0, name.find_last_not_of(" _/-.,") + 1);
    name.remove_suffix(name.ends_with(" in") || name.ends_with("_in") ? 3 : 0);
    if (isLengthUnit(unitNamed(name.substr(name.find_last_of(" _/") + 1))) && isTimeUnit(unit)) {
        return {std::string(whole), "m/s"};
    }
    return {std::string(name), std::string(unit)};
}

} // namespace bouncelab
