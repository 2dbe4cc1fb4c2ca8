#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/scenario/aid_keys.h"
#include "core/scenario/lesson.h"
#include "core/scenario/view_keys.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/document/view_switch.h"
#include "ui/tools/aids/aid_column.h"
#include "ui/tools/aids/gauges.h"
#include "ui/views/scene_area.h"
#include "ui/views/side/view2d.h"
#include "ui/widgets/drawing/ticks.h"
#include "ui/widgets/tool_buttons.h"
#include "ui/workbench/tool.h"

#include <QAction>
#include <QMainWindow>
#include <QToolBar>
#include <QToolButton>

namespace bouncelab {
namespace {

/// A round height under all that the followed body reaches early on, or 0 if it stays above that.
double heightUnderMotion(const Scenario& scenario, const Box& scene) {
    constexpr int looks = 600;
    const Model& model = *scenario.model;
    if (model.info.pointBalls || model.info.hasWaves) {
        return model.info.piecesKey.empty() && model.info.pointBalls
                   ? 0
                   : std::min(0.0, std::floor(scene.y.low * 10) / 10);
    }
    const auto body = model.start(scenario.parameters);
    const double end = std::min(scenario.duration(), 40 * model.timeScale(scenario.parameters));
    double lowest = 0;
    try {
        for (int look = 0; look <= looks && body->advanceTo(end * look / looks, 64, nullptr); ++look) {
            lowest = std::min(lowest, model.position(body->sample(0).state).y);
        }
    } catch (const RunStopped&) {
        lowest = std::min(lowest, scene.y.low);
    }
    const double step = roundStep(scene.y.length() / 40);
    return roundedTo(std::floor(1.02 * lowest / step) * step, 6) + 0.0;
}

/// Puts an aid that was just switched on where it is of use.
void settleIn(FlagKey key, const Workbench& bench) {
    const Scenario& scenario = bench.document.scenario();
    if (!scenario.view.flag(key) || !bench.player.frame()) {
        return;
    }
    const Box scene = bench.player.frame()->stage->bounds();
    Parameters view = scenario.view;
    const auto isUsual = [&](NumberKey number) { return view.value(number) == view.spec(number).fallback; };
    if (key == keys::view::energyBars && isUsual(keys::view::heightZero)) {
        view.set(keys::view::heightZero, heightUnderMotion(scenario, scene));
    } else if (key == keys::view::referenceLine && isUsual(keys::view::referenceHeight)) {
        const double step = roundStep(scene.y.length() / 20);
        view.set(keys::view::referenceHeight, roundedTo(std::round(scene.y.middle() / step) * step, 6) + 0.0);
    } else if (key == keys::view::strobe && isUsual(keys::view::strobeInterval)) {
        view.set(keys::view::strobeInterval,
                 std::clamp(roundStep(scenario.model->timeScale(scenario.parameters) / 20), 1e-9, 1e9));
    }
    if (key != keys::view::stopwatch && key != keys::view::swingReadout && bench.scene.showsSolidView()) {
        view.set(keys::view::sideView, true); // nothing can be measured in perspective
        view.set(keys::view::solidView, false);
    }
    bench.document.edit(&Scenario::view, view);
}

} // namespace

/// What a pupil measures with, in the scene and beside it.
ToolParts aidsTool(const Workbench& bench) {
    Document& document = bench.document;
    const auto newSwitch = [&](FlagKey key, const char* icon) {
        QAction* action = newViewSwitch(&bench.window, document, key, icon);
        QObject::connect(action, &QAction::triggered, &document, [key, bench] { settleIn(key, bench); });
        return action;
    };
    QAction* bars = newSwitch(keys::view::energyBars, "bars");
    QAction* strobe = newSwitch(keys::view::strobe, "strobe");
    const QList measures{
        newSwitch(keys::view::ruler, "ruler"), newSwitch(keys::view::protractor, "protractor"),
        newSwitch(keys::view::stopwatch, "stopwatch"), newSwitch(keys::view::referenceLine, "level")};
    QAction* swing = newSwitch(keys::view::swingReadout, nullptr);
    const SceneGauges gauges = newGauges(document, bench.scene.sideView());
    for (QAction* movable : measures.first(2)) {
        movable->setToolTip(AidColumn::tr("<p>%1 Or press %2: %3</p>")
                                .arg(movable->toolTip(),
                                     gauges.byKeys->shortcut().toString(QKeySequence::NativeText),
                                     gaugeKeysHint()));
    }
    const auto offer = [&document, swing, protractor = measures[1]] {
        const Scenario& scenario = document.scenario();
        protractor->setVisible(scenario.model->info.sidewaysColumn ||
                               scenario.view.flag(keys::view::protractor));
        swing->setVisible(!Secrets(scenario).any()); // pupils are to time it themselves
    };
    QObject::connect(&document, &Document::changed, swing, offer);
    offer();
    bench.scene.addBeside(new AidColumn(document, bench.player));

    // Pupils find them at once, in the room that the teacher's buttons leave.
    const auto addButtons = [&document, all = measures + QList{bars, strobe}](QToolBar& bar) {
        for (QAction* action : all) {
            auto* button = bar.addWidget(newToolButton(action, bar.iconSize().width()));
            const auto follow = [&document, action, button] {
                button->setVisible(isPupilsView(document.scenario()) && action->isVisible());
            };
            QObject::connect(&document, &Document::changed, button, follow);
            follow();
        }
    };
    return {.actions = {{Place::ViewAids, {bars, strobe}},
                        {Place::Measure, measures + QList{swing, gauges.byKeys}}},
            .buttons = {{BarPlace::Scene, addButtons}},
            .overlays = gauges.overlays};
}

} // namespace bouncelab
