#pragma once

#include "core/instruments/bifurcation/drive_map.h"
#include "core/instruments/bifurcation/sweep.h"
#include "core/instruments/common/growth.h"

namespace bouncelab {

/// What lasts at one value of a sweep.
struct SweepColumn {
    double value = 0;
    bool valid = false;           ///< Whether the value fits the other parameters.
    bool continued = false;       ///< Whether it started where the previous value had settled.
    std::optional<State> settled; ///< After the transient, if it got that far.
    /// (value, channel) in the order of time; null until done.
    std::shared_ptr<const std::vector<Point>> points;
    Interval plotted;        ///< The least and greatest of the channel, if there are points.
    double channelScale = 0; ///< How large such a quantity is in this motion, whatever the channel shows.
    std::optional<DrivenOrbit> orbit;
    Growth growth;
};

/// Where the motion had settled at some value of the parameter.
struct Settled {
    double value = 0;
    State state{};
};

/// The scenario's middle body at one value of a sweep: first it settles, then it is recorded.
class SweepProbe {
public:
    /// Starts from `previous` where the model can, and otherwise as the scenario does.
    /// The scenario and the sweep must outlive the probe.
    SweepProbe(const Scenario& scenario, const Sweep& sweep, double value,
               const std::optional<Settled>& previous, std::stop_token stop);

    /// False if the value does not fit the other parameters. Such a probe records nothing.
    [[nodiscard]] bool isValid() const { return simulation_ != nullptr; }
    /// Nothing until it has settled, or if it cannot be followed that far.
    [[nodiscard]] std::optional<Settled> settled() const;

    // These two take probes of one sweep; see batchSizeFor().
    /// Runs each for so many cycles.
    static void settle(std::span<SweepProbe> probes, std::size_t cycles);
    /// Goes on from there for `points` values of the channel, or fewer if the orbit ends. Call it once.
    static std::vector<SweepColumn> measure(std::span<SweepProbe> probes, std::size_t points);

private:
    /// A section's coordinates are read at its crossings. The state is read once in each cycle of the drive;
    /// without a drive, at the crossings; and without a section, at even times out of step with the motion.
    std::vector<Point> record(std::size_t count);
    /// All but a growth that takes a run of its own. Returns the start of that run, if there is to be one.
    std::optional<Parameters> describe(SweepColumn& column, std::size_t points);

    const Model& model_;
    const SweepChannel& channel_;
    std::stop_token stop_;
    double value_;
    bool continued_ = false;
    Parameters parameters_;
    std::unique_ptr<Simulation> simulation_;
    Sample first_;
    std::optional<Sample> settled_;
    double cycle_ = 0;
};

} // namespace bouncelab
