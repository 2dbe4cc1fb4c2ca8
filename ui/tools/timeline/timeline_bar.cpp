#include "ui/tools/timeline/timeline_bar.h"

#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/views/charts/run_charts.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/tool_buttons.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QSlider>
#include <QStyle>
#include <QStyleOptionSlider>
#include <QToolButton>

#include <cmath>

namespace bouncelab {
namespace {

constexpr int sliderSteps = 2000;
constexpr int iconPixels = 20;

/// Jumps to where it is clicked, as a player's timeline does. An ordinary slider moves by a page.
class ScrubSlider : public QSlider {
public:
    ScrubSlider() : QSlider(Qt::Horizontal) {}

protected:
    void mousePressEvent(QMouseEvent* event) override {
        if (event->button() == Qt::LeftButton) {
            setSliderDown(true);
            mouseMoveEvent(event);
        }
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (isSliderDown()) {
            QStyleOptionSlider option;
            initStyleOption(&option);
            const int knob =
                style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this).width();
            setSliderPosition(
                QStyle::sliderValueFromPosition(0, maximum(), event->pos().x() - knob / 2, width() - knob));
        }
    }

    void mouseReleaseEvent(QMouseEvent* /*event*/) override { setSliderDown(false); }
};

} // namespace

TimelineBar::TimelineBar(const Document& document, Player& player, QWidget* parent)
    : QWidget(parent), document_(document), player_(player), slider_(new ScrubSlider), end_(new QLabel) {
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
    const QSignalBlocker quiet(slider_);
    slider_->setValue(qRound(now / extent_ * sliderSteps));
}

void TimelineBar::scrub() {
    player_.seek(extent_ * slider_->value() / sliderSteps);
}

} // namespace bouncelab
