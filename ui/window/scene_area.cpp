#include "ui/window/scene_area.h"

#include "ui/document/document.h"
#include "ui/export/export_dialog.h"
#include "ui/export/file_dialogs.h"
#include "ui/playback/player.h"
#include "ui/view2d/view2d.h"
#include "ui/window/actions.h"
#include "ui/window/banner.h"

#include <QMenu>
#include <QVBoxLayout>

namespace bouncelab {

SceneArea::SceneArea(Document& document, const Player& player, QWidget* parent)
    : QWidget(parent), document_(document), player_(player), banner_(new Banner),
      flat_(new View2D(document, player)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(banner_);
    column->addWidget(flat_, 1);
    setFocusProxy(flat_);

    trails_ = newViewSwitch(this, document, "trails", "trails", {Qt::Key_T});
    arrows_ = newViewSwitch(this, document, "arrows", "arrows", {Qt::Key_A});
    centre_ = newViewSwitch(this, document, "centre_on_ball", nullptr, {Qt::Key_C});
    zoomIn_ = newAction(this, {"zoomIn", tr("Zoom &In"), nullptr, {Qt::Key_Plus, Qt::Key_Equal}},
                        [this] { flat_->zoomBy(2); });
    zoomOut_ = newAction(this, {"zoomOut", tr("Zoom &Out"), nullptr, {Qt::Key_Minus}},
                         [this] { flat_->zoomBy(0.5); });
    fit_ = newAction(this, {"resetCamera", tr("Show the &Whole Scene"), "fit", {Qt::Key_0}},
                     [this] { flat_->resetCamera(); });
    export_ = newAction(this, {"exportScene", tr("&Scene as PNG…"), "export"}, [this] { exportPicture(); });
    flat_->setContextMenuPolicy(Qt::ActionsContextMenu);
    flat_->addActions({fit_, centre_, trails_, arrows_, export_});

    connect(banner_, &Banner::remedyChosen, this, &SceneArea::applyRemedy);
    connect(&document, &Document::changed, this, &SceneArea::followDocument);
    connect(&player, &Player::updated, this, [this] {
        if (stopReason_ != player_.stopReason()) {
            updateBanner();
        }
    });
    followDocument();
}

void SceneArea::addActionsTo(QMenu& viewMenu) const {
    viewMenu.addActions({zoomIn_, zoomOut_, fit_, centre_});
    viewMenu.addSeparator();
    viewMenu.addActions({trails_, arrows_});
}

void SceneArea::followDocument() {
    const ModelInfo& info = document_.scenario().model->info();
    trails_->setVisible(info.sidewaysColumn.has_value());
    arrows_->setVisible(info.ensembleKey.empty());
    updateBanner();
}

void SceneArea::updateBanner() {
    const Scenario& scenario = document_.scenario();
    const std::vector<Advice> advice = scenario.model->advise(scenario.parameters);
    stopReason_ = player_.stopReason();
    if (!stopReason_.isEmpty()) {
        banner_->say(tr("The run has stopped. %1").arg(stopReason_));
    } else if (!advice.empty()) {
        banner_->say(QString::fromStdString(advice.front().message),
                     advice.front().remedy ? QString::fromStdString(advice.front().remedyLabel) : QString());
    } else {
        banner_->say({});
    }
}

void SceneArea::applyRemedy() {
    const Scenario& scenario = document_.scenario();
    if (const auto advice = scenario.model->advise(scenario.parameters);
        !advice.empty() && advice.front().remedy) {
        document_.edit(&Scenario::parameters, *advice.front().remedy);
    }
}

void SceneArea::exportPicture() {
    if (const auto request =
            askForPicture(this, PictureKind::Scene, tr("%1 scene").arg(document_.displayName()))) {
        exportFile(this, request->path, [&] {
            if (request->format != PictureFormat::Png) {
                throw std::runtime_error(
                    tr("The scene is exported as PNG; give the file that extension.").toStdString());
            }
            return pngFile(flat_->picture(request->size.pixels, request->size.density()), request->size.dpi);
        });
    }
}

} // namespace bouncelab
