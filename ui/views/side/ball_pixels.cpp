#include "ui/views/side/ball_pixels.h"

#include "ui/views/side/ball_colours.h"
#include "ui/views/side/seams.h"

#include <QImage>

#include <cmath>
#include <vector>

namespace bouncelab {
namespace {

/// Calls plot(first, end, colour) for short runs of balls. The colours take turns: drawn in the order of the
/// row, the last colour would bury the others wherever the balls are dense. Balls with their own come last.
template <class Plot>
void inTurns(std::size_t balls, std::span<const QRgb> colours, theme::Style style, Plot plot) {
    const std::size_t perShade = (balls + shadeCount - 1) / shadeCount;
    const std::size_t run = std::max<std::size_t>(16, perShade / 16); // long enough to stream from memory
    for (std::size_t first = 0; first < perShade; first += run) {
        for (std::size_t turn = 0; turn < shadeCount; ++turn) {
            const std::size_t shade = (turn * 97 + first) % shadeCount;
            plot(std::max(shade * perShade + first, colours.size()),
                 std::min(shade * perShade + std::min(first + run, perShade), balls),
                 ballShades(style)[shade]);
        }
    }
    for (std::size_t ball = 0; ball < colours.size(); ++ball) {
        if (colours[ball] != unseen) {
            plot(ball, ball + 1, colours[ball]);
        }
    }
}

/// `share` is out of 256.
QRgb blended(QRgb under, QRgb over, unsigned share) {
    constexpr unsigned pair = 0x00FF00FFU; // two channels at a time
    constexpr unsigned halves = 0x00800080U;
    const auto mix = [share](unsigned from, unsigned to) {
        return ((from & pair) * (256 - share) + (to & pair) * share + halves) >> 8U & pair;
    };
    return mix(under, over) | mix(under >> 8U, over >> 8U) << 8U;
}

/// With a smooth edge. One that is too small for that sets the pixel of its centre.
void fillDisc(QRgb* bits, QSize size, QPointF centre, double radius, QRgb colour) {
    if (radius < 1) {
        if (centre.x() >= 0 && centre.x() < size.width() && centre.y() >= 0 && centre.y() < size.height()) {
            bits[static_cast<std::ptrdiff_t>(centre.y()) * size.width() +
                 static_cast<std::ptrdiff_t>(centre.x())] = colour;
        }
        return;
    }
    // The first pixel whose middle is not before `place`, held to the picture.
    const auto from = [](double place, double count) {
        return static_cast<std::ptrdiff_t>(std::clamp(place + 0.5, 0.0, count));
    };
    // Across the edge, which is a pixel wide, the share falls evenly with the square of the distance. That
    // keeps the area true.
    const double outer = std::sqrt(radius * (radius + 1));
    const double inner = std::sqrt(radius * (radius - 1));
    const double slope = 256 / (2 * radius);
    for (auto y = from(centre.y() - outer, size.height()), end = from(centre.y() + outer, size.height());
         y < end; ++y) {
        const double off = static_cast<double>(y) + 0.5 - centre.y();
        const double room = std::max(0.0, outer * outer - off * off);
        const double wide = std::sqrt(room);
        const double solid = std::sqrt(std::max(0.0, inner * inner - off * off));
        QRgb* const row = bits + y * size.width();
        const auto blend = [&](std::ptrdiff_t first, std::ptrdiff_t last) {
            for (auto x = first; x < last; ++x) {
                const double aside = static_cast<double>(x) + 0.5 - centre.x();
                row[x] = blended(
                    row[x], colour,
                    static_cast<unsigned>(std::clamp((room - aside * aside) * slope + 0.5, 0.0, 256.0)));
            }
        };
        const auto left = from(centre.x() - solid, size.width());
        const auto right = from(centre.x() + solid, size.width());
        blend(from(centre.x() - wide, size.width()), left);
        std::fill(row + left, row + right, colour);
        blend(right, from(centre.x() + wide, size.width()));
    }
}

} // namespace

void plotDots(QImage& layer, const Viewport& pixels, std::span<const Point> balls,
              std::span<const QRgb> colours, int side, int alpha) {
    auto* const bits = reinterpret_cast<QRgb*>(layer.bits());
    const std::ptrdiff_t stride = layer.bytesPerLine() / static_cast<qsizetype>(sizeof(QRgb));
    const Point centre = pixels.centre;
    const double scale = pixels.scale;
    const QPointF origin = pixels.pixel(centre) - QPointF(side - 1, side - 1) / 2;
    const double right = layer.width() - side + 1;
    const double bottom = layer.height() - side + 1;
    inTurns(balls.size(), colours, pixels.style, [=](std::size_t first, std::size_t end, QRgb opaque) {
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

void plotDiscs(QImage& layer, const Viewport& pixels, const Frame& frame, std::span<const QRgb> colours,
               double leastMarked) {
    auto* const bits = reinterpret_cast<QRgb*>(layer.bits());
    const QSize size = layer.size();
    const std::span<const double> radii = frame.stage->ballRadii();
    const Point period = frame.stage->period();
    // Equal discs that nearly cover each other are drawn once, which bounds the work however large they are.
    const double usual = radii.back() * pixels.scale;
    const double cell = std::max(1.0, usual / 4);
    const auto columns = static_cast<std::size_t>((size.width() + 2 * usual) / cell) + 1;
    const auto rows = static_cast<std::size_t>((size.height() + 2 * usual) / cell) + 1;
    std::vector<bool> taken(columns * rows);
    const auto plot = [&](std::size_t ball, QPointF at, double radius, QRgb colour) {
        if (!(at.x() > -radius && at.x() < size.width() + radius && at.y() > -radius &&
              at.y() < size.height() + radius)) {
            return;
        }
        if (radius == usual) {
            const std::size_t place = static_cast<std::size_t>((at.y() + usual) / cell) * columns +
                                      static_cast<std::size_t>((at.x() + usual) / cell);
            if (taken[place]) {
                return;
            }
            taken[place] = true;
        }
        fillDisc(bits, size, at, radius, colour);
        if (radius >= leastMarked) {
            const Point spot = heading(frame.details[ball].angle) * (0.52 * radius);
            fillDisc(bits, size, at + QPointF(spot.x, -spot.y), 0.24 * radius, markColourOn(colour));
        }
    };
    inTurns(frame.positions.size(), colours, pixels.style,
            [&](std::size_t first, std::size_t end, QRgb colour) {
                for (std::size_t ball = first; ball < end; ++ball) {
                    const double radius = radii[std::min(ball, radii.size() - 1)];
                    forEachImage(frame.positions[ball], radius, period, [&](Point centre) {
                        plot(ball, pixels.pixel(centre), radius * pixels.scale, colour);
                    });
                }
            });
}

} // namespace bouncelab
