#include "core/engine/throws.h"
#include "core/scenario/aid_keys.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/document/view_switch.h"
#include "ui/forms/form_binder.h"
#include "ui/forms/parameter_field.h"
#include "ui/tools/playback/reversal.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/style/theme.h"
#include "ui/widgets/tool_buttons.h"
#include "ui/workbench/tool.h"

#include <QCoreApplication>
#include <QLabel>
#include <QMainWindow>
#include <QToolBar>
#include <QToolButton>

#include <algorithm>

namespace bouncelab {
namespace {

struct Playback {
    Q_DECLARE_TR_FUNCTIONS(Playback)
};

QString clockText(double t) {
    const int decimals = t > 0 && t < 0.001 ? 7 : t < 1e5 ? 3 : 0;
    return Playback::tr("%1 s").arg(t < 1e9 && (t == 0 || t >= 1e-6) ? QString::number(t, 'f', decimals)
                                                                     : displayNumber(t));
}

void addClockAndSpeed(QToolBar& bar, Document& document, const Player& player) {
    auto* clock = new QLabel(clockText(0));
    clock->setObjectName(QStringLiteral("clock"));
    clock->setAccessibleName(Playback::tr("Simulated time"));
    clock->setToolTip(Playback::tr("Simulated time"));
    clock->setFont(theme::font(16, true));
    clock->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    clock->setContentsMargins(0, 0, 12, 0);
    // A fixed size, so that no frame lays the bar out anew.
    clock->setFixedSize(clock->fontMetrics().horizontalAdvance(clockText(88888)) + 16, 26);
    QObject::connect(&player, &Player::updated, clock,
                     [&player, clock] { clock->setText(clockText(player.time())); });
    bar.addWidget(clock);

    auto* speed = new ParameterField;
    speed->setObjectName(QString::fromStdString(keys::view::speed));
    new FormBinder(*speed, document, &Scenario::view);
    speed->tighten();
    speed->setContentsMargins(6, 0, 6, 0);
    speed->setFixedWidth(bar.fontMetrics().horizontalAdvance(u'0') * 29);
    bar.addWidget(speed);
}

void changeSpeed(Document& document, bool faster) {
    const Parameters& view = document.scenario().view;
    const double speed = view.number(keys::view::speed);
    const double next = faster ? roundStep(speed * 1.01) : 1 / roundStep(1.01 / speed);
    const Interval limits = view.spec(keys::view::speed).limits;
    document.setView(keys::view::speed, std::clamp(next, limits.low, limits.high));
}

QAction* newPlayAction(QObject* owner, Player& player) {
    QAction* play = newAction(owner, {"play", {}, nullptr, {Qt::Key_Space}, Playback::tr("Play or pause")},
                              [&player] { player.setPlaying(!player.isPlaying()); });
    const auto follow = [play](bool playing) {
        play->setText(playing ? Playback::tr("&Pause") : Playback::tr("&Play"));
        play->setIcon(theme::icon(playing ? QStringLiteral("pause") : QStringLiteral("play")));
    };
    QObject::connect(&player, &Player::playingChanged, play, follow);
    follow(player.isPlaying());
    return play;
}

QAction* newThrowRemoval(QObject* owner, Document& document) {
    QAction* action = newAction(owner, {"removeThrows", Playback::tr("Remove the T&hrows")}, [&document] {
        document.edit(&Scenario::parameters, withoutThrows(document.scenario().parameters), 0,
                      Playback::tr("Remove the Throws"));
    });
    action->setVisible(false);
    QObject::connect(&document, &Document::changed, action, [action, &document] {
        action->setVisible(!throwsOf(document.scenario().parameters).empty());
    });
    return action;
}

QAction* newStartSwitch(QObject* owner, Document& document) {
    QAction* action = newAction(
        owner, {"switchStart", {}, "switch", {Qt::Key_D}, Playback::tr("Switch between two typical starts")},
        [&document] {
            const Scenario& scenario = document.scenario();
            if (const auto other = scenario.model->abilities.switchStart(scenario.parameters)) {
                document.edit(&Scenario::parameters, *other);
            }
        });
    const auto follow = [action, &document] {
        const Phrase label = document.scenario().model->info.switchLabel;
        if (!label.empty()) { // hidden, it keeps its name for the list of keys
            action->setText(translated(label));
        }
        action->setVisible(!label.empty());
    };
    QObject::connect(&document, &Document::replaced, action, follow);
    follow();
    return action;
}

} // namespace

/// Play, step, reset, speed, reversal, and the switch between typical starts.
ToolParts playbackTool(const Workbench& bench) {
    QObject* owner = &bench.window;
    Document& document = bench.document;
    Player& player = bench.player;
    QAction* play = newPlayAction(owner, player);
    QAction* step = newAction(owner,
                              {"step",
                               Playback::tr("&Step"),
                               "step",
                               {Qt::Key_S},
                               Playback::tr("Pause and move on by a single step")},
                              [&player] { player.step(); });
    QAction* reset = newAction(
        owner, {"reset", Playback::tr("&Reset"), "reset", {Qt::Key_R}, Playback::tr("Back to the start")},
        [&player] { player.reset(); });
    QAction* faster =
        newAction(owner, {"faster", Playback::tr("&Faster"), nullptr, {Qt::Key_BracketRight, Qt::Key_F}},
                  [&document] { changeSpeed(document, true); });
    QAction* slower = newAction(
        owner, {"slower", Playback::tr("S&lower"), nullptr, {Qt::Key_BracketLeft, Qt::SHIFT | Qt::Key_F}},
        [&document] { changeSpeed(document, false); });
    QAction* realTime = newAction(owner, {"realTime", Playback::tr("Real &Time"), nullptr, {Qt::Key_1}},
                                  [&document] { document.setView(keys::view::speed, 1.0); });
    QAction* switchStart = newStartSwitch(owner, document);
    const ReversalActions reversal(owner, document, player);
    const auto addTransport = [=, &document, &player](QToolBar& bar) {
        addLabelled(bar, play)->setMinimumWidth(bar.fontMetrics().horizontalAdvance(Playback::tr("Pause")) +
                                                46);
        bar.addActions({step, reset});
        addClockAndSpeed(bar, document, player);
    };
    return {.actions = {{Place::RunForward, {play, step}},
                        {Place::RunReset,
                         {reset, newViewChoice(&bench.window, "atEnd", document, keys::view::atEnd)}},
                        {Place::RunSpeed, {faster, slower, realTime}},
                        {Place::RunStart,
                         {switchStart, reversal.reverse, reversal.remove, newThrowRemoval(owner, document)}},
                        {Place::ProjectorTransport, {play, step, reset}},
                        {Place::ProjectorSlower, {slower}},
                        {Place::ProjectorFaster, {faster}}},
            .buttons = {{BarPlace::Transport, addTransport},
                        {BarPlace::Run,
                         [=](QToolBar& bar) {
                             addLabelled(bar, switchStart);
                             addLabelled(bar, reversal.reverse);
                         }}},
            .teachersOnly = {switchStart, reversal.reverse, reversal.remove}};
}

} // namespace bouncelab
