#include "ui/charts/chart_canvas.h"

#include "ui/charts/chart_dots.h"
#include "ui/charts/chart_heading.h"
#include "ui/charts/chart_lines.h"
#include "ui/charts/chart_style.h"
#include "ui/charts/mark_layer.h"
#include "ui/charts/raster_layer.h"
#include "ui/style/theme.h"

#include <QCategoryAxis>
#include <QFontMetricsF>
#include <QGraphicsLayout>
#include <QGraphicsSimpleTextItem>
#include <QLineSeries>
#include <QScatterSeries>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr double lowerShare = 0.3;       // of the height, for a second plot
constexpr double leastLowerHeight = 125; // pixels

QCategoryAxis* newAxis() {
    auto* axis = new QCategoryAxis;
    axis->setRange(0, 1);
    axis->setStartValue(-1);
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setTruncateLabels(false);
    return axis;
}

std::vector<Tick> ticksOf(const ChartAxis& axis, Interval range, double most) {
    return axis.decades ? decadeTicks(range, most) : roundTicks(range, most);
}

/// Qt Charts cuts a long title's end, which is its unit. So the type shrinks, and then the label is cut.
void entitle(QCategoryAxis& axis, const ChartAxis& spec, double room) {
    constexpr int smallestPixels = 9;
    const auto excess = [&](const QFont& font) {
        return QFontMetricsF(font).horizontalAdvance(withUnit(spec.label, spec.unit)) - room;
    };
    QFont font = theme::font(axis.labelsFont().pixelSize() + 1);
    while (excess(font) > 0 && font.pixelSize() > smallestPixels) {
        font.setPixelSize(font.pixelSize() - 1);
    }
    QString label = spec.label;
    if (excess(font) > 0) {
        const QFontMetricsF metrics(font);
        label = metrics.elidedText(label, Qt::ElideRight, metrics.horizontalAdvance(label) - excess(font));
    }
    if (font != axis.titleFont()) {
        axis.setTitleFont(font);
    }
    // Qt Charts reads all text as HTML.
    if (const QString title = withUnit(label, spec.unit).toHtmlEscaped(); title != axis.titleText()) {
        axis.setTitleText(title);
    }
}

void label(QCategoryAxis& axis, Interval range, std::vector<Tick> ticks) {
    const QStringList old = axis.categoriesLabels();
    bool same = static_cast<std::size_t>(old.size()) == ticks.size();
    for (Tick& tick : ticks) {
        tick.value = std::clamp((tick.value - range.low) / range.length(), 0.0, 1.0);
        same = same && old.contains(tick.label) && axis.endValue(tick.label) == tick.value;
    }
    if (!same) {
        std::for_each(old.rbegin(), old.rend(), [&axis](const QString& name) { axis.remove(name); });
        for (const Tick& tick : ticks) {
            axis.append(tick.label, tick.value);
        }
    }
}

} // namespace

ChartCanvas::ChartCanvas(Medium medium, theme::Style style)
    : medium_(medium), style_(style), balls_(new QScatterSeries), noteBacking_(new QGraphicsRectItem(this)),
      note_(new QGraphicsSimpleTextItem(noteBacking_)) {
    layout()->setContentsMargins(0, 0, 0, 0);
    setBackgroundRoundness(0);
    setBackgroundPen(Qt::NoPen);
    legend()->hide();
    raster_ = new RasterLayer(this);
    heading_ = new ChartHeading(this);
    marks_ = new MarkLayer(this);
    connect(this, &QChart::plotAreaChanged, this, [this](const QRectF& plot) { marks_->setPlot(plot); });
    addAxis(xAxis_ = newAxis(), Qt::AlignBottom);
    addAxis(yAxis_ = newAxis(), Qt::AlignLeft);
    dots_ = new ChartDots(this);

    // Series are stacked in the order they are added, and the ball belongs on top of the usual few.
    for (std::size_t index = 0; index < 3; ++index) {
        line(index);
    }
    addSeries(balls_);
    balls_->attachAxis(xAxis_);
    balls_->attachAxis(yAxis_);

    noteBacking_->setZValue(100);
    connect(this, &QChart::plotAreaChanged, this, &ChartCanvas::placeNote);
    restyle();
}

double ChartCanvas::screenMagnification(const ChartSpec& spec) const {
    if (const auto* upper = dynamic_cast<const ChartCanvas*>(parentItem())) {
        return upper->magnification_;
    }
    // Qt Charts drops the axis titles from a chart that is lower than this for its type.
    const double leastHeight = spec.below ? 2 * leastLowerHeight : 150;
    return std::clamp(std::floor(10 * size().height() / leastHeight) / 10, 1.0, theme::magnification());
}

void ChartCanvas::restyle() {
    if (medium_ == Medium::Screen) {
        style_ = theme::windowStyle();
    }
    const int fontPixels = qRound(magnification_ * (medium_ == Medium::Screen ? 11 : 13));
    const auto ink = [this](QColor colour) { return theme::styled(colour, style_); };
    setBackgroundBrush(ink(theme::paper));
    heading_->restyle(fontPixels, ink(theme::text), magnification_);
    marks_->restyle(fontPixels, style_);
    raster_->restyle(fontPixels, style_);
    for (QCategoryAxis* axis : {xAxis_, yAxis_}) {
        axis->setLabelsFont(theme::font(fontPixels));
        axis->setLabelsColor(ink(theme::text));
        axis->setTitleBrush(ink(theme::text));
        axis->setLinePen(QPen(ink(theme::faintText), magnification_));
        axis->setGridLinePen(QPen(ink(theme::rule), 1));
    }
    balls_->setMarkerSize(11 * magnification_);
    balls_->setBrush(ink(theme::orange));
    balls_->setPen(QPen(ink(theme::text), 1));
    noteBacking_->setBrush(ink(QColor(255, 255, 255, 225)));
    noteBacking_->setPen(QPen(ink(theme::rule), 1));
    note_->setFont(theme::font(fontPixels + 1));
    note_->setBrush(ink(theme::text));
}

void ChartCanvas::display(const ChartSpec& plain, const Box& view) {
    if (medium_ == Medium::Screen &&
        (style_ != theme::windowStyle() || magnification_ != screenMagnification(plain))) {
        magnification_ = screenMagnification(plain);
        restyle();
    }
    const ChartSpec spec = styledChart(plain, style_);
    view_ = view;
    heading_->arrange(medium_ == Medium::File ? spec.title.simplified() : QString(), spec.series,
                      size().width());
    const int top = qCeil(heading_->boundingRect().height());
    const int lower =
        spec.below ? qRound(std::max(size().height() * lowerShare, leastLowerHeight * magnification_)) : 0;
    raster_->display(spec.raster, view);
    const QMargins usual = medium_ == Medium::Screen ? QMargins(2, top, 8, 0) : QMargins(10, top + 4, 16, 8);

    xAxis_->setTitleVisible(!spec.below);
    xAxis_->setLabelsVisible(!spec.below);
    std::vector<Tick> xTicks = ticksOf(spec.x, view.x, size().width() / 50);
    if (!xTicks.empty()) {
        const auto longest = std::ranges::max(xTicks, {}, [](const Tick& tick) { return tick.label.size(); });
        const double room = QFontMetricsF(xAxis_->labelsFont()).horizontalAdvance(longest.label) + 30;
        xTicks = ticksOf(spec.x, view.x, (size().width() - 70 * magnification_) / std::max(room, 42.0));
    }
    // The last label is centred on its tick, and may reach beyond the plot.
    const double overhang =
        xTicks.empty() ? 0
                       : QFontMetricsF(xAxis_->labelsFont()).horizontalAdvance(xTicks.back().label) / 2 + 2 -
                             (view.x.high - xTicks.back().value) / view.x.length() * (size().width() - 100) -
                             usual.right();
    setMargins(usual + QMargins(0, 0, std::max(raster_->barWidth(), qCeil(overhang)),
                                spec.below ? lower - usual.bottom() : 0));
    const double textRow = QFontMetricsF(xAxis_->labelsFont()).height() + 7;
    const int rowsBelowPlot = spec.below ? 0 : spec.x.label.isEmpty() ? 1 : 2;
    entitle(*xAxis_, spec.x, size().width() - margins().right() - 4 * textRow);
    entitle(*yAxis_, spec.y,
            size().height() - margins().top() - margins().bottom() - (rowsBelowPlot + 0.5) * textRow);
    label(*xAxis_, view.x, std::move(xTicks));
    label(*yAxis_, view.y,
          ticksOf(spec.y, view.y, std::max(((size().height() - lower) / magnification_ - 70) / 26, 3.0)));
    displaySeries(spec);
    std::vector<TimeMark> marks = spec.marks;
    std::erase_if(marks, [this](const TimeMark& mark) {
        return medium_ == Medium::File && mark.kind != TimeMark::Kind::Horizon;
    });
    marks_->setMarks(std::move(marks), view.x);
    dots_->display(spec, view, magnification_);
    if (note_->text() != spec.note) {
        note_->setText(spec.note);
    }
    placeNote();
    if (spec.below) {
        displayBelow(*spec.below, lower);
    } else if (below_ != nullptr) {
        below_->hide();
    }
}

void ChartCanvas::displayBelow(ChartSpec spec, double height) {
    if (below_ == nullptr) {
        below_ = new ChartCanvas(medium_, style_);
        below_->setParentItem(this);
        below_->setBackgroundVisible(false);
        // Qt Charts gives an axis too small a share of a low chart to hold its title.
        belowTitle_ = new QGraphicsSimpleTextItem(below_);
    }
    belowTitle_->setFont(xAxis_->titleFont());
    belowTitle_->setBrush(xAxis_->titleBrush());
    belowTitle_->setText(withUnit(spec.x.label, spec.x.unit));
    const QSizeF title = belowTitle_->boundingRect().size();
    below_->show();
    below_->setGeometry(0, size().height() - height, size().width(), height - title.height());
    spec.x = {.range = view_.x};
    below_->display(spec, naturalView(spec));

    // Each plot is as wide as its own labels allow, so the wider one is drawn in to match the other.
    const QRectF upper = settle();
    const QRectF lower = below_->settle();
    for (const auto& [canvas, own, other] : {std::tuple{this, upper, lower}, {below_, lower, upper}}) {
        canvas->setMargins(canvas->margins() + QMargins(qRound(std::max(other.left() - own.left(), 0.0)), 0,
                                                        qRound(std::max(own.right() - other.right(), 0.0)),
                                                        0));
        canvas->settle();
    }
    belowTitle_->setPos(plotArea().center().x() - title.width() / 2,
                        below_->size().height() - (medium_ == Medium::File ? 8 : 1));
}

void ChartCanvas::displaySeries(const ChartSpec& spec) {
    std::size_t used = 0;
    const auto fill = [&](const QPolygonF& points, const QPen& pen) {
        QLineSeries& series = line(used++);
        if (series.pen() != pen) {
            series.setPen(pen);
        }
        if (series.points() != points) {
            series.replace(points);
        }
    };
    QList<QPointF> balls;
    std::vector<ChartSeries> backToFront = spec.series;
    std::ranges::stable_partition(backToFront, &ChartSeries::behind);
    for (const ChartSeries& series : backToFront) {
        if (series.dots) {
            continue;
        }
        QPen pen = penOf(series, magnification_);
        if (medium_ == Medium::File && series.dashes == Qt::SolidLine) {
            // Qt Charts draws a solid line as separate segments, but a dashed one as one path that can be
            // edited.
            pen.setDashPattern({999999, 0});
        } else if (series.dashes == Qt::SolidLine && pen.widthF() > 1) {
            // Round ends on all those segments would be half the cost of a live chart.
            pen.setCapStyle(Qt::SquareCap);
            pen.setJoinStyle(Qt::BevelJoin);
        }
        for (const QPolygonF& piece : medium_ == Medium::File
                                          ? linesForFile(series, view_)
                                          : linesForScreen(series, view_, size().width())) {
            fill(piece, pen);
        }
        if (series.ballOnTip && series.tip && view_.x.contains(series.tip->x) &&
            view_.y.contains(series.tip->y)) {
            balls << inUnitSquare(*series.tip, view_);
        }
    }
    while (used < lines_.size()) {
        fill({}, lines_[used]->pen());
    }
    if (balls_->points() != balls) {
        balls_->replace(balls);
    }
}

QLineSeries& ChartCanvas::line(std::size_t index) {
    if (index == lines_.size()) {
        auto* series = lines_.emplace_back(new QLineSeries);
        addSeries(series);
        series->attachAxis(xAxis_);
        series->attachAxis(yAxis_);
    }
    return *lines_[index];
}

QRectF ChartCanvas::settle() {
    layout()->invalidate();
    layout()->activate();
    return plotArea();
}

void ChartCanvas::placeNote() {
    noteBacking_->setVisible(!note_->text().isEmpty());
    noteBacking_->setRect(note_->boundingRect().adjusted(-5, -3, 5, 3));
    // Divergence rises from the lower left and levels off at the top, which leaves this corner free.
    noteBacking_->setPos(plotArea().bottomRight() - noteBacking_->rect().bottomRight() - QPointF(4, 4));
}

Point ChartCanvas::valueAt(QPointF position) const {
    const QRectF plot = plotArea();
    return {view_.x.low + view_.x.length() * (position.x() - plot.left()) / plot.width(),
            view_.y.low + view_.y.length() * (plot.bottom() - position.y()) / plot.height()};
}

QPointF ChartCanvas::positionOf(Point value) const {
    const QRectF plot = plotArea();
    const QPointF unit = inUnitSquare(value, view_);
    return {plot.left() + unit.x() * plot.width(), plot.bottom() - unit.y() * plot.height()};
}

} // namespace bouncelab
