#include "core/instruments/return_map/return_instrument.h"
#include "core/instruments/return_map/return_map.h"
#include "ui/tools/instruments/common/chart_parts.h"
#include "ui/tools/instruments/common/instrument_view.h"
#include "ui/tools/instruments/common/setting_rows.h"
#include "ui/views/charts/chart_raster.h"
#include "ui/widgets/style/theme.h"

namespace bouncelab {
namespace {

ChartSpec returnChart(const Analysis& analysis, const Parameters* /*playing*/) {
    constexpr std::size_t mostDots = 500;
    const auto& map = static_cast<const ReturnMap&>(analysis);
    const auto points = std::make_shared<const std::vector<Point>>(map.points());
    Interval reach{HUGE_VAL, -HUGE_VAL};
    for (const auto [earlier, later] : *points) {
        reach = {std::min({reach.low, earlier, later}), std::max({reach.high, earlier, later})};
    }
    // An orbit of one point would be magnified until its rounding error filled the plot.
    const double margin = std::max({reach.length() / 20, std::abs(reach.middle()) / 50, 1e-12});
    const Interval range =
        points->empty() ? Interval{0, 1} : Interval{reach.low - margin, reach.high + margin};
    ChartSpec spec{.x = axisOf(map.quantity(), range), .y = axisOf(map.quantity(), range)};
    spec.x.label = InstrumentCharts::tr("%1, impact n").arg(spec.x.label);
    spec.y.label = InstrumentCharts::tr("%1, impact n + %2").arg(spec.y.label).arg(map.lag());
    spec.shrinksToScale = true;
    spec.series = {guideOf({{range.low, range.low}, {range.high, range.high}}, theme::faintText)};
    if (points->size() > mostDots) {
        spec.raster = std::make_shared<ScatterRaster>(std::vector{ScatterRaster::Dots{points, 1}},
                                                      QList{theme::text.rgb(), theme::blue.rgb()});
    } else {
        spec.series.push_back(
            {.colour = theme::blue, .points = *points, .storage = points, .inOrderOfX = false, .dots = true});
    }
    return spec;
}

QWidget* newReturnForm(Document& document) {
    namespace own = keys::returnMap;
    return formOfRows({{newQuantityRow(document, returnMapInstrument(), own::quantity, impactQuantitiesOf),
                        newSettingField(own::lag)},
                       {newSettingField(own::points), newSettingField(own::transient)}});
}

} // namespace

InstrumentView returnMapView() {
    return {&returnMapInstrument(), returnChart, newReturnForm};
}

} // namespace bouncelab
