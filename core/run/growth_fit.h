#pragma once

#include "core/math/exponent.h"

#include <optional>
#include <span>

namespace bouncelab {

struct Scenario;

/// A law fitted to the stretch of a divergence curve between its flat start and its saturation.
struct GrowthFit {
    enum class Law { Exponential, Power };

    Law law = Law::Exponential;
    Interval time;
    double slope = 0; ///< Of log10 distance: against t for Exponential, against log10 t for Power.
    double intercept = 0;
    double slopeError = 0; ///< As an estimate of the slope for all time, had the distance room to grow.

    [[nodiscard]] double logDistanceAt(double t) const;
    // For Exponential:
    [[nodiscard]] double factorPerSecond() const;
    [[nodiscard]] Exponent ratePerSecond() const;
};

/// Fits log10 distance against time, for bodies that move within `scene`. Nothing without clear growth.
std::optional<GrowthFit> fitGrowth(std::span<const Point> divergence, const Box& scene);
/// What fitGrowth() should take for the scene. Colliding bodies part fast only within each one's share of it,
/// and then diffuse.
Box roomToDiverge(const Scenario& scenario, const Box& scene);

} // namespace bouncelab
