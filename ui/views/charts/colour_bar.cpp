#include "ui/views/charts/colour_bar.h"

#include "ui/widgets/drawing/ticks.h"

#include <QChart>
#include <QPainter>

namespace bouncelab {
namespace {

constexpr int barGap = 10;
constexpr int barThickness = 12;
constexpr int tickLength = 3;

std::vector<Tick> barTicks(const ColourScale& scale, const QChart& chart) {
    return roundTicks(scale.range, (chart.size().height() - 70) / 36);
}

} // namespace

ColourBar::ColourBar(QChart* chart) : QGraphicsItem(chart), chart_(chart) {
    hide();
}

void ColourBar::restyle(const QFont& font, theme::Style style) {
    font_ = font;
    style_ = style;
    update();
}

void ColourBar::display(std::shared_ptr<const ChartRaster> raster) {
    setVisible(raster != nullptr && raster->scale() != nullptr);
    if (bounds_ != chart_->rect()) {
        prepareGeometryChange();
        bounds_ = chart_->rect();
    }
    if (raster != raster_) {
        raster_ = std::move(raster);
        update();
    }
}

int ColourBar::barWidth() const {
    if (!raster_ || raster_->scale() == nullptr) {
        return 0;
    }
    const QFontMetrics metrics(font_);
    int widest = metrics.horizontalAdvance(QStringLiteral("0.00"));
    for (const Tick& tick : barTicks(*raster_->scale(), *chart_)) {
        widest = std::max(widest, metrics.horizontalAdvance(tick.label));
    }
    return barGap + barThickness + 3 * tickLength + widest + metrics.height();
}

void ColourBar::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) {
    const ColourScale& scale = *raster_->scale();
    const QRectF plot = chart_->plotArea();
    const QRectF bar(plot.right() + barGap, plot.top(), barThickness, plot.height());
    QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
    for (int stop = 0; stop <= 8; ++stop) {
        gradient.setColorAt(stop / 8.0, scaleColour(stop / 8.0, style_));
    }
    painter->fillRect(bar, gradient);

    painter->setPen(theme::styled(theme::text, style_));
    painter->setFont(font_);
    for (const Tick& tick : barTicks(scale, *chart_)) {
        const double y = bar.bottom() - bar.height() * (tick.value - scale.range.low) / scale.range.length();
        painter->drawLine(QPointF(bar.right(), y), QPointF(bar.right() + tickLength, y));
        painter->drawText(QRectF(bar.right() + 2 * tickLength, y - 20, 200, 40), Qt::AlignVCenter,
                          tick.label);
    }
    painter->save();
    QFont larger = font_;
    larger.setPixelSize(font_.pixelSize() + 1);
    painter->setFont(larger);
    painter->translate(plot.right() + barWidth(), bar.center().y());
    painter->rotate(-90);
    painter->drawText(QRectF(-500, -40, 1000, 42), Qt::AlignHCenter | Qt::AlignBottom,
                      withUnit(scale.label, scale.unit));
    painter->restore();
}

} // namespace bouncelab
