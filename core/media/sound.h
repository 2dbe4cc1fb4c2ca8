#pragma once

#include <vector>

namespace bouncelab {

/// One channel, with full scale at ±1.
struct Sound {
    double start = 0; ///< The time of the first sample, on the clock of the file's film if it has one.
    double rate = 0;  ///< Samples a second.
    std::vector<float> samples;
    bool isDamaged = false; ///< Some of it could not be decoded.

    [[nodiscard]] double timeOf(double sample) const { return start + sample / rate; }
    [[nodiscard]] double end() const { return timeOf(static_cast<double>(samples.size())); }
};

} // namespace bouncelab
