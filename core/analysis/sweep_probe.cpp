#include "core/analysis/sweep_probe.h"

#include "core/analysis/growth.h"

#include <cmath>
#include <numbers>

namespace bouncelab {

SweepProbe::SweepProbe(const Scenario& scenario, const Sweep& sweep, double value,
                       const std::optional<State>& previous, std::stop_token stop)
    : model_(*scenario.model), channel_(sweep.channel), stop_(std::move(stop)),
      parameters_(alone(model_, scenario.parameters.with(sweep.parameter->key, value))) {
    if (!model_.check(parameters_).empty()) {
        return;
    }
    // If the swept parameter is part of the start, going on from an earlier state would undo the sweep.
    if (const auto resumed = previous ? model_.resume(parameters_, *previous) : std::nullopt;
        resumed && resumed->number(sweep.parameter->key) == value) {
        parameters_ = *resumed;
    }
    simulation_ = model_.start(parameters_);
    cycle_ = cycleOf(model_, parameters_);
}

std::optional<State> SweepProbe::settle(std::size_t cycles) {
    const auto length = static_cast<double>(cycles);
    if (!isValid() || Effort(stop_, length).advance(*simulation_, length * cycle_) != Ending::Complete) {
        return std::nullopt;
    }
    settled_ = simulation_->sample(0);
    return settled_->state;
}

std::vector<double> SweepProbe::record(std::size_t count) {
    if (!settled_) {
        return {};
    }
    const bool driven = model_.drivePeriod(parameters_) > 0;
    const auto section = channel_.isOfSection() || !driven ? model_.section(parameters_) : nullptr;
    std::vector<double> values;
    const auto take = [&](const Sample& sample) {
        using enum SweepChannel::Source;
        const double value = channel_.source == Column              ? sample.state[channel_.column]
                             : channel_.source == TotalEnergy       ? sample.energy.total()
                             : channel_.source == SectionHorizontal ? section->project(sample).x
                                                                    : section->project(sample).y;
        if (std::isfinite(value)) {
            values.push_back(value);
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

double SweepProbe::exponent(std::size_t cycles) const {
    // A fresh deviation from the settled state: contact during the transient says nothing about what lasts.
    constexpr std::size_t steps = 256;
    const auto start = settled_ ? model_.resume(parameters_, settled_->state) : std::nullopt;
    const auto flow = start ? genericFlow(model_, *start, 0) : nullptr;
    if (!flow) {
        return Exponent().value;
    }
    const double duration = static_cast<double>(cycles) * cycle_;
    Effort effort(stop_, static_cast<double>(cycles));
    std::vector<double> logs;
    const Ending ending =
        traceGrowth(*flow, duration, steps, effort, [&](double size) { logs.push_back(size); });
    return ending == Ending::WipedOut ? -std::numeric_limits<double>::infinity()
                                      : exponentOf(logs, duration / steps, cycle_).value;
}

} // namespace bouncelab
