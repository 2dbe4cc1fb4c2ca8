#pragma once

#include "core/analysis/following.h"
#include "core/analysis/sweep.h"

namespace bouncelab {

/// The scenario's middle body at one value of a sweep: first it settles, then it is recorded.
class SweepProbe {
public:
    /// Starts from `previous` where the model can, and otherwise as the scenario does.
    /// The scenario and the sweep must outlive the probe.
    SweepProbe(const Scenario& scenario, const Sweep& sweep, double value,
               const std::optional<State>& previous, std::stop_token stop);

    /// False if the value does not fit the other parameters. Such a probe records nothing.
    [[nodiscard]] bool isValid() const { return simulation_ != nullptr; }
    /// The state after so many cycles; nothing if it cannot be followed that far.
    std::optional<State> settle(std::size_t cycles);
    /// The channel's next values after settle(); fewer than `count` if the orbit ends. Call it once.
    ///
    /// A section's coordinates are read at its crossings. The state is read once in each cycle of the drive;
    /// without a drive, at the crossings; and without a section, at even times out of step with the motion.
    std::vector<double> record(std::size_t count);
    /// The exponent over so many cycles after settle(): −∞ where contact erases deviations, NaN if unknown.
    [[nodiscard]] double exponent(std::size_t cycles) const;

private:
    const Model& model_;
    const SweepChannel& channel_;
    std::stop_token stop_;
    Parameters parameters_;
    std::unique_ptr<Simulation> simulation_;
    std::optional<Sample> settled_;
    double cycle_ = 0;
};

} // namespace bouncelab
