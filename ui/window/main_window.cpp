#include "ui/window/main_window.h"

#include "core/scenario/lesson.h"
#include "ui/document/document.h"
#include "ui/document/document_files.h"
#include "ui/document/player.h"
#include "ui/document/presets.h"
#include "ui/document/recovery.h"
#include "ui/tools/catalogue.h"
#include "ui/views/charts/chart_view.h"
#include "ui/views/scene_area.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/panel.h"
#include "ui/widgets/style/theme.h"
#include "ui/widgets/tool_buttons.h"
#include "ui/window/panel_memory.h"
#include "ui/window/projector_mode.h"
#include "ui/window/run_status.h"
#include "ui/window/tab_order.h"
#include "ui/workbench/publisher.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace bouncelab {
namespace {

constexpr int layoutVersion = 1;
constexpr QSize preferredSize(1440, 840);

/// What a drop of `data` would do; empty if nothing.
std::function<void()> dropAction(const QMimeData& data, MainWindow& window,
                                 const std::vector<ToolParts>& tools) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        paths << url.toLocalFile();
    }
    paths.removeAll({});
    if (paths.size() == 1) {
        return [&window, path = paths.front()] { window.open(path); };
    }
    for (const ToolParts& tool : tools) {
        if (auto opener = tool.openerOf ? tool.openerOf(paths) : nullptr) {
            return opener;
        }
    }
    return {};
}

QAction* newThemeSwitch(QObject* parent) {
    const auto isDark = [] { return theme::windowStyle() == theme::Style::Dark; };
    QAction* action = newAction(
        parent, {"darkTheme", MainWindow::tr("&Dark Theme"), nullptr, {Qt::CTRL | Qt::SHIFT | Qt::Key_D}},
        [isDark] { theme::setWindowStyle(isDark() ? theme::Style::Light : theme::Style::Dark); });
    action->setCheckable(true);
    action->setChecked(isDark());
    return action;
}

} // namespace

MainWindow::MainWindow()
    : document_(std::make_unique<Document>(presets().front().scenario)),
      player_(std::make_unique<Player>(*document_)), recovery_(std::make_unique<Recovery>(*document_, *this)),
      files_(std::make_unique<DocumentFiles>(*document_, *this)), chartTurns_(std::make_unique<ChartTurns>()),
      scene_(new SceneArea(*document_, *player_)) {
    resize(preferredSize.boundedTo(screen()->availableSize()));
    setAcceptDrops(true);
    setStatusBar(new RunStatus(*document_, *player_));
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setContextMenuPolicy(Qt::NoContextMenu);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);

    auto* publisher = new Publisher(*this, *document_, *player_, *scene_);
    for (const Tool tool : tools()) {
        add(tool({*this, *document_, *files_, *player_, *scene_, *publisher, *chartTurns_}));
    }
    column->setStretchFactor(scene_, 1);
    scene_->addContextActions(actionsAt(Place::SceneMenu));
    toolBar_ = addToolBar(tr("Tools"));
    projector_ = new ProjectorMode(*this,
                                   {toolBar_, actionsAt(Place::ProjectorTransport),
                                    actionsAt(Place::ProjectorSlower), actionsAt(Place::ProjectorFaster)},
                                   *document_, *player_);
    buildMenus();
    fillToolBar();
    withholdFromPupils();
    restoreLayout();
    rememberPanels(*this, *document_, *publisher);

    connect(document_.get(), &Document::fileStateChanged, this, &MainWindow::showTitle);
    showTitle();
    scene_->setFocus();
    player_->setPlaying(true);
}

MainWindow::~MainWindow() {
    // The widgets refer to the document and the player, so they must go first.
    document_->disconnect();
    player_->disconnect();
    for (const ToolParts& tool : tools_) {
        qDeleteAll(tool.panels);
    }
    delete takeCentralWidget();
    delete toolBar_;
}

bool MainWindow::open(const QString& path) {
    for (const ToolParts& tool : tools_) {
        if (const std::optional<bool> opened = tool.open ? tool.open(path) : std::nullopt) {
            return *opened;
        }
    }
    return files_->open(path);
}

void MainWindow::offerRecovery() {
    recovery_->offer();
}

void MainWindow::add(ToolParts parts) {
    for (QWidget* widget : parts.centre) {
        centralWidget()->layout()->addWidget(widget);
    }
    for (SceneTool* overlay : parts.overlays) {
        scene_->addOverlay(*overlay);
    }
    tools_.push_back(std::move(parts));
}

QList<QAction*> MainWindow::actionsAt(Place place) const {
    QList<QAction*> actions;
    for (const ToolParts& tool : tools_) {
        if (tool.actions.contains(place)) {
            actions << tool.actions.at(place);
        }
    }
    return actions;
}

void MainWindow::fill(QMenu& menu, std::initializer_list<std::initializer_list<Place>> groups) {
    for (const auto& group : groups) {
        if (&group != groups.begin()) {
            menu.addSeparator();
        }
        for (const Place place : group) {
            menu.addActions(actionsAt(place));
        }
    }
    connect(&menu, &QMenu::aboutToShow, this, [this] { tellTools(&ToolParts::menuOpening); });
}

void MainWindow::listExports(QMenu& menu) const {
    menu.clear();
    for (const ExportPlace place : {ExportPlace::Scene, ExportPlace::Run, ExportPlace::Analysis}) {
        for (const ToolParts& tool : tools_) {
            if (tool.exports.contains(place)) {
                menu.addActions(tool.exports.at(place)());
            }
        }
    }
}

void MainWindow::buildMenus() {
    using enum Place;
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->setObjectName(QStringLiteral("fileMenu"));
    fill(*file, {{FileOpen}, {FileSave}, {FilePublish}});
    QMenu* exports = file->addMenu(theme::icon(QStringLiteral("export")), tr("&Export"));
    connect(exports, &QMenu::aboutToShow, this, [this, exports] { listExports(*exports); });
    file->addSeparator();
    file->addAction(
        newAction(this, {"quit", tr("&Quit"), nullptr, {Qt::CTRL | Qt::Key_Q}}, [this] { close(); }));

    fill(*menuBar()->addMenu(tr("&Edit")), {{Edit}});
    fill(*menuBar()->addMenu(tr("&Run")), {{RunForward, RunTimeline, RunReset}, {RunSpeed}, {RunStart}});

    QMenu* view = menuBar()->addMenu(tr("&View"));
    fill(*view, {{ViewCamera}, {ViewViewpoint}, {ViewAids, ViewOverlays}, {ViewPanels}});
    view->addAction(newAction(this, {"resetLayout", tr("&Restore the Layout")},
                              [this] { tellTools(&ToolParts::arrange); }));
    view->addSeparator();
    view->addActions({newThemeSwitch(this), projector_->switchAction()});

    chartsMenu_ = menuBar()->addMenu(tr("&Charts"));
    fill(*chartsMenu_, {{ChartsCurves}, {ChartsTables}, {ChartsCompare}});
    menuBar()->addActions(actionsAt(MenuBar));
    for (const ToolParts& tool : tools_) {
        for (const auto& [place, menu] : tool.hosts) {
            QAction* first = menu->actions().value(0);
            menu->insertActions(first, actionsAt(place));
            menu->insertSeparator(first);
        }
    }
}

void MainWindow::withholdFromPupils() {
    // An action shows only if its group does too, so each tool still decides where its own apply.
    auto* group = new QActionGroup(this);
    group->setExclusionPolicy(QActionGroup::ExclusionPolicy::None);
    for (const ToolParts& tool : tools_) {
        for (QAction* action : tool.teachersOnly) {
            group->addAction(action);
        }
    }
    connect(document_.get(), &Document::changed, group, [this, group] {
        if (group->isVisible() == isPupilsView(document_->scenario())) {
            group->setVisible(!group->isVisible());
        }
    });
}

void MainWindow::fillToolBar() {
    QToolBar& bar = *toolBar_;
    bar.setObjectName(QStringLiteral("tools"));
    bar.setMovable(false);
    bar.setIconSize({20, 20});
    if (auto* overflow = bar.findChild<QToolButton*>()) { // Qt's own, to which it gives no other access
        overflow->setAccessibleName(tr("More tools"));
    }
    const auto addButtons = [&](BarPlace place) {
        for (const ToolParts& tool : tools_) {
            if (tool.buttons.contains(place)) {
                tool.buttons.at(place)(bar);
            }
        }
    };
    addButtons(BarPlace::Files);
    bar.addSeparator();
    addButtons(BarPlace::Transport);
    bar.addSeparator();
    addButtons(BarPlace::Run);
    addButtons(BarPlace::Scene);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(gap);
    addButtons(BarPlace::Data);
    addMenuButton(bar, *chartsMenu_, QStringLiteral("chart"), tr("Charts"));
    addButtons(BarPlace::Analysis);
}

void MainWindow::tellTools(std::function<void()> ToolParts::* news) const {
    for (const ToolParts& tool : tools_) {
        if (tool.*news) {
            (tool.*news)();
        }
    }
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    if (!restoreGeometry(settings.value("geometry").toByteArray()) && size() != preferredSize) {
        setWindowState(Qt::WindowMaximized); // on a small screen, the frame would push the status bar off it
    }
    if (restoreState(settings.value("layout").toByteArray(), layoutVersion)) {
        tellTools(&ToolParts::layoutRestored);
    }
}

void MainWindow::showTitle() {
    // Qt takes [*] for the place of the "modified" mark, and [*][*] for those very characters.
    setWindowTitle(document_->displayName().replace(QStringLiteral("[*]"), QStringLiteral("[*][*]")) +
                   QStringLiteral("[*]"));
    setWindowModified(document_->isModified());
}

bool MainWindow::focusNextPrevChild(bool next) {
    return tabInReadingOrder(*this, next) || QMainWindow::focusNextPrevChild(next);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->mayDiscard());
    if (event->isAccepted()) {
        tellTools(&ToolParts::closing);
        QSettings settings;
        settings.setValue("geometry", saveGeometry());
        settings.setValue("layout", saveState(layoutVersion));
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (dropAction(*event->mimeData(), *this, tools_)) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Later, so that the program the file came from does not hang while a prompt is open here.
    if (const auto action = dropAction(*event->mimeData(), *this, tools_)) {
        QTimer::singleShot(0, this, action);
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

} // namespace bouncelab
