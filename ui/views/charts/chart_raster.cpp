#include "ui/views/charts/chart_raster.h"

#include "ui/widgets/drawing/colour_ramp.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bouncelab {
namespace {

constexpr double inkShare = 0.2; // of the plot; more would close the gaps that show structure
constexpr double largestDot = 4; // in pixels of an ordinary screen
constexpr int rasterShades = 256;

/// The pixels of a dot about `width` across, from its centre.
std::vector<QPoint> dotOf(double width) {
    const int side = std::max(1, qRound(width));
    const double middle = (side - 1) / 2.0;
    std::vector<QPoint> pixels;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            if (std::hypot(x - middle, y - middle) <= side / 2.0) {
                pixels.emplace_back(x - side / 2, y - side / 2);
            }
        }
    }
    return pixels;
}

Interval usualRange(const std::vector<double>& values) {
    std::vector<double> some;
    for (std::size_t i = 0; i < values.size(); i += (values.size() / 20000) | 1U) {
        if (std::isfinite(values[i])) {
            some.push_back(values[i]);
        }
    }
    if (some.empty()) {
        return {0, 1};
    }
    const auto ranked = [&](std::size_t rank) {
        std::ranges::nth_element(some, some.begin() + static_cast<std::ptrdiff_t>(rank));
        return some[rank];
    };
    const std::size_t outliers = some.size() / 200;
    const Interval range{std::min(ranked(outliers), 0.0), std::max(ranked(some.size() - 1 - outliers), 0.0)};
    return range.length() > 1e-200 ? range : Interval{0, 1};
}

} // namespace

QRgb scaleColour(double fraction, theme::Style style) {
    // Nine evenly spaced colours of viridis, by Stéfan van der Walt and Nathaniel Smith.
    constexpr std::array<QRgb, 9> stops{0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C,
                                        0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725};
    return theme::greyInPrint(rampColour(stops, fraction), style);
}

QRgb kindColour(std::size_t kind, theme::Style style) {
    // Their greys are 51, 183, 120, 155, 82, 213, 18 and 140.
    constexpr std::array<QRgb, 8> colours{0x12357A, 0xF8B040, 0xD55E00, 0x56B4E9,
                                          0x00875F, 0xE8DF90, 0x1A0A1E, 0xB96A98};
    const QRgb colour = kind < colours.size()         ? colours[kind]
                        : style == theme::Style::Dark ? 0x3A4456
                                                      : 0xECEEF1;
    return theme::greyInPrint(colour | 0xFF000000, style);
}

ScatterRaster::ScatterRaster(std::vector<Dots> dots, QList<QRgb> palette)
    : dots_(std::move(dots)), palette_(std::move(palette)) {}

QImage ScatterRaster::drawDots(const Box& view, QSize pixels, double density, theme::Style style,
                               double leastWidth) const {
    // Each point first sets one byte. Dots are then stamped once a pixel, however many points fell on it.
    constexpr std::uint8_t uppermost = 1;
    const auto width = static_cast<std::size_t>(pixels.width());
    std::vector<std::uint8_t> hits(width * static_cast<std::size_t>(pixels.height()));
    const QSizeF size = pixels;
    const Point scale{size.width() / view.x.length(), size.height() / view.y.length()};
    const Point corner{view.x.low, view.y.high};
    for (const Dots& dots : dots_) {
        const auto mark = static_cast<std::uint8_t>(dots.colour + uppermost);
        for (const Point point : *dots.points) {
            const double x = (point.x - corner.x) * scale.x;
            const double y = (corner.y - point.y) * scale.y;
            if (x >= 0 && x < size.width() && y >= 0 && y < size.height()) {
                hits[static_cast<int>(y) * width + static_cast<int>(x)] = mark;
            }
        }
    }

    QImage image(pixels, QImage::Format_ARGB32_Premultiplied);
    if (image.isNull()) {
        return image;
    }
    image.fill(Qt::transparent);
    auto* const canvas = reinterpret_cast<QRgb*>(image.bits());
    const QRect frame = image.rect();
    std::vector<QRgb> inks;
    std::ranges::transform(palette_, std::back_inserter(inks),
                           [style](QRgb colour) { return theme::styled(colour, style).rgb(); });
    const auto filled = static_cast<double>(std::ssize(hits) - std::ranges::count(hits, 0));
    // A curve covers few pixels with many points, and needs no fat dots to be seen: hence the low power.
    const double fitting =
        std::pow(inkShare * static_cast<double>(hits.size()) / (filled + 1) / (density * density), 0.3);
    const double dotWidth = std::min(fitting * 0.8, largestDot) * density;
    const std::vector<QPoint> dot = dotOf(std::max(dotWidth, leastWidth));
    const auto stamp = [&](std::size_t place, const std::vector<QPoint>& shape) {
        const QPoint centre(static_cast<int>(place % width), static_cast<int>(place / width));
        const QRgb colour = inks[hits[place] - uppermost];
        for (const QPoint offset : shape) {
            if (const QPoint at = centre + offset;
                at.x() >= 0 && at.y() >= 0 && at.x() <= frame.right() && at.y() <= frame.bottom()) {
                canvas[at.y() * width + at.x()] = colour;
            }
        }
    };
    std::vector<std::size_t> onTop;
    for (std::size_t place = 0; place < hits.size(); ++place) {
        if (hits[place] == uppermost) {
            onTop.push_back(place);
        } else if (hits[place] != 0 && dot.size() == 1) {
            canvas[place] = inks[hits[place] - uppermost];
        } else if (hits[place] != 0) {
            stamp(place, dot);
        }
    }
    const std::vector<QPoint> boldDot = dotOf(std::max(dotWidth, 1.6 * density));
    for (const std::size_t place : onTop) {
        stamp(place, boldDot);
    }
    return image;
}

std::shared_ptr<const ChartRaster> ScatterRaster::onLogAxis(Qt::Orientation axis) const {
    std::vector<Dots> all = dots_;
    for (Dots& dots : all) {
        std::vector<Point> points = *dots.points;
        for (Point& point : points) {
            double& value = axis == Qt::Horizontal ? point.x : point.y;
            value = std::log10(value); // what is not finite is not drawn
        }
        dots.points = std::make_shared<const std::vector<Point>>(std::move(points));
    }
    return std::make_shared<ScatterRaster>(std::move(all), palette_);
}

HeatRaster::HeatRaster(const Box& region, std::size_t side, std::vector<double> values, QString label,
                       QString unit)
    : region_(region), side_(side), values_(std::move(values)),
      scale_(ColourScale{std::move(label), std::move(unit), usualRange(values_)}) {}

HeatRaster::HeatRaster(const Box& region, std::size_t side, std::vector<double> kinds)
    : region_(region), side_(side), values_(std::move(kinds)) {}

std::shared_ptr<const ChartRaster> HeatRaster::onLogAxis(Qt::Orientation axis) const {
    const auto copy = std::make_shared<HeatRaster>(*this);
    copy->logAxes_ |= axis;
    return copy;
}

std::optional<std::size_t> HeatRaster::indexOf(double value, Interval range) const {
    const double index = (value - range.low) / range.length() * static_cast<double>(side_);
    return index >= 0 && index < static_cast<double>(side_) ? std::optional(static_cast<std::size_t>(index))
                                                            : std::nullopt;
}

std::optional<double> HeatRaster::valueAt(Point point) const {
    const auto column = indexOf(point.x, region_.x);
    const auto row = indexOf(point.y, region_.y);
    if (!scale_ || !column || !row || std::isnan(values_[*row * side_ + *column])) {
        return std::nullopt;
    }
    return values_[*row * side_ + *column];
}

QImage HeatRaster::draw(const Box& view, QSize pixels, double /*density*/, theme::Style style) const {
    std::array<QRgb, rasterShades> colours{};
    for (int shade = 0; shade < rasterShades; ++shade) {
        colours[shade] = scale_ ? scaleColour(shade / (rasterShades - 1.0), style) : kindColour(shade, style);
    }
    const auto indexAt = [this](double place, Qt::Orientation axis) {
        return indexOf(logAxes_.testFlag(axis) ? std::pow(10.0, place) : place,
                       axis == Qt::Horizontal ? region_.x : region_.y);
    };
    std::vector<std::optional<std::size_t>> columns(pixels.width());
    for (int x = 0; x < pixels.width(); ++x) {
        columns[x] = indexAt(std::lerp(view.x.low, view.x.high, (x + 0.5) / pixels.width()), Qt::Horizontal);
    }
    const Interval range = scale_ ? scale_->range : Interval{0, rasterShades};
    const double shadesPerUnit = rasterShades / range.length();
    QImage image(pixels, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    for (int y = 0; y < image.height(); ++y) {
        const auto row =
            indexAt(std::lerp(view.y.high, view.y.low, (y + 0.5) / pixels.height()), Qt::Vertical);
        auto* const line = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; row && x < pixels.width(); ++x) {
            const double shade =
                columns[x] ? (values_[*row * side_ + *columns[x]] - range.low) * shadesPerUnit : qQNaN();
            if (!std::isnan(shade)) {
                line[x] = colours[static_cast<int>(std::clamp(shade, 0.0, rasterShades - 1.0))];
            }
        }
    }
    return image;
}

} // namespace bouncelab
