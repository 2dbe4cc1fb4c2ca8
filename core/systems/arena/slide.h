#pragma once

#include "core/math/taylor_series.h"
#include "core/systems/arena/contact.h"

namespace bouncelab::arena {

/// One step of lasting contact, as Taylor series in the time over `unit`.
struct Slide {
    /// What a small difference from a slide on one face needs.
    struct Neighbourhood {
        Shake shake; ///< Of the face.
        Series<double> tangentX{};
        Series<double> tangentY{};
        Series<double> turning{}; ///< How fast the tangent turns, in rad/s.
        /// The shifts along the face that begin with a unit of shift, and with a unit of its rate.
        std::array<Series<double>, 2> shifts{};
    };

    Point origin;
    Series<double> x{}; ///< From the origin.
    Series<double> y{};
    double unit = 1;
    double duration = 0; ///< Until a face ends or lets go, or the series does. In seconds.
    double jerk = 0;
    bool isPushed = false; ///< A face that carries the ball moves, and so does work.
    std::unique_ptr<const Neighbourhood> neighbourhood;

    [[nodiscard]] Motion at(double t) const;
    [[nodiscard]] Box boxUpTo(double t) const;
};

/// `position` lies on each face of the support.
Slide slideOn(const Support& support, Point position, const World& world, Instant since,
              bool withNeighbourhood);
/// The first other face that the ball meets, at a depth of `margin`; or else how far the slide is clear.
Hit endOf(const Slide& slide, const Support& support, const World& world, Instant since, double radius,
          double margin);

} // namespace bouncelab::arena
