#include "core/instruments/bifurcation/sweep_probe.h"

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

std::optional<Settled> SweepProbe::settle(std::size_t cycles) {
    const auto length = static_cast<double>(cycles);
    if (!isValid() || Effort(stop_, length).advance(*simulation_, length * cycle_) != Ending::Complete) {
        return std::nullopt;
    }
    settled_ = simulation_->sample(0);
    return Settled{value_, settled_->state};
}

SweepColumn SweepProbe::measure(std::size_t points) {
    constexpr std::size_t fewestExponentCycles = 100;
    constexpr std::size_t cyclesToShowOrder = 1500;
    SweepColumn column{.value = value_,
                       .valid = isValid(),
                       .continued = continued_,
                       .points = std::make_shared<const std::vector<Point>>(settled_ ? record(points)
                                                                                     : std::vector<Point>())};
    if (!settled_) {
        return column;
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
            return column; // it has yet to leave that orbit, so its exponent would not be of what lasts
        }
        column.orbit = orbit;
    }
    // A multiplier gives the exponent exactly, unless it is so small that rounding shows in it.
    if (const auto& orbit = column.orbit; orbit && orbit->isWhole && orbit->largest > 1e-3) {
        const double period = static_cast<double>(orbit->period) * cycle_;
        const Exponent exact{std::log(orbit->largest) / period, orbit->accuracy / orbit->largest / period};
        column.growth = {.overall = exact, .inFlight = exact};
    } else {
        column.growth = growthOver(std::max(points, fewestExponentCycles));
    }
    // Without a drive nothing attracts, and only a long run shows that a motion is regular.
    if (!driven && column.growth.verdict == ChaosVerdict::TooShort &&
        std::isfinite(column.growth.overall.value) && points < cyclesToShowOrder) {
        column.growth = growthOver(cyclesToShowOrder);
    }
    if (column.orbit) {
        column.growth.verdict = ChaosVerdict::Regular;
    }
    return column;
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

Growth SweepProbe::growthOver(std::size_t cycles) const {
    // A fresh deviation from the settled state: contact during the transient says nothing about what lasts.
    const auto start = model_.abilities.resume(parameters_, settled_->state);
    return start ? growthFrom(model_, *start, cycles, 256, stop_) : Growth();
}

} // namespace bouncelab
