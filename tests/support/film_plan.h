#pragma once

#include "core/math/plane.h"
#include "core/media/film.h"

#include <array>
#include <string>

namespace bouncelab::testing {

/// Y, U and V, from 0 to 255.
using Paint = std::array<float, 3>;

/// What a made film shows. The defaults are an easy film. Lengths are in heights of the frame, with y
/// downward, and times are real seconds.
struct FilmPlan {
    enum class Second { None, Still, Rolling, Bouncing };

    unsigned seed = 1; ///< Of the room and the noise.
    FrameSize size{240, 320};
    double duration = 3;
    double rate = 30;        ///< Of the stamps.
    double slowness = 1;     ///< The stamps are this many times the real times.
    double shutter = 0.3;    ///< The share of a frame's time that it is exposed for.
    double halvedFrom = 1e9; ///< From this stamp on, every other frame is missing.
    double freshShare = 1;   ///< The other frames repeat the one before.

    double restitution = 0.75;
    double frequency = 0; ///< If it is not 0, the ball hangs on a spring.
    double damping = 0.1; ///< Of the spring's amplitude, per second.
    double gravity = 7;
    double drag = 0;
    double release = 0.5;
    double secondRelease = 1e9; ///< Of the same ball, from 70% of the height.
    Point start{0.3, 0.12};
    double floor = 0.85;
    double sideways = 0; ///< A speed.
    double diameter = 0.05;
    Paint ball{190, 60, 140};
    double shading = 0.2; ///< How much darker its lower side is.
    bool isPatterned = false;

    Paint wall{140, 128, 128};
    int furniture = 8;
    double shadow = 0;            ///< The share of the light that it takes.
    Point shadowOffset{0.7, 0.3}; ///< In diameters.
    double reflection = 0;
    bool hasHand = false;
    bool hasPasserBy = false;
    Second second = Second::None;

    double keystone = 0; ///< The top of the frame is larger than the floor by this share.
    double shake = 0;
    double noise = 1.5; ///< In levels.
    double flicker = 0;
    double exposureChange = 0;

    /// For ffmpeg.
    std::string codec = "libx264";
    int quality = 23;
};

/// A film with a random choice of hardships. One in eight shows a spring.
FilmPlan hardPlan(unsigned seed);

} // namespace bouncelab::testing
