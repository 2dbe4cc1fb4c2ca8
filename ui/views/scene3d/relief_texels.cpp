#include "ui/views/scene3d/relief_texels.h"

#include "ui/widgets/drawing/colour_ramp.h"

namespace bouncelab {
namespace {

/// From −1 to 1, and finest near 0.
float compressed(float slope) {
    return slope / (std::abs(slope) + 0.2F);
}

} // namespace

std::vector<std::uint8_t> texelsOf(const Relief& relief, const ScenePalette& palette) {
    std::vector<std::uint8_t> bytes(4 * relief.texels.size());
    std::uint8_t* next = bytes.data();
    if (!relief.scale) {
        for (const Relief::Texel& texel : relief.texels) {
            next[0] = static_cast<std::uint8_t>(128.5F + 127 * compressed(texel.slopeX));
            next[1] = static_cast<std::uint8_t>(128.5F + 127 * compressed(texel.slopeZ));
            next += 4;
        }
        return bytes;
    }
    constexpr int steps = 200; // on each side of 0
    const auto stops = palette.stopsOf(*relief.scale);
    std::array<QRgb, 2 * steps + 1> colours{};
    for (int step = -steps; step <= steps; ++step) {
        const double root = static_cast<double>(step) / steps;
        colours[step + steps] = rampColour(stops, relief.scale->isSigned ? (1 + root) / 2 : root);
    }
    for (const auto [slopeX, slopeZ, share] : relief.texels) {
        const float root = std::copysign(std::sqrt(std::min(std::abs(share), 1.0F)), share);
        const QRgb colour = colours[static_cast<std::size_t>(steps * (1 + root))];
        // Only a little shading, so that the colours can be read against their key.
        const float shade = 1 - 0.1F * std::max(0.0F, compressed(slopeZ - slopeX));
        for (const int part : {qRed(colour), qGreen(colour), qBlue(colour), 0}) {
            *next++ = static_cast<std::uint8_t>(shade * static_cast<float>(part));
        }
    }
    return bytes;
}

} // namespace bouncelab
