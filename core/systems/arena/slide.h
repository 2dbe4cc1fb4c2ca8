#pragma once

#include "core/systems/arena/contact.h"
#include "core/systems/arena/terms.h"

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
        std::array<Series<double>, 2> rims{}; ///< What friction adds to spin·radius in each, times the unit.
        double side = 1;                      ///< As in Track.
    };

    /// What friction does.
    struct Rubbing {
        Terms spin{};        ///< In rad/s.
        Terms work{};        ///< Of shaking faces, on each kilogram.
        bool grips = false;  ///< The ball does not slip on every face.
        bool endsIt = false; ///< The slide lasts only until a slip ends or begins.
        double slipRate = 0; ///< Of a slip that ends then; otherwise 0.
        double unbroken = 0; ///< The duration if no slip ended or began.
    };

    /// The second of two faces. Forces are on each kilogram of the ball, in metres and units of time.
    struct SecondFace {
        std::uint32_t piece = 0;
        Terms pressure{};
        PointTerms force;
    };

    Point origin;
    Series<double> x{}; ///< From the origin.
    Series<double> y{};
    double unit = 1;
    double duration = 0; ///< Until a face ends or lets go, or the series does. In seconds.
    double jerk = 0;
    bool isPushed = false;   ///< A face that carries the ball moves, and so does work.
    std::uint32_t piece = 0; ///< Of the first face.
    Terms pressure{};        ///< Its normal force.
    std::unique_ptr<const SecondFace> second;
    std::unique_ptr<const Rubbing> rubbing;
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
