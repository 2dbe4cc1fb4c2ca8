#include "ui/views/charts/growth_line.h"

#include "core/run/growth_fit.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"

#include <QCoreApplication>

#include <cmath>

namespace bouncelab {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(GrowthLine)
};

void addFit(ChartSpec& spec, const GrowthFit& fit) {
    const bool exponential = fit.law == GrowthFit::Law::Exponential;
    const int segments = exponential ? 1 : 64;
    std::vector<Point> points;
    for (int i = 0; i <= segments; ++i) {
        const double t = fit.time.low + fit.time.length() * std::pow(static_cast<double>(i) / segments, 2);
        points.push_back({t, fit.logDistanceAt(t)});
    }
    spec.series.push_back(growthSeries());
    spec.series.back().own(std::move(points));
    const QString rate = QString::fromStdString(textWithError(fit.ratePerSecond()));
    if (!exponential) {
        spec.note = Words::tr("So far grows as time\nto the power %1")
                        .arg(QString::fromStdString(textWithError({fit.slope, fit.slopeError})));
    } else if (fit.slope > 0.01 && fit.slope < 6) {
        spec.note =
            Words::tr("Grows ×%1 per second\nRate %2 /s").arg(displayNumber(fit.factorPerSecond(), 3), rate);
    } else {
        spec.note = Words::tr("Grows ×10 in %1 s\nRate %2 /s").arg(displayNumber(1 / fit.slope, 3), rate);
    }
}

} // namespace

ChartSeries growthSeries() {
    return {.name = Words::tr("Fit"), .colour = theme::text, .dashes = Qt::DashLine, .isData = false};
}

bool addGrowthLine(ChartSpec& spec, std::span<const Point> divergence, const Box& scene) {
    const auto fit = fitGrowth(divergence, scene);
    if (fit) {
        addFit(spec, *fit);
    }
    return fit.has_value();
}

} // namespace bouncelab
