#pragma once

// From the growth of a deviation to an exponent and a verdict.

#include "core/instruments/common/following.h"

namespace bouncelab {

enum class ChaosVerdict { TooShort, Regular, Chaotic };

/// As summaries spell it.
const char* keyOf(ChaosVerdict verdict);

/// What a run has shown of small differences.
struct Growth {
    Exponent overall; ///< −∞ once lasting contact has erased every deviation.
    Exponent
        inFlight; ///< As `overall` until the first lasting contact. NaN if flights are too brief to have one.
    Flights flights;
    ChaosVerdict verdict = ChaosVerdict::TooShort;
    bool repeats = false; ///< At the end of the run; known only where the exponent left a doubt.
    bool repels = false;  ///< Whether neighbours leave the path that it repeats.

    [[nodiscard]] bool isErased() const { return overall.value == -std::numeric_limits<double>::infinity(); }
    /// Whether the verdict rests on `inFlight`, because contact hides the chaos from `overall`.
    [[nodiscard]] bool isChaoticInFlightOnly() const {
        return verdict == ChaosVerdict::Chaotic && !overall.isClearlyPositive();
    }
};

/// A body's tangent flow from a deviation that no symmetry can keep from the fastest-growing direction.
/// Null if the model has none.
std::unique_ptr<TangentFlow> genericFlow(const Model& model, const Parameters& parameters, std::size_t body);

/// The size of a deviation at even times.
class GrowthTrace {
public:
    /// Samples are `step` seconds apart. `cycle` is a typical flight or period.
    GrowthTrace(double step, double cycle) : step_(step), cycle_(cycle) {}

    /// Takes the next sample; the first is at time 0.
    Ending extend(TangentFlow& flow, Effort& effort);

    [[nodiscard]] std::size_t size() const { return flown_.size(); }
    [[nodiscard]] double nextTime() const { return step_ * static_cast<double>(size()); }
    /// Of the last sample.
    [[nodiscard]] double time() const;
    /// The logarithm of the factor by which the deviation has grown.
    [[nodiscard]] double logGrowth() const;
    /// With errors of at least those given.
    [[nodiscard]] Growth growth(double leastError = 0, double leastErrorInFlight = 0) const;

private:
    [[nodiscard]] Exponent exponentInFlight() const;

    double step_;
    double cycle_;
    std::vector<double> logs_; ///< Until the deviation is erased.
    std::vector<Point> flown_; ///< Flights::time and Flights::logGrowth.
    Flights flights_;
};

/// The rate at which `logs`, which are `step` seconds apart, grow.
///
/// The size of a deviation swings within each flight, and at first it is not yet along the fastest direction.
/// Either would add an error of order 1/duration to last-minus-first. So a lead-in is skipped, and the rate
/// is taken between two bell means.
Exponent exponentOf(std::span<const double> logs, double step, double cycle);

/// `growth`, with the verdict "regular" if the body goes on to repeat its path. A stable orbit shows that
/// sooner than its exponent does, and an unstable one can be held on its path by symmetry. This may advance
/// the flow.
Growth checkedForRepeats(Growth growth, const Model& model, const Parameters& parameters, TangentFlow& flow,
                         const std::stop_token& stop);

/// What a run of so many cycles from each start shows, from samples at `steps` even times; see
/// batchSizeFor().
std::vector<Growth> growthsFrom(const Model& model, std::span<const Parameters> starts, std::size_t cycles,
                                std::size_t steps, const std::stop_token& stop);

/// Such as "1.22 ± 0.01 /s"; empty if there is no estimate.
std::string exponentText(const Exponent& exponent);

} // namespace bouncelab
