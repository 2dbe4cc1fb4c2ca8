#pragma once

#include "core/measure/curve_fit.h"
#include "core/measure/fit.h"

namespace bouncelab {

// Each throws InputError if the points hold nothing that it can fit.
FitResult fitFloor(const Readings& readings, const Parameters& options);
FitResult fitImpacts(const Readings& readings, const Parameters& options);
FitResult fitSpring(const Readings& readings);

/// The points and scatter of a fit to the last of `points`, whose times count from `origin`, with remarks on
/// what was left out and on how well it fits.
FitResult resultOf(const CurveFamily& family, const CurveFit& fit, Points points, double origin);

/// Heights at even steps through `times`, which count from `origin`; in the result they count from 0.
std::vector<Point> curveOf(const CurveFamily& family, const Values& values, Interval times, double origin);

/// Adds the floor's parameters that no data settle, as round numbers that suit a drop from `height`.
void addSizes(FitResult& result, double height);

/// Nothing for a value that was held fixed, or that the data do not settle.
std::optional<double> errorOf(const CurveFit& fit, std::size_t index);

} // namespace bouncelab
