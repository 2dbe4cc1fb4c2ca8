#pragma once

#include "core/math/geometry.h"
#include "ui/widgets/style/theme.h"

#include <QImage>
#include <QString>

#include <memory>
#include <optional>
#include <vector>

namespace bouncelab {

/// What the colours of a heat map stand for.
struct ColourScale {
    QString label;
    QString unit;
    Interval range;
};

/// The colour at `fraction` (0 to 1) of a scale. Its lightness rises steadily, so it reads in any colour
/// vision.
QRgb scaleColour(double fraction, theme::Style style = theme::Style::Light);

/// For cells that are of a few kinds. The colours differ in lightness, so they survive grey print. Past the
/// last, and for `quietKind`, it is a pale grey.
QRgb kindColour(std::size_t kind, theme::Style style = theme::Style::Light);
inline constexpr std::size_t quietKind = 100;

/// Data that are too many for lines and markers, and are written straight into pixels. Immutable.
class ChartRaster {
public:
    virtual ~ChartRaster() = default;

    /// Transparent where there are no data. `density` is how many pixels make one of an ordinary screen.
    [[nodiscard]] virtual QImage draw(const Box& view, QSize pixels, double density,
                                      theme::Style style) const = 0;
    /// The same for a screen, where what is finer than an ordinary pixel would be too faint.
    [[nodiscard]] virtual QImage drawForScreen(const Box& view, QSize pixels, double density,
                                               theme::Style style) const {
        return draw(view, pixels, density, style);
    }
    /// The same data, for an axis that holds log10 of that coordinate. Null if they cannot be drawn so.
    [[nodiscard]] virtual std::shared_ptr<const ChartRaster> onLogAxis(Qt::Orientation /*axis*/) const {
        return nullptr;
    }
    [[nodiscard]] virtual const ColourScale* scale() const { return nullptr; }
    /// The value on that scale at a point, if there is one.
    [[nodiscard]] virtual std::optional<double> valueAt(Point /*point*/) const { return std::nullopt; }
};

/// Dots, which grow as the view holds fewer of them.
class ScatterRaster final : public ChartRaster {
public:
    struct Dots {
        std::shared_ptr<const std::vector<Point>> points;
        std::size_t colour = 0; ///< An index into the palette.
    };

    /// Later dots cover earlier ones, and the palette's first colour covers all others.
    ScatterRaster(std::vector<Dots> dots, QList<QRgb> palette);

    [[nodiscard]] QImage draw(const Box& view, QSize pixels, double density,
                              theme::Style style) const override {
        return drawDots(view, pixels, density, style, 1);
    }
    [[nodiscard]] QImage drawForScreen(const Box& view, QSize pixels, double density,
                                       theme::Style style) const override {
        return drawDots(view, pixels, density, style, density);
    }
    [[nodiscard]] std::shared_ptr<const ChartRaster> onLogAxis(Qt::Orientation axis) const override;

private:
    [[nodiscard]] QImage drawDots(const Box& view, QSize pixels, double density, theme::Style style,
                                  double leastWidth) const;

    std::vector<Dots> dots_;
    QList<QRgb> palette_;
};

/// Coloured cells. The scale starts at 0 or below, and leaves out the few most extreme values.
class HeatRaster final : public ChartRaster {
public:
    /// `values` fill a square grid of `side` cells over `region`, row by row from the bottom. NaN is a gap.
    HeatRaster(const Box& region, std::size_t side, std::vector<double> values, QString label, QString unit);
    /// With no scale: each value is the index of a kindColour().
    HeatRaster(const Box& region, std::size_t side, std::vector<double> kinds);

    [[nodiscard]] QImage draw(const Box& view, QSize pixels, double density,
                              theme::Style style) const override;
    [[nodiscard]] std::shared_ptr<const ChartRaster> onLogAxis(Qt::Orientation axis) const override;
    [[nodiscard]] const ColourScale* scale() const override { return scale_ ? &*scale_ : nullptr; }
    [[nodiscard]] std::optional<double> valueAt(Point point) const override;

private:
    [[nodiscard]] std::optional<std::size_t> indexOf(double value, Interval range) const;

    Box region_;
    std::size_t side_;
    std::vector<double> values_;
    std::optional<ColourScale> scale_;
    Qt::Orientations logAxes_;
};

} // namespace bouncelab
