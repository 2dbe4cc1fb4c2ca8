#include "ui/window/run_menu.h"

#include "ui/document/document.h"
#include "ui/forms/form_binder.h"
#include "ui/forms/parameter_field.h"
#include "ui/graphics/ticks.h"
#include "ui/playback/player.h"
#include "ui/style/theme.h"
#include "ui/window/actions.h"
#include "ui/window/tool_buttons.h"

#include <QLabel>
#include <QToolBar>
#include <QToolButton>

#include <algorithm>

namespace bouncelab {
namespace {

QString clockText(double t) {
    const int decimals = t > 0 && t < 0.001 ? 7 : t < 1e5 ? 3 : 0;
    return RunMenu::tr("%1 s").arg(t < 1e9 && (t == 0 || t >= 1e-6) ? QString::number(t, 'f', decimals)
                                                                    : displayNumber(t));
}

} // namespace

RunMenu::RunMenu(Document& document, Player& player, QWidget* window)
    : QMenu(tr("&Run"), window), document_(document), player_(player) {
    play_ = newAction(this, {"play", {}, nullptr, {Qt::Key_Space}, tr("Play or pause")},
                      [this] { player_.setPlaying(!player_.isPlaying()); });
    step_ =
        newAction(this, {"step", tr("&Step"), "step", {Qt::Key_S}, tr("Pause and move on by a single step")},
                  [this] { player_.step(); });
    reset_ = newAction(this, {"reset", tr("&Reset"), "reset", {Qt::Key_R}, tr("Back to the start")},
                       [this] { player_.reset(); });
    switchStart_ = newAction(
        this, {"switchStart", {}, "switch", {Qt::Key_D}, tr("Switch between two typical starts")}, [this] {
            const Scenario& scenario = document_.scenario();
            document_.edit(&Scenario::parameters, scenario.model->switchStart(scenario.parameters));
        });
    addActions({play_, step_, reset_});
    addSeparator();
    addActions({
        newAction(this, {"faster", tr("&Faster"), nullptr, {Qt::Key_BracketRight, Qt::Key_F}},
                  [this] { changeSpeed(true); }),
        newAction(this, {"slower", tr("S&lower"), nullptr, {Qt::Key_BracketLeft, Qt::SHIFT | Qt::Key_F}},
                  [this] { changeSpeed(false); }),
        newAction(this, {"realTime", tr("Real &Time"), nullptr, {Qt::Key_1}},
                  [this] { document_.setView("speed", 1.0); }),
    });
    addSeparator();
    addAction(switchStart_);

    const auto nameSwitch = [this] {
        const std::string& label = document_.scenario().model->info().switchLabel;
        switchStart_->setText(label.empty() ? tr("Switch the Start") : QString::fromStdString(label));
        switchStart_->setVisible(!label.empty());
    };
    connect(&document, &Document::replaced, this, nameSwitch);
    connect(&player, &Player::playingChanged, this, &RunMenu::showPlaying);
    nameSwitch();
    showPlaying(player.isPlaying());
}

void RunMenu::addTransportTo(QToolBar& bar) {
    addLabelled(bar, play_)->setMinimumWidth(bar.fontMetrics().horizontalAdvance(tr("Pause")) + 46);
    bar.addActions({step_, reset_});

    auto* clock = new QLabel(clockText(0));
    clock->setObjectName(QStringLiteral("clock"));
    clock->setAccessibleName(tr("Simulated time"));
    clock->setToolTip(tr("Simulated time"));
    clock->setFont(theme::font(16, true));
    clock->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    clock->setContentsMargins(0, 0, 12, 0);
    // A fixed size, so that no frame lays the bar out anew.
    clock->setFixedSize(clock->fontMetrics().horizontalAdvance(clockText(88888)) + 16, 26);
    connect(&player_, &Player::updated, clock, [this, clock] { clock->setText(clockText(player_.time())); });
    bar.addWidget(clock);

    auto* speed = new ParameterField;
    speed->setObjectName(QStringLiteral("speed"));
    new FormBinder(*speed, document_, &Scenario::view);
    speed->tighten();
    speed->setContentsMargins(6, 0, 6, 0);
    speed->setFixedWidth(bar.fontMetrics().horizontalAdvance(u'0') * 29);
    bar.addWidget(speed);
}

void RunMenu::changeSpeed(bool faster) {
    const Parameters& view = document_.scenario().view;
    const double speed = view.number("speed");
    const double next = faster ? roundStep(speed * 1.01) : 1 / roundStep(1.01 / speed);
    document_.setView("speed",
                      std::clamp(next, view.spec("speed").limits.low, view.spec("speed").limits.high));
}

void RunMenu::showPlaying(bool playing) {
    play_->setText(playing ? tr("&Pause") : tr("&Play"));
    play_->setIcon(theme::icon(playing ? QStringLiteral("pause") : QStringLiteral("play")));
}

} // namespace bouncelab
