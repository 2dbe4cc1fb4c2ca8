#include "core/instruments/sweep/response_curve.h"
#include "core/instruments/sweep/sweep_instrument.h"
#include "ui/document/document.h"
#include "ui/tools/instruments/common/chart_parts.h"
#include "ui/tools/instruments/common/instrument_view.h"
#include "ui/tools/instruments/common/setting_rows.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"

namespace bouncelab {
namespace {

ChartSpec responseChart(const Analysis& analysis, const Parameters* playing) {
    using Reading = ResponseCurve::Reading;
    const auto& curve = static_cast<const ResponseCurve&>(analysis);
    ChartSpec spec{.x = axisOf(curve.varied(), curve.scenario()), .y = axisOf(curve.quantity())};
    spec.y.atLeast = Interval{};
    if (!curve.coordinate().empty()) {
        spec.y.label += QStringLiteral(": ") + translated(curve.coordinate()).toLower();
    }
    const std::vector<Reading> readings = curve.readings();
    const auto addDots = [&](const QString& name, QColor colour, Marker marker, const auto& belongs) {
        std::vector<Point> points;
        for (const Reading& reading : readings) {
            if (belongs(reading) && !std::isnan(reading.measured.value)) {
                points.push_back({reading.value, reading.measured.value});
            }
        }
        std::ranges::sort(points, {}, &Point::x);
        if (!points.empty()) {
            ChartSeries& dots = spec.series.emplace_back(lineOf(std::move(points), colour, name));
            dots.dots = true;
            dots.marker = marker;
        }
    };
    const QString up = InstrumentCharts::tr("Sweeping up");
    const QString down = InstrumentCharts::tr("Sweeping down");
    const bool rises = curve.varied().from < curve.varied().to;
    // The way back lies under the way there, and its corners show where they agree.
    addDots(rises ? down : up, theme::orange, Marker::Square,
            [](const Reading& one) { return one.measured.isSteady && one.isOnWayBack; });
    addDots(!curve.goesBothWays() ? InstrumentCharts::tr("Measured")
            : rises               ? up
                                  : down,
            theme::blue, curve.goesBothWays() ? Marker::Triangle : Marker::Circle,
            [](const Reading& one) { return one.measured.isSteady && !one.isOnWayBack; });
    addDots(InstrumentCharts::tr("Does not repeat"), theme::purple, Marker::Diamond,
            [](const Reading& one) { return !one.measured.isSteady; });
    if (ResponseCurve::Theory theory = curve.theory(); !theory.curve.empty()) {
        ChartSeries& line =
            spec.series.emplace_back(lineOf(std::move(theory.curve), theme::text, translated(theory.name)));
        line.isData = line.inOrderOfX = false;
    }
    markPlaying(spec, curve.varied(), playing);
    return spec;
}

QWidget* newResponseForm(Document& document) {
    const Instrument& instrument = sweepInstrument();
    const auto responses = [](const Scenario& scenario) {
        std::vector<Quantity> all;
        for (const Response response : responsesOf(scenario, shownRange(scenario, sweepAxis()))) {
            all.push_back(quantityOf(response, {}));
        }
        return all;
    };
    QWidget* bothWays = newSettingField(keys::sweep::bothWays);
    QObject::connect(&document, &Document::changed, bothWays, [&document, bothWays] {
        const Scenario& scenario = document.scenario();
        bothWays->setVisible(scenario.analysis.flag(keys::sweep::bothWays) ||
                             scenario.model->abilities.drivePeriod(scenario.parameters) > 0);
    });
    return formOfRows(
        {{new RangeRow(document, instrument, sweepAxis(), InstrumentCharts::tr("Vary"))},
         {newQuantityRow(document, instrument, keys::sweep::quantity, responses),
          newQuantityRow(document, instrument, keys::sweep::channel,
                         [](const Scenario& scenario) { return coordinatesOf(scenario.model->info); })},
         {newSettingField(keys::sweep::values), newSettingField(keys::sweep::cycles)},
         {bothWays}});
}

} // namespace

InstrumentView sweepView() {
    return {&sweepInstrument(), responseChart, newResponseForm};
}

} // namespace bouncelab
