#include "ui/views/side/ball_pixels.h"

#include <QImage>

#include <array>
#include <cmath>
#include <vector>

namespace bouncelab {
namespace {

constexpr std::size_t shadeCount = 256;

const std::array<QRgb, shadeCount>& ballShades(theme::Style style) {
    static const auto colours = [] {
        std::array<std::array<QRgb, shadeCount>, 3> tables{};
        for (std::size_t table = 0; table < tables.size(); ++table) {
            for (std::size_t i = 0; i < shadeCount; ++i) {
                tables[table][i] = theme::ballColour(static_cast<double>(i) / (shadeCount - 1),
                                                     static_cast<theme::Style>(table));
            }
        }
        return tables;
    }();
    return colours[static_cast<std::size_t>(style)];
}

/// Calls plot(first, end, colour) for short runs of balls. The colours take turns: drawn in the order of the
/// row, the last colour would bury the others wherever the balls are dense.
template <class Plot>
void inTurns(std::size_t balls, theme::Style style, Plot plot) {
    const std::size_t perShade = (balls + shadeCount - 1) / shadeCount;
    const std::size_t run = std::max<std::size_t>(16, perShade / 16); // long enough to stream from memory
    for (std::size_t first = 0; first < perShade; first += run) {
        for (std::size_t turn = 0; turn < shadeCount; ++turn) {
            const std::size_t shade = (turn * 97 + first) % shadeCount;
            plot(shade * perShade + first,
                 std::min(shade * perShade + std::min(first + run, perShade), balls),
                 ballShades(style)[shade]);
        }
    }
}

/// Sets the pixels whose middles the disc covers, and in any case that of its centre.
void fillDisc(QRgb* bits, QSize size, QPointF centre, double radius, QRgb colour) {
    // The first pixel whose middle is not before `place`, held to the picture.
    const auto from = [](double place, double count) {
        return static_cast<std::ptrdiff_t>(std::clamp(place + 0.5, 0.0, count));
    };
    for (auto y = from(centre.y() - radius, size.height()), end = from(centre.y() + radius, size.height());
         y < end; ++y) {
        const double off = static_cast<double>(y) + 0.5 - centre.y();
        const double half = std::sqrt(std::max(0.0, radius * radius - off * off));
        QRgb* const row = bits + y * size.width();
        std::fill(row + from(centre.x() - half, size.width()), row + from(centre.x() + half, size.width()),
                  colour);
    }
    if (centre.x() >= 0 && centre.x() < size.width() && centre.y() >= 0 && centre.y() < size.height()) {
        bits[static_cast<std::ptrdiff_t>(centre.y()) * size.width() +
             static_cast<std::ptrdiff_t>(centre.x())] = colour;
    }
}

} // namespace

QRgb shadeOfBall(std::size_t ball, std::size_t balls, theme::Style style) {
    return ballShades(style)[ball * (shadeCount - 1) / (balls - 1)];
}

void plotDots(QImage& layer, const Viewport& pixels, std::span<const Point> balls, int side, int alpha) {
    auto* const bits = reinterpret_cast<QRgb*>(layer.bits());
    const std::ptrdiff_t stride = layer.bytesPerLine() / static_cast<qsizetype>(sizeof(QRgb));
    const Point centre = pixels.centre;
    const double scale = pixels.scale;
    const QPointF origin = pixels.pixel(centre) - QPointF(side - 1, side - 1) / 2;
    const double right = layer.width() - side + 1;
    const double bottom = layer.height() - side + 1;
    inTurns(balls.size(), pixels.style, [=](std::size_t first, std::size_t end, QRgb opaque) {
        const QRgb colour = qPremultiply(qRgba(qRed(opaque), qGreen(opaque), qBlue(opaque), alpha));
        for (std::size_t ball = first; ball < end; ++ball) {
            const double x = origin.x() + (balls[ball].x - centre.x) * scale;
            const double y = origin.y() - (balls[ball].y - centre.y) * scale;
            if (!(x >= 0 && x < right && y >= 0 && y < bottom)) {
                continue;
            }
            QRgb* row = bits + static_cast<std::ptrdiff_t>(y) * stride + static_cast<std::ptrdiff_t>(x);
            if (side == 1) {
                *row = colour; // the usual case for very many, where the loops below would be half the time
                continue;
            }
            for (int line = 0; line < side; ++line, row += stride) {
                std::fill_n(row, side, colour);
            }
        }
    });
}

void plotDiscs(QImage& layer, const Viewport& pixels, std::span<const Point> balls,
               std::span<const double> radii) {
    auto* const bits = reinterpret_cast<QRgb*>(layer.bits());
    const QSize size = layer.size();
    const auto [least, most] = std::ranges::minmax(radii);
    const double reach = most * pixels.scale;
    // Equal discs that nearly cover each other are drawn once, which bounds the work however large they are.
    const double cell = std::max(1.0, reach / 4);
    const auto columns = static_cast<std::size_t>((size.width() + 2 * reach) / cell) + 1;
    const auto rows = static_cast<std::size_t>((size.height() + 2 * reach) / cell) + 1;
    std::vector<bool> taken(least == most ? columns * rows : 0);
    inTurns(balls.size(), pixels.style, [&](std::size_t first, std::size_t end, QRgb colour) {
        for (std::size_t ball = first; ball < end; ++ball) {
            const QPointF at = pixels.pixel(balls[ball]);
            if (!(at.x() > -reach && at.x() < size.width() + reach && at.y() > -reach &&
                  at.y() < size.height() + reach)) {
                continue;
            }
            if (!taken.empty()) {
                const std::size_t place = static_cast<std::size_t>((at.y() + reach) / cell) * columns +
                                          static_cast<std::size_t>((at.x() + reach) / cell);
                if (taken[place]) {
                    continue;
                }
                taken[place] = true;
            }
            fillDisc(bits, size, at, radii[std::min(ball, radii.size() - 1)] * pixels.scale, colour);
        }
    });
}

} // namespace bouncelab
