#include "ui/tools/aids/stopwatch.h"

#include "ui/document/player.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/theme.h"
#include "ui/widgets/tool_buttons.h"

#include <QAction>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace bouncelab {

Stopwatch::Stopwatch(const Player& player)
    : player_(player), face_(new QLabel),
      toggle_(newAction(
          this, {"startStopwatch", tr("Start"), nullptr, {Qt::Key_F5}, tr("Start or stop the stopwatch")},
          [this] { startOrStop(); })) {
    face_->setObjectName(QStringLiteral("stopwatchFace"));
    face_->setAccessibleName(tr("Stopwatch"));
    face_->setFont(theme::font(26, true));
    face_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    face_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(face_, 0, 0, 1, 2);
    QAction* zero = newAction(
        this, {"zeroStopwatch", tr("To Zero"), nullptr, {Qt::Key_F6}, tr("Stop it and set it to 0")},
        [this] { reset(); });
    for (int column = 0; QAction * action : {toggle_, zero}) {
        QToolButton* button = newToolButton(action, 0);
        button->setAutoRaise(false);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(button, 1, column++);
    }
    connect(&player, &Player::updated, this, &Stopwatch::refresh);
    refresh();
}

double Stopwatch::reading() const {
    return banked_ + (startedAt_ ? player_.time() - *startedAt_ : 0);
}

void Stopwatch::reset() {
    banked_ = 0;
    startedAt_.reset();
    refresh();
}

void Stopwatch::startOrStop() {
    banked_ = reading();
    startedAt_ = startedAt_ ? std::nullopt : std::optional(player_.time());
    refresh();
}

void Stopwatch::refresh() {
    if (startedAt_ && player_.time() < *startedAt_) {
        banked_ = 0;
        startedAt_ = player_.time();
    }
    const double seconds = reading();
    const bool isPlain = seconds == 0 || (seconds >= 0.01 && seconds < 1e4);
    face_->setText(tr("%1 s").arg(isPlain ? QString::number(seconds, 'f', 3) : displayNumber(seconds, 3)));
    toggle_->setText(startedAt_ ? tr("Stop") : tr("Start"));
}

} // namespace bouncelab
