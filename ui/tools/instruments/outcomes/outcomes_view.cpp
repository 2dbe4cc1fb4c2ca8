#include "core/instruments/outcomes/outcome_map.h"
#include "core/scenario/record_paths.h"
#include "ui/tools/instruments/common/chart_parts.h"
#include "ui/tools/instruments/common/instrument_view.h"
#include "ui/tools/instruments/common/setting_rows.h"
#include "ui/views/charts/chart_raster.h"
#include "ui/widgets/style/phrase.h"

namespace bouncelab {
namespace {

/// Gives each kind its colour and its entry in the legend.
void paintKinds(ChartSpec& spec, const OutcomeMap& map, ValueGrid grid) {
    const std::vector<OutcomeMap::Kind> kinds = map.kinds();
    std::vector<std::size_t> colours;
    for (const OutcomeMap::Kind& kind : kinds) {
        colours.push_back(kind.colour.value_or(quietKind));
        spec.series.push_back(
            {.name = QString::fromStdString(kind.name).left(60), .isData = false, .swatch = colours.back()});
    }
    for (double& value : grid.values) {
        const auto kind = std::ranges::find_if(
            kinds, [value](const OutcomeMap::Kind& one) { return one.values.contains(value); });
        value = kind == kinds.end() ? qQNaN() : static_cast<double>(colours[kind - kinds.begin()]);
    }
    spec.raster = std::make_shared<HeatRaster>(grid.region, grid.side, std::move(grid.values));
}

ChartSpec outcomeChart(const Analysis& analysis, const Parameters* playing) {
    const auto& map = static_cast<const OutcomeMap&>(analysis);
    const auto& [across, up] = map.axes();
    ChartSpec spec{.x = axisOf(across, map.scenario()), .y = axisOf(up, map.scenario())};
    spec.x.range = across.span();
    spec.y.range = up.span();
    spec.shrinksToScale = spec.x.unit == u"m" && spec.y.unit == u"m";
    if (ValueGrid grid = map.grid(); map.hasKinds()) {
        paintKinds(spec, map, std::move(grid));
    } else {
        spec.raster = std::make_shared<HeatRaster>(grid.region, grid.side, std::move(grid.values),
                                                   translated(map.quantity().label),
                                                   QString::fromStdString(map.quantity().unit));
    }
    const auto x = playedValue(across, playing);
    if (const auto y = playedValue(up, playing); x && y) {
        spec.series.push_back({.tip = Point{*x, *y}, .ballOnTip = true, .isData = false, .isCursor = true});
    }
    return spec;
}

QWidget* newOutcomeForm(Document& document) {
    const Instrument& instrument = outcomesInstrument();
    const auto colourings = [](const Scenario& scenario) {
        std::vector<Quantity> all;
        for (const Outcome outcome : outcomesOf(scenario)) {
            all.push_back(quantityOf(outcome));
        }
        return all;
    };
    return formOfRows({{new RangeRow(document, instrument, outcomeAxes()[0], InstrumentCharts::tr("Across"))},
                       {new RangeRow(document, instrument, outcomeAxes()[1], InstrumentCharts::tr("Up"))},
                       {newQuantityRow(document, instrument, keys::outcomes::colour, colourings)},
                       {newSettingField(keys::outcomes::size), newSettingField(keys::outcomes::cycles)}});
}

} // namespace

InstrumentView outcomesView() {
    return {&outcomesInstrument(), outcomeChart, newOutcomeForm};
}

} // namespace bouncelab
