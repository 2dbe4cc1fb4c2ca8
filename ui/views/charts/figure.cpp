#include "ui/views/charts/figure.h"

#include "core/base/errors.h"
#include "core/run/job.h"
#include "ui/views/charts/chart_canvas.h"
#include "ui/widgets/drawing/marked_text.h"

#include <QCoreApplication>
#include <QGraphicsScene>
#include <QPainter>

#include <cmath>

namespace bouncelab {

namespace {

constexpr double figureMargin = 8;

/// Returns the height that it took.
double paintCaption(QPainter& painter, QSizeF size, const Figure& figure) {
    TextBlock caption;
    caption.set(figure.caption.simplified(), true, theme::font(12, false, figure.typeface),
                size.width() - 2 * figureMargin, Qt::AlignLeft);
    const double height = caption.height() > 0 ? caption.height() + figureMargin : 0;
    if (height > 0 && size.height() - height < leastChartSize.height()) {
        throw InputError(
            QCoreApplication::translate(
                "Figure",
                "The caption leaves the chart no room. Make the picture higher, or the font smaller.")
                .toStdString());
    }
    caption.paint(painter, {figureMargin, size.height() - height}, theme::styled(theme::text, figure.style));
    return height;
}

} // namespace

QSize gridFor(std::size_t charts, QSizeF size) {
    constexpr double bestShape = 1.8; // width over height
    const int count = std::max(static_cast<int>(charts), 1);
    const auto cost = [&](QSize grid) {
        const QSizeF cell(size.width() / grid.width(), size.height() / grid.height());
        const int empty = grid.width() * grid.height() - count;
        return std::pair(cell.expandedTo(leastChartSize) != cell,
                         std::abs(std::log(cell.width() / cell.height() / bestShape)) + 0.3 * empty);
    };
    QSize best(1, count);
    for (int columns = 2; columns <= count; ++columns) {
        const QSize grid(columns, (count + columns - 1) / columns);
        best = cost(grid) < cost(best) ? grid : best;
    }
    return best;
}

double paintTitle(QPainter& painter, QSizeF size, const Figure& figure) {
    constexpr qsizetype longest = 300;
    TextBlock title;
    title.set(figure.title.simplified().left(longest), figure.isTitleTyped,
              theme::font(17, true, figure.typeface), size.width() - 2 * figureMargin, Qt::AlignHCenter);
    title.paint(painter, {figureMargin, figureMargin}, theme::styled(theme::text, figure.style));
    return title.height() > 0 ? std::min(title.height(), size.height() / 4) + 1.5 * figureMargin : 0;
}

void paintFigure(QPainter& painter, QSizeF size, const Figure& figure) {
    aside([&] {
        painter.fillRect(QRectF({}, size + QSizeF(1, 1)), theme::styled(theme::paper, figure.style));
    });
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    const double top = paintTitle(painter, size, figure);
    const double bottom = size.height() - paintCaption(painter, size, figure);
    const QSize grid = gridFor(figure.charts.size(), size);
    const QSizeF cell(size.width() / grid.width(), (bottom - top) / grid.height());

    QGraphicsScene scene;
    const auto columns = static_cast<std::size_t>(grid.width());
    for (std::size_t column = 0; column < columns; ++column) {
        std::vector<ChartCanvas*> stack;
        QRectF place({static_cast<double>(column) * cell.width(), top}, cell);
        for (std::size_t i = column; i < figure.charts.size(); i += columns) {
            auto* canvas =
                stack.emplace_back(new ChartCanvas(ChartCanvas::Medium::File, figure.style, figure.typeface));
            scene.addItem(canvas);
            canvas->setGeometry(place);
            canvas->display(figure.charts[i].spec, figure.charts[i].view);
            canvas->settle(); // sizes the axes, between which the next pass fits the plot
            place.translate(0, cell.height());
            checkpoint();
        }
        ChartCanvas::lineUp(stack);
        for (const ChartCanvas* canvas : stack) {
            for (const std::pair<QRectF, PlotContent>& plot : canvas->plots()) {
                aside([&] {
                    QImage raster;
                    plot.second.paint(painter, plot.first, raster);
                });
            }
        }
    }
    scene.render(&painter, QRectF({}, size), QRectF({}, size), Qt::IgnoreAspectRatio);
}

} // namespace bouncelab
