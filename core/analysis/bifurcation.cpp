#include "core/analysis/bifurcation.h"

#include "core/analysis/sweep_probe.h"
#include "core/engine/errors.h"
#include "core/engine/parallel.h"
#include "core/io/numbers.h"
#include "core/io/translation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr std::size_t fewestExponentCycles = 100;

struct Job {
    std::size_t index = 0;
    std::shared_ptr<SweepProbe> probe;
    std::optional<State> settled;
};

} // namespace

BifurcationAnalysis::BifurcationAnalysis(const Scenario& scenario)
    : Analysis(Instrument::Bifurcation, scenario), sweep_(sweepOf(scenario)),
      values_(sweep_.values(settings().count("bifurcation_values"))), columns_(values_.size()) {
    checkPointCount(settings(), "bifurcation_values", "bifurcation_points");
    const auto problemsAt = [&](double value) {
        return model().check(alone(model(), scenario.parameters.with(sweep_.parameter->key, value)));
    };
    if (std::ranges::none_of(values_, [&](double value) { return problemsAt(value).empty(); })) {
        const Problem problem = problemsAt(sweep_.to).front();
        throw InputError(Core::tr("No value of \"{}\" from {} to {} fits the other parameters: \"{}\" {}.",
                                  sweep_.parameter->key, exactText(sweep_.from), exactText(sweep_.to),
                                  problem.key, problem.message));
    }
    expectWork(values_.size() + 1);
}

void BifurcationAnalysis::compute(const std::stop_token& stop) {
    sweepAll(stop);
    if (stop.stop_requested()) {
        return;
    }
    const auto found = firstDoubling(scenario(), sweep_, columns_, stop);
    if (!stop.stop_requested()) {
        const auto guard = lock();
        doubling_ = found;
        reportWork(1);
    }
}

void BifurcationAnalysis::sweepAll(const std::stop_token& stop) {
    const bool continues = settings().flag("bifurcation_continue");
    const std::size_t transient = settings().count("bifurcation_transient");
    const std::size_t pointsEach = settings().count("bifurcation_points");

    const auto finish = [&](const Job& job) {
        SweepColumn column{values_[job.index], job.probe->isValid(),
                           continues ? job.settled : job.probe->settle(transient)};
        std::vector<Point> points;
        for (const double reading : job.probe->record(pointsEach)) {
            points.push_back({column.value, reading});
        }
        column.points = std::make_shared<const std::vector<Point>>(std::move(points));
        column.exponent = job.probe->exponent(std::max(pointsEach, fewestExponentCycles));
        if (!stop.stop_requested()) {
            const auto guard = lock();
            columns_[job.index] = std::move(column);
            reportWork(1);
        }
    };
    // To continue from the previous value, only the transients need to run one after another.
    std::size_t next = 0;
    std::optional<State> previous;
    inPipeline([&]() -> std::function<void()> {
        if (next == values_.size() || stop.stop_requested()) {
            return nullptr;
        }
        Job job{next, std::make_shared<SweepProbe>(scenario(), sweep_, values_[next], previous, stop)};
        if (continues && job.probe->isValid()) {
            previous = job.settled = job.probe->settle(transient);
        }
        ++next;
        return [&finish, job] { finish(job); };
    });
}

std::vector<SweepColumn> BifurcationAnalysis::sweepColumns() const {
    const auto guard = lock();
    std::vector<SweepColumn> done;
    std::ranges::copy_if(columns_, std::back_inserter(done),
                         [](const SweepColumn& column) { return column.points != nullptr; });
    return done;
}

std::optional<PeriodDoubling> BifurcationAnalysis::doubling() const {
    const auto guard = lock();
    return doubling_;
}

BifurcationAnalysis::Tally BifurcationAnalysis::tally() const {
    Tally tally;
    for (const SweepColumn& column : sweepColumns()) {
        ++tally.values;
        tally.points += column.points->size();
        tally.invalid += column.valid ? 0 : 1;
        tally.empty += column.valid && column.points->empty() ? 1 : 0;
    }
    return tally;
}

std::string BifurcationAnalysis::finding() const {
    const Tally found = tally();
    const std::string& unit = sweep_.parameter->unit;
    std::string text = Core::tr("{} values.", found.values);
    if (const auto first = doubling()) {
        text = Core::tr("The period first doubles, from {} to {}, at {}{}{}.", first->periodBefore,
                        2 * first->periodBefore, roundedText(first->value), unit.empty() ? "" : " ", unit);
    } else if (progress() == 1) {
        text += Core::tr(" No period doubling was found.");
    }
    if (found.invalid > 0) {
        text += Core::tr(" {} did not fit the other parameters.", found.invalid);
    }
    if (found.empty > 0) {
        text += Core::tr(" At {}, the motion came to rest or could not be followed.", found.empty);
    }
    return text;
}

Summary BifurcationAnalysis::summary() const {
    const Tally found = tally();
    const auto first = doubling();
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    return {{"parameter", sweep_.parameter->key},
            {"from", sweep_.from},
            {"to", sweep_.to},
            {"channel", sweep_.channel.quantity.key},
            {"values", static_cast<double>(found.values)},
            {"invalid_values", static_cast<double>(found.invalid)},
            {"empty_values", static_cast<double>(found.empty)},
            {"points", static_cast<double>(found.points)},
            {"first_doubling", first ? first->value : none},
            {"period_before", first ? static_cast<double>(first->periodBefore) : none}};
}

std::vector<std::string> BifurcationAnalysis::columns() const {
    const std::string& swept = sweep_.parameter->key;
    const std::string& plotted = sweep_.channel.quantity.key;
    return {swept == plotted ? "start_" + swept : swept, plotted, "lyapunov"};
}

void BifurcationAnalysis::writeRows(const RowSink& sink) const {
    for (const SweepColumn& column : sweepColumns()) {
        for (const Point point : *column.points) {
            sink({point.x, point.y, column.exponent});
        }
    }
}

std::optional<Parameters> BifurcationAnalysis::playAt(Point point) const {
    const auto nearest =
        std::ranges::min_element(values_, {}, [&](double value) { return std::abs(value - point.x); });
    const std::string& key = sweep_.parameter->key;
    Parameters chosen = scenario().parameters.with(key, *nearest);
    if (!model().check(chosen).empty()) {
        return std::nullopt;
    }
    const auto guard = lock();
    const std::optional<State>& settled = columns_[nearest - values_.begin()].settled;
    const auto resumed = settled ? model().resume(chosen, *settled) : std::nullopt;
    return resumed && resumed->number(key) == *nearest ? *resumed : chosen;
}

} // namespace bouncelab
