#pragma once

#include "ui/charts/chart_spec.h"

#include <QImage>

namespace bouncelab {

enum class PictureFormat { Png, Svg, Pdf };

/// The format that a file's extension names, if any.
std::optional<PictureFormat> pictureFormatOf(const QString& path);

/// The size of an exported picture. Lines and text have a fixed size on paper, so at twice the
/// resolution they are twice as many pixels wide.
struct PictureSize {
    QSize pixels{2000, 1250};
    double dpi = 300;

    /// How many pixels make one pixel of an ordinary screen, which has 96 to the inch.
    [[nodiscard]] double density() const { return dpi / 96; }
    /// Why no useful picture of this size can be made; empty if one can.
    [[nodiscard]] QString objection() const;
};

QImage chartImage(const ChartSpec& spec, const Box& view, PictureSize size);

/// The content of a file. Both throw std::runtime_error if it cannot be made.
QByteArray chartFile(const ChartSpec& spec, const Box& view, PictureSize size, PictureFormat format);
QByteArray pngFile(QImage image, double dpi);

} // namespace bouncelab
