#pragma once

#include "core/measure/curve_fit.h"
#include "core/measure/fit.h"

namespace bouncelab {

// Each throws InputError if the points hold nothing that it can fit.
FitResult fitFloor(const Readings& readings, const Parameters& options);
FitResult fitImpacts(const Readings& readings, const Parameters& options);
FitResult fitSpring(const Readings& readings);
FitResult fitByHand(const Readings& readings, const Parameters& options);

/// The points and scatter of a fit to the last of `points`, whose times count from `origin`, with remarks on
/// what was left out and on how well it fits. Throws OpenQuestion if the curve misses the points, as it does
/// if they follow a pattern about it of more than `mostPattern` of their range.
FitResult resultOf(const CurveFamily& family, const CurveFit& fit, Points points, const Readings& readings,
                   double origin, double mostPattern);

/// Adds the estimates of the law, with its slope and power if it has them.
void addRestitution(FitResult& result, const RestitutionLaw& law, std::optional<double> error,
                    std::optional<double> slopeError, std::optional<double> bendError);
/// Adds by how much the bounces differ at random.
void addSpread(FitResult& result, double spread);
Remark slopeWasShown();

/// Adds the floor's parameters that no data settle, as round numbers that suit a drop from `height`.
void addSizes(FitResult& result, double height);

/// A time of the readings with its unit, for a remark.
std::string timeText(double time, const Readings& readings);

} // namespace bouncelab
