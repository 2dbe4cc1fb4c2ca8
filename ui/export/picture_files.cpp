#include "ui/export/picture_files.h"

#include "core/format/scenario_file.h"
#include "core/run/job.h"
#include "ui/export/companion.h"
#include "ui/widgets/drawing/marked_text.h"
#include "ui/widgets/style/phrase.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QFileInfo>
#include <QFontInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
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

/// Qt names its font by an alias that only its own system knows, and some versions do not escape the title.
QByteArray finishedSvg(const QByteArray& svg, const QString& title, QString family) {
    static const QRegularExpression titleElement(QStringLiteral("<title>([^<]*)</title>"));
    static const QRegularExpression font(QStringLiteral(R"(font-family="[^"]*")"));
    static const QRegularExpression unsafe(QStringLiteral(R"([\\'"<>&])"));
    QString text = QString::fromUtf8(svg);
    text.replace(font, QStringLiteral(R"(font-family="'%1', sans-serif")").arg(family.remove(unsafe)));
    const QRegularExpressionMatch given = titleElement.match(text);
    text.replace(given.capturedStart(1), given.capturedLength(1), title.toHtmlEscaped());
    return withoutControlCodes(text.toUtf8());
}

/// What a file's metadata call the picture; even one that shows no title has a name.
QString nameOf(const QString& title, const Scenario& scenario) {
    for (const QString& name : {title, QString::fromStdString(scenario.title())}) {
        if (const QString plain = name.left(300).replace(QChar(0), u' ').simplified(); !plain.isEmpty()) {
            return plain;
        }
    }
    return translated(scenario.model->info.title);
}

/// Empty if there is not enough memory. Qt's encoder leaks if it is broken off, so one that is cancelled is
/// left to finish by itself.
QByteArray encodedAsPng(const QImage& image) {
    thread_local Job encoder;
    const auto file = std::make_shared<QByteArray>();
    encoder.start([image, file] {
        QBuffer buffer(file.get());
        if (!image.save(&buffer, "PNG")) {
            file->clear();
        }
        return nullptr;
    });
    encoder.await();
    return *file;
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
        paintOn(image, size.density(), figure, size);
        image.reinterpretAsFormat(QImage::Format_RGB32); // the paper has made it opaque
    }
    return image;
}

QImage titledScene(const SceneCamera& camera, const QString& title, theme::Style style, PictureSize size) {
    QImage image(size.pixels, QImage::Format_RGB32);
    if (!image.isNull()) {
        aside([&, paper = theme::styled(theme::paper, style)] { image.fill(paper); });
        QPainter painter(&image);
        painter.scale(size.density(), size.density());
        const int top =
            qCeil(size.density() * paintTitle(painter, size.drawingSize(),
                                              {.title = title, .style = style, .isTitleTyped = true}));
        painter.resetTransform();
        const QImage scene = camera(size.pixels - QSize(0, top), size.density(), style);
        aside([&] { painter.drawImage(0, top, scene); });
    }
    return image;
}

QByteArray pngFile(QImage image, double dpi, const Scenario& scenario) {
    const int dotsPerMetre = qRound(dpi * 1000 / millimetresPerInch);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    image.setText(QStringLiteral("Title"), nameOf(image.text(QStringLiteral("Title")), scenario));
    image.setText(QStringLiteral("Software"), programAndVersion());
    QString text;
    aside([&] { text = QString::fromStdString(scenarioText(scenario)); });
    // To JSON a tab is white space. It makes Qt write a UTF-8 chunk even where Latin-1 would do.
    image.setText(QString::fromLatin1(scenarioKeyword), text + u'\t');
    QByteArray file = encodedAsPng(image);
    if (file.isEmpty()) {
        throw std::runtime_error(QCoreApplication::translate(
                                     "PictureSize", "There is not enough memory for a picture of this size.")
                                     .toStdString());
    }
    return file;
}

QByteArray figureFile(const Figure& figure, PictureSize size, PictureFormat format,
                      const Scenario& scenario) {
    const bool single = figure.title.isEmpty() && figure.charts.size() == 1;
    const QString& shown = single ? figure.charts.front().spec.title : figure.title;
    const bool isTyped = single ? figure.charts.front().spec.isTitleTyped : figure.isTitleTyped;
    const QString title = nameOf(isTyped ? flattened(shown) : shown, scenario);
    if (format == PictureFormat::Png) {
        QImage image = figureImage(figure, size);
        image.setText(QStringLiteral("Title"), title);
        return pngFile(std::move(image), size.dpi, scenario);
    }
    const QRect page({}, (QSizeF(size.pixels) * screenDpi / size.dpi).toSize());
    const double scale = size.density() * screenDpi / size.dpi;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == PictureFormat::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(screenDpi);
        svg.setSize(page.size());
        svg.setViewBox(page);
        svg.setDescription(programAndVersion());
        paintOn(svg, scale, figure, size);
    } else {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(screenDpi);
        pdf.setPageSize(
            QPageSize(QSizeF(size.pixels) / size.dpi, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setTitle(title);
        pdf.setCreator(programAndVersion());
        paintOn(pdf, scale, figure, size);
    }
    QByteArray file = buffer.data();
    if (format == PictureFormat::Svg) {
        const QString family = QFontInfo(theme::font(13, false, figure.typeface)).family();
        aside([&] { file = finishedSvg(file, title, family); });
    }
    return file;
}

} // namespace bouncelab
