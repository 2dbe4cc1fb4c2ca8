#include "core/systems/catalogue.h"
#include "ui/document/document.h"
#include "ui/document/document_files.h"
#include "ui/document/presets.h"
#include "ui/tools/gallery/gallery.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/style/phrase.h"
#include "ui/widgets/tool_buttons.h"
#include "ui/workbench/tool.h"

#include <QMainWindow>
#include <QMenu>
#include <QToolButton>

namespace bouncelab {
namespace {

using OpenPreset = std::function<void(const Preset&)>;

QMenu* newPresetMenu(QWidget& window, const OpenPreset& open) {
    auto* menu = new QMenu(Gallery::tr("&New from Preset"), &window);
    for (const Model* model : catalogue()) {
        QMenu* group = menu->addMenu(translated(model->info.title));
        for (const Preset& preset : presets()) {
            if (preset.scenario.model == model) {
                const QByteArray name = preset.name.toUtf8();
                group->addAction(newAction(
                    menu, {name.constData(), menuText(QString::fromStdString(preset.scenario.title()))},
                    [open, &preset] { open(preset); }));
            }
        }
    }
    return menu;
}

} // namespace

/// The ready-made experiments, as a gallery and as a menu.
ToolParts galleryTool(const Workbench& bench) {
    const OpenPreset open = [&document = bench.document, &files = bench.files](const Preset& preset) {
        if (files.mayDiscard()) {
            document.replace(preset.scenario);
        }
    };
    const auto show = [open, &window = bench.window, gallery = static_cast<Gallery*>(nullptr)]() mutable {
        if (gallery == nullptr) {
            gallery = new Gallery(&window);
            QObject::connect(gallery, &Gallery::chosen, &window, open);
        }
        gallery->show();
        gallery->activateWindow();
    };
    QAction* action = newAction(&bench.window,
                                {"gallery",
                                 Gallery::tr("&Gallery…"),
                                 "presets",
                                 {Qt::CTRL | Qt::Key_G},
                                 Gallery::tr("Choose from %1 ready-made experiments").arg(presets().size())},
                                show);
    action->setIconText(Gallery::tr("Gallery"));
    QAction* draw = newAction(
        &bench.window,
        {"drawYourOwn",
         Gallery::tr("&Draw Your Own"),
         "draw-freehand",
         {QKeySequence::New},
         Gallery::tr("Draw walls, pegs and exits, and let balls loose among them")},
        [open] { open(*std::ranges::find(presets(), QStringLiteral("draw-your-own"), &Preset::name)); });
    const auto addButton = [action](QToolBar& bar) {
        addLabelled(bar, action)->setObjectName(QStringLiteral("galleryButton"));
    };
    return {.actions = {{Place::FileOpen, {action, draw, newPresetMenu(bench.window, open)->menuAction()}}},
            .buttons = {{BarPlace::Files, addButton}}};
}

} // namespace bouncelab
