#include "ui/tools/timeline/timeline_bar.h"

#include "core/engine/throws.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/views/charts/run_charts.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"
#include "ui/widgets/tool_buttons.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QSlider>
#include <QStyle>
#include <QStyleOptionSlider>
#include <QToolButton>

#include <cmath>

namespace bouncelab {
namespace {

constexpr int sliderSteps = 2000;
constexpr int iconPixels = 20;

} // namespace

/// Jumps to where it is clicked, as a player's timeline does. An ordinary slider moves by a page.
class TimelineBar::Slider : public QSlider {
public:
    Slider() : QSlider(Qt::Horizontal) {}

    /// As shares of its length.
    void mark(std::vector<double> places) {
        if (std::exchange(marks_, std::move(places)) != marks_) {
            update();
        }
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QSlider::paintEvent(event);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::shown(theme::vermilion));
        const double knob = knobWidth();
        for (const double place : marks_) {
            const QPointF at(knob / 2 + place * (width() - knob), height() / 2.0);
            painter.drawPolygon(QPolygonF({at + QPointF(-5, 0), at + QPointF(4, -7), at + QPointF(4, 7)}));
        }
    }

    void mousePressEvent(QMouseEvent* event) override {
        if (event->button() == Qt::LeftButton) {
            setSliderDown(true);
            mouseMoveEvent(event);
        }
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (isSliderDown()) {
            const int knob = knobWidth();
            setSliderPosition(
                QStyle::sliderValueFromPosition(0, maximum(), event->pos().x() - knob / 2, width() - knob));
        }
    }

    void mouseReleaseEvent(QMouseEvent* /*event*/) override { setSliderDown(false); }

private:
    [[nodiscard]] int knobWidth() const {
        QStyleOptionSlider option;
        initStyleOption(&option);
        return style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this).width();
    }

    std::vector<double> marks_;
};

TimelineBar::TimelineBar(const Document& document, Player& player, QWidget* parent)
    : QWidget(parent), document_(document), player_(player), slider_(new Slider), end_(new QLabel) {
    back_ = newAction(this, {"stepBack", tr("Step &Back"), nullptr, {Qt::SHIFT | Qt::Key_S}},
                      [this] { player_.stepBack(); });
    previous_ =
        newAction(this, {"previousImpact", tr("Pre&vious Impact"), "previous-impact", {Qt::Key_Comma}},
                  [this] { player_.skipImpacts(-1); });
    next_ = newAction(this, {"nextImpact", tr("&Next Impact"), "next-impact", {Qt::Key_Period}},
                      [this] { player_.skipImpacts(1); });

    slider_->setObjectName(QStringLiteral("timeline"));
    slider_->setAccessibleName(tr("Timeline"));
    slider_->setToolTip(tr("Drag to go backward or forward in time"));
    slider_->setRange(0, sliderSteps);
    slider_->setSingleStep(sliderSteps / 500);
    slider_->setPageStep(sliderSteps / 20);
    end_->setProperty("role", "faint");

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(4, 1, 8, 1);
    row->setSpacing(2);
    row->addWidget(newToolButton(previous_, iconPixels));
    row->addWidget(newToolButton(next_, iconPixels));
    row->addWidget(slider_, 1);
    row->addSpacing(4);
    row->addWidget(end_);

    connect(slider_, &QSlider::valueChanged, this, &TimelineBar::scrub);
    connect(slider_, &QSlider::sliderPressed, this, [this] {
        resume_ = player_.isPlaying();
        player_.setPlaying(false);
    });
    connect(slider_, &QSlider::sliderReleased, this, [this] { player_.setPlaying(resume_); });
    connect(&player, &Player::updated, this, &TimelineBar::follow);
    connect(&player, &Player::cleared, this, &TimelineBar::follow);
    connect(&document, &Document::changed, this, [this] {
        const Scenario& scenario = document_.scenario();
        const bool impacts = scenario.model->abilities.bounceLog(scenario.parameters) != nullptr;
        previous_->setEnabled(impacts);
        next_->setEnabled(impacts);
    });
    follow();
}

void TimelineBar::addButton(QAction* action) {
    QToolButton* button = newToolButton(action, iconPixels);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(action, &QAction::visibleChanged, button, [=] { button->setVisible(action->isVisible()); });
    static_cast<QHBoxLayout*>(layout())->addSpacing(8);
    layout()->addWidget(button);
}

void TimelineBar::follow() {
    if (slider_->isSliderDown()) {
        return;
    }
    const double now = player_.destination().value_or(player_.time());
    extent_ = timeExtent(document_.scenario(), std::max(now, player_.furthestTime()));
    end_->setText(tr("%1 s").arg(displayNumber(extent_)));
    std::vector<double> marks = document_.reversals();
    std::ranges::transform(throwsOf(document_.scenario().parameters), std::back_inserter(marks), &Throw::t);
    std::erase_if(marks, [this](double t) { return t > extent_; });
    std::ranges::transform(marks, marks.begin(), [this](double t) { return t / extent_; });
    slider_->mark(std::move(marks));
    const QSignalBlocker quiet(slider_);
    slider_->setValue(qRound(now / extent_ * sliderSteps));
}

void TimelineBar::scrub() {
    player_.seek(extent_ * slider_->value() / sliderSteps);
}

} // namespace bouncelab
