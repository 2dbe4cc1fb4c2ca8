#include "core/instruments/power/power_instrument.h"
#include "core/instruments/power/power_spectrum.h"
#include "ui/tools/instruments/common/chart_parts.h"
#include "ui/tools/instruments/common/instrument_view.h"
#include "ui/tools/instruments/common/setting_rows.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"

namespace bouncelab {
namespace {

ChartSpec powerChart(const Analysis& analysis, const Parameters* /*playing*/) {
    constexpr double mostDecades = 16; // below that there is only rounding error
    const auto& spectrum = static_cast<const PowerSpectrum&>(analysis);
    const QString unit = QString::fromStdString(spectrum.channel().unit);
    std::vector<Point> points = spectrum.density();
    for (Point& point : points) {
        point.y = std::log10(point.y);
    }
    ChartSpec spec{.x = {InstrumentCharts::tr("Frequency"), QStringLiteral("Hz")},
                   .y = {.label = InstrumentCharts::tr("%1: power").arg(translated(spectrum.channel().label)),
                         .unit = (unit.contains(u'/') ? u'(' + unit + u')' : unit) + QStringLiteral("²/Hz"),
                         .decades = true}};
    if (!points.empty()) {
        spec.x.range = {0, points.back().x};
        spec.series = {lineOf(std::move(points), theme::blue)};
        const Interval all = naturalView(spec).y;
        spec.y.range = {std::max(all.low, all.high - mostDecades), all.high};
    }
    return spec;
}

QWidget* newPowerForm(Document& document) {
    return formOfRows({{newQuantityRow(document, powerInstrument(), keys::power::channel, powerChannelsOf),
                        newSettingField(keys::power::cycles)},
                       {newSettingField(keys::power::samples), newSettingField(keys::power::transient)}});
}

} // namespace

InstrumentView powerView() {
    return {&powerInstrument(), powerChart, newPowerForm};
}

} // namespace bouncelab
