#include "ui/tools/measure/film/film_viewer.h"

#include "ui/widgets/actions.h"
#include "ui/widgets/style/theme.h"
#include "ui/widgets/tool_buttons.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QSlider>
#include <QStyle>
#include <QToolButton>

#include <cmath>

namespace bouncelab {
namespace {

constexpr double ticksInSecond = 1000;

int ticksOf(double seconds) {
    return static_cast<int>(std::lround(seconds * ticksInSecond));
}

/// A click goes to its place, as in any player of films.
class TimeSlider : public QSlider {
public:
    TimeSlider() : QSlider(Qt::Horizontal) {}

protected:
    void mousePressEvent(QMouseEvent* event) override {
        const int handle = style()->pixelMetric(QStyle::PM_SliderLength, nullptr, this);
        if (event->button() == Qt::LeftButton) {
            setSliderPosition(QStyle::sliderValueFromPosition(
                minimum(), maximum(), event->pos().x() - handle / 2, width() - handle));
        }
        QSlider::mousePressEvent(event);
    }
};

} // namespace

FilmViewer::FilmViewer(QWidget* parent)
    : QWidget(parent), reader_(this), view_(new FrameView), controls_(new QHBoxLayout),
      slider_(new TimeSlider), clock_(new QLabel),
      play_(newAction(this, {"playFilm", tr("Play the Film"), "play"}, [this] { togglePlaying(); })) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(view_, 1);
    layout->addLayout(controls_);
    controls_->setContentsMargins(4, 0, 4, 0);
    addButton(
        newAction(this, {"previousFrame", tr("Previous Frame (←)"), "step-back"}, [this] { step(-1); }));
    addButton(play_);
    addButton(newAction(this, {"nextFrame", tr("Next Frame (→)"), "step"}, [this] { step(1); }));
    controls_->addWidget(slider_, 1);
    controls_->addWidget(clock_);
    slider_->setObjectName(QStringLiteral("filmTime"));
    slider_->setAccessibleName(tr("Time in the film"));
    clock_->setMinimumWidth(fontMetrics().horizontalAdvance(QStringLiteral("00.000 s")));
    clock_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    setFocusProxy(view_);

    connect(slider_, &QSlider::actionTriggered, this, [this](int action) {
        if (action == QSlider::SliderSingleStepAdd || action == QSlider::SliderSingleStepSub) {
            step(action == QSlider::SliderSingleStepAdd ? 1 : -1);
        } else {
            pause();
            emit steered();
            reader_.goTo(slider_->sliderPosition() / ticksInSecond);
        }
    });
    connect(view_, &FrameView::stepped, this, &FilmViewer::step);
    connect(&reader_, &FilmReader::frameChanged, this, &FilmViewer::showFrame);
    connect(&reader_, &FilmReader::reachedEnd, this, &FilmViewer::pause);
    connect(&playing_, &QTimer::timeout, this, [this] { reader_.step(1); });
    // Every frame is shown, so a fast camera's film plays slowly.
    playing_.setInterval(33);
    playing_.setTimerType(Qt::PreciseTimer);
}

void FilmViewer::setSlowMotion(double factor) {
    slowMotion_ = factor;
    showFrame();
}

void FilmViewer::addButton(QAction* action) {
    controls_->addWidget(newToolButton(action, 18));
}

void FilmViewer::showFrame() {
    const auto& [image, time] = reader_.frame();
    view_->setFrame(image, {reader_.info().size.width, reader_.info().size.height});
    clock_->setText(image.isNull() ? QString() : tr("%1 s").arg(time / slowMotion_, 0, 'f', 3));
    slider_->setMaximum(ticksOf(std::max(reader_.info().duration, time)));
    slider_->setPageStep(slider_->maximum() / 10);
    if (!slider_->isSliderDown()) {
        slider_->setValue(ticksOf(time));
    }
}

void FilmViewer::step(int direction) {
    pause();
    emit steered();
    reader_.step(direction);
}

void FilmViewer::togglePlaying() {
    if (playing_.isActive()) {
        pause();
        return;
    }
    if (const FilmInfo& info = reader_.info();
        info.duration > 0 && (info.duration - reader_.frame().time) * info.frameRate < 3) {
        reader_.goTo(0);
    }
    emit steered();
    playing_.start();
    play_->setIcon(theme::icon(QStringLiteral("pause")));
}

void FilmViewer::pause() {
    playing_.stop();
    play_->setIcon(theme::icon(QStringLiteral("play")));
}

void FilmViewer::hideEvent(QHideEvent* event) {
    pause();
    QWidget::hideEvent(event);
}

} // namespace bouncelab
