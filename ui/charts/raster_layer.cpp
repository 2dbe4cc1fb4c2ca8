#include "ui/charts/raster_layer.h"

#include "ui/graphics/ticks.h"

#include <QChart>
#include <QPaintEngine>
#include <QPainter>

namespace bouncelab {
namespace {

constexpr double aboveGridBelowSeries = 2.5;
constexpr double printDensity = 300.0 / 96; // for SVG and PDF, which have no pixels of their own
constexpr int barGap = 10;
constexpr int barThickness = 12;
constexpr int tickLength = 3;

std::vector<Tick> barTicks(const ColourScale& scale, const QChart& chart) {
    return roundTicks(scale.range, (chart.size().height() - 70) / 36);
}

} // namespace

RasterLayer::RasterLayer(QChart* chart) : QGraphicsItem(chart), chart_(chart) {
    setZValue(aboveGridBelowSeries);
}

void RasterLayer::restyle(int fontPixels, theme::Style style) {
    fontPixels_ = fontPixels;
    style_ = style;
    drawn_ = {};
    update();
}

void RasterLayer::display(std::shared_ptr<const ChartRaster> raster, const Box& view) {
    setVisible(raster != nullptr);
    if (bounds_ != chart_->rect()) {
        prepareGeometryChange();
        bounds_ = chart_->rect();
    }
    if (raster != raster_ || view != view_) {
        raster_ = std::move(raster);
        view_ = view;
        drawn_ = {};
        update();
    }
}

int RasterLayer::barWidth() const {
    if (!raster_ || raster_->scale() == nullptr) {
        return 0;
    }
    const QFontMetrics metrics(theme::font(fontPixels_));
    int widest = metrics.horizontalAdvance(QStringLiteral("0.00"));
    for (const Tick& tick : barTicks(*raster_->scale(), *chart_)) {
        widest = std::max(widest, metrics.horizontalAdvance(tick.label));
    }
    return barGap + barThickness + 3 * tickLength + widest + metrics.height();
}

void RasterLayer::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    const QRectF plot = chart_->plotArea();
    if (!raster_ || plot.isEmpty()) {
        return;
    }
    const QPaintEngine::Type engine = painter->paintEngine()->type();
    const double density = engine == QPaintEngine::SVG || engine == QPaintEngine::Pdf
                               ? printDensity
                               : painter->deviceTransform().m11();
    const QSize pixels = (plot.size() * density).toSize().expandedTo({1, 1});
    if (drawn_.size() != pixels) {
        drawn_ = raster_->draw(view_, pixels, density, style_);
    }
    painter->setRenderHint(QPainter::LosslessImageRendering);
    painter->setRenderHint(QPainter::Antialiasing, false);
    painter->drawImage(QRectF(plot.topLeft(), QSizeF(pixels) / density), drawn_);
    if (const ColourScale* scale = raster_->scale()) {
        paintBar(*painter, *scale);
    }
}

void RasterLayer::paintBar(QPainter& painter, const ColourScale& scale) const {
    const QRectF plot = chart_->plotArea();
    const QRectF bar(plot.right() + barGap, plot.top(), barThickness, plot.height());
    QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
    for (int stop = 0; stop <= 8; ++stop) {
        gradient.setColorAt(stop / 8.0, scaleColour(stop / 8.0, style_));
    }
    painter.fillRect(bar, gradient);

    painter.setPen(theme::styled(theme::text, style_));
    painter.setFont(theme::font(fontPixels_));
    for (const Tick& tick : barTicks(scale, *chart_)) {
        const double y = bar.bottom() - bar.height() * (tick.value - scale.range.low) / scale.range.length();
        painter.drawLine(QPointF(bar.right(), y), QPointF(bar.right() + tickLength, y));
        painter.drawText(QRectF(bar.right() + 2 * tickLength, y - 20, 200, 40), Qt::AlignVCenter, tick.label);
    }
    painter.save();
    painter.setFont(theme::font(fontPixels_ + 1));
    painter.translate(plot.right() + barWidth(), bar.center().y());
    painter.rotate(-90);
    painter.drawText(QRectF(-500, -40, 1000, 42), Qt::AlignHCenter | Qt::AlignBottom,
                     withUnit(scale.label, scale.unit));
    painter.restore();
}

} // namespace bouncelab
