#include "ui/views/charts/run_charts.h"

#include "core/engine/place.h"
#include "core/run/energy_shares.h"
#include "core/run/growth_fit.h"
#include "core/scenario/aid_keys.h"
#include "core/scenario/reversals.h"
#include "ui/views/charts/density_chart.h"
#include "ui/views/charts/exit_chart.h"
#include "ui/views/charts/gas_charts.h"
#include "ui/views/charts/growth_line.h"
#include "ui/views/charts/measured_points.h"
#include "ui/views/charts/run_names.h"
#include "ui/views/charts/speed_chart.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// Builds the spec of each kind of plot, for one run.
class RunCharts {
    Q_DECLARE_TR_FUNCTIONS(RunCharts)

public:
    explicit RunCharts(const RunData& run) : run_(run), info_(run.scenario.model->info) {}

    [[nodiscard]] ChartSpec operator()(plot::Column plotted) const {
        const std::size_t index = plotted.column;
        ChartSpec spec{.x = scrollingTime(), .y = axisOf(index), .series = {channel(index, {}, theme::blue)}};
        spec.series.front().ballOnTip = run_.live;
        addPinned(spec, [index](const Recording& pinned) {
            return ChartSeries{.points = pinned.body.channels[index].points()};
        });
        return spec;
    }

    [[nodiscard]] ChartSpec operator()(plot::Height /*plotted*/) const {
        ChartSpec spec = (*this)(plot::Column{info_.heightColumn});
        spec.y.label = tr("Height");
        if (run_.scenario.view.flag(keys::view::referenceLine)) {
            const double height = run_.scenario.view.number(keys::view::referenceHeight);
            ChartSeries& line = spec.series.emplace_back(
                ChartSeries{.colour = theme::green, .dashes = Qt::DashLine, .isData = false});
            line.own({{spec.x.range->low, height}, {spec.x.range->high, height}});
        }
        if (run_.recording.comparisons.empty()) {
            return spec;
        }
        // A shortcut that blows up must not flatten the curve that it is compared with.
        const Interval own = naturalView(spec).y;
        const Parameters& parameters = run_.scenario.parameters;
        for (const Choice& choice : parameters.spec(info_.comparisonKey).choices) {
            const QString name = translated(choice.label);
            if (choice.key == parameters.text(info_.comparisonKey)) {
                spec.series.front().name =
                    spec.series.front().name.isEmpty() ? name : spec.series.front().name;
            } else if (const auto other = run_.recording.comparisons.find(choice.key);
                       other != run_.recording.comparisons.end()) {
                const bool first = other == run_.recording.comparisons.begin();
                spec.series.push_back({.name = name,
                                       .colour = first ? theme::vermilion : theme::green,
                                       .dashes = first ? Qt::DashLine : Qt::DotLine,
                                       .points = other->second.points()});
            }
        }
        const Interval all = naturalView(spec).y;
        spec.y.range = {std::max(all.low, own.low - 2 * own.length()),
                        std::min(all.high, own.high + 2 * own.length())};
        return spec;
    }

    [[nodiscard]] ChartSpec operator()(plot::Energies /*plotted*/) const {
        ChartSpec spec{
            .x = scrollingTime(),
            .y = {.label = tr("Energy"),
                  .unit = QString::fromStdString(info_.energyUnit),
                  .atLeast = Interval{}},
            .series = {channel(KineticChannel, tr("Kinetic"), theme::blue),
                       channel(GravitationalChannel, tr("Gravitational"), theme::orange),
                       channel(TotalChannel, tr("Total"), theme::text),
                       channel(LostChannel, run_.scenario.interacts() ? tr("Passed on or lost") : tr("Lost"),
                               theme::vermilion)}};
        // These two exist only in some runs. The parameters tell which, so the legend never changes.
        const Parameters& parameters = run_.scenario.parameters;
        if (takesWork(run_.scenario)) {
            spec.series.push_back(channel(WorkChannel, tr("Work"), theme::purple));
        }
        if (storesElasticEnergy(run_.scenario)) {
            spec.series.insert(spec.series.begin() + 2, channel(ElasticChannel, tr("Elastic"), theme::green));
        }
        if (info_.hasWaves) {
            spec.series.insert(spec.series.begin() + 3, channel(WavesChannel, tr("Waves"), theme::purple));
        }
        if (run_.scenario.model->abilities.spins(parameters)) {
            spec.series.push_back(channel(RotationChannel, rotationName(), theme::green));
        }
        if (hasPinnedRuns()) {
            // Five energies for each run would be a thicket, so runs are compared by their totals.
            spec.y.label = tr("Total energy");
            spec.series = {channel(TotalChannel, {}, theme::blue)};
            addPinned(spec, [](const Recording& pinned) {
                return ChartSeries{.points = pinned.body.channels[TotalChannel].points()};
            });
        } else {
            countFromZero(spec, {tr("Gravitational"), tr("Total")});
        }
        return spec;
    }

    [[nodiscard]] ChartSpec operator()(plot::Exchange /*plotted*/) const {
        return {.x = scrollingTime(),
                .y = axisOf({"energy", Core::phrase("Energy"), info_.energyUnit}),
                .series = {channel(BodyChannel, tr("Ball"), theme::orange),
                           channel(ElasticChannel, tr("Stretch"), theme::green),
                           channel(WavesChannel, tr("Waves"), theme::purple),
                           channel(TotalChannel, tr("Total"), theme::text)}};
    }

    [[nodiscard]] ChartSpec operator()(plot::Cut /*plotted*/) const {
        ChartSpec spec{.x = axisOf(info_.sidewaysColumn.value_or(0)),
                       .y = axisOf(info_.heightColumn),
                       .series = {{.name = tr("Sheet"), .colour = theme::blue},
                                  {.name = tr("Outline of the ball"),
                                   .colour = theme::orange,
                                   .inOrderOfX = false,
                                   .isData = false,
                                   .behind = true}}};
        if (run_.stage != nullptr && run_.world != nullptr) {
            Profile profile = run_.stage->profile(*run_.world);
            spec.x.range = profile.range.x;
            spec.y.range = profile.range.y;
            spec.series[0].own(std::move(profile.sheet));
            spec.series[1].own(std::move(profile.body));
            spec.note =
                tr("t = %1 s, z = %2 m")
                    .arg(QString::number(now(), 'f', 3),
                         displayNumber(placeOf(*run_.scenario.model, run_.world->followed.state).z(), 2));
        }
        return spec;
    }

    [[nodiscard]] ChartSpec operator()(plot::Portrait plotted) const {
        const auto project = [plotted](const Sample& sample) {
            return Point{sample.state[plotted.across],
                         plotted.isMap ? 0 - sample.state[plotted.up] : sample.state[plotted.up]};
        };
        const auto portrait = [&](const Recording& recording) {
            std::vector<Point> points(recording.body.recent.size());
            std::ranges::transform(recording.body.recent, points.begin(), project);
            ChartSeries series{.colour = theme::blue, .inOrderOfX = false};
            series.own(std::move(points));
            return series;
        };
        ChartSpec spec{
            .x = axisOf(plotted.across), .y = axisOf(plotted.up), .series = {portrait(run_.recording)}};
        if (run_.now) {
            // After a seek backward, the line ends at the ball.
            const auto& recent = run_.recording.body.recent;
            ChartSeries& own = spec.series.front();
            own.points = own.points.first(static_cast<std::size_t>(
                std::ranges::upper_bound(recent, now(), {}, &Sample::t) - recent.begin()));
            own.tip = project(*run_.now);
            own.ballOnTip = run_.live;
        }
        addPinned(spec, portrait);
        if (const auto& recent = run_.recording.body.recent; run_.times) {
            // The portrait drops its oldest samples, but the axes must hold those too.
            const auto reachOf = [this](std::size_t index) {
                const Box all = naturalView({.y = axisOf(index), .series = {channel(index, {}, {})}});
                return Interval{all.y.low + all.y.length() / 50, all.y.high - all.y.length() / 50};
            };
            spec.x.atLeast = reachOf(plotted.across);
            spec.y.atLeast = reachOf(plotted.up);
        } else if (!run_.live && !recent.empty() && recent.front().t > 0) {
            spec.note =
                tr("From %1 s to %2 s").arg(displayNumber(recent.front().t), displayNumber(furthest()));
        }
        if (plotted.isMap) {
            const Box all = naturalView(spec);
            const double reach = std::max({-all.x.low, all.x.high, -all.y.low, all.y.high});
            spec.x.range = spec.y.range = Interval{-reach, reach};
            spec.y.label = tr("Position −%1").arg(QString::fromStdString(info_.state[plotted.up].key));
            spec.isToScale = true;
        }
        return spec;
    }

    [[nodiscard]] ChartSpec operator()(plot::Exits /*plotted*/) const { return exitChart(run_.world); }
    [[nodiscard]] ChartSpec operator()(plot::Density /*plotted*/) const { return densityChart(run_.world); }
    [[nodiscard]] ChartSpec operator()(plot::Speeds /*plotted*/) const { return speedChart(run_.world); }

    [[nodiscard]] ChartSpec operator()(plot::Total plotted) const {
        ChartSpec spec = totalChart(plotted, run_, growingTime());
        if (hasPinnedRuns()) {
            const auto seriesOf = [&](const Recording& recording) {
                return comparedTotal(plotted, run_.scenario, recording, spec.x);
            };
            spec.y.label = plotted == plot::Total::Energy  ? tr("Total energy")
                           : plotted == plot::Total::Force ? tr("%1, size").arg(spec.y.label)
                                                           : spec.y.label;
            spec.series = {seriesOf(run_.recording)};
            spec.series.front().colour = theme::blue;
            addPinned(spec, seriesOf);
        }
        return spec;
    }

    [[nodiscard]] ChartSpec operator()(plot::World plotted) const {
        const auto seriesOf = [plotted](const Recording& recording) {
            return ChartSeries{.colour = theme::blue,
                               .points = recording.world.empty() ? std::span<const Point>()
                                                                 : recording.world[plotted.channel].points()};
        };
        ChartSpec spec{.x = growingTime(),
                       .y = axisOf(info_.channels[plotted.channel].quantity),
                       .series = {seriesOf(run_.recording)}};
        if (run_.world != nullptr && run_.world->census) {
            spec.series.front().tip = {now(), info_.channels[plotted.channel].read(*run_.world)};
            if (run_.world->census->exits.empty() && run_.world->census->escaped == 0) {
                spec.note = noExitNote();
            }
        }
        addPinned(spec, seriesOf);
        return spec;
    }

    [[nodiscard]] ChartSpec operator()(plot::Divergence /*plotted*/) const {
        const Scenario& scenario = run_.scenario;
        const bool many = !scenario.hasTwin();
        const bool horizontal = info_.sidewaysColumn && !scenario.interacts() &&
                                scenario.view.text(keys::view::distance) == "horizontal";
        ChartSpec spec{.x = growingTime(),
                       .y = {.label = scenario.interacts() ? tr("RMS distance") : tr("Distance"),
                             .unit = tr("m"),
                             .decades = true}};
        const QString pair = many ? tr("Pair %1, %2").arg(scenario.followedBody()).arg(scenario.partnerBody())
                             : scenario.interacts() ? tr("Twin world")
                                                    : tr("Twin");
        spec.series.push_back({.name = horizontal ? tr("%1 in x").arg(pair) : pair,
                               .colour = many ? theme::orange : theme::blue,
                               .points = run_.recording.pairDivergence.points()});
        if (many) {
            spec.series.push_back({.name = tr("Mean"),
                                   .colour = theme::blue,
                                   .points = run_.recording.meanDivergence.points()});
        }
        const std::span<const Point> fitted = spec.series.back().points;
        if (hasPinnedRuns()) {
            spec.series = {spec.series.back()};
            addPinned(spec, [](const Recording& pinned) {
                const auto mean = pinned.meanDivergence.points();
                return ChartSeries{.points = mean.empty() ? pinned.pairDivergence.points() : mean};
            });
        }
        if (!fitted.empty() && std::ranges::all_of(fitted, [](Point p) { return std::isnan(p.y); })) {
            spec.note = tr("The distance is zero");
        } else if (run_.recording.lacksTwin) {
            spec.note = tr("No ball has room to start\nthe twin's distance away");
        }
        if (run_.stage != nullptr) {
            const Box bounds = run_.stage->bounds();
            const double size = std::max(bounds.x.length(), bounds.y.length());
            spec.y.atLeast = {std::log10(size) - 3, std::log10(size)};
            const bool grows =
                addGrowthLine(spec, untilReversal(fitted, scenario), roomToDiverge(scenario, bounds));
            if (!grows && run_.live) { // holds the line's place in the legend
                spec.series.push_back(growthSeries());
            } else if (grows && hasPinnedRuns()) {
                spec.note.prepend(spec.series.front().name.left(40) + QStringLiteral(":\n"));
            }
        }
        return spec;
    }

private:
    /// Counts the energies with these names from the view's zero of height.
    void countFromZero(ChartSpec& spec, const QStringList& names) const {
        const double shift = energyOfZero(run_.scenario, run_.scenario.followedBody());
        for (ChartSeries& series : spec.series) {
            if (shift != 0 && names.contains(series.name)) {
                std::vector<Point> points(series.points.size());
                std::ranges::transform(series.points, points.begin(),
                                       [shift](Point at) { return Point{at.x, at.y - shift}; });
                series.own(std::move(points));
                series.tip =
                    series.tip ? std::optional(Point{series.tip->x, series.tip->y - shift}) : std::nullopt;
            }
        }
    }

    [[nodiscard]] bool hasPinnedRuns() const {
        return std::ranges::any_of(run_.recording.pinned, [](const Recording& pinned) {
            return !pinned.body.recent.empty() || !pinned.pairDivergence.points().empty();
        });
    }

    /// Adds a series for each pinned run, and names them and the first series by what differs.
    template <class SeriesOf>
    void addPinned(ChartSpec& spec, SeriesOf seriesOf) const {
        constexpr std::array<std::pair<QColor, Qt::PenStyle>, Scenario::mostPinned> looks{
            {{theme::orange, Qt::SolidLine},
             {theme::purple, Qt::SolidLine},
             {theme::faintText, Qt::DashLine},
             {theme::sky, Qt::DashDotLine}}};
        if (!hasPinnedRuns()) {
            return;
        }
        const QStringList names = runNames(run_.scenario);
        spec.series.front().name = names.front();
        for (std::size_t i = 0; i < std::min(run_.recording.pinned.size(), run_.scenario.pinned.size());
             ++i) {
            if (ChartSeries series = seriesOf(run_.recording.pinned[i]); !series.points.empty()) {
                series.name = names[static_cast<qsizetype>(i) + 1];
                std::tie(series.colour, series.dashes) = looks[i];
                series.behind = true;
                spec.series.push_back(std::move(series));
            }
        }
    }

    [[nodiscard]] double now() const { return run_.now ? run_.now->t : 0; }

    [[nodiscard]] double furthest() const {
        return std::max(now(), run_.recording.body.recent.empty() ? 0 : run_.recording.body.recent.back().t);
    }

    [[nodiscard]] double lastMovement() const {
        const std::span<const Point> heights = run_.recording.body.channels[info_.heightColumn].points();
        const auto moving = std::find_if(heights.rbegin(), heights.rend(),
                                         [&](Point point) { return point.y != heights.back().y; });
        return moving == heights.rend() ? furthest() : moving->x;
    }

    /// The latest stretch of time, or an earlier one that holds the present. It moves on in jumps, because
    /// a curve that stands still is easier to read.
    [[nodiscard]] ChartAxis scrollingTime() const {
        if (run_.times) {
            return timeAxis(*run_.times);
        }
        const double span = timeExtent(run_.scenario, 0);
        const double jump = span / 4;
        // Runs are compared over the duration, and a body at rest would scroll its motion out of sight.
        double start = run_.live && !hasPinnedRuns() ? std::ceil((lastMovement() - span) / jump) * jump : 0;
        start = std::max(0.0, start - span * std::max(0.0, std::ceil((start - now()) / span)));
        return timeAxis({start, start + span});
    }

    [[nodiscard]] ChartAxis growingTime() const {
        return timeAxis({0, run_.times ? run_.times->high : timeExtent(run_.scenario, furthest())});
    }

    [[nodiscard]] static ChartAxis timeAxis(Interval range) {
        return {.label = tr("Time"), .unit = tr("s"), .range = range};
    }

    [[nodiscard]] ChartAxis axisOf(std::size_t column) const { return axisOf(info_.state[column]); }

    [[nodiscard]] static ChartAxis axisOf(const Quantity& quantity) {
        return {.label = translated(quantity.label),
                .unit = QString::fromStdString(quantity.unit),
                .atLeast = Interval{}};
    }

    [[nodiscard]] ChartSeries channel(std::size_t index, const QString& name, QColor colour) const {
        const auto& channels = run_.recording.body.channels;
        ChartSeries series{.name = name, .colour = colour, .points = channels[index].points()};
        // While the recording catches up with another ball, a line to the present would be false.
        const auto& recent = run_.recording.body.recent;
        if (run_.now && !recent.empty() && now() - recent.back().t <= timeScale_) {
            series.tip = {now(), channelsOf(*run_.now, channels[TotalChannel].points().front().y)[index]};
        }
        return series;
    }

    const RunData& run_;
    const ModelInfo& info_;
    double timeScale_ = run_.scenario.model->timeScale(run_.scenario.parameters);
};

} // namespace

double timeExtent(const Scenario& scenario, double t) {
    const double span =
        scenario.duration() > 1e-100 ? scenario.duration() : scenario.model->timeScale(scenario.parameters);
    return span * std::exp2(std::max(0.0, std::ceil(std::log2(t / span))));
}

std::optional<Chart> chartNamed(const Model& model, std::string_view name) {
    const std::vector<Chart> charts = chartsOf(model.info);
    const auto found = std::ranges::find(charts, name, &Chart::name);
    return found == charts.end() ? std::nullopt : std::optional(*found);
}

ChartSpec runChart(std::string_view name, const RunData& run) {
    const std::optional<Chart> chart = chartNamed(*run.scenario.model, name);
    return chart ? runChart(*chart, run) : ChartSpec();
}

ChartSpec runChart(const Chart& chart, const RunData& run) {
    const Scenario& scenario = run.scenario;
    ChartSpec spec = std::visit(RunCharts(run), chart.plot);
    if (chart.isOverTime()) {
        if (const auto& horizon = run.recording.trustHorizon) {
            spec.marks.push_back({horizon->t, TimeMark::Kind::Horizon, RunCharts::tr("Trust horizon")});
        }
        if (run.live) {
            spec.marks.push_back({run.now ? run.now->t : 0});
        }
    }
    if (chart.is<plot::Height>() && scenario.attachment) {
        addMeasurement(spec, scenario);
    }
    spec.name = chart.name;
    hideCurves(spec, scenario.view);
    spec.title = translated(chart.title);
    if (chart.is(plot::Total::Force)) {
        spec.title = RunCharts::tr("Force on %1").arg(wallName(scenario.chosenWall()));
    }
    if (scenario.bodyCount() > 1 && !chart.isOfAllBodies()) {
        spec.title = RunCharts::tr("%1 of ball %2").arg(spec.title).arg(scenario.followedBody());
    }
    if (!scenario.title().empty()) {
        spec.title =
            QStringLiteral("%1 — %2").arg(QString::fromStdString(scenario.title()).left(200), spec.title);
    }
    return spec;
}

} // namespace bouncelab
