#include "ui/window/main_window.h"

#include "ui/document/document.h"
#include "ui/document/presets.h"
#include "ui/document/recovery.h"
#include "ui/explore/pin_menu.h"
#include "ui/explore/timeline_bar.h"
#include "ui/export/publisher.h"
#include "ui/forms/parameter_panel.h"
#include "ui/instruments/instrument_panel.h"
#include "ui/measure/measure_menu.h"
#include "ui/orbits/orbit_panel.h"
#include "ui/playback/player.h"
#include "ui/style/theme.h"
#include "ui/view2d/view2d.h"
#include "ui/window/actions.h"
#include "ui/window/file_menu.h"
#include "ui/window/help_menu.h"
#include "ui/window/panel.h"
#include "ui/window/panel_memory.h"
#include "ui/window/projector_mode.h"
#include "ui/window/run_menu.h"
#include "ui/window/run_panels.h"
#include "ui/window/run_status.h"
#include "ui/window/scene_area.h"
#include "ui/window/tool_buttons.h"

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

QString droppedFile(const QMimeData& data) {
    return data.urls().size() == 1 ? data.urls().front().toLocalFile() : QString();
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
      scene_(new SceneArea(*document_, *player_)),
      parameters_(new Panel(QStringLiteral("parameterPanel"), tr("Scenario"), this)),
      fileMenu_(new FileMenu(*document_, this)), runMenu_(new RunMenu(*document_, *player_, this)),
      compare_(newViewSwitch(this, *document_, "compare_models", "compare", {Qt::Key_M})) {
    resize(preferredSize.boundedTo(screen()->availableSize()));
    setAcceptDrops(true);
    setStatusBar(new RunStatus(*document_, *player_));
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setContextMenuPolicy(Qt::NoContextMenu);
    parameters_->setWidget(new ParameterPanel(*document_));
    addDockWidget(Qt::LeftDockWidgetArea, parameters_);
    instruments_ = new InstrumentPanel(*this, *document_, *player_);
    panels_ = new RunPanels(*this, *document_, *player_);
    orbits_ = new OrbitPanel(*this, *document_, *player_, *scene_->findChild<View2D*>());
    buildCentre();
    measureMenu_ = new MeasureMenu(*this, *document_, [this] { return fileMenu_->mayDiscard(); });
    buildMenus();
    buildToolBar();
    restoreLayout();
    rememberPanels(*this, *document_);

    const auto offerComparison = [this] {
        compare_->setVisible(!document_->scenario().model->info().comparisonKey.empty());
    };
    connect(document_.get(), &Document::replaced, this, offerComparison);
    connect(document_.get(), &Document::fileStateChanged, this, &MainWindow::showTitle);
    connect(compare_, &QAction::triggered, this, [this] { document_->setView("chart_height", true); });
    offerComparison();
    showTitle();
    scene_->setFocus();
    player_->setPlaying(true);
}

MainWindow::~MainWindow() {
    // The widgets refer to the document and the player, so they must go first.
    document_->disconnect();
    player_->disconnect();
    qDeleteAll(findChildren<QDockWidget*>());
    delete takeCentralWidget();
    qDeleteAll(findChildren<QToolBar*>());
}

bool MainWindow::open(const QString& path) {
    return MeasureMenu::isDataFile(path) ? measureMenu_->importFile(path) : fileMenu_->open(path);
}

void MainWindow::offerRecovery() {
    recovery_->offer();
}

void MainWindow::buildCentre() {
    auto* timeline = new TimelineBar(*document_, *player_);
    auto* pins = new PinMenu(*document_, this);
    timeline->addButton(pins->pinAction());
    runMenu_->insertActions(runMenu_->actions().at(2), timeline->menuActions());
    panels_->switches().addSeparator();
    panels_->switches().addActions({pins->pinAction(), pins->menuAction(), compare_});

    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(scene_, 1);
    column->addWidget(timeline);
}

void MainWindow::buildMenus() {
    fileMenu_->addSeparator();
    (new Publisher(*this, *document_, *player_, *scene_))->addActionsTo(*fileMenu_);
    QMenu* exports = fileMenu_->addMenu(theme::icon(QStringLiteral("export")), tr("&Export"));
    connect(exports, &QMenu::aboutToShow, this, [this, exports] {
        exports->clear();
        exports->addAction(scene_->exportAction());
        exports->addActions(panels_->exportActions());
        if (!instruments_->isHidden()) {
            exports->addAction(instruments_->exportMenu().menuAction());
        }
        exports->addActions(measureMenu_->exportActions());
    });
    fileMenu_->addSeparator();
    fileMenu_->addAction(
        newAction(this, {"quit", tr("&Quit"), nullptr, {Qt::CTRL | Qt::Key_Q}}, [this] { close(); }));
    menuBar()->addMenu(fileMenu_);

    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    for (const auto& [action, name, keys] :
         {std::tuple{document_->undoStack().createUndoAction(this, tr("&Undo")), "undo", QKeySequence::Undo},
          {document_->undoStack().createRedoAction(this, tr("&Redo")), "redo", QKeySequence::Redo}}) {
        action->setObjectName(QString::fromLatin1(name));
        action->setIcon(theme::icon(QString::fromLatin1(name)));
        action->setShortcuts(keys);
        edit->addAction(action);
    }

    menuBar()->addMenu(runMenu_);

    QMenu* view = menuBar()->addMenu(tr("&View"));
    scene_->addActionsTo(*view);
    view->addAction(orbits_->switchAction());
    view->addSeparator();
    view->addAction(parameters_->toggleViewAction());
    view->addAction(newAction(this, {"resetLayout", tr("&Restore the Layout")}, [this] { arrangePanels(); }));
    view->addSeparator();
    view->addAction(newThemeSwitch(this));
    view->addAction((new ProjectorMode(*this, *parameters_, *document_, *player_))->switchAction());

    menuBar()->addMenu(&panels_->switches());
    menuBar()->addMenu(&instruments_->menu());
    menuBar()->addMenu(measureMenu_);
    menuBar()->addMenu(newHelpMenu(*this));
}

void MainWindow::buildToolBar() {
    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setObjectName(QStringLiteral("tools"));
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    if (auto* overflow = bar->findChild<QToolButton*>()) {
        overflow->setAccessibleName(tr("More tools"));
    }

    const auto addMenuButton = [bar](QMenu& menu, const QString& icon, const QString& text) {
        auto* action = new QAction(theme::icon(icon), text, bar);
        action->setMenu(&menu);
        addLabelled(*bar, action);
    };
    addLabelled(*bar, fileMenu_->galleryAction())->setObjectName(QStringLiteral("galleryButton"));
    bar->addActions(fileMenu_->toolActions());
    bar->addSeparator();
    runMenu_->addTransportTo(*bar);
    bar->addSeparator();
    addLabelled(*bar, runMenu_->switchAction());
    addLabelled(*bar, compare_);
    compare_->setIconText(tr("Compare"));
    bar->addActions(scene_->toolActions());
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    addMenuButton(*measureMenu_, QStringLiteral("measure"), tr("Measure"));
    addMenuButton(panels_->switches(), QStringLiteral("chart"), tr("Charts"));
    addMenuButton(instruments_->menu(), QStringLiteral("analyse"), tr("Analyse"));
}

void MainWindow::arrangePanels() {
    parameters_->setFloating(false);
    addDockWidget(Qt::LeftDockWidgetArea, parameters_);
    parameters_->show();
    resizeDocks({parameters_}, {parameters_->widget()->sizeHint().width()}, Qt::Horizontal);
    instruments_->arrange();
    panels_->arrange();
    measureMenu_->arrange();
    orbits_->arrange();
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    if (!restoreGeometry(settings.value("geometry").toByteArray()) && size() != preferredSize) {
        setWindowState(Qt::WindowMaximized); // on a small screen, the frame would push the status bar off it
    }
    if (restoreState(settings.value("layout").toByteArray(), layoutVersion)) {
        panels_->adoptOpenPanels();
        measureMenu_->showPanels();
    }
}

void MainWindow::showTitle() {
    // Qt takes [*] for the place of the "modified" mark, and [*][*] for those very characters.
    setWindowTitle(document_->displayName().replace(QStringLiteral("[*]"), QStringLiteral("[*][*]")) +
                   QStringLiteral("[*]"));
    setWindowModified(document_->isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(fileMenu_->mayDiscard());
    if (event->isAccepted()) {
        instruments_->putAway(); // the next start is on a simple screen
        QSettings settings;
        settings.setValue("geometry", saveGeometry());
        settings.setValue("layout", saveState(layoutVersion));
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event->mimeData()).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Later, so that the program the file came from does not hang while a prompt is open here.
    QTimer::singleShot(0, this, [this, path = droppedFile(*event->mimeData())] { open(path); });
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace bouncelab
