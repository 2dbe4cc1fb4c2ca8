#pragma once

#include "core/systems/arena/ball.h"
#include "core/systems/arena/period.h"

namespace bouncelab::arena {

/// A scenario's values, read once. Immutable.
struct Setup {
    explicit Setup(const Parameters& values);

    /// Waiting for its release.
    [[nodiscard]] Ball ballAtStart(std::size_t number) const;
    [[nodiscard]] Sample sampleOf(std::size_t number, double t, const Motion& motion, double spin,
                                  double work) const;
    [[nodiscard]] Sample sampleAt(std::size_t number, const Ball& ball, double t) const;
    [[nodiscard]] BallDetail detailOf(std::size_t number, Point velocity, double angle, bool beganLeft,
                                      bool isInside) const;
    /// Of a step that has a kind, and has left the ball so.
    [[nodiscard]] Event eventOf(std::size_t number, double t, const Step& step, const Ball& ball) const;
    /// Of the middle of the start, the shortest way.
    [[nodiscard]] bool isLeft(Point place) const {
        return Period(world->wrap).shortest({place.x - middle, 0}).x < 0;
    }
    /// A typical flight, in seconds.
    [[nodiscard]] double flightTime() const;
    /// Throws RunStopped for a ball that is stuck.
    [[noreturn]] void stopFor(std::size_t number, const Ball& ball) const;

    Parameters parameters;
    Starts starts;
    std::shared_ptr<const World> world;
    double middle;
};

/// That of the shaking pieces, if they share one; otherwise 0.
double shakePeriod(const Parameters& parameters);

} // namespace bouncelab::arena
