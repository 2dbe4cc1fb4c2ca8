#include "core/instruments/bifurcation/bifurcation.h"
#include "core/scenario/record_paths.h"
#include "ui/tools/instruments/bifurcation/doubling_list.h"
#include "ui/tools/instruments/bifurcation/sweep_form.h"
#include "ui/tools/instruments/common/chart_parts.h"
#include "ui/tools/instruments/common/instrument_view.h"
#include "ui/views/charts/chart_raster.h"
#include "ui/widgets/style/theme.h"

#include <algorithm>

namespace bouncelab {
namespace {

ChartSpec bifurcationChart(const BifurcationAnalysis& analysis, const Parameters* playing) {
    const Sweep& sweep = analysis.sweep();
    const ParameterSpec& swept = *sweep.parameter;
    const ChartAxis across{QString::fromStdString(namedLabelOf(analysis.scenario().parameters, swept.key)),
                           QString::fromStdString(swept.unit),
                           padded({std::min(sweep.from, sweep.to), std::max(sweep.from, sweep.to)})};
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
    if (playing != nullptr &&
        (playing->find(swept.key) != nullptr || recordAt(*playing, swept.key) != nullptr)) {
        const double value = playing->number(swept.key);
        const Interval heights = naturalView(spec).y;
        spec.series.push_back(guideOf({{value, heights.low}, {value, heights.high}}, theme::orange));
        spec.series.back().inOrderOfX = false;
        spec.series.back().isCursor = true;
    }
    spec.below = std::make_shared<ChartSpec>(std::move(below));
    return spec;
}

const BifurcationAnalysis& diagramOf(const Analysis& analysis) {
    return static_cast<const BifurcationAnalysis&>(analysis);
}

} // namespace

InstrumentView bifurcationView() {
    return {.instrument = &bifurcationInstrument(),
            .chart = [](const Analysis& analysis,
                        const Parameters* playing) { return bifurcationChart(diagramOf(analysis), playing); },
            .newForm = [](Document& document) -> QWidget* { return new SweepForm(document); },
            .details =
                InstrumentView::Details{
                    InstrumentCharts::tr("Doublings…"),
                    InstrumentCharts::tr("List every period doubling, with the ratios of their gaps"),
                    [](const Analysis& analysis) { return !diagramOf(analysis).doublings().empty(); },
                    [](const Analysis& analysis, QWidget* parent) {
                        showDoublings(diagramOf(analysis), parent);
                    }}};
}

} // namespace bouncelab
