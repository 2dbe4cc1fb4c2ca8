#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bouncelab {

/// The shortest text that reads back as exactly `value`, with a decimal point in every locale.
std::string exactText(double value);

/// `value` rounded to `digits` significant digits, for people to read.
std::string roundedText(double value, int digits = 4);
/// The number that roundedText() spells.
double roundedTo(double value, int digits);

/// Reads a finite number as a program writes it, such as -1.5e3, in any locale.
std::optional<double> plainNumber(std::string_view text);

/// Reads a finite number as people type it: either decimal mark, an exponent, a typeset minus.
/// Refuses "1,000", which is a thousand to some and one to others.
std::optional<double> parseNumber(std::string_view text);

/// With a narrow space between its thousands.
std::string groupedText(std::uint64_t count);

} // namespace bouncelab
