#include "core/instruments/lyapunov/lyapunov.h"
#include "ui/tools/instruments/common/chart_parts.h"
#include "ui/tools/instruments/common/instrument_view.h"
#include "ui/tools/instruments/lyapunov/spectrum_list.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"
#include "ui_lyapunov_form.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

void include(std::optional<Interval>& range, double value) {
    range =
        range ? Interval{std::min(range->low, value), std::max(range->high, value)} : Interval{value, value};
}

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
    const QString result = withTrueMinus(QString::fromStdString(exponentText(last.growth.*shown)));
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

} // namespace

InstrumentView lyapunovView() {
    return {
        .instrument = &lyapunovInstrument(),
        .chart =
            [](const Analysis& analysis, const Parameters* /*playing*/) {
                return exponentChart(static_cast<const LyapunovAnalysis&>(analysis));
            },
        .newForm =
            [](Document& /*document*/) {
                auto* form = new QWidget;
                Ui::LyapunovForm().setupUi(form);
                return form;
            },
        .details =
            InstrumentView::Details{
                InstrumentCharts::tr("Spectrum…"),
                InstrumentCharts::tr("List every exponent, with their sum and the Kaplan–Yorke dimension"),
                [](const Analysis& analysis) {
                    return static_cast<const LyapunovAnalysis&>(analysis).spectrum().until > 0;
                },
                [](const Analysis& analysis, QWidget* parent) {
                    showSpectrum(static_cast<const LyapunovAnalysis&>(analysis), parent);
                }}};
}

} // namespace bouncelab
