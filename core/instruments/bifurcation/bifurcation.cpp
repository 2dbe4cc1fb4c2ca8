#include "core/instruments/bifurcation/bifurcation.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/translation.h"
#include "core/instruments/bifurcation/column_numbers.h"
#include "core/instruments/common/sharing.h"
#include "core/instruments/common/wording.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace bouncelab {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

template <class Member>
std::vector<double> listOf(const std::vector<PeriodDoubling>& doublings, Member member) {
    std::vector<double> list;
    list.reserve(doublings.size());
    for (const PeriodDoubling& doubling : doublings) {
        list.push_back(static_cast<double>(doubling.*member));
    }
    return list;
}

} // namespace

BifurcationAnalysis::BifurcationAnalysis(const Scenario& scenario)
    : Analysis(bifurcationInstrument(), scenario), sweep_(sweepOf(scenario)),
      values_(sweep_.values(settings().count(keys::bifurcation::values))), columns_(values_.size()) {
    checkPointCount(settings(), keys::bifurcation::values, keys::bifurcation::points);
    requireSomeValid(scenario, sweep_, values_);
    const bool isDriven = std::ranges::any_of(values_, [&](double value) {
        return model().abilities.drivePeriod(scenario.parameters.with(sweep_.parameter->key, value)) > 0;
    });
    seeksDoublings_ =
        isDriven && sweep_.parameter->kind == ValueKind::Real && !sweepsTheStart(scenario, sweep_);
    if (settings().flag(keys::bifurcation::continues)) {
        const auto obstacle = obstacleToContinuing(scenario, sweep_);
        continues_ = !obstacle;
        if (obstacle) {
            warnings_.push_back(Core::tr("Continuing has no effect. {}", *obstacle));
        }
    }
    // The scenario's own doubts are told elsewhere, but the sweep can lead into others.
    for (const double end : {sweep_.from, sweep_.to}) {
        const Parameters there = alone(model(), scenario.parameters.with(sweep_.parameter->key, end));
        if (model().check(there).empty() && model().abilities.advise(scenario.parameters).empty() &&
            !model().abilities.advise(there).empty()) {
            warnings_.push_back(Core::tr("Where \"{}\" is {}: {}", sweep_.parameter->key, roundedText(end),
                                         model().abilities.advise(there).front().message));
            break;
        }
    }
    expectWork(values_.size() + searchWork());
}

std::optional<std::string> BifurcationAnalysis::obstacleToSplitting() const {
    return continues_
               ? std::optional(Core::tr("A sweep that continues starts each value where the last one ended."))
               : std::nullopt;
}

void BifurcationAnalysis::compute(const std::stop_token& stop) {
    sweepAll(stop);
    if (stop.stop_requested() || isPart()) {
        return;
    }
    std::size_t reported = 0;
    const auto reportShare = [&](double share) {
        const auto units = static_cast<std::size_t>(share * static_cast<double>(searchWork()));
        if (!stop.stop_requested() && units > reported) {
            reportWork(units - std::exchange(reported, units));
        }
    };
    auto found =
        seeksDoublings_ ? findDoublings(scenario(), sweep_, columns_, stop, reportShare) : Doublings();
    if (!stop.stop_requested()) {
        const auto guard = lock();
        doublings_ = std::move(found);
        finishWork();
    }
}

void BifurcationAnalysis::sweepAll(const std::stop_token& stop) {
    const std::size_t transient = settings().count(keys::bifurcation::transient);
    const std::size_t pointsEach = settings().count(keys::bifurcation::points);

    const auto finish = [&](std::size_t index, SweepColumn column) {
        if (isPart() && column.points) {
            keep(index, numbersOf(column));
        }
        if (!stop.stop_requested()) {
            const auto guard = lock();
            columns_[index] = std::move(column);
            reportWork(1);
        }
    };
    const std::size_t batchSize = batchSizeFor(scenario(), std::array<Varied, 1>{sweep_}, values_.size());
    std::size_t next = 0;
    std::optional<Settled> previous;
    inPipeline([&]() -> std::function<void()> {
        const auto probes = std::make_shared<std::vector<SweepProbe>>();
        std::vector<std::size_t> indices;
        for (; next < values_.size() && indices.size() < batchSize && !stop.stop_requested(); ++next) {
            if (std::optional<SweepColumn> known = columnOf(adopted(next)); known || !isOwn(next)) {
                finish(next, std::move(known).value_or(SweepColumn()));
                continue;
            }
            indices.push_back(next);
            // To continue from the previous value, only the transients need to run one after another.
            if (SweepProbe& probe = probes->emplace_back(scenario(), sweep_, values_[next], previous, stop);
                continues_ && probe.isValid()) {
                SweepProbe::settle({&probe, 1}, transient);
                previous = probe.settled();
            }
        }
        if (indices.empty()) {
            return nullptr;
        }
        return [&, probes, indices] {
            if (!continues_) {
                SweepProbe::settle(*probes, transient);
            }
            for (std::size_t i = 0; SweepColumn & column : SweepProbe::measure(*probes, pointsEach)) {
                finish(indices[i++], std::move(column));
            }
        };
    });
}

std::vector<SweepColumn> BifurcationAnalysis::sweepColumns() const {
    const auto guard = lock();
    std::vector<SweepColumn> done;
    std::ranges::copy_if(columns_, std::back_inserter(done),
                         [](const SweepColumn& column) { return column.points != nullptr; });
    return done;
}

std::vector<PeriodDoubling> BifurcationAnalysis::doublings() const {
    const auto guard = lock();
    return doublings_.list;
}

BifurcationAnalysis::Tally BifurcationAnalysis::tally() const {
    Tally tally;
    for (const SweepColumn& column : sweepColumns()) {
        tally.restarted +=
            continues_ && column.valid && !column.continued && tally.values > tally.invalid ? 1 : 0;
        ++tally.values;
        tally.points += column.points->size();
        tally.invalid += column.valid ? 0 : 1;
        tally.empty += column.valid && column.points->empty() ? 1 : 0;
        tally.periodic += column.orbit ? 1 : 0;
        tally.verdicts.at(static_cast<std::size_t>(column.growth.verdict)) += column.settled ? 1 : 0;
        tally.channelScale = std::max(tally.channelScale, column.channelScale);
        if (!column.points->empty()) {
            const Interval sofar = tally.plotted.value_or(column.plotted);
            tally.plotted = {std::min(sofar.low, column.plotted.low),
                             std::max(sofar.high, column.plotted.high)};
        }
    }
    return tally;
}

std::optional<Interval> BifurcationAnalysis::channelRange() const {
    const Tally found = tally();
    if (!found.plotted) {
        return std::nullopt;
    }
    const double level = found.plotted->middle();
    const double reach = found.showsOnlyRounding() ? found.channelScale / 10 : std::abs(level) / 100;
    return Interval{std::min(found.plotted->low, level - reach),
                    std::max(found.plotted->high, level + reach)};
}

std::string BifurcationAnalysis::findingOnDoublings(const Tally& found) const {
    const std::vector<PeriodDoubling> all = doublings();
    if (all.empty()) {
        return progress() < 1 || !seeksDoublings_ ? ""
               : found.periodic == 0
                   ? Core::tr(" None settles on a repeating orbit, so no period doubling can be seen.")
                   : Core::tr(" No period doubling was found.");
    }
    const std::string& unit = sweep_.parameter->unit;
    std::string text =
        Core::tr(" The period first doubles, from {} to {} cycles, at {}{}{}.", all[0].cyclesBefore,
                 2 * all[0].cyclesBefore, roundedText(all[0].value, 6), unit.empty() ? "" : " ", unit);
    const auto lengthOf = [&](const PeriodDoubling& one) {
        return std::ranges::count(all, one.cascade, &PeriodDoubling::cascade);
    };
    const std::size_t longest = std::ranges::max(all, {}, lengthOf).cascade;
    std::vector<std::string> ratios;
    for (const PeriodDoubling& doubling : all) {
        if (doubling.cascade == longest && std::isfinite(doubling.gapRatio)) {
            ratios.push_back(fmt::format("{:.3f}", doubling.gapRatio));
        }
    }
    if (!ratios.empty()) {
        text += Core::tr(" In the longest cascade the gaps shrink by {}; Feigenbaum's ratio is {:.3f}.",
                         fmt::join(ratios, ", "), feigenbaumRatio);
    }
    return text;
}

std::string BifurcationAnalysis::finding() const {
    const Tally found = tally();
    std::vector<std::string> counts;
    for (const auto& [count, words] : {std::pair{found.with(ChaosVerdict::Regular), Core::tr("regular")},
                                       {found.with(ChaosVerdict::Chaotic), Core::tr("chaotic")},
                                       {found.with(ChaosVerdict::TooShort), Core::tr("too short to tell")},
                                       {found.invalid, Core::tr("in conflict with the other parameters")}}) {
        if (count > 0) {
            counts.push_back(fmt::format("{} {}", countText(count), words));
        }
    }
    std::string text = counts.empty()
                           ? Core::tr("{} values.", countText(found.values))
                           : Core::tr("{} values: {}.", countText(found.values), fmt::join(counts, ", "));
    text += findingOnDoublings(found);
    if (found.empty > 0) {
        text += Core::tr(" For {} of them, the motion came to rest, left or could not be followed.",
                         countText(found.empty));
    }
    return text;
}

std::vector<std::string> BifurcationAnalysis::warnings() const {
    const Tally found = tally();
    std::vector<std::string> all = warnings_;
    if (found.restarted > 0) {
        all.push_back(Core::tr("{} values started afresh, as the state of the one before did not fit them.",
                               found.restarted));
    }
    if (const auto guard = lock(); doublings_.wasCutShort) {
        all.push_back(Core::tr("Some orbits changed too often to be followed, so doublings may be missing."));
    }
    if (found.showsOnlyRounding() && progress() == 1) {
        all.push_back(
            Core::tr("The channel \"{}\" is the same throughout, but for rounding; another may show more.",
                     sweep_.channel.quantity.key));
    }
    return all;
}

Summary BifurcationAnalysis::summary() const {
    const Tally found = tally();
    const std::vector<PeriodDoubling> all = doublings();
    return {{"parameter", sweep_.parameter->key},
            {"from", sweep_.from},
            {"to", sweep_.to},
            {"channel", sweep_.channel.quantity.key},
            {"values", static_cast<double>(found.values)},
            {"invalid_values", static_cast<double>(found.invalid)},
            {"empty_values", static_cast<double>(found.empty)},
            {"regular_values", static_cast<double>(found.with(ChaosVerdict::Regular))},
            {"chaotic_values", static_cast<double>(found.with(ChaosVerdict::Chaotic))},
            {"too_short_values", static_cast<double>(found.with(ChaosVerdict::TooShort))},
            {"points", static_cast<double>(found.points)},
            {"first_doubling", all.empty() ? none : all[0].value},
            {"period_before", all.empty() ? none : static_cast<double>(all[0].periodBefore)},
            {"doublings", listOf(all, &PeriodDoubling::value)},
            {"doubling_errors", listOf(all, &PeriodDoubling::error)},
            {"cycles_before", listOf(all, &PeriodDoubling::cyclesBefore)},
            {"gap_ratios", listOf(all, &PeriodDoubling::gapRatio)},
            {"feigenbaum", feigenbaumRatio}};
}

std::vector<std::string> BifurcationAnalysis::columns() const {
    const std::string& swept = sweep_.parameter->key;
    const std::string& plotted = sweep_.channel.quantity.key;
    return {swept == plotted ? "start_" + swept : swept,
            plotted,
            "lyapunov",
            "error",
            "lyapunov_in_flight",
            "error_in_flight",
            "cycles"};
}

void BifurcationAnalysis::writeRows(const RowSink& sink) const {
    for (const SweepColumn& column : sweepColumns()) {
        const Growth& growth = column.growth;
        for (const Point point : *column.points) {
            sink({point.x, point.y, growth.overall.value, growth.overall.error, growth.inFlight.value,
                  growth.inFlight.error, column.orbit ? static_cast<double>(column.orbit->period) : none});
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
    const auto resumed = settled ? model().abilities.resume(chosen, *settled) : std::nullopt;
    return resumed && resumed->number(key) == chosen.number(key) ? *resumed : chosen;
}

} // namespace bouncelab
