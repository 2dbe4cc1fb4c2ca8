#pragma once

#include "core/instruments/bifurcation/sweep_probe.h"

namespace bouncelab {

/// The limit of the ratio between successive gaps in a cascade of doublings.
inline constexpr double feigenbaumRatio = 4.669201609;

/// Where an attracting orbit gives way to a nearby one of twice its period.
struct PeriodDoubling {
    double value = 0;
    double error = 0;             ///< A bound, from the accuracy of the multipliers.
    std::size_t cyclesBefore = 1; ///< The period in cycles of the drive.
    std::size_t periodBefore = 1; ///< The same in points of the diagram.
    std::size_t cascade = 0;      ///< Shared by doublings that follow from each other.
    /// The gap before the last over the gap that ends here; NaN unless two doublings of its cascade came
    /// before.
    double gapRatio = std::numeric_limits<double>::quiet_NaN();
};

struct Doublings {
    std::vector<PeriodDoubling> list;
    bool wasCutShort = false; ///< Whether some orbit was given up before its end.
};

/// The doublings in a finished sweep, cascade by cascade from the low end of the range.
///
/// Transients die ever more slowly towards a doubling, so the diagram itself shows it too early, and has too
/// few columns for the later ones. Each orbit that a column has settled on is therefore followed through the
/// range by Newton's method, to where it stops attracting. That is a doubling if the plain motion just beyond
/// settles on a doubled orbit, which is then followed in its turn.
Doublings findDoublings(const Scenario& scenario, const Sweep& sweep, std::span<const SweepColumn> columns,
                        const std::stop_token& stop, const std::function<void(double)>& reportShare);

} // namespace bouncelab
