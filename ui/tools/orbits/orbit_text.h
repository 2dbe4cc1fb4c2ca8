#pragma once

#include "core/engine/orbit_finder.h"

#include <QCoreApplication>

namespace bouncelab {

/// A periodic orbit in words.
class OrbitText {
    Q_DECLARE_TR_FUNCTIONS(OrbitText)

public:
    static QString word(Stability stability);
    /// Such as "−0.6 ± 0.8i" or "−4.16 and −0.2404".
    static QString multipliers(const Multipliers& multipliers);
    /// Whether it is stable, and what that means for a ball beside it.
    static QString verdict(const PeriodicOrbit& orbit);
    /// Its multipliers and period, and where its family is stable.
    static QString details(const PeriodicOrbit& orbit, const std::vector<Interval>& stableEnds);
    /// One line of a list.
    static QString summary(const PeriodicOrbit& orbit);
    /// The name of OrbitChoice::end.
    static QString endLabel(OrbitFamily family);
};

} // namespace bouncelab
