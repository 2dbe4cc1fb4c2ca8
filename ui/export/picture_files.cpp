#include "ui/export/picture_files.h"

#include "ui/charts/chart_canvas.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QFileInfo>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace bouncelab {
namespace {

constexpr int screenDpi = 96;
constexpr double millimetresPerInch = 25.4;

void paintChart(QPaintDevice& device, const QRectF& target, const ChartSpec& spec, const Box& view,
                QSizeF size) {
    QGraphicsScene scene;
    auto* canvas = new ChartCanvas(ChartCanvas::Medium::File);
    scene.addItem(canvas);
    canvas->resize(size);
    canvas->display(spec, view);
    // The first pass sizes the axes and the legend, the second fits the plot between them.
    for (int pass = 0; pass < 2; ++pass) {
        canvas->layout()->invalidate();
        canvas->layout()->activate();
    }
    QPainter painter(&device);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    scene.render(&painter, target, QRectF({}, size), Qt::IgnoreAspectRatio);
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

QString PictureSize::objection() const {
    constexpr int longestSide = 16000;
    constexpr double mostPixels = 100e6;
    constexpr QSizeF smallest(240, 160);
    if (!(dpi >= 24 && dpi <= 2400)) {
        return QCoreApplication::translate("PictureSize", "The resolution must be from 24 to 2400 dpi.");
    }
    if (std::max(pixels.width(), pixels.height()) > longestSide ||
        1.0 * pixels.width() * pixels.height() > mostPixels) {
        return QCoreApplication::translate("PictureSize",
                                           "A picture can have 16000 pixels a side, and 100 million in all.");
    }
    if (const QSize least = (smallest * density()).toSize(); pixels.expandedTo(least) != pixels) {
        return QCoreApplication::translate("PictureSize", "At %1 dpi the text needs at least %2 × %3 pixels. "
                                                          "Make the picture larger or the resolution lower.")
            .arg(dpi)
            .arg(least.width())
            .arg(least.height());
    }
    return {};
}

QImage chartImage(const ChartSpec& spec, const Box& view, PictureSize size) {
    QImage image(size.pixels, QImage::Format_ARGB32_Premultiplied);
    if (!image.isNull()) {
        image.fill(Qt::white);
        paintChart(image, image.rect(), spec, view, QSizeF(size.pixels) / size.density());
    }
    return std::move(image).convertToFormat(QImage::Format_RGB32);
}

QByteArray pngFile(QImage image, double dpi) {
    const int dotsPerMetre = qRound(dpi * 1000 / millimetresPerInch);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    QBuffer buffer;
    if (!image.save(&buffer, "PNG")) {
        throw std::runtime_error("There is not enough memory for a picture of this size.");
    }
    return buffer.data();
}

QByteArray chartFile(const ChartSpec& spec, const Box& view, PictureSize size, PictureFormat format) {
    if (format == PictureFormat::Png) {
        return pngFile(chartImage(spec, view, size), size.dpi);
    }
    const QRect page({}, (QSizeF(size.pixels) / size.density()).toSize());
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == PictureFormat::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(screenDpi);
        svg.setSize(page.size());
        svg.setViewBox(page);
        svg.setDescription(QStringLiteral("Bounce Lab"));
        paintChart(svg, page, spec, view, page.size());
    } else {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(screenDpi);
        pdf.setPageSize(
            QPageSize(QSizeF(page.size()) / screenDpi, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setTitle(spec.title);
        pdf.setCreator(QStringLiteral("Bounce Lab"));
        paintChart(pdf, page, spec, view, page.size());
    }
    return buffer.data();
}

} // namespace bouncelab
