#pragma once

#include "core/measure/fit.h"

#include <QString>

namespace bouncelab {

/// "9.803 ± 0.014 m/s²", or "unknown".
QString valueText(const Estimate& estimate);

/// False if it is unknown or tells nothing. Gravity and height are shown, to tell what a scale would bring.
bool isWorthShowing(const Estimate& estimate, const FitResult& fit);

/// "g = 9.813 ± 0.005 m/s²", for a figure; empty if the fit does not know that value.
QString statementOf(const FitResult& fit, std::string_view key);

/// Of the measured and fitted values of the points.
const std::string& measuredUnit(const FitResult& fit);

/// The unit in which residuals are shown, and how many of it make one unit of the points.
std::pair<QString, double> residualUnit(const FitResult& fit);

/// The warnings, how well the curve fits, and the other remarks, a line each.
QString reportOf(const FitResult& fit);

/// Cells for a spreadsheet: the values to the digits that their errors justify, the data's name, and the
/// report.
QString resultCells(const FitResult& fit, const std::string& name);

} // namespace bouncelab
