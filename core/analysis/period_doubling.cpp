#include "core/analysis/period_doubling.h"

#include "core/analysis/sweep_probe.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bouncelab {
namespace {

constexpr std::size_t longestPeriod = 8;
constexpr std::size_t longTransient = 4000;
constexpr int bisections = 12;
constexpr int mostAttempts = 4;
// As shares of the height of the diagram:
constexpr double repeats = 1e-5;
constexpr double isNear = 0.15;

/// The greatest difference between values `lag` apart, among the last few.
double mismatch(const std::vector<double>& values, std::size_t lag) {
    if (values.size() < 2 * lag) {
        return std::numeric_limits<double>::infinity();
    }
    double greatest = 0;
    for (std::size_t i = std::max(lag, values.size() - std::min(values.size(), 2 * longestPeriod));
         i < values.size(); ++i) {
        greatest = std::max(greatest, std::abs(values[i] - values[i - lag]));
    }
    return greatest;
}

class DoublingSearch {
public:
    DoublingSearch(const Scenario& scenario, const Sweep& sweep, const std::vector<SweepColumn>& columns,
                   const std::stop_token& stop)
        : scenario_(scenario), sweep_(sweep), columns_(columns), stop_(stop) {
        Interval range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
        for (const SweepColumn& column : columns) {
            std::vector<double>& tail = tails_.emplace_back();
            for (const Point point :
                 std::span(*column.points).last(std::min(column.points->size(), 4 * longestPeriod))) {
                tail.push_back(point.y);
                range = {std::min(range.low, point.y), std::max(range.high, point.y)};
            }
        }
        height_ = std::max(range.length(), std::abs(range.high) / 100);
    }

    [[nodiscard]] std::optional<PeriodDoubling> run() const {
        // Other orbits may coexist, so each doubled column is paired with the last one of half its period.
        std::array<std::optional<std::size_t>, longestPeriod + 1> lastOfPeriod;
        int attempts = 0;
        for (std::size_t i = 0; i < columns_.size() && attempts < mostAttempts; ++i) {
            const std::size_t period = periodOf(tails_[i]);
            lastOfPeriod[period] = i;
            auto& single = lastOfPeriod[period / 2];
            if (period > 0 && period % 2 == 0 && single) {
                ++attempts;
                if (const auto value = locate(*single, i, period / 2)) {
                    return PeriodDoubling{*value, period / 2};
                }
                single.reset();
            }
        }
        return std::nullopt;
    }

private:
    struct Trial {
        std::optional<State> state;
        std::vector<double> values;
    };

    /// 0 if there is none.
    [[nodiscard]] std::size_t periodOf(const std::vector<double>& values) const {
        for (std::size_t period = 1; period <= longestPeriod; ++period) {
            if (mismatch(values, period) <= repeats * height_) {
                return period;
            }
        }
        return 0;
    }

    [[nodiscard]] Trial trial(double value, const std::optional<State>& from) const {
        SweepProbe probe(scenario_, sweep_, value, from, stop_);
        const std::optional<State> state = probe.settle(longTransient);
        return {state, probe.record(4 * longestPeriod)};
    }

    [[nodiscard]] std::optional<double> locate(std::size_t single, std::size_t doubled,
                                               std::size_t period) const {
        double before = columns_[single].value;
        std::optional<State> state = columns_[single].settled;
        const auto holdsAt = [&](double value) {
            const Trial found = trial(value, state);
            const bool holds = periodOf(found.values) == period;
            if (holds) {
                before = value;
                state = found.state;
            }
            return holds;
        };
        // A column may only seem doubled, for a transient that has not died yet.
        for (std::size_t stride = 1; holdsAt(columns_[doubled].value); stride *= 2) {
            if (doubled + 1 == columns_.size()) {
                return std::nullopt;
            }
            doubled = std::min(doubled + stride, columns_.size() - 1);
        }
        double after = columns_[doubled].value;
        for (int step = 0; step < bisections; ++step) {
            if (const double middle = std::midpoint(before, after); !holdsAt(middle)) {
                after = middle;
            }
        }
        // Just beyond a doubling the orbit alternates by a little. A jump to another orbit does not count.
        const std::vector<double> beyond = trial(after, state).values;
        const double split = mismatch(beyond, period);
        const bool smooth = split < isNear * height_ && mismatch(beyond, 2 * period) < split / 5;
        return smooth ? std::optional(after) : std::nullopt;
    }

    const Scenario& scenario_;
    const Sweep& sweep_;
    const std::vector<SweepColumn>& columns_;
    const std::stop_token& stop_;
    std::vector<std::vector<double>> tails_; ///< The last few values of each column.
    double height_ = 0;
};

} // namespace

std::optional<PeriodDoubling> firstDoubling(const Scenario& scenario, const Sweep& sweep,
                                            std::vector<SweepColumn> columns, const std::stop_token& stop) {
    if (sweep.parameter->kind == ValueKind::Integer) {
        return std::nullopt;
    }
    // The cascade may run either way along the sweep; its first doubling is that of the shortest period.
    const auto forwards = DoublingSearch(scenario, sweep, columns, stop).run();
    if (forwards && forwards->periodBefore == 1) {
        return forwards;
    }
    std::ranges::reverse(columns);
    const auto backwards = DoublingSearch(scenario, sweep, columns, stop).run();
    return backwards && (!forwards || backwards->periodBefore < forwards->periodBefore) ? backwards
                                                                                        : forwards;
}

} // namespace bouncelab
