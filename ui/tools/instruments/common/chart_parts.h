#pragma once

// What the instruments' charts share.

#include "core/engine/quantity.h"
#include "core/instruments/common/varied.h"
#include "core/math/exponent.h"
#include "ui/views/charts/chart_spec.h"

#include <QCoreApplication>

namespace bouncelab {

struct InstrumentCharts {
    Q_DECLARE_TR_FUNCTIONS(InstrumentCharts)
};

ChartAxis axisOf(const Quantity& quantity, std::optional<Interval> range = std::nullopt);
Interval padded(Interval range, double share = 0.0125);
ChartAxis axisOf(const Varied& varied, const Scenario& scenario);
/// Nothing if nothing plays, or if it lacks that piece.
std::optional<double> playedValue(const Varied& varied, const Parameters* playing);
/// Adds an upright line at that value. Call it last, since the line spans the plot.
void markPlaying(ChartSpec& spec, const Varied& varied, const Parameters* playing);
ChartSeries lineOf(std::vector<Point> points, QColor colour, const QString& name = {});
/// A dashed line that is not data.
ChartSeries guideOf(std::vector<Point> points, QColor colour, const QString& name = {});

/// An estimate against something, between the ends of its 95% interval.
struct Band {
    std::vector<Point> estimate;
    std::vector<Point> upper;
    std::vector<Point> lower;

    void add(double x, const Exponent& exponent);
};

} // namespace bouncelab
