#include "ui/views/charts/exit_chart.h"

#include "core/run/exit_row.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bouncelab {
namespace {

class ExitChart {
    Q_DECLARE_TR_FUNCTIONS(ExitChart)

public:
    explicit ExitChart(const Frame& frame)
        : stage_(frame.stage), census_(*frame.census), row_(ExitRow::of(stage_->exits(), census_)) {}

    [[nodiscard]] static ChartSpec blank() {
        return {.x = {.label = tr("Exit"), .range = Interval{-0.5, 0.5}, .names = {QStringLiteral(" ")}},
                .y = {.label = tr("Balls"), .range = Interval{0, leastTop}},
                .noteAtTop = true};
    }

    [[nodiscard]] ChartSpec spec() const {
        ChartSpec spec = row_ ? byPlace() : byName();
        double peak = 0;
        for (const ChartSeries& series : spec.series) {
            for (const Point point : series.points) {
                peak = std::max(peak, point.y);
            }
        }
        // A note needs room above the bars.
        const double top = std::max(peak * (spec.note.isEmpty() ? 1.05 : 1.35), leastTop);
        const double step = roundStep(top / 8);
        spec.y.range = {0, std::ceil(top / step) * step};
        spec.table = [own = *this] { return own.table(); };
        return spec;
    }

private:
    static constexpr double leastTop = 20; // lower, the ticks would fall between whole balls

    [[nodiscard]] std::size_t counted() const {
        return std::reduce(census_.exits.begin(), census_.exits.end());
    }

    [[nodiscard]] QString tally() const {
        const std::size_t all = counted() + census_.waiting + census_.inside + census_.escaped;
        const QString text = tr("%1 of %2 counted").arg(groupedDigits(counted()), groupedDigits(all));
        return census_.escaped > 0 ? tr("%1, %2 escaped").arg(text, groupedDigits(census_.escaped)) : text;
    }

    [[nodiscard]] ChartSpec byName() const {
        constexpr qsizetype longestName = 60;
        const std::span<const ExitPlace> exits = stage_->exits();
        ChartSpec spec = blank();
        spec.x.names.clear();
        spec.x.range = {-0.6, static_cast<double>(exits.size()) - 0.4};
        ChartSeries bars{.colour = theme::sky};
        std::vector<Point> tops;
        for (std::size_t i = 0; i < exits.size(); ++i) {
            const QString number = QString::number(exits[i].piece);
            const QString name = QString::fromStdString(exits[i].name).left(longestName).simplified();
            spec.x.names << (name.isEmpty() ? number : number + QStringLiteral(": ") + name);
            const auto place = static_cast<double>(i);
            tops.push_back({place, static_cast<double>(census_.exits[i])});
            bars.bars.push_back({place - 0.4, place + 0.4});
        }
        bars.own(std::move(tops));
        spec.series = {std::move(bars)};
        spec.note = tally() + u'\n' +
                    (exits.size() < ExitRow::fewestExits ? tr("No normal curve: it needs three exits")
                                                         : tr("No normal curve: exits not in a row"));
        return spec;
    }

    [[nodiscard]] ChartSpec byPlace() const {
        const Interval ends = row_->ends();
        ChartSpec spec = blank();
        spec.x = {.label = row_->isUpright() ? tr("Height") : tr("Sideways position"),
                  .unit = tr("m"),
                  .range = Interval{ends.low - ends.length() / 50, ends.high + ends.length() / 50}};
        // A wide exit catches more, so unequal ones are compared by the area of their bars.
        const bool equal = row_->hasEqualBins();
        if (!equal) {
            spec.y = {.label = tr("Balls per width"), .unit = tr("1/m")};
        }
        ChartSeries bars{.name = tally(), .colour = theme::sky};
        std::vector<Point> tops;
        for (const ExitRow::Bin& bin : row_->bins()) {
            tops.push_back(
                {bin.sides.middle(), static_cast<double>(bin.count) / (equal ? 1 : bin.sides.length())});
            bars.bars.push_back(bin.sides);
        }
        bars.own(std::move(tops));
        spec.series = {std::move(bars), normalCurve()};
        // In the legend, since a note would cover the bell in a small chart.
        if (row_->spread() > 0) {
            // To the digit that the spread has, so that a mean near 0 is no row of noise.
            const double digit = std::pow(10.0, std::floor(std::log10(row_->spread())) - 2);
            spec.series.back().name =
                tr("Normal: mean %1 m, spread %2 m")
                    .arg(displayNumber(std::round(row_->mean() / digit) * digit + 0.0, 9),
                         displayNumber(row_->spread(), 3));
        } else if (counted() > 0) {
            spec.note = tr("No normal curve: all in one exit");
        }
        return spec;
    }

    [[nodiscard]] ChartSeries normalCurve() const {
        constexpr int steps = 160;
        constexpr double reach = 5; // in spreads
        const Interval ends = row_->ends();
        const double width = row_->hasEqualBins() ? row_->bins().front().sides.length() : 1;
        std::vector<Point> points;
        for (int step = 0; row_->spread() > 0 && step <= steps; ++step) {
            const double place = std::lerp(std::max(ends.low, row_->mean() - reach * row_->spread()),
                                           std::min(ends.high, row_->mean() + reach * row_->spread()),
                                           static_cast<double>(step) / steps);
            points.push_back({place, width * row_->normalAt(place)});
        }
        ChartSeries curve{.name = tr("Normal curve"), .colour = theme::vermilion, .isData = false};
        curve.own(std::move(points));
        return curve;
    }

    [[nodiscard]] DataTable table() const {
        const std::span<const ExitPlace> exits = stage_->exits();
        DataTable table{{"piece", "count"}};
        if (row_) {
            table.headers.insert(table.headers.end(), {row_->isUpright() ? "y" : "x", "width", "normal"});
        }
        table.columns.resize(table.headers.size());
        table.headers.emplace_back("name");
        for (std::size_t i = 0; i < exits.size(); ++i) {
            const std::size_t exit = row_ ? row_->bins()[i].exit : i;
            table.columns[0].push_back(static_cast<double>(exits[exit].piece));
            table.columns[1].push_back(static_cast<double>(census_.exits[exit]));
            table.names.push_back(exits[exit].name);
            if (row_) {
                const Interval sides = row_->bins()[i].sides;
                table.columns[2].push_back(sides.middle());
                table.columns[3].push_back(sides.length());
                table.columns[4].push_back(
                    row_->spread() > 0 ? sides.length() * row_->normalAt(sides.middle()) : qQNaN());
            }
        }
        return table;
    }

    std::shared_ptr<const Stage> stage_;
    Census census_;
    std::optional<ExitRow> row_;
};

} // namespace

QString noExitNote() {
    return ExitChart::tr("There is no exit.\nDraw one to count balls.");
}

ChartSpec exitChart(const Frame* frame) {
    if (frame != nullptr && frame->census && !frame->census->exits.empty() &&
        frame->census->exits.size() == frame->stage->exits().size()) {
        return ExitChart(*frame).spec();
    }
    ChartSpec spec = ExitChart::blank();
    spec.note = frame != nullptr && frame->stage->exits().empty() ? noExitNote() : QString();
    return spec;
}

} // namespace bouncelab
