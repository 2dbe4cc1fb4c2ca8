#pragma once

#include <QColor>

#include <algorithm>
#include <cmath>
#include <span>

namespace bouncelab {

/// The colour at `fraction` (0 to 1) of a ramp through two or more evenly spaced stops.
inline QRgb rampColour(std::span<const QRgb> stops, double fraction) {
    const double place = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
    const std::size_t index = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const auto mix = [&](int (*part)(QRgb)) {
        return qRound(
            std::lerp(part(stops[index]), part(stops[index + 1]), place - static_cast<double>(index)));
    };
    return qRgb(mix(qRed), mix(qGreen), mix(qBlue));
}

} // namespace bouncelab
