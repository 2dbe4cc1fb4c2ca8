#include "ui/instruments/instrument_charts.h"

#include "core/analysis/bifurcation.h"
#include "core/analysis/chaos_map.h"
#include "core/analysis/lyapunov.h"
#include "core/analysis/poincare.h"
#include "ui/charts/chart_raster.h"
#include "ui/style/theme.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

struct InstrumentCharts {
    Q_DECLARE_TR_FUNCTIONS(InstrumentCharts)
};

ChartAxis axisOf(const Quantity& quantity, std::optional<Interval> range = std::nullopt) {
    return {QString::fromStdString(quantity.label), QString::fromStdString(quantity.unit), range};
}

Interval padded(Interval range, double share = 0.0125) {
    return {range.low - range.length() * share, range.high + range.length() * share};
}

void include(std::optional<Interval>& range, double value) {
    range =
        range ? Interval{std::min(range->low, value), std::max(range->high, value)} : Interval{value, value};
}

ChartSeries lineOf(std::vector<Point> points, QColor colour, const QString& name = {}) {
    ChartSeries series{.name = name, .colour = colour};
    series.own(std::move(points));
    return series;
}

ChartSeries guideOf(std::vector<Point> points, QColor colour, const QString& name = {}) {
    ChartSeries series = lineOf(std::move(points), colour, name);
    series.dashes = Qt::DashLine;
    series.isData = false;
    return series;
}

/// The section's own bounds, unless the orbits have all gathered on an attractor that would be lost in them.
Box frameOf(const Box& bounds, const std::optional<Box>& reached) {
    const auto isSmall = [](Interval part, Interval whole) {
        return part.length() < whole.length() / 2 && part.length() > whole.length() / 100;
    };
    if (!reached || !isSmall(reached->x, bounds.x) || !isSmall(reached->y, bounds.y)) {
        return bounds;
    }
    return {padded(reached->x, 0.1), padded(reached->y, 0.1)};
}

ChartSpec sectionChart(const PoincareAnalysis& analysis) {
    const QList<QRgb> palette{theme::text.rgb(),  theme::blue.rgb(),   theme::vermilion.rgb(),
                              theme::green.rgb(), theme::orange.rgb(), theme::purple.rgb(),
                              theme::sky.rgb()};
    std::vector<ScatterRaster::Dots> dots;
    std::optional<Box> reached;
    for (const PointBatch& batch : analysis.points()) {
        if (batch.orbit < analysis.firstAddedOrbit()) {
            const Box& part = batch.extent;
            const Box sofar = reached.value_or(part);
            reached = {{std::min(sofar.x.low, part.x.low), std::max(sofar.x.high, part.x.high)},
                       {std::min(sofar.y.low, part.y.low), std::max(sofar.y.high, part.y.high)}};
        }
        dots.push_back({batch.points, batch.orbit >= analysis.firstAddedOrbit()
                                          ? 0
                                          : 1 + batch.orbit % (palette.size() - 1)});
    }
    const Section& section = analysis.section();
    const Box frame = frameOf(section.bounds(), reached);
    return {.x = axisOf(section.horizontal(), padded(frame.x)),
            .y = axisOf(section.vertical(), padded(frame.y)),
            .raster = std::make_shared<ScatterRaster>(std::move(dots), palette)};
}

/// An estimate against something, between the ends of its 95% interval.
struct Band {
    std::vector<Point> estimate;
    std::vector<Point> upper;
    std::vector<Point> lower;

    void add(double x, const Exponent& exponent) {
        const auto finite = [](double y) { return std::isfinite(y) ? y : qQNaN(); };
        estimate.push_back({x, finite(exponent.value)});
        upper.push_back({x, finite(exponent.high())});
        lower.push_back({x, finite(exponent.low())});
    }
};

ChartSpec exponentChart(const LyapunovAnalysis& analysis) {
    const std::vector<LyapunovAnalysis::Reading> readings = analysis.readings();
    const LyapunovAnalysis::Reading last = readings.empty() ? LyapunovAnalysis::Reading{} : readings.back();
    const bool inFlight = last.growth.isErased() || last.growth.isChaoticInFlightOnly();
    const auto shown = inFlight ? &Growth::inFlight : &Growth::overall;
    if (inFlight && std::isnan(last.growth.inFlight.value)) {
        return {.x = {InstrumentCharts::tr("Time"), QStringLiteral("s"),
                      Interval{0, analysis.scenario().duration()}},
                .y = {InstrumentCharts::tr("Exponent in flight"), QStringLiteral("1/s"), Interval{-1, 1}},
                .note = InstrumentCharts::tr("The flights are too brief to give an exponent")};
    }
    Band band;
    std::vector<Point> factors;
    std::optional<Interval> settled; // the first estimates are wild, and may leave the frame
    for (const auto& [t, growth, decades] : readings) {
        factors.push_back({t, inFlight ? growth.flights.logGrowth / std::numbers::ln10 : decades});
        if (const Exponent& exponent = growth.*shown; std::isfinite(exponent.value)) {
            band.add(t, exponent);
            if (t > last.t / 6) {
                include(settled, exponent.high());
                include(settled, exponent.low());
            }
        }
    }
    const double end = analysis.wasCutShort() && last.t > 0 ? last.t : analysis.scenario().duration();
    const ChartAxis time{InstrumentCharts::tr("Time"), QStringLiteral("s"), Interval{0, end}};
    if (!settled || std::abs(settled->middle()) < 2 * settled->length()) {
        include(settled, 0);
    }
    const double margin = std::max(
        {settled->length() / 2, std::abs(settled->middle()) / 100, settled->length() > 0 ? 1e-200 : 1e-3});
    const QString result = QString::fromStdString(exponentText(last.growth.*shown)).replace(u'-', u'−');
    return {.x = time,
            .y = {inFlight ? InstrumentCharts::tr("Exponent in flight") : InstrumentCharts::tr("Exponent"),
                  QStringLiteral("1/s"), Interval{settled->low - margin, settled->high + margin}},
            .series = {lineOf(std::move(band.estimate), theme::blue, InstrumentCharts::tr("Estimate so far")),
                       guideOf(std::move(band.upper), theme::sky, InstrumentCharts::tr("95% interval")),
                       guideOf(std::move(band.lower), theme::sky)},
            .note = result.isEmpty() ? result : QStringLiteral("λ = ") + result,
            .below = std::make_shared<ChartSpec>(
                ChartSpec{.x = time,
                          .y = {.label = InstrumentCharts::tr("Growth (decades)"), .atLeast = Interval{0, 1}},
                          .series = {lineOf(std::move(factors), theme::vermilion)}})};
}

ChartSpec mapChart(const MapAnalysis& analysis, const Parameters* playing) {
    const Model& model = *analysis.scenario().model;
    const ModelInfo& info = model.info();
    ValueGrid grid = analysis.clearGrid();
    ChartSpec spec{.x = axisOf(info.state[info.sidewaysColumn.value_or(0)], analysis.bounds().x),
                   .y = axisOf(info.state[info.heightColumn], analysis.bounds().y),
                   .raster =
                       std::make_shared<HeatRaster>(grid.region, grid.side, std::move(grid.values),
                                                    InstrumentCharts::tr("Exponent"), QStringLiteral("1/s"))};
    if (playing != nullptr) {
        const Point start = model.position(model.start(alone(model, *playing))->sample(0).state);
        spec.series.push_back({.tip = start, .ballOnTip = true, .isData = false});
    }
    return spec;
}

ChartSpec bifurcationChart(const BifurcationAnalysis& analysis, const Parameters* playing) {
    const Sweep& sweep = analysis.sweep();
    const ParameterSpec& swept = *sweep.parameter;
    const ChartAxis across = axisOf({swept.key, swept.label, swept.unit},
                                    padded({std::min(sweep.from, sweep.to), std::max(sweep.from, sweep.to)}));
    ChartSpec spec{.x = across, .y = axisOf(sweep.channel.quantity)};
    std::vector<ScatterRaster::Dots> dots;
    std::vector<SweepColumn> columns = analysis.sweepColumns();
    std::ranges::sort(columns, {}, &SweepColumn::value);
    Band band;
    for (const SweepColumn& column : columns) {
        dots.push_back({column.points, 1});
        const Growth& growth = column.growth;
        band.add(column.value, growth.isChaoticInFlightOnly() ? growth.inFlight : growth.overall);
    }
    spec.y.atLeast = analysis.channelRange();
    spec.raster =
        std::make_shared<ScatterRaster>(std::move(dots), QList{theme::text.rgb(), theme::blue.rgb()});
    ChartSeries doublings{.colour = theme::text, .isData = false, .dots = true};
    std::vector<Point> places;
    for (const PeriodDoubling& doubling : analysis.doublings()) {
        places.push_back({doubling.value, 0});
    }
    std::ranges::sort(places, {}, &Point::x);
    doublings.own(std::move(places));
    const auto edgeOf = [](std::vector<Point> points) {
        ChartSeries edge = guideOf(std::move(points), theme::sky);
        edge.dashes = Qt::SolidLine;
        return edge;
    };
    ChartSpec below{
        .x = across,
        .y = {.label = InstrumentCharts::tr("λ"), .unit = QStringLiteral("1/s"), .atLeast = Interval{0, 0}},
        .series = {guideOf({{across.range->low, 0}, {across.range->high, 0}}, theme::faintText),
                   edgeOf(std::move(band.upper)), edgeOf(std::move(band.lower)),
                   lineOf(std::move(band.estimate), theme::vermilion), doublings}};
    if (playing != nullptr) {
        const double value = playing->number(swept.key);
        const Interval heights = naturalView(spec).y;
        spec.series.push_back(guideOf({{value, heights.low}, {value, heights.high}}, theme::orange));
        spec.series.back().inOrderOfX = false;
        spec.series.back().isCursor = true;
    }
    spec.below = std::make_shared<ChartSpec>(std::move(below));
    return spec;
}

ChartSpec untitledChart(const Analysis& analysis, const Parameters* playing) {
    switch (analysis.instrument()) {
    case Instrument::Poincare:
        return sectionChart(static_cast<const PoincareAnalysis&>(analysis));
    case Instrument::Lyapunov:
        return exponentChart(static_cast<const LyapunovAnalysis&>(analysis));
    case Instrument::Map:
        return mapChart(static_cast<const MapAnalysis&>(analysis), playing);
    case Instrument::Bifurcation:
        break;
    }
    return bifurcationChart(static_cast<const BifurcationAnalysis&>(analysis), playing);
}

} // namespace

ChartSpec instrumentChart(const Analysis& analysis, const Parameters* playing) {
    ChartSpec spec = untitledChart(analysis, playing);
    const QString title = QString::fromStdString(analysis.scenario().title()).left(200);
    const QString name = QString::fromStdString(infoOf(analysis.instrument()).title());
    spec.title = title.isEmpty()                             ? name
                 : title.contains(name, Qt::CaseInsensitive) ? title
                                                             : title + QStringLiteral(": ") + name;
    return spec;
}

DataTable instrumentTable(const Analysis& analysis) {
    DataTable table{.headers = analysis.columns()};
    table.columns.resize(table.headers.size());
    analysis.writeRows([&](std::initializer_list<double> row) {
        for (auto column = table.columns.begin(); const double cell : row) {
            (column++)->push_back(cell);
        }
    });
    return table;
}

} // namespace bouncelab
