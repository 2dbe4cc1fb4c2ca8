#pragma once

#include "core/analysis/sweep.h"

#include <limits>
#include <stop_token>

namespace bouncelab {

/// What lasts at one value of a sweep.
struct SweepColumn {
    double value = 0;
    bool valid = false;           ///< Whether the value fits the other parameters.
    std::optional<State> settled; ///< After the transient, if it got that far.
    /// (value, channel) in the order of time; null until done.
    std::shared_ptr<const std::vector<Point>> points;
    double exponent = std::numeric_limits<double>::quiet_NaN();
};

struct PeriodDoubling {
    double value = 0;
    std::size_t periodBefore = 1; ///< In points of the diagram.
};

/// The first place in a finished sweep at which an orbit gives way smoothly to one of twice its period.
///
/// Transients die ever more slowly towards that place, so the diagram itself shows it too early. It is found
/// by bisection, with a far longer transient, whatever the number of columns.
std::optional<PeriodDoubling> firstDoubling(const Scenario& scenario, const Sweep& sweep,
                                            std::vector<SweepColumn> columns, const std::stop_token& stop);

} // namespace bouncelab
