#pragma once

#include "core/measure/series.h"

namespace bouncelab {

/// Which of the listed times are impacts, and which bounce each is.
struct Numbering {
    double restitution = 0;     ///< Roughly.
    std::vector<Point> impacts; ///< The number of the bounce, from 0, and its time.
};

/// `listed` are Readings::points. Allows for missed bounces, and leaves out sounds that are far out of step.
/// The `tolerance` of uneven flights is 1 for timing by ear or microphone; a huge one takes the list as it
/// is.
Numbering numberImpacts(Points listed, double tolerance);

/// How the listed times were accounted for.
struct Tally {
    Tally(Points listed, Points impacts);

    double used;
    double strays;
    double missed;
    double inferred; ///< Of the missed bounces, those that the file does not mark.
};

/// 1 + e + … with `count` terms.
double geometricSum(double e, double count);

} // namespace bouncelab
