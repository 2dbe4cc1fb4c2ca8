#pragma once

#include "core/scenario/scenario.h"
#include "ui/views/charts/figure.h"

#include <QImage>

#include <functional>

namespace bouncelab {

enum class PictureFormat { Png, Svg, Pdf };

/// The format that a file's extension names, if any.
std::optional<PictureFormat> pictureFormatOf(const QString& path);

inline constexpr double millimetresPerInch = 25.4;

/// The size of an exported picture. Lines and text have a fixed size on paper, so at twice the
/// resolution they are twice as many pixels wide.
struct PictureSize {
    QSize pixels{2000, 1250};
    double dpi = 300;
    double fontPoints = 10; ///< Of the labels on the axes. Other text, and lines, keep in proportion.

    /// How many pixels make one pixel of a drawing, in which those labels are 13 high.
    [[nodiscard]] double density() const { return dpi / 72 * fontPoints / 13; }
    [[nodiscard]] QSizeF drawingSize() const { return QSizeF(pixels) / density(); }
    /// Why no useful picture of this size, with this many charts, can be made; empty if one can.
    [[nodiscard]] QString objection(std::size_t charts = 1) const;
};

/// Draws the scene. Lines and text are `density` times their usual size.
using SceneCamera = std::function<QImage(QSize pixels, double density, theme::Style style)>;

// Both are null if there is not enough memory.
QImage figureImage(const Figure& figure, PictureSize size);
QImage titledScene(const SceneCamera& camera, const QString& title, theme::Style style, PictureSize size);

// The content of a file. Each names the program's version, and a PNG carries the scenario.
// Their heavy steps are slow work. All throw std::runtime_error if it cannot be made.
QByteArray pngFile(QImage image, double dpi, const Scenario& scenario);
QByteArray figureFile(const Figure& figure, PictureSize size, PictureFormat format, const Scenario& scenario);

} // namespace bouncelab
