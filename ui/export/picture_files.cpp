#include "ui/export/picture_files.h"

#include "core/io/png_text.h"
#include "core/io/scenario_file.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <algorithm>

namespace bouncelab {
namespace {

constexpr int screenDpi = 96;

void paintOn(QPaintDevice& device, double scale, const Figure& figure, PictureSize size) {
    QPainter painter(&device);
    painter.scale(scale, scale);
    paintFigure(painter, size.drawingSize(), figure);
}

/// Qt lets control codes in a title through, and one of them makes the whole file unreadable as XML.
QByteArray withoutControlCodes(QByteArray svg) {
    std::ranges::replace_if(svg, [](unsigned char c) { return c < ' ' && c != '\n'; }, ' ');
    return svg.replace("\uFFFE", " ").replace("\uFFFF", " ");
}

} // namespace

std::optional<PictureFormat> pictureFormatOf(const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    for (const auto& [name, format] : {std::pair{u"png", PictureFormat::Png},
                                       {u"svg", PictureFormat::Svg},
                                       {u"pdf", PictureFormat::Pdf}}) {
        if (suffix == QStringView(name)) {
            return format;
        }
    }
    return std::nullopt;
}

QString PictureSize::objection(std::size_t charts) const {
    constexpr int longestSide = 16000;
    constexpr double mostPixels = 100e6;
    if (!Interval{24, 2400}.contains(dpi)) {
        return QCoreApplication::translate("PictureSize", "The resolution must be from 24 to 2400 dpi.");
    }
    if (!Interval{4, 72}.contains(fontPoints)) {
        return QCoreApplication::translate("PictureSize", "The font size must be from 4 to 72 points.");
    }
    if (std::max(pixels.width(), pixels.height()) > longestSide ||
        1.0 * pixels.width() * pixels.height() > mostPixels) {
        return QCoreApplication::translate("PictureSize",
                                           "A picture can have 16000 pixels a side, and 100 million in all.");
    }
    const QSize grid = gridFor(charts, drawingSize());
    const QSizeF needed(leastChartSize.width() * grid.width(), leastChartSize.height() * grid.height());
    if (const QSize least = (needed * density()).toSize(); pixels.expandedTo(least) != pixels) {
        const QSizeF paper = QSizeF(least) * millimetresPerInch / dpi;
        return QCoreApplication::translate("PictureSize",
                                           "The text needs at least %1 × %2 pixels (%3 × %4 mm). "
                                           "Make the picture larger or the font smaller.")
            .arg(least.width())
            .arg(least.height())
            .arg(qCeil(paper.width()))
            .arg(qCeil(paper.height()));
    }
    return {};
}

QImage figureImage(const Figure& figure, PictureSize size) {
    // With an alpha channel, Qt leaves out the coloured fringes that suit only one screen's pixels.
    QImage image(size.pixels, QImage::Format_ARGB32_Premultiplied);
    if (!image.isNull()) {
        image.fill(theme::styled(theme::paper, figure.style));
        paintOn(image, size.density(), figure, size);
    }
    return std::move(image).convertToFormat(QImage::Format_RGB32);
}

QByteArray pngFile(QImage image, double dpi, const Scenario& scenario) {
    const int dotsPerMetre = qRound(dpi * 1000 / millimetresPerInch);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    QBuffer buffer;
    if (!image.save(&buffer, "PNG")) {
        throw std::runtime_error(QCoreApplication::translate(
                                     "PictureSize", "There is not enough memory for a picture of this size.")
                                     .toStdString());
    }
    return QByteArray::fromStdString(
        withPngText(buffer.data().toStdString(), scenarioKeyword, scenarioText(scenario)));
}

QByteArray chartFile(const ChartSpec& spec, const Box& view, PictureFormat format, const Scenario& scenario) {
    return figureFile({.charts = {{spec, view}}}, {}, format, scenario);
}

QByteArray figureFile(const Figure& figure, PictureSize size, PictureFormat format,
                      const Scenario& scenario) {
    if (format == PictureFormat::Png) {
        return pngFile(figureImage(figure, size), size.dpi, scenario);
    }
    const QRect page({}, (QSizeF(size.pixels) * screenDpi / size.dpi).toSize());
    const double scale = size.density() * screenDpi / size.dpi;
    const QString title = figure.charts.size() == 1 ? figure.charts.front().spec.title : figure.title;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == PictureFormat::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(screenDpi);
        svg.setSize(page.size());
        svg.setViewBox(page);
        svg.setDescription(QStringLiteral("Bounce Lab"));
        paintOn(svg, scale, figure, size);
    } else {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(screenDpi);
        pdf.setPageSize(
            QPageSize(QSizeF(page.size()) / screenDpi, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setTitle(title);
        pdf.setCreator(QStringLiteral("Bounce Lab"));
        paintOn(pdf, scale, figure, size);
    }
    return format == PictureFormat::Svg ? withoutControlCodes(buffer.data()) : buffer.data();
}

} // namespace bouncelab
