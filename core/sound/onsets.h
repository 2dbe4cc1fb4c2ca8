#pragma once

#include "core/math/geometry.h"
#include "core/media/sound.h"

#include <array>
#include <cmath>
#include <span>

namespace bouncelab {

inline constexpr std::size_t soundBands = 6;

/// The level that a sound adds to one band of frequencies, in dB. What sounded before leaves it uncertain.
struct BandLevel {
    float least = -HUGE_VALF; ///< Stays so if the sound does not stand out in this band.
    float most = HUGE_VALF;

    /// From the powers just before the sound and in it.
    static BandLevel ofRise(double before, double after);
    [[nodiscard]] bool standsOut() const { return least > -HUGE_VALF; }
};

/// The sudden start of a sound: an impact, an echo, a syllable or a knock.
struct Onset {
    double time = 0;
    double loudness = 0; ///< Of all bands together, in dB.
    std::array<BandLevel, soundBands> bands;
    /// False if it is on the heels of a sound as loud, as in a rattle, or as the pulses of a voice are.
    bool isClear = true;
};

struct Onsets {
    std::vector<Onset> all; ///< In order of time.
    double start = 0;       ///< Of the recording.
    double timing = 0;      ///< The standard error of a time.
};

/// Slow work.
Onsets onsetsIn(const Sound& sound);

/// `levels` are seconds, rising, and dB.
Onsets onsetsIn(std::span<const Point> levels);

/// Those from `times.low` up to `times.high`.
std::span<const Onset> onsetsWithin(std::span<const Onset> onsets, Interval times);

/// The mean square of the dB by which `b` differs from `a` made louder by `gain`, band by band.
double mismatch(const Onset& a, const Onset& b, double gain);

} // namespace bouncelab
