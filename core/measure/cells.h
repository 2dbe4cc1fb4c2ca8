#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bouncelab {

/// One cell of a table, read with each decimal mark. "1,234" has both readings, "0,5" only one.
struct Cell {
    enum class Kind { Empty, Number, Text };

    Kind kind = Kind::Text; ///< NaN, N/A and the like are Empty.
    std::optional<double> withPoint;
    std::optional<double> withComma;
    std::string_view unit;  ///< Of a cell such as "12 cm".
    bool timeOfDay = false; ///< Such as "14:59:58.700", read as seconds since midnight.
};

Cell readCell(std::string_view text);

inline bool isNumber(std::string_view cell) {
    return readCell(cell).kind == Cell::Kind::Number;
}

/// A header such as "Height (cm)", "y/m" or "t_ms", taken apart.
struct Heading {
    std::string name; ///< In lower case.
    std::string unit; ///< As the options name it, or as it is written if it is none of theirs.
};

Heading readHeading(std::string_view text);

/// The options' name for a unit: "ms" for "milliseconds". Empty if there is none.
std::string_view unitNamed(std::string_view word);
bool isTimeUnit(std::string_view unit);
bool isLengthUnit(std::string_view unit);

std::string_view trimmed(std::string_view text);
/// As much of a header as is worth reading. It ends between two UTF-8 characters.
std::string_view opening(std::string_view text);

/// Round or square, of any width.
bool opensWithBracket(std::string_view text);
/// In quotes and shortened, for a message.
std::string quote(std::string_view text);

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

} // namespace bouncelab
