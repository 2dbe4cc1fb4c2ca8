#pragma once

// How a rebound or a flight depends on the drop height, and a peak on the number of its bounce.

#include "core/measure/mixed_noise.h"
#include "core/measure/own_bounces.h"
#include "core/measure/series.h"

#include <array>

namespace bouncelab {

struct HandValues {
    std::vector<Point> points; ///< In order of x, and with heights above the ball at rest.
    double gravity = 0;
    bool timed = false; ///< Whether y is the time of a flight.
    double step = 0;    ///< That y was rounded to.
};

struct HandLaw {
    Coefficient restitution; ///< At the reference speed, like the slope.
    Coefficient slope;
    double reference = 0;
    Coefficient height; ///< Of the release, or of the highest drop.
    std::size_t terms = 0;
    std::function<double(double)> at; ///< y at x.
    std::vector<OwnBounce> bounces;
};

HandLaw lawOfDrops(const HandValues& values, bool sloping);
/// The n-th point with each number belongs to the n-th trial.
HandLaw lawOfPeaks(const HandValues& values, bool sloping);

// The same curves with one restitution, from medians, which a few wild values do not move.
std::function<double(double)> roughDrops(Points points, bool timed);
std::function<double(double)> roughPeaks(Points points);

/// The standard errors, as shares, of the time of the fall and of a constant restitution, from flights in a
/// row that were each written down.
std::array<double, 2> sharesOfErrorInFlights(const Values& flights);

} // namespace bouncelab
