#pragma once

#include "core/math/geometry.h"

#include <QString>

#include <cstdint>
#include <vector>

namespace bouncelab {

struct Tick {
    double value = 0;
    QString label;
};

/// The smallest of 1, 2 or 5 times a power of ten that is at least `least`.
double roundStep(double least);

/// From two to about `most` ticks at round values, with just enough digits to tell them apart.
/// If one label needs an exponent, all but 0 have one.
std::vector<Tick> roundTicks(Interval range, double most);

/// The same for an axis that holds log10 of a value: labels are the value itself, such as 10⁻⁹.
std::vector<Tick> decadeTicks(Interval range, double most);

/// The same for an angle in radians: at shares or multiples of π, if the range is wide enough for two.
std::vector<Tick> angleTicks(Interval range, double most);

/// Each hyphen becomes a typeset minus.
QString withTrueMinus(QString numbers);

/// With a narrow space between its thousands.
QString groupedDigits(std::uint64_t count);

/// A number for people: rounded to `digits`, with a typeset minus.
QString displayNumber(double value, int digits = 4);

/// Ten to this power, in three digits, even where a double cannot hold it.
QString displayPowerOfTen(double exponent);

/// A length with an SI prefix, such as "20 nm".
QString displayLength(double metres);

/// "Label (unit)", or the label alone if there is no unit.
QString withUnit(const QString& label, const QString& unit);

} // namespace bouncelab
