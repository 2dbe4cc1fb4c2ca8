#include "ui/views/charts/speed_chart.h"

#include "core/run/gas_readings.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

struct SpeedWords {
    Q_DECLARE_TR_FUNCTIONS(SpeedChart)
};

/// What Maxwell's curve puts between two speeds.
double maxwellWithin(const SpeedCounts& speeds, Interval sides) {
    constexpr int steps = 16;
    double sum = 0;
    for (int step = 0; step < steps; ++step) {
        sum += speeds.maxwellAt(std::lerp(sides.low, sides.high, (step + 0.5) / steps));
    }
    return sum * sides.length() / steps;
}

/// A multiple of a round width, as it would be written: 0.6, and not 0.6000000000000001.
double edgeOf(std::size_t bin, double width) {
    return QString::number(width * static_cast<double>(bin), 'g', 12).toDouble();
}

/// The last row is of all that are faster than the chart's bins.
DataTable speedTable(const std::vector<BallDetail>& balls, const Totals& totals, double width,
                     std::size_t bins) {
    const SpeedCounts speeds(balls, totals);
    const std::vector<std::size_t> counts = speeds.histogram(width, bins);
    DataTable table{{"From (m/s)", "To (m/s)", "Balls", "Maxwell"}, {{}, {}, {}, {}}};
    for (std::size_t bin = 0; bin <= bins; ++bin) {
        const Interval sides{edgeOf(bin, width), edgeOf(bin + 1, width)};
        const double expected = bin < bins ? maxwellWithin(speeds, sides) : qQNaN();
        table.columns[0].push_back(sides.low);
        table.columns[1].push_back(bin < bins ? sides.high : qQNaN());
        table.columns[2].push_back(static_cast<double>(counts[bin]));
        table.columns[3].push_back(expected);
    }
    return table;
}

} // namespace

ChartSpec speedChart(const Frame* frame) {
    ChartSpec spec{
        .x = {.label = SpeedWords::tr("Speed"), .unit = SpeedWords::tr("m/s")},
        .y = {.label = SpeedWords::tr("Balls")},
        .series = {{.name = SpeedWords::tr("Counted"), .colour = theme::sky},
                   {.name = SpeedWords::tr("Maxwell"), .colour = theme::vermilion, .isData = false}},
        .noteAtTop = true};
    if (frame == nullptr || !frame->totals) {
        return spec;
    }
    const SpeedCounts speeds(frame->details, *frame->totals);
    // Few balls get wide bins. Round widths keep the axes still while the temperature wavers.
    const double wanted = std::clamp(std::sqrt(static_cast<double>(speeds.count())), 12.0, 50.0);
    const double width = roundStep(speeds.usualTop() / wanted);
    const auto bins = static_cast<std::size_t>(4 * std::ceil(speeds.usualTop() / width / 4 + 0.01));
    const std::vector<std::size_t> counts = speeds.histogram(width, bins);
    const double top = width * static_cast<double>(bins);

    std::vector<Point> bars;
    for (std::size_t bin = 0; bin < bins; ++bin) {
        const Interval sides{width * static_cast<double>(bin), width * static_cast<double>(bin + 1)};
        bars.push_back({sides.middle(), static_cast<double>(counts[bin])});
        spec.series[0].bars.push_back(sides);
    }
    constexpr int steps = 160;
    std::vector<Point> curve;
    double peak = 0;
    for (int step = 0; step <= steps; ++step) {
        curve.push_back({top * step / steps, width * speeds.maxwellAt(top * step / steps)});
        peak = std::max(peak, std::min(curve.back().y, static_cast<double>(speeds.count())));
    }
    // Room for the counts' scatter, so that the axis does not jump with it.
    const double tallest =
        std::max({peak + 3.5 * std::sqrt(peak), std::ranges::max(bars, {}, &Point::y).y * 1.05, 8.0});
    const double tick = roundStep(tallest / 6);
    spec.x.range = {0, top};
    spec.y.range = {0, std::ceil(tallest / tick) * tick};
    spec.series[0].own(std::move(bars));
    spec.series[1].own(std::move(curve));
    if (counts.back() * 100 > speeds.count()) {
        spec.note = SpeedWords::tr("%1 of %2 are faster")
                        .arg(groupedDigits(counts.back()), groupedDigits(speeds.count()));
    }
    spec.table = [balls = frame->details, totals = *frame->totals, width, bins] {
        return speedTable(balls, totals, width, bins);
    };
    return spec;
}

} // namespace bouncelab
