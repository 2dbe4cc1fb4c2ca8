#include "ui/tools/measure/fit/measure_charts.h"

#include "ui/tools/measure/fit/fit_report.h"
#include "ui/views/charts/measured_points.h"
#include "ui/widgets/style/theme.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

struct MeasureCharts {
    Q_DECLARE_TR_FUNCTIONS(MeasureCharts)
};

QString unitText(const std::string& unit) {
    return unit.empty() ? MeasureCharts::tr("no scale") : QString::fromStdString(unit);
}

/// What the points are plotted against. `data` has a model and units, as a fit has.
ChartAxis settingAxis(const FitResult& data) {
    if (data.model == "peaks") {
        return {.label = MeasureCharts::tr("Bounce")};
    }
    return isKeptByHand(data.model)
               ? ChartAxis{.label = MeasureCharts::tr("Drop height"), .unit = unitText(data.heightUnit)}
               : ChartAxis{.label = MeasureCharts::tr("Time"), .unit = unitText(data.timeUnit)};
}

ChartAxis valueAxis(const FitResult& data) {
    return {.label = data.accelerations         ? MeasureCharts::tr("Acceleration")
                     : data.model == "rebounds" ? MeasureCharts::tr("Rebound height")
                     : data.model == "peaks"    ? MeasureCharts::tr("Peak height")
                     : data.model == "flights"  ? MeasureCharts::tr("Time of flight")
                     : data.model == "falls"    ? MeasureCharts::tr("Time of fall")
                                                : MeasureCharts::tr("Height"),
            .unit = unitText(isTimedByHand(data.model) ? data.timeUnit : data.heightUnit)};
}

/// A few points would lie on the frame, so the axis gets a margin, and for drops it starts at 0.
void frameSettings(ChartSpec& spec, const std::string& model, double last) {
    if (isKeptByHand(model)) {
        const double margin = 0.04 * std::max(last, 1e-9);
        spec.x.range = {model == "peaks" ? -margin : 0, last + margin};
    }
}

/// Dots for the points that were used, and grey ones for any that were not.
std::vector<ChartSeries> dotsOf(const FitResult& fit, const QString& name,
                                const std::function<double(const FittedPoint&)>& y) {
    QColor faint = theme::faintText;
    faint.setAlpha(130); // so that it differs in print too
    std::vector<ChartSeries> all;
    for (const bool used : {true, false}) {
        std::vector<Point> points;
        for (const FittedPoint& point : fit.points) {
            if (point.used == used) {
                points.push_back({point.time, y(point)});
            }
        }
        if (!points.empty()) {
            all.push_back({.name = used ? name : MeasureCharts::tr("Left out"),
                           .colour = used ? theme::vermilion : faint,
                           .dots = true});
            all.back().own(std::move(points));
        }
    }
    return all;
}

/// States values under a figure's legend, where they hide no data.
void stateValues(ChartSpec& spec, const FitResult& fit, std::initializer_list<std::string_view> keys) {
    QStringList statements;
    for (const std::string_view key : keys) {
        statements << statementOf(fit, key);
    }
    statements.removeAll({});
    for (qsizetype i = 0; i < statements.size(); ++i) {
        spec.series.push_back({.name = i + 1 < statements.size() ? statements[i] + u',' : statements[i],
                               .dashes = Qt::NoPen,
                               .isCaption = true});
    }
}

/// Pixels count from a corner of the picture, which means nothing, so they are counted from the place of
/// rest.
FitResult countedFromRest(FitResult fit) {
    if ((fit.model == "floor" || fit.model == "spring") && !fit.accelerations &&
        (fit.heightUnit != "m" || fit.isFromPixels)) {
        const double rest = fit.estimate(fit.model == "spring" ? "rest_height" : "floor").value;
        for (FittedPoint& point : fit.points) {
            point.measured -= rest;
            point.fitted -= rest;
        }
        for (Point& point : fit.curve) {
            point.y -= rest;
        }
    }
    return fit;
}

/// In English, as all tables are.
std::string header(const char* name, const std::string& unit) {
    return unit.empty() ? name : name + (" (" + unit + ")");
}

std::function<DataTable()> tableWithResiduals(const FitResult& fit) {
    auto table = std::make_shared<DataTable>(residualTable(fit));
    const std::string& unit = measuredUnit(fit);
    table->headers = {fit.model == "peaks"      ? "Bounce"
                      : isKeptByHand(fit.model) ? header("Drop height", fit.heightUnit)
                                                : header("Time", fit.timeUnit),
                      header("Measured", unit), header("Fitted", unit), header("Residual", unit), "Used"};
    return [table] { return *table; };
}

} // namespace

ChartSpec readingsChart(const Readings& readings) {
    if (readings.points.empty()) {
        return {};
    }
    const FitResult data{.model = readings.model(),
                         .timeUnit = readings.timeUnit(),
                         .heightUnit = readings.heightUnit(),
                         .accelerations = readings.acceleration.has_value()};
    const double lowest = !readings.missingScale.empty() && !isKeptByHand(data.model)
                              ? std::ranges::min(readings.points, {}, &Point::y).y
                              : 0;
    ChartSpec spec{.x = settingAxis(data),
                   .y = valueAxis(data),
                   .series = {measuredSeries(readings, {0, lowest}, {1, 1})}};
    frameSettings(spec, data.model, readings.points.back().x);
    return spec;
}

ChartSpec fitChart(const FitResult& result, const QString& name) {
    const FitResult fit = countedFromRest(result);
    const bool impacts = fit.model == "impacts";
    ChartSpec spec{.title = MeasureCharts::tr("%1 — Fit").arg(name.left(200)),
                   .x = settingAxis(fit),
                   .y = valueAxis(fit),
                   .series =
                       dotsOf(fit, impacts ? MeasureCharts::tr("Impacts") : MeasureCharts::tr("Measured"),
                              [impacts](const FittedPoint& point) { return impacts ? 0 : point.measured; }),
                   .table = tableWithResiduals(fit)};
    frameSettings(spec, fit.model, fit.points.back().time);
    for (ChartSeries& dots : spec.series) {
        dots.behind = !isKeptByHand(fit.model); // or a dense track would hide the curve
    }
    spec.series.push_back({.name = MeasureCharts::tr("Fit"), .colour = theme::blue});
    spec.series.back().own(fit.curve);
    stateValues(spec, fit,
                {"restitution", "gravity", "restitution_slope", "restitution_power", "height", "drag",
                 "frequency", "damping", "friction"});
    ChartSpec below = residualChart(fit, name);
    below.title.clear();
    if (fit.usedCount() < fit.points.size()) {
        spec.series[1].name = below.series[1].name;
    }
    for (ChartSeries& series : below.series) {
        series.name.clear(); // one legend serves both
    }
    spec.below = std::make_shared<const ChartSpec>(std::move(below));
    return spec;
}

ChartSpec residualChart(const FitResult& fit, const QString& name) {
    const auto [unit, factor] = residualUnit(fit);
    // Outliers would squeeze the other points into a line, so the far ones are drawn at the axis's end.
    const double reach = factor * fit.scatter;
    const auto residual = [scale = factor](const FittedPoint& point) {
        return scale * (point.measured - point.fitted);
    };
    ChartSpec spec{.title = MeasureCharts::tr("%1 — Residuals").arg(name.left(200)),
                   .x = settingAxis(fit),
                   .y = {.label = MeasureCharts::tr("Residual"), .unit = unit},
                   .series = dotsOf(fit, MeasureCharts::tr("Residual"), residual),
                   .table = tableWithResiduals(fit)};
    frameSettings(spec, fit.model, fit.points.back().time);
    if (reach > 0 && spec.series.size() > 1) {
        double limit = 6 * reach;
        for (const Point point : spec.series.front().points) {
            limit = std::max(limit, 1.2 * std::abs(point.y));
        }
        spec.series = dotsOf(fit, MeasureCharts::tr("Residual"), [&](const FittedPoint& point) {
            return std::clamp(residual(point), -limit, limit);
        });
        spec.y.range = {-1.08 * limit, 1.08 * limit};
        if (std::ranges::any_of(spec.series.back().points, [&](Point p) { return std::abs(p.y) == limit; })) {
            spec.series.back().name = MeasureCharts::tr("Left out (far residuals drawn at the edge)");
        }
    }
    if (spec.series.size() == 1) {
        spec.series.front().name.clear(); // no legend is needed
    }
    spec.series.push_back({.colour = theme::faintText, .isData = false});
    spec.series.back().own(
        {{isKeptByHand(fit.model) ? 0 : fit.points.front().time, 0}, {fit.points.back().time, 0}});
    return spec;
}

ChartSpec restitutionChart(const FitResult& fit, const QString& name) {
    const bool known = fit.heightUnit == "m" && fit.timeUnit == "s";
    ChartSpec spec{.title = MeasureCharts::tr("%1 — Restitution").arg(name.left(200)),
                   .x = {.label = MeasureCharts::tr("Impact speed"),
                         .unit = known ? MeasureCharts::tr("m/s") : unitText({})},
                   .y = {.label = MeasureCharts::tr("Restitution")}};
    if (fit.bounces.empty()) {
        spec.note = MeasureCharts::tr("No bounce can be measured on its own");
        return spec;
    }
    std::vector<OwnBounce> bounces = fit.bounces;
    std::ranges::sort(bounces, {}, &OwnBounce::speed);
    DataTable table{{header("Impact speed", known ? "m/s" : ""), "Restitution", "Standard error", "Fitted"},
                    std::vector<std::vector<double>>(4)};
    std::vector<Point> dots;
    std::vector<Point> bars;
    for (const OwnBounce& bounce : bounces) {
        const double error = bounce.error.value_or(0);
        dots.push_back({bounce.speed, bounce.restitution});
        bars.insert(bars.end(), {{bounce.speed, bounce.restitution - error},
                                 {bounce.speed, bounce.restitution + error},
                                 {bounce.speed, NAN}});
        std::size_t column = 0;
        for (const double value :
             {bounce.speed, bounce.restitution, bounce.error.value_or(NAN), fit.law.at(bounce.speed)}) {
            table.columns[column++].push_back(value);
        }
    }
    const Interval speeds{0.95 * bounces.front().speed, 1.05 * bounces.back().speed};
    spec.series = {{.name = MeasureCharts::tr("Each bounce"), .colour = theme::vermilion, .dots = true},
                   {.name = MeasureCharts::tr("Fit"), .colour = theme::blue},
                   {.colour = theme::vermilion, .inOrderOfX = false}};
    spec.series[0].own(std::move(dots));
    constexpr int steps = 60;
    std::vector<Point> law;
    for (int step = 0; step <= steps; ++step) {
        const double speed = std::lerp(speeds.low, speeds.high, static_cast<double>(step) / steps);
        law.push_back({speed, fit.law.at(speed)});
    }
    spec.series[1].own(std::move(law));
    spec.series[2].own(std::move(bars));
    // So that differences in the last digit do not fill the chart.
    spec.y.atLeast = {fit.law.restitution - 0.01, fit.law.restitution + 0.01};
    spec.table = [table] { return table; };
    stateValues(spec, fit, {"restitution", "restitution_slope", "restitution_power"});
    return spec;
}

} // namespace bouncelab
