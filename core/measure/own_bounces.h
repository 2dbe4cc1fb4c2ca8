#pragma once

#include <cstddef>
#include <optional>
#include <span>

namespace bouncelab {

/// One bounce, measured without any law that ties it to the others.
struct OwnBounce {
    double speed = 0; ///< On arrival.
    double restitution = 0;
    std::optional<double> error;
};

/// Restitution as a constant plus a power of the impact speed; without a bend, a straight line.
struct RestitutionLaw {
    double restitution = 0; ///< At the reference speed.
    double slope = 0;       ///< Likewise.
    double reference = 0;
    double bend = 0; ///< 1 less the power, which is 1/5 for a viscoelastic ball and −1/4 for one that dents.

    /// A slope never takes it below 0 or above 1.
    [[nodiscard]] double at(double speed) const;
};

/// A straight law through bounces that differ by more than their errors, as those of a ball with a seam do.
struct UnevenLaw {
    RestitutionLaw law;
    double restitutionError = 0;
    double slopeError = 0;
    double spread = 0; ///< The standard deviation of the true restitutions about the law.
    double freedom = 0;
};

/// Needs one more bounce than the law has free values.
UnevenLaw lawThrough(std::span<const OwnBounce> bounces, double reference, bool sloping);

} // namespace bouncelab
