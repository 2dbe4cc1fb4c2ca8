#include "ui/views/charts/chart_canvas.h"

#include "ui/views/charts/axis_ticks.h"
#include "ui/views/charts/axis_title.h"
#include "ui/views/charts/chart_heading.h"
#include "ui/views/charts/chart_lines.h"
#include "ui/views/charts/chart_style.h"
#include "ui/views/charts/colour_bar.h"
#include "ui/views/charts/mark_layer.h"
#include "ui/widgets/style/theme.h"

#include <QCategoryAxis>
#include <QFontMetricsF>
#include <QGraphicsLayout>
#include <QGraphicsSimpleTextItem>
#include <QScatterSeries>

#include <algorithm>
#include <cmath>
#include <limits>

namespace bouncelab {
namespace {

constexpr double lowerShare = 0.3;       // of the height, for a second plot
constexpr double leastLowerHeight = 125; // pixels
constexpr double timeAxisHeight = 50;    // pixels, with its labels and title

QCategoryAxis* newAxis() {
    auto* axis = new QCategoryAxis;
    axis->setRange(0, 1);
    axis->setStartValue(-1);
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setTruncateLabels(false);
    axis->setGridLineVisible(false); // it belongs under the plot's content, which paints it
    return axis;
}

/// Past the powers of ten that a number can have, the exponents themselves make the better axis.
ChartAxis readable(ChartAxis axis, Interval range) {
    constexpr double mostDecades = 330;
    if (axis.decades && std::max(-range.low, range.high) > mostDecades) {
        return {.label = QStringLiteral("log₁₀ %1").arg(axis.label),
                .unit = axis.unit,
                .typedLabel = axis.typedLabel};
    }
    return axis;
}

/// Returns where the ticks lie, from 0 to 1.
QList<double> label(QCategoryAxis& axis, Interval range, std::vector<Tick> ticks) {
    const QStringList old = axis.categoriesLabels();
    bool same = static_cast<std::size_t>(old.size()) == ticks.size();
    QList<double> places;
    for (Tick& tick : ticks) {
        tick.value = std::clamp((tick.value - range.low) / range.length(), 0.0, 1.0);
        tick.label = tick.label.toHtmlEscaped(); // Qt reads it as HTML, and it may be the user's text
        places << tick.value;
        same = same && old.contains(tick.label) && axis.endValue(tick.label) == tick.value;
    }
    if (!same) {
        std::for_each(old.rbegin(), old.rend(), [&axis](const QString& name) { axis.remove(name); });
        for (const Tick& tick : ticks) {
            axis.append(tick.label, tick.value);
        }
    }
    return places;
}

Box widenedToScale(const Box& view, QSizeF plot) {
    const double perPixel = std::max(view.x.length() / plot.width(), view.y.length() / plot.height());
    const auto about = [perPixel](Interval range, double pixels) {
        return Interval{range.middle() - perPixel * pixels / 2, range.middle() + perPixel * pixels / 2};
    };
    return {about(view.x, plot.width()), about(view.y, plot.height())};
}

} // namespace

ChartCanvas::ChartCanvas(Medium medium, theme::Style style, QString typeface)
    : medium_(medium), style_(style), typeface_(std::move(typeface)), balls_(new QScatterSeries),
      noteBacking_(new QGraphicsRectItem(this)), note_(new QGraphicsSimpleTextItem(noteBacking_)) {
    layout()->setContentsMargins(0, 0, 0, 0);
    setBackgroundVisible(false);
    legend()->hide();
    content_ = new PlotLayer(this);
    content_->setVisible(medium == Medium::Screen);
    colourBar_ = new ColourBar(this);
    heading_ = new ChartHeading(this);
    marks_ = new MarkLayer(this);
    xTitle_ = new AxisTitle(this, Qt::Horizontal);
    yTitle_ = new AxisTitle(this, Qt::Vertical);
    addAxis(xAxis_ = newAxis(), Qt::AlignBottom);
    addAxis(yAxis_ = newAxis(), Qt::AlignLeft);
    addSeries(balls_);
    balls_->attachAxis(xAxis_);
    balls_->attachAxis(yAxis_);

    noteBacking_->setZValue(100);
    connect(this, &QChart::plotAreaChanged, this, &ChartCanvas::followPlot);
    restyle();
}

double ChartCanvas::screenMagnification(const ChartSpec& spec) const {
    if (const auto* upper = dynamic_cast<const ChartCanvas*>(parentItem())) {
        return upper->magnification_;
    }
    // In a chart that is lower than this for its type, the text would leave the plot no room.
    const double leastHeight = spec.below ? 2 * leastLowerHeight : 150;
    return std::clamp(std::floor(10 * size().height() / leastHeight) / 10, 1.0, theme::magnification());
}

void ChartCanvas::restyle() {
    if (medium_ == Medium::Screen) {
        style_ = theme::windowStyle();
    }
    const int fontPixels = qRound(magnification_ * (medium_ == Medium::Screen ? 11 : 13));
    const auto ink = [this](QColor colour) { return theme::styled(colour, style_); };
    heading_->restyle(typeOf(fontPixels), style_, magnification_);
    marks_->restyle(typeOf(fontPixels), style_);
    colourBar_->restyle(typeOf(fontPixels), style_);
    xTitle_->setDefaultTextColor(ink(theme::text));
    yTitle_->setDefaultTextColor(ink(theme::text));
    for (QCategoryAxis* axis : {xAxis_, yAxis_}) {
        axis->setLabelsFont(typeOf(fontPixels));
        axis->setLabelsColor(ink(theme::text));
        axis->setLinePen(QPen(ink(theme::faintText), magnification_));
    }
    balls_->setMarkerSize(11 * magnification_);
    balls_->setBrush(ink(theme::orange));
    balls_->setPen(QPen(ink(theme::text), 1));
    noteBacking_->setBrush(ink(QColor(255, 255, 255, 225)));
    noteBacking_->setPen(QPen(ink(theme::rule), 1));
    note_->setFont(typeOf(fontPixels + 1));
    note_->setBrush(ink(theme::text));
}

bool ChartCanvas::displayShrunk(const ChartSpec& spec, const Box& view) {
    for (int attempt = 0; attempt < 4; ++attempt) {
        displayExactly(spec, view);
        const QSizeF room = settle().size().grownBy(spare_);
        const double scale = std::min(room.width() / view.x.length(), room.height() / view.y.length());
        const QSize unused = (room - scale * QSizeF(view.x.length(), view.y.length())).toSize();
        if (!(std::max(unused.width() / room.width(), unused.height() / room.height()) < 0.8)) {
            spare_ = {};
            return false;
        }
        const QMargins spare(unused.width() / 2, 0, unused.width() - unused.width() / 2, unused.height());
        if (spare == spare_ || attempt == 3) {
            break;
        }
        spare_ = spare;
    }
    return true;
}

void ChartCanvas::display(const ChartSpec& spec, const Box& view) {
    spare_ = {};
    if (spec.shrinksToScale && displayShrunk(spec, view)) {
        return;
    }
    if (!spec.isToScale) {
        displayExactly(spec, view);
        return;
    }
    // The labels depend on the view, and the plot's size on them.
    QSizeF plot = plotArea().size();
    for (int attempt = 0; attempt < 3; ++attempt) {
        displayExactly(spec, plot.isEmpty() ? view : widenedToScale(view, plot));
        if (const QSizeF before = std::exchange(plot, settle().size()); plot == before) {
            return;
        }
    }
}

void ChartCanvas::displayExactly(const ChartSpec& plain, const Box& view) {
    if (medium_ == Medium::Screen &&
        (style_ != theme::windowStyle() || magnification_ != screenMagnification(plain))) {
        magnification_ = screenMagnification(plain);
        restyle();
    }
    ChartSpec spec = plain;
    if (medium_ == Medium::File) {
        std::erase_if(spec.series,
                      [](const ChartSeries& series) { return series.isCursor || series.isHidden; });
        std::erase_if(spec.marks, [](const TimeMark& mark) { return mark.kind != TimeMark::Kind::Horizon; });
        tellApartInGrey(spec.series);
    } else {
        spec.title.clear();
        std::erase_if(spec.series, [](const ChartSeries& series) { return series.isCaption; });
    }
    spec = styledChart(std::move(spec), style_);
    spec.x = readable(spec.x, view.x);
    spec.y = readable(spec.y, view.y);
    view_ = view;
    heading_->arrange(spec, size().width());
    const int top = qCeil(heading_->height());
    const double axisRoom = timeAxisHeight * magnification_;
    const double leastLower =
        std::min(leastLowerHeight * magnification_, axisRoom + 0.4 * (size().height() - top - axisRoom));
    const int lower = spec.below ? qRound(std::max(size().height() * lowerShare, leastLower)) : 0;
    colourBar_->display(spec.raster);
    // The top label of the axis is centred on the frame, and must clear a legend.
    const int labelPixels = xAxis_->labelsFont().pixelSize();
    const int clearance = top > labelPixels ? labelPixels / 2 : 0;
    const QMargins usual = spare_ + (medium_ == Medium::Screen ? QMargins(4, top + clearance, 8, 3)
                                                               : QMargins(10, top + 4, 16, 8));

    titleRoom_ = QRectF(QPointF(usual.left(), top + 2),
                        QPointF(size().width() - 2, size().height() - (spec.below ? lower : usual.bottom())));
    const QFont titleFont = typeOf(labelPixels + 1);
    const int xTitleRoom =
        qCeil(xTitle_->arrange(spec.below ? ChartAxis() : spec.x, titleFont, titleRoom_.width()));
    const int yTitleRoom = qCeil(yTitle_->arrange(spec.y, titleFont, titleRoom_.height() - xTitleRoom));

    xAxis_->setLabelsVisible(!spec.below);
    std::vector<Tick> xTicks =
        levelTicks(spec.x, view.x, size().width() - spare_.left() - spare_.right() - 70 * magnification_,
                   QFontMetricsF(xAxis_->labelsFont()));
    // The last label is centred on its tick, and may reach beyond the plot.
    const double overhang =
        xTicks.empty() ? 0
                       : QFontMetricsF(xAxis_->labelsFont()).horizontalAdvance(xTicks.back().label) / 2 + 2 -
                             (view.x.high - xTicks.back().value) / view.x.length() * (size().width() - 100) -
                             usual.right();
    setMargins(usual + QMargins(yTitleRoom + (medium_ == Medium::File ? 4 : 2), 0,
                                std::max(colourBar_->barWidth(), qCeil(overhang)),
                                spec.below ? lower - usual.bottom() : xTitleRoom));
    const double plotHeight = (size().height() - margins().top() - margins().bottom()) / magnification_ -
                              (spec.below ? 20 : 40); // less the labels
    QList<QLineF> grid;
    for (const double x : label(*xAxis_, view.x, std::move(xTicks))) {
        grid.emplace_back(x, 0, x, 1);
    }
    std::vector<Tick> yTicks = ticksOf(spec.y, view.y, std::max(plotHeight / 26, 2.5));
    if (!spec.y.names.isEmpty()) {
        QFont font = xAxis_->labelsFont();
        yTicks = uprightNames(spec.y.names, view.y, {0.3 * size().width(), settle().height()}, font);
        yAxis_->setLabelsFont(font);
    } else if (constexpr double low = 65; plotHeight < low && !spec.y.decades) {
        const double labelShare =
            (QFontMetricsF(yAxis_->labelsFont()).height() + 2) / std::max(settle().height(), 1.0);
        yTicks = uncrowded(std::move(yTicks), view.y, labelShare * view.y.length());
    }
    for (const double y : label(*yAxis_, view.y, std::move(yTicks))) {
        grid.emplace_back(0, y, 1, y);
    }
    displayContent(spec, spec.hasGrid ? grid : QList<QLineF>());
    marks_->setMarks(spec.marks, view.x);
    noteAtTop_ = spec.noteAtTop;
    if (note_->text() != spec.note) {
        note_->setText(spec.note);
    }
    if (spec.below) {
        displayBelow(*spec.below, plain.x, lower);
    } else if (shownBelow() != nullptr) {
        below_->hide();
        indent(0, 0);
    }
    followPlot();
}

void ChartCanvas::displayBelow(ChartSpec spec, const ChartAxis& x, double height) {
    if (below_ == nullptr) {
        below_ = new ChartCanvas(medium_, style_, typeface_);
        below_->setParentItem(this);
    }
    below_->show();
    below_->setGeometry(0, size().height() - height, size().width(), height);
    spec.x.range = view_.x;
    spec.x.decades = x.decades;
    below_->display(spec, naturalView(spec));
    yTitle_->matchType(*below_->yTitle_);
    lineUp({this});
    below_->followPlot();
}

ChartCanvas* ChartCanvas::shownBelow() const {
    return below_ != nullptr && below_->isVisibleTo(this) ? below_ : nullptr;
}

void ChartCanvas::lineUp(const std::vector<ChartCanvas*>& charts) {
    // Each plot is as wide as its own labels allow, so all are drawn in to match the narrowest.
    std::vector<std::pair<ChartCanvas*, QRectF>> widest;
    double left = 0;
    double right = std::numeric_limits<double>::infinity();
    for (ChartCanvas* chart : charts) {
        for (ChartCanvas* canvas = chart; canvas != nullptr; canvas = canvas->shownBelow()) {
            const QRectF plot = widest.emplace_back(canvas, canvas->settle() + canvas->indents_).second;
            left = std::max(left, plot.left());
            right = std::min(right, plot.right());
        }
    }
    for (const auto& [canvas, plot] : widest) {
        canvas->indent(left - plot.left(), plot.right() - right);
    }
}

void ChartCanvas::indent(double left, double right) {
    if (std::abs(left - indents_.left()) + std::abs(right - indents_.right()) > 1e-6) {
        indents_ = {left, 0, right, 0};
        layout()->setContentsMargins(left, 0, right, 0);
        settle();
    }
}

std::vector<std::pair<QRectF, PlotContent>> ChartCanvas::plots() const {
    std::vector<std::pair<QRectF, PlotContent>> all;
    for (const ChartCanvas* canvas = this; canvas != nullptr; canvas = canvas->shownBelow()) {
        all.emplace_back(canvas->mapRectToScene(canvas->plotArea()), canvas->content_->content());
    }
    return all;
}

void ChartCanvas::displayContent(const ChartSpec& spec, const QList<QLineF>& grid) {
    PlotContent content{.view = view_, .style = style_, .grid = grid, .raster = spec.raster};
    QList<QPointF> balls;
    std::vector<ChartSeries> backToFront = spec.series;
    std::erase_if(backToFront, std::mem_fn(&ChartSeries::isHidden));
    std::ranges::stable_partition(backToFront, &ChartSeries::behind);
    const bool overDots =
        std::ranges::any_of(spec.series, [](const ChartSeries& s) { return s.dots && s.behind; });
    const double lineScale = overDots ? 0.7 * magnification_ : magnification_; // so that the dots still show
    for (const ChartSeries& series : backToFront) {
        if (series.dots) {
            content.addDots(series, magnification_);
            continue;
        }
        if (!series.bars.empty()) {
            content.addBars(series);
            continue;
        }
        const auto linesOf = medium_ == Medium::File ? linesForFile : linesForScreen;
        content.lines.push_back({penOf(series, lineScale), linesOf(series, view_, size().width())});
        if (series.marker) {
            content.addMarkers(series);
        }
        if (series.ballOnTip && series.tip && view_.x.contains(series.tip->x) &&
            view_.y.contains(series.tip->y)) {
            balls << inUnitSquare(*series.tip, view_);
        }
    }
    content_->setContent(std::move(content));
    if (balls_->points() != balls) {
        balls_->replace(balls);
    }
}

QRectF ChartCanvas::settle() {
    layout()->invalidate();
    layout()->activate();
    return plotArea();
}

void ChartCanvas::followPlot() {
    const QRectF plot = plotArea();
    content_->setPlot(plot);
    marks_->setPlot(plot);
    heading_->setPlot(plot);
    xTitle_->place(plot, titleRoom_);
    yTitle_->place(plot, titleRoom_);

    constexpr double margin = 4;
    const QRectF note = note_->boundingRect().adjusted(-5, -3, 5, 3);
    // The note stays inside the plot, and a projector enlarges it only until it covers a fifth.
    const double modest =
        std::sqrt(std::abs(plot.width() * plot.height()) / 5 / (note.width() * note.height()));
    const double scale =
        std::min({1.0, std::max(modest, 1 / magnification_), (plot.width() - 2 * margin) / note.width(),
                  (plot.height() - 2 * margin) / note.height()});
    noteBacking_->setVisible(!note_->text().isEmpty() && scale > 0);
    noteBacking_->setRect(note);
    noteBacking_->setScale(scale > 0 ? scale : 1);
    // Divergence rises from the lower left and levels off at the top, which leaves this corner free.
    noteBacking_->setPos(plot.bottomRight() - scale * note.bottomRight() - QPointF(margin, margin));
    if (noteAtTop_) {
        noteBacking_->setY(plot.top() - scale * note.top() + margin);
    }
}

Point ChartCanvas::valueAt(QPointF position) const {
    const QRectF plot = plotArea();
    return {view_.x.low + view_.x.length() * (position.x() - plot.left()) / plot.width(),
            view_.y.low + view_.y.length() * (plot.bottom() - position.y()) / plot.height()};
}

QRectF ChartCanvas::labelCutAt(double y) const {
    constexpr double tickLength = 5;
    const QRectF plot = plotArea();
    const QFontMetricsF letters(yAxis_->labelsFont());
    for (const QString& text : yAxis_->categoriesLabels()) {
        const double top = plot.bottom() - yAxis_->endValue(text) * plot.height() - letters.height() / 2;
        if (top < y && y < top + letters.height()) {
            const double width = letters.horizontalAdvance(text) + 3;
            return {plot.left() - tickLength - width, top, width, letters.height()};
        }
    }
    return {};
}

QString ChartCanvas::legendEntryAt(QPointF position) const {
    return heading_->nameAt(position);
}

QPointF ChartCanvas::positionOf(Point value) const {
    const QRectF plot = plotArea();
    const QPointF unit = inUnitSquare(value, view_);
    return {plot.left() + unit.x() * plot.width(), plot.bottom() - unit.y() * plot.height()};
}

} // namespace bouncelab
