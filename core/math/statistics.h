#pragma once

#include <vector>

namespace bouncelab {

/// The value that `share` of them lie below; 0 if there are none.
double quantileOf(std::vector<double> values, double share);
/// The upper of the middle two if their count is even; 0 if there are none.
double medianValue(std::vector<double> values);

/// An effect counts as shown if chance alone would give it less often than this.
inline constexpr double rareChance = 0.001;

/// How much a standard error that rests on `freedom` degrees of freedom is widened, so that 1.96 of it
/// span Student's 95% interval.
double studentWidening(double freedom);

/// How often chance puts a value this many widened errors from 0, on either side.
double chanceOfErrors(double errors, double freedom);

/// How often chance makes one variance this many times another (Fisher's F).
double chanceOfRatio(double ratio, double upperFreedom, double lowerFreedom);

/// Unlike std::lgamma, it is safe on any thread.
double logGamma(double x);

} // namespace bouncelab
