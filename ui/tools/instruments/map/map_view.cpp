#include "core/instruments/common/following.h"
#include "core/instruments/map/chaos_map.h"
#include "ui/tools/instruments/common/chart_parts.h"
#include "ui/tools/instruments/common/instrument_view.h"
#include "ui/views/charts/chart_raster.h"
#include "ui/widgets/style/theme.h"
#include "ui_map_form.h"

namespace bouncelab {
namespace {

ChartSpec mapChart(const MapAnalysis& analysis, const Parameters* playing) {
    const Model& model = *analysis.scenario().model;
    const ModelInfo& info = model.info;
    ValueGrid grid = analysis.clearGrid();
    ChartSpec spec{.x = axisOf(info.state[info.sidewaysColumn.value_or(0)], analysis.bounds().x),
                   .y = axisOf(info.state[info.heightColumn], analysis.bounds().y),
                   .raster =
                       std::make_shared<HeatRaster>(grid.region, grid.side, std::move(grid.values),
                                                    InstrumentCharts::tr("Exponent"), QStringLiteral("1/s"))};
    spec.shrinksToScale = true;
    if (playing != nullptr) {
        const Point start = model.position(model.start(alone(model, *playing))->sample(0).state);
        spec.series.push_back({.tip = start, .ballOnTip = true, .isData = false, .isCursor = true});
    }
    return spec;
}

} // namespace

InstrumentView mapView() {
    return {.instrument = &mapInstrument(),
            .chart =
                [](const Analysis& analysis, const Parameters* playing) {
                    return mapChart(static_cast<const MapAnalysis&>(analysis), playing);
                },
            .newForm =
                [](Document& /*document*/) {
                    auto* form = new QWidget;
                    Ui::MapForm().setupUi(form);
                    return form;
                }};
}

} // namespace bouncelab
