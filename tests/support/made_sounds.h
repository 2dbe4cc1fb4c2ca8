#pragma once

// Seeded recordings of a dropped ball, and of things that are none. They share no code with the product.

#include "core/media/sound.h"

#include <string>

namespace bouncelab::testing {

struct MadeDrop {
    double height = 0;
    double gravity = 9.81;
    double restitution = 0; ///< At 1 m/s.
    double power = 0;       ///< 1 − e goes with this power of the speed.
    std::vector<double> impacts;

    /// Without the scatter of single bounces.
    [[nodiscard]] double restitutionAt(double speed) const;
};

struct MadeSound {
    Sound sound;
    std::vector<MadeDrop> drops;
    std::string recipe; ///< What is in it.
};

enum class Hardship {
    Quiet, ///< One drop, with echoes, reverberation, hum and faint noise.
    Hard,  ///< Each at random: loud noise, voices, knocks, a clock, clipping, gain control, a second drop.
};

MadeSound madeDrop(unsigned seed, Hardship hardship);

/// By turns speech, music, a clock, noise, rain and knocks.
MadeSound madeWithoutBall(unsigned seed);

/// As a meter logs it, a row every `step` seconds.
std::string levelLogOf(const Sound& sound, double step);

/// 16 bits.
std::string wavOf(const Sound& sound);

} // namespace bouncelab::testing
