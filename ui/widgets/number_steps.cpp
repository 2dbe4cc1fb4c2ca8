#include "ui/widgets/number_steps.h"

#include "core/base/numbers.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

int decadeOf(double value) {
    return static_cast<int>(std::floor(std::log10(std::abs(value))));
}

double stepFrom(double value, int direction, const ParameterSpec* spec) {
    if (spec != nullptr && spec->kind == ValueKind::Integer) {
        return 1;
    }
    // Without a slider, a coordinate or a value that is usually 0 must still be able to step to 0.
    static constexpr SliderRange aboutOne{0, 1};
    const bool passesZero =
        spec != nullptr && (spec->fallback == Value(0.0) || (spec->unit == "m" && spec->limits.low < 0));
    const SliderRange* range = spec != nullptr && spec->slider ? &*spec->slider
                               : passesZero                    ? &aboutOne
                                                               : nullptr;
    const bool linear = range != nullptr && !range->logarithmic;
    const double grain = linear ? std::pow(10.0, decadeOf((range->high - range->low) / 50)) : 0.1;
    if (std::abs(value) < 1e-300) {
        return range != nullptr && !linear ? range->low : grain;
    }
    // Judged a little way along the step, so that Down from 1 gives 0.99, from where Up gives 1 again.
    const double ahead = std::abs(value + direction * 1e-9 * std::abs(value));
    const double secondDigit = std::pow(10.0, decadeOf(ahead) - 1);
    if (!linear) {
        // A bare field may count pixels or frames.
        return spec == nullptr && ahead > 1 && value == std::round(value) ? std::max(secondDigit, 1.0)
                                                                          : secondDigit;
    }
    // A value far from the usual size, such as a bench-top table's amplitude, keeps to its own.
    const bool tiny = spec->limits.low >= 0 && std::abs(value) < grain;
    return tiny || ahead > 10 * (range->high - range->low) ? secondDigit : grain;
}

} // namespace

double stepped(double value, int steps, const ParameterSpec* spec) {
    const int direction = steps > 0 ? 1 : -1;
    for (int taken = 0; taken != steps; taken += direction) {
        const double step = stepFrom(value, direction, spec);
        const double next = value + direction * step;
        // Only the digits that the sum has left are kept: 0.011 − 0.01 is 0.001, and not 0.000999….
        const int lost = next == 0 ? 0 : decadeOf(std::max(std::abs(value), step)) - decadeOf(next);
        const int digits = 14 - std::max(lost, 0);
        value = digits > 0 ? roundedTo(next, digits) : 0;
        value = spec != nullptr ? std::clamp(value, spec->limits.low, spec->limits.high) : value;
    }
    return value;
}

} // namespace bouncelab
