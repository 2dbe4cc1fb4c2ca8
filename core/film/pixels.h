#pragma once

// Reading a Picture in Yuv. Here a pixel's centre has whole coordinates.

#include "core/math/plane.h"
#include "core/math/statistics.h"
#include "core/media/film.h"

#include <Eigen/Core>

#include <array>
#include <functional>
#include <utility>

namespace bouncelab::film {

/// Brightness above black, and the two differences from grey. Dimming the light scales all three.
using Colour = Eigen::Vector3f;
inline constexpr std::array<int, 3> blackLevels{16, 128, 128};

inline Colour colourAt(const Picture& picture, std::size_t index) {
    const auto level = [&](std::size_t plane) {
        return static_cast<float>(picture.bytes[plane * picture.size.area() + index] - blackLevels[plane]);
    };
    return {level(0), level(1), level(2)};
}

/// Between pixels; beyond the edge, as at the edge. The picture has at least two pixels each way.
inline double levelAt(const Picture& picture, Point place, std::size_t plane = 0) {
    const auto [width, height] = picture.size;
    const double x = std::clamp(place.x, 0.0, width - 1.001);
    const double y = std::clamp(place.y, 0.0, height - 1.001);
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const std::uint8_t* at =
        &picture.bytes[plane * picture.size.area() + std::size_t{1} * row * width + column];
    const double upper = at[0] + (x - column) * (at[1] - at[0]);
    const double lower = at[width] + (x - column) * (at[width + 1] - at[width]);
    return upper + (y - row) * (lower - upper) - blackLevels[plane];
}

inline Colour colourAt(const Picture& picture, Point place) {
    return Eigen::Vector3d(levelAt(picture, place, 0), levelAt(picture, place, 1), levelAt(picture, place, 2))
        .cast<float>();
}

/// Cameras keep less noise and less contrast in hue than in brightness, so hue counts double.
inline Colour stressed(const Colour& colour) {
    return {colour[0], 2 * colour[1], 2 * colour[2]};
}

// In these forms, each is one or two vector instructions.
inline std::uint8_t lesserByte(std::uint8_t a, std::uint8_t b) {
    return a < b ? a : b;
}
inline std::uint8_t greaterByte(std::uint8_t a, std::uint8_t b) {
    return a < b ? b : a;
}
inline std::uint8_t gapBetween(std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(greaterByte(a, b) - lesserByte(a, b));
}
inline std::uint8_t cappedSum(std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(a + lesserByte(b, static_cast<std::uint8_t>(~a)));
}

/// The same place in a picture of another size.
inline Point rescaled(Point place, FrameSize from, FrameSize to) {
    return {(place.x + 0.5) * to.width / from.width - 0.5, (place.y + 0.5) * to.height / from.height - 0.5};
}

template <class Items, class Measure>
double medianOf(const Items& items, Measure measure) {
    std::vector<double> values;
    values.reserve(items.size());
    for (const auto& item : items) {
        values.push_back(std::invoke(measure, item));
    }
    return medianValue(std::move(values));
}

} // namespace bouncelab::film
