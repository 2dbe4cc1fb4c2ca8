#include "ui/views/scene_area.h"

#include "core/scenario/aid_keys.h"
#include "core/scenario/lesson.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/document/view_switch.h"
#include "ui/views/scene3d/view3d.h"
#include "ui/views/side/ball_colours.h"
#include "ui/views/side/view2d.h"
#include "ui/widgets/banner.h"

#include <QMenu>
#include <QVBoxLayout>

#include <numbers>

namespace bouncelab {
namespace {

QAction* newColourMenu(QWidget* parent, const char* name, Document& document, TextKey key) {
    QAction* menu = newViewChoice(parent, name, document, key);
    menu->setIcon(theme::icon(QStringLiteral("colours")));
    return menu;
}

} // namespace

auto SceneArea::withView(const auto& act) {
    return showsSolidView() ? act(*solid_) : act(*flat_);
}

SceneArea::SceneArea(Document& document, Player& player, QWidget* parent)
    : QWidget(parent), document_(document), player_(player), views_(new QVBoxLayout), banner_(new Banner),
      flat_(new View2D(document, player)) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addLayout(views_, 1);
    views_->addWidget(banner_);
    views_->addWidget(flat_, 1);
    setFocusProxy(flat_);
    // Tab jumps from here to the focus proxy, so whatever came between them would be skipped.
    setTabOrder(flat_, banner_->button());

    trails_ = newViewSwitch(this, document, keys::view::trails, "trails", {Qt::Key_T});
    closeUp_ = newViewSwitch(this, document, keys::view::closeUp);
    twin_ = newViewSwitch(this, document, keys::view::twin);
    twin_->setVisible(false);
    arrows_ = newViewSwitch(this, document, keys::view::arrows, "arrows", {Qt::Key_A});
    controlNet_ = newViewSwitch(this, document, keys::view::controlNet, "net", {Qt::Key_N});
    sideView_ = newViewSwitch(this, document, keys::view::sideView, "flat", {Qt::Key_V});
    solidView_ = newViewSwitch(this, document, keys::view::solidView, "solid", {Qt::Key_V});
    front_ = newAction(this, {"frontView", tr("&Front View"), "front", {Qt::Key_7}},
                       [this] { solid_->lookFrom(0, 0); });
    top_ = newAction(this, {"topView", tr("To&p View"), "top", {Qt::Key_8}},
                     [this] { solid_->lookFrom(0, std::numbers::pi / 2); });
    controlNet_->setVisible(false);
    addChoiceMenus();
    centre_ = newViewSwitch(this, document, keys::view::centreOnBall, nullptr, {Qt::Key_C});
    zoomIn_ = newAction(this, {"zoomIn", tr("Zoom &In"), nullptr, {Qt::Key_Plus, Qt::Key_Equal}},
                        [this] { withView([](auto& view) { view.zoomBy(2); }); });
    zoomOut_ = newAction(this, {"zoomOut", tr("Zoom &Out"), nullptr, {Qt::Key_Minus}},
                         [this] { withView([](auto& view) { view.zoomBy(0.5); }); });
    fit_ = newAction(this, {"resetCamera", tr("Show the &Whole Scene"), "fit", {Qt::Key_0}},
                     [this] { withView([](auto& view) { view.resetCamera(); }); });
    flat_->setContextMenuPolicy(Qt::ActionsContextMenu);
    flat_->addActions({fit_, centre_, trails_, ballColours_, arrows_, controlNet_, sideView_, solidView_});

    connect(banner_, &Banner::remedyChosen, this, &SceneArea::applyRemedy);
    connect(&document, &Document::changed, this, &SceneArea::followDocument);
    connect(&player, &Player::updated, this, &SceneArea::followPlayer);
    followDocument();
}

void SceneArea::addChoiceMenus() {
    colours_ = newColourMenu(this, "sheetColour", document_, keys::view::sheetColour);
    ballColours_ = newColourMenu(this, "ballColour", document_, keys::view::ballColour);
    ballColours_->setVisible(false);
    drawingPaths_ = newChoiceMenu(
        this, "drawingPath", tr("3D Drawin&g"),
        {tr("&Automatic"), tr("&Direct, for a Graphics Card"), tr("&Read Back, for Software OpenGL")},
        [] { return static_cast<int>(chosenDrawingPath()); },
        [this](int index) {
            chooseDrawingPath(static_cast<DrawingPath>(index));
            if (solid_ != nullptr) {
                solid_->setDrawingPath(chosenDrawingPath());
            }
        });
}

void SceneArea::addOverlay(SceneTool& overlay) {
    flat_->addTool(overlay);
}

void SceneArea::addBeside(QWidget* widget) {
    layout()->addWidget(widget);
}

void SceneArea::addContextActions(const QList<QAction*>& actions) {
    contextActions_ << actions;
    flat_->addActions(actions);
}

void SceneArea::followDocument() {
    const ModelInfo& info = document_.scenario().model->info;
    trails_->setVisible(info.sidewaysColumn.has_value());
    closeUp_->setVisible(info.pointBalls || twin_->isVisible());
    arrows_->setVisible(!info.pointBalls);
    chooseView();
}

void SceneArea::followPlayer() {
    const Offer before = offer_;
    if (player_.frame()) {
        const SolidStage* stage = player_.frame()->stage->solid();
        offer_ = stage == nullptr ? Offer::Flat : stage->isOptional() ? Offer::FlatFirst : Offer::SolidFirst;
        controlNet_->setVisible(stage != nullptr && stage->hasControlNet());
        twin_->setVisible(player_.frame()->stage->bodyRadius() > 0);
        closeUp_->setVisible(player_.frame()->hasPointBalls() || twin_->isVisible());
        hasColouring_ = stage != nullptr && stage->hasColouring();
        colours_->setVisible(hasColouring_ && showsSolidView());
        // One ball on its own keeps the entry only where a file has chosen a colouring.
        ballColours_->setVisible(canColour(*player_.frame()) &&
                                 (player_.frame()->positions.size() > 1 ||
                                  ballColouring(document_.scenario().view) != BallColouring::Plain));
    }
    if (offer_ != before || stopReason_ != player_.stopReason()) {
        chooseView();
    }
}

bool SceneArea::wantsSolidView() const {
    const Parameters& view = document_.scenario().view;
    return (offer_ == Offer::SolidFirst && !view.flag(keys::view::sideView)) ||
           (offer_ == Offer::FlatFirst && view.flag(keys::view::solidView));
}

bool SceneArea::showsSolidView() const {
    return wantsSolidView() && openGlFault_.isEmpty();
}

void SceneArea::chooseView() {
    if (solid_ == nullptr && showsSolidView()) {
        createSolidView();
    }
    const bool solid = showsSolidView();
    QWidget* wanted = solid ? static_cast<QWidget*>(solid_) : flat_;
    if (QWidget* shown = focusProxy(); shown != wanted) {
        const bool focused = window()->focusWidget() == shown;
        wanted->show();
        setFocusProxy(wanted);
        if (focused) {
            wanted->setFocus();
        }
        shown->hide();
        layout()->activate();
    }
    sideView_->setVisible(offer_ == Offer::SolidFirst);
    solidView_->setVisible(offer_ == Offer::FlatFirst);
    front_->setVisible(solid);
    top_->setVisible(solid);
    drawingPaths_->setVisible(solid);
    colours_->setVisible(solid && hasColouring_);
    centre_->setVisible(!solid);
    updateBanner();
}

void SceneArea::createSolidView() {
    try {
        solid_ = new View3D(document_, player_);
    } catch (const std::runtime_error& error) {
        openGlFault_ = QString::fromUtf8(error.what());
        return;
    }
    views_->addWidget(solid_, 1);
    setTabOrder(flat_, solid_);
    emit solidViewMade(*solid_);
    solid_->setContextMenuPolicy(Qt::ActionsContextMenu);
    solid_->addActions({fit_, front_, top_, trails_, colours_, arrows_, controlNet_, sideView_, solidView_});
    solid_->addActions(contextActions_);
    // Queued, because it comes in the middle of painting.
    connect(
        solid_, &View3D::failed, this,
        [this](const QString& reason) {
            openGlFault_ = reason;
            chooseView();
        },
        Qt::QueuedConnection);
}

void SceneArea::updateBanner() {
    const Scenario& scenario = document_.scenario();
    // A remedy would change what the teacher has fixed.
    const std::vector<Advice> advice = isPupilsView(scenario)
                                           ? std::vector<Advice>()
                                           : scenario.model->abilities.advise(scenario.parameters);
    stopReason_ = player_.stopReason();
    // The editor marks a drawing's faults in the scene. A banner would push the scene about during a drag.
    if (!stopReason_.isEmpty() &&
        (!document_.isDrawing() || scenario.model->check(scenario.parameters).empty())) {
        banner_->say(tr("The run has stopped. %1").arg(Secrets(scenario).any() ? QString() : stopReason_));
    } else if (!advice.empty()) {
        QString message = QString::fromStdString(advice.front().message);
        // Only the command line needs the key. Advice on a drawing has none, and may quote a user's names.
        if (!document_.isDrawing()) {
            message.remove(QStringLiteral(" (\"%1\")").arg(QString::fromStdString(advice.front().key)));
        }
        banner_->say(message,
                     advice.front().remedy ? QString::fromStdString(advice.front().remedyLabel) : QString());
    } else if (wantsSolidView() && !openGlFault_.isEmpty()) {
        banner_->say(tr("This is the side view. The 3D scene needs OpenGL 3.3, but %1.").arg(openGlFault_));
    } else {
        banner_->say({});
    }
}

void SceneArea::applyRemedy() {
    const Scenario& scenario = document_.scenario();
    if (const auto advice = scenario.model->abilities.advise(scenario.parameters);
        !advice.empty() && advice.front().remedy) {
        document_.edit(&Scenario::parameters, *advice.front().remedy);
    }
}

QImage SceneArea::picture(QSize pixels, double density, theme::Style style) {
    return withView([&](auto& view) { return view.picture(pixels, density, style); });
}

VideoCamera SceneArea::newVideoCamera() {
    return [this, solid = showsSolidView(),
            balls = BallPainter()](const std::shared_ptr<const Frame>& frame, const Recording& recording,
                                   QSize pixels, double density, theme::Style style) mutable {
        return solid ? solid_->pictureOf(frame, recording, pixels, density, style)
                     : flat_->pictureOf(frame, recording, balls, pixels, density, style);
    };
}

} // namespace bouncelab
