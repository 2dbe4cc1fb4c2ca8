#include "core/instruments/bifurcation/bifurcation.h"
#include "core/instruments/catalogue.h"
#include "ui/document/document.h"
#include "ui/tools/instruments/bifurcation/doubling_list.h"
#include "ui/tools/instruments/common/chart_parts.h"
#include "ui/tools/instruments/common/instrument_view.h"
#include "ui/tools/instruments/common/setting_rows.h"
#include "ui/views/charts/chart_raster.h"
#include "ui/widgets/style/theme.h"

#include <algorithm>

namespace bouncelab {
namespace {

ChartSpec bifurcationChart(const BifurcationAnalysis& analysis, const Parameters* playing) {
    const Sweep& sweep = analysis.sweep();
    const ChartAxis across = axisOf(sweep, analysis.scenario());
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
    markPlaying(spec, sweep, playing);
    spec.below = std::make_shared<ChartSpec>(std::move(below));
    return spec;
}

QWidget* newDiagramForm(Document& document) {
    namespace own = keys::bifurcation;
    const Instrument& instrument = bifurcationInstrument();
    const auto channels = [](const Scenario& scenario) {
        std::vector<Quantity> all;
        std::ranges::transform(channelsOf(scenario, shownRange(scenario, bifurcationAxis)),
                               std::back_inserter(all), &SweepChannel::quantity);
        return all;
    };
    QWidget* continues = newSettingField(own::continues);
    QObject::connect(&document, &Document::changed, continues, [&document, &instrument, continues] {
        // A tick that has no effect stays in sight, beside the finding that says so.
        const Scenario& scenario = document.scenario();
        if (openInstrument(scenario.view) == &instrument && !sweepableParameters(scenario).empty()) {
            continues->setVisible(scenario.analysis.flag(own::continues) ||
                                  !obstacleToContinuing(scenario, shownRange(scenario, bifurcationAxis)));
        }
    });
    return formOfRows(
        {{new RangeRow(document, instrument, bifurcationAxis, InstrumentCharts::tr("Vary"))},
         {newQuantityRow(document, instrument, own::channel, channels), newSettingField(own::values)},
         {newSettingField(own::transient), newSettingField(own::points)},
         {continues}});
}

const BifurcationAnalysis& diagramOf(const Analysis& analysis) {
    return static_cast<const BifurcationAnalysis&>(analysis);
}

} // namespace

InstrumentView bifurcationView() {
    return {
        .instrument = &bifurcationInstrument(),
        .chart = [](const Analysis& analysis,
                    const Parameters* playing) { return bifurcationChart(diagramOf(analysis), playing); },
        .newForm = newDiagramForm,
        .details = InstrumentView::Details{
            InstrumentCharts::tr("Doublings…"),
            InstrumentCharts::tr("List every period doubling, with the ratios of their gaps"),
            [](const Analysis& analysis) { return !diagramOf(analysis).doublings().empty(); },
            [](const Analysis& analysis, QWidget* parent) { showDoublings(diagramOf(analysis), parent); }}};
}

} // namespace bouncelab
