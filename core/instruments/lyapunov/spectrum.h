#pragma once

#include "core/instruments/common/growth.h"

namespace bouncelab {

/// All Lyapunov exponents of one body.
struct Spectrum {
    std::vector<Exponent>
        exponents;    ///< One for each coordinate, largest first. Unknown ones are NaN, and last.
    Exponent sum;     ///< The rate at which volumes of states grow.
    double until = 0; ///< The end of the stretch that they are of; 0 if none was measured.
};

/// Knows only the largest exponent, which may be NaN too.
Spectrum spectrumWithOnly(const Exponent& largest, const Model& model, const Parameters& parameters,
                          std::size_t body);

struct SpectrumSpan {
    double duration = 0;
    std::size_t steps = 0; ///< The growth is sampled this many times, evenly.
    double flight = 0;     ///< A time in which a difference grows a few hundred times at most.
};

/// Of a body that has no lasting contact in the span. Calls `onStep` after each step. Nothing if it is
/// stopped, or the model cannot start again from the body's states.
std::optional<Spectrum> measuredSpectrum(const Model& model, const Parameters& parameters, std::size_t body,
                                         const SpectrumSpan& span, const std::stop_token& stop,
                                         const std::function<void()>& onStep);

/// The Kaplan–Yorke dimension with its error: how many directions a volume can have and neither grow nor
/// shrink. NaN where the exponents do not settle it.
Exponent kaplanYorkeDimension(const Spectrum& spectrum);

} // namespace bouncelab
