#include "core/instruments/bifurcation/sweep_probe.h"

#include "core/instruments/common/sharing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace bouncelab {

SweepProbe::SweepProbe(const Scenario& scenario, const Sweep& sweep, double value,
                       const std::optional<Settled>& previous, std::stop_token stop)
    : model_(*scenario.model), channel_(sweep.channel), stop_(std::move(stop)), value_(value),
      parameters_(alone(model_, scenario.parameters.with(sweep.parameter->key, value))) {
    if (!model_.check(parameters_).empty()) {
        return;
    }
    const std::string& key = sweep.parameter->key;
    if (const auto resumed =
            previous ? resumedAt(model_, parameters_.with(key, previous->value), previous->state, key, value)
                     : std::nullopt) {
        parameters_ = *resumed;
        continued_ = true;
    }
    simulation_ = model_.start(parameters_);
    first_ = simulation_->sample(0);
    cycle_ = cycleOf(model_, parameters_);
}

std::optional<Settled> SweepProbe::settled() const {
    return settled_ ? std::optional(Settled{value_, settled_->state}) : std::nullopt;
}

void SweepProbe::settle(std::span<SweepProbe> probes, std::size_t cycles) {
    const auto length = static_cast<double>(cycles);
    std::vector<Goal> goals;
    for (const SweepProbe& probe : probes) {
        if (probe.isValid()) {
            goals.push_back({probe.simulation_.get(), length * probe.cycle_});
        }
    }
    if (!goals.empty()) {
        headFor(probes.front().model_, goals, length, probes.front().stop_);
    }
    for (SweepProbe& probe : probes) {
        if (probe.isValid() &&
            Effort(probe.stop_, length).advance(*probe.simulation_, length * probe.cycle_) ==
                Ending::Complete) {
            probe.settled_ = probe.simulation_->sample(0);
        }
    }
}

std::vector<SweepColumn> SweepProbe::measure(std::span<SweepProbe> probes, std::size_t points) {
    constexpr std::size_t fewestExponentCycles = 100;
    constexpr std::size_t cyclesToShowOrder = 1500;
    std::vector<SweepColumn> columns(probes.size());
    std::vector<SweepColumn*> open;
    std::vector<Parameters> starts;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        if (std::optional<Parameters> start = probes[i].describe(columns[i], points)) {
            open.push_back(&columns[i]);
            starts.push_back(std::move(*start));
        }
    }
    for (std::size_t cycles = std::max(points, fewestExponentCycles); !open.empty();
         cycles = cyclesToShowOrder) {
        const Model& model = probes.front().model_;
        const std::vector<Growth> growths = growthsFrom(model, starts, cycles, 256, probes.front().stop_);
        std::size_t again = 0;
        for (std::size_t i = 0; i < growths.size(); ++i) {
            open[i]->growth = growths[i];
            // Without a drive nothing attracts, and only a long run shows that a motion is regular.
            if (cycles < cyclesToShowOrder && model.abilities.drivePeriod(starts[i]) == 0 &&
                growths[i].verdict == ChaosVerdict::TooShort && std::isfinite(growths[i].overall.value)) {
                open[again] = open[i];
                std::swap(starts[again++], starts[i]);
            }
        }
        open.resize(again);
        starts.erase(starts.begin() + static_cast<std::ptrdiff_t>(again), starts.end());
    }
    for (SweepColumn& column : columns) {
        column.growth.verdict = column.orbit ? ChaosVerdict::Regular : column.growth.verdict;
    }
    return columns;
}

std::optional<Parameters> SweepProbe::describe(SweepColumn& column, std::size_t points) {
    column = {.value = value_,
              .valid = isValid(),
              .continued = continued_,
              .points = std::make_shared<const std::vector<Point>>(settled_ ? record(points)
                                                                            : std::vector<Point>())};
    if (!settled_) {
        return std::nullopt;
    }
    column.settled = settled_->state;
    if (!column.points->empty()) {
        const auto [lowest, highest] = std::ranges::minmax(*column.points, {}, &Point::y);
        column.plotted = {lowest.y, highest.y};
    }
    const auto sizeOf = [](const Energy& parts) {
        return parts.kinetic + std::abs(parts.gravitational) + std::abs(parts.elastic);
    };
    column.channelScale = channel_.source == SweepChannel::Source::TotalEnergy
                              ? std::max(sizeOf(first_.energy), sizeOf(settled_->energy))
                              : StateScale(model_.info, std::array{first_.state, settled_->state}, cycle_)
                                    .of(channel_.quantity.unit);
    const bool driven = model_.abilities.drivePeriod(parameters_) > 0;
    if (const auto orbit =
            driven ? DriveMap(model_, parameters_, stop_).attractorOf(settled_->state) : std::nullopt) {
        if (!orbit->attracts()) {
            return std::nullopt; // it has yet to leave that orbit, so its exponent would not be of what lasts
        }
        column.orbit = orbit;
    }
    // A multiplier gives the exponent exactly, unless it is so small that rounding shows in it.
    if (const auto& orbit = column.orbit; orbit && orbit->isWhole && orbit->largest > 1e-3) {
        const double period = static_cast<double>(orbit->period) * cycle_;
        const Exponent exact{std::log(orbit->largest) / period, orbit->accuracy / orbit->largest / period};
        column.growth = {.overall = exact, .inFlight = exact};
        return std::nullopt;
    }
    // A fresh deviation from the settled state: contact during the transient says nothing about what lasts.
    return model_.abilities.resume(parameters_, settled_->state);
}

std::vector<Point> SweepProbe::record(std::size_t count) {
    const bool driven = model_.abilities.drivePeriod(parameters_) > 0;
    const auto section = channel_.isOfSection() || !driven ? model_.abilities.section(parameters_) : nullptr;
    std::vector<Point> values;
    const auto take = [&](const Sample& sample) {
        using enum SweepChannel::Source;
        const double value = channel_.source == Column              ? sample.state[channel_.column]
                             : channel_.source == TotalEnergy       ? sample.energy.total()
                             : channel_.source == SectionHorizontal ? section->project(sample).x
                                                                    : section->project(sample).y;
        if (std::isfinite(value)) {
            values.push_back({value_, value});
        }
    };
    if (section) {
        followCrossings(*simulation_, *section, cycle_, count, stop_, take);
    } else if (!channel_.isOfSection()) {
        followPeriods(*simulation_, driven ? cycle_ : cycle_ / std::numbers::phi, count, stop_, take);
    }
    if (values.empty() && !channel_.isOfSection()) {
        take(*settled_);
    }
    return values;
}

} // namespace bouncelab
