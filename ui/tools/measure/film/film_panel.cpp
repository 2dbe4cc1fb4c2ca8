#include "ui/tools/measure/film/film_panel.h"

#include "core/measure/found_tables.h"
#include "ui/document/document.h"
#include "ui/document/player.h"
#include "ui/export/picture_files.h"
#include "ui/tools/measure/film/film_viewer.h"
#include "ui/tools/measure/film/recording_import.h"
#include "ui/tools/measure/fit/attaching.h"
#include "ui/tools/measure/fit/fit_panel.h"
#include "ui/tools/measure/fit/recording_panels.h"
#include "ui/tools/measure/fit/remarks_text.h"
#include "ui/views/charts/chart_view.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/style/theme.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QMainWindow>
#include <QMenu>

#include <utility>

namespace bouncelab {

namespace {

Parameters untrimmed(Parameters options) {
    for (const NumberKey end : {keys::reading::from, keys::reading::to}) {
        options.set(end, options.spec(end).fallback);
    }
    return options;
}

} // namespace

FilmPanel::FilmPanel(const Workbench& bench, const FitPanel& fit, ChartView& chart)
    : Panel(QStringLiteral("filmPanel"), tr("Film"), &bench.window), bench_(bench), fit_(fit),
      viewer_(new FilmViewer), trouble_(new Banner), legend_(new QLabel),
      exportMenu_(new QMenu(tr("Film"), this)) {
    keepOutOfScenario();
    setWidget(new QWidget);
    auto* layout = new QVBoxLayout(widget());
    layout->setContentsMargins(0, 0, 0, 4);
    layout->setSpacing(0);
    layout->addWidget(trouble_);
    layout->addWidget(viewer_, 1);
    layout->addWidget(legend_);
    widget()->setFocusProxy(viewer_);
    legend_->setObjectName(QStringLiteral("filmLegend"));
    legend_->setProperty("role", "faint");
    legend_->setContentsMargins(8, 0, 8, 0);
    legend_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    exportMenu_->setIcon(theme::icon(QStringLiteral("export")));
    exportMenu_->menuAction()->setToolTip(tr("Export a strobe picture"));
    exportMenu_->addActions({newAction(this, {"strobeInPlace", tr("&Strobe Picture…")},
                                       [this] { exportStrobe(StrobeKind::InPlace); }),
                             newAction(this, {"strobeSideBySide", tr("Strobe Picture, Side &by Side…")},
                                       [this] { exportStrobe(StrobeKind::SideBySide); })});
    addTitleButton(exportMenu_->menuAction());
    addEdits();
    joinPointer();
    joinCharts(chart);

    FilmReader* reader = &viewer_->reader();
    connect(reader, &FilmReader::frameChanged, this, &FilmPanel::updateControls);
    connect(reader, &FilmReader::failed, this, [this](const QString& cause) {
        const QString path = QDir::toNativeSeparators(QString::fromStdString(path_));
        trouble_->say((QFileInfo::exists(path) ? tr("The film %1 cannot be shown: %2.").arg(path, cause)
                                               : tr("The film is no longer at %1.").arg(path)) +
                          u' ' + tr("The points and the fit are kept."),
                      tr("Locate…"));
    });
    connect(trouble_, &Banner::remedyChosen, this, &FilmPanel::locateFilm);
    connect(&fit, &FitPanel::resultChanged, this, &FilmPanel::followDocument);
}

void FilmPanel::addEdits() {
    drop_ =
        newAction(this, {"dropPoint", tr("&Drop This Frame's Point"), "draw-delete", {QKeySequence::Delete}},
                  [this] { setPoint({}); });
    drop_->setShortcutContext(Qt::WidgetShortcut);
    untrim_ = newAction(this, {"untrim", tr("Use the &Whole Track")}, [this] {
        amend(measurement_->text, untrimmed(measurement_->options), measurement_->readings.source);
    });
    const QList<QAction*> edits{
        newAction(this, {"trimStart", tr("&Start at This Frame"), "trim-start"},
                  [this] { trim(keys::reading::from); }),
        newAction(this, {"trimEnd", tr("&End at This Frame"), "trim-end"},
                  [this] { trim(keys::reading::to); }),
        drop_, newAction(this, {"findBall", tr("&Point Out the Ball…"), "aim"}, [this] { findBall(); })};
    for (QAction* edit : edits) {
        viewer_->addButton(edit);
    }
    viewer_->view().addActions(edits.first(2) << untrim_ << edits.sliced(2) << exportMenu_->actions());
    viewer_->view().setContextMenuPolicy(Qt::ActionsContextMenu);
}

void FilmPanel::joinPointer() {
    FrameView* view = &viewer_->view();
    const auto pointOf = [](QPointF place) { return Point{place.x(), place.y()}; };
    const auto grip = std::make_shared<std::optional<Point>>(); // from the pointer to the point that it holds
    view->setMarks([this](QPainter& painter, const QTransform& toWidget) {
        marks_.paint(painter, toWidget, frameTime(), held_);
    });
    connect(view, &FrameView::pressed, this, [=, this](QPointF place) {
        constexpr double margin = 12;
        viewer_->pause();
        grip->reset();
        if (const TrackPoint* own = marks_.pointAt(frameTime());
            own != nullptr &&
            norm(own->seenAt() - pointOf(place)) <
                measurement_->readings.source.ballPixels / 2 + margin / view->toWidget().m11()) {
            *grip = own->seenAt() - pointOf(place);
        }
    });
    connect(view, &FrameView::dragged, this, [=, this](QPointF place) {
        if (*grip) {
            held_ = pointOf(place) + **grip;
            view->update();
        }
    });
    connect(view, &FrameView::released, this, [=, this] {
        grip->reset();
        if (const std::optional<Point> place = std::exchange(held_, std::nullopt)) {
            setPoint(place);
        }
    });
    connect(view, &FrameView::doubleClicked, this, [=, this](QPointF place) { setPoint(pointOf(place)); });
    connect(view, &FrameView::nudged, this, [=, this](QPointF shift) {
        const TrackPoint* own = marks_.pointAt(frameTime());
        setPoint((own != nullptr
                      ? own->seenAt()
                      : marks_.fittedAt(frameTime()).value_or(marks_.trackAt(frameTime()).seenAt())) +
                 pointOf(shift));
    });
}

void FilmPanel::joinCharts(ChartView& chart) {
    connect(&viewer_->reader(), &FilmReader::frameChanged, &chart, &ChartView::invalidate);
    // The pointer only previews, so that the way from the chart to the film does not change the frame.
    connect(&chart, &ChartView::pointerMoved, this, [this](std::optional<Point> point) {
        if (point && time() && isVisible()) {
            viewer_->pause();
            returnTo_ = returnTo_.value_or(frameTime());
            viewer_->reader().goTo(point->x * slowMotion());
        } else if (const std::optional<double> back = std::exchange(returnTo_, std::nullopt)) {
            viewer_->reader().goTo(*back);
        }
    });
    connect(&chart, &ChartView::clicked, this, [this](Point point) {
        if (time()) {
            viewer_->reader().goTo(point.x * slowMotion());
            returnTo_ = returnTo_ ? std::optional(point.x * slowMotion()) : std::nullopt;
        }
    });
    connect(&bench_.player, &Player::updated, this, &FilmPanel::followPlayer);
    // A simulation that the film follows would take it away again.
    const auto takeOver = [this] {
        if (time() && bench_.document.scenario().fit.flag(keys::fit::linedUp)) {
            bench_.player.setPlaying(false);
        }
    };
    connect(viewer_, &FilmViewer::steered, this, takeOver);
    connect(&viewer_->view(), &FrameView::pressed, this, takeOver);
    connect(&chart, &ChartView::clicked, this, takeOver);
}

void FilmPanel::followPlayer() {
    const Parameters& fit = bench_.document.scenario().fit;
    const double now = bench_.player.time();
    if (std::exchange(played_, now) != now && time() && isVisible() && !returnTo_ &&
        fit.flag(keys::fit::linedUp)) {
        const double wanted =
            (now / fit.number(keys::fit::timeScale) + fit.number(keys::fit::timeOrigin)) * slowMotion();
        if (wanted <= viewer_->reader().info().duration) {
            viewer_->reader().goTo(wanted);
        }
    }
}

double FilmPanel::frameTime() const {
    return viewer_->reader().frame().time;
}

double FilmPanel::slowMotion() const {
    return measurement_ ? measurement_->options.number(keys::reading::slowMotion) : 1;
}

std::optional<double> FilmPanel::time() const {
    return measurement_ && !viewer_->reader().frame().image.isNull()
               ? std::optional(frameTime() / slowMotion())
               : std::nullopt;
}

void FilmPanel::followDocument() {
    const auto now = measurementOf(bench_.document.scenario());
    const auto before =
        std::exchange(measurement_, now && now->readings.source.kind == Source::Kind::Film ? now : nullptr);
    updateMarks();
    const std::string path =
        measurement_ ? whereItIsNow(measurement_->readings.source.path, bench_.document) : std::string();
    if (before != measurement_ &&
        (!areOfOneFile(before.get(), measurement_.get()) || editionOf(path) != edition_)) {
        path_ = path;
        edition_ = editionOf(path);
        trouble_->say({});
        returnTo_.reset();
        viewer_->view().resetZoom();
        viewer_->reader().open(path_,
                               measurement_ ? measurement_->readings.points.front().x * slowMotion() : 0);
    }
    viewer_->setSlowMotion(slowMotion());
    updateControls();
}

void FilmPanel::updateMarks() {
    try {
        marks_ = measurement_ ? FilmMarks(*measurement_, fit_.result().get()) : FilmMarks();
    } catch (const InputError& error) { // in a file that was edited by hand
        marks_ = {};
        announce(this, asSentence(error.what()));
    }
}

void FilmPanel::updateControls() {
    const bool hasFrame = time().has_value();
    const bool hasPoint = hasFrame && marks_.pointAt(frameTime()) != nullptr;
    for (QAction* action : viewer_->view().actions()) {
        action->setEnabled(hasFrame);
    }
    drop_->setEnabled(hasPoint);
    untrim_->setVisible(hasFrame && measurement_->options != untrimmed(measurement_->options));
    legend_->setText(!hasFrame  ? QString()
                     : hasPoint ? tr("Blue ring: the fit. Orange: the track; drag to correct it.")
                                : tr("No point in this frame. Double-click the ball to add one."));
    legend_->setToolTip(legend_->text());
}

void FilmPanel::showIfWanted() {
    followDocument();
    toggleViewAction()->setVisible(measurement_ != nullptr);
    if (!measurement_ || !isHidden()) {
        setVisible(measurement_ != nullptr);
        return;
    }
    openInFront(*this, bench_.window, 32);
}

void FilmPanel::locateFilm() {
    Source source = measurement_->readings.source;
    source.path = askWhereItIs(this, tr("Locate the Film"), source.path);
    if (!source.path.empty()) {
        amend(measurement_->text, measurement_->options, source);
    }
}

void FilmPanel::setPoint(std::optional<Point> seenAt) {
    FilmTrack track = marks_.track();
    const double now = frameTime();
    const Point shake = marks_.trackAt(now).shake;
    if (const TrackPoint* own = marks_.pointAt(now)) {
        track.erase(track.begin() + (own - marks_.track().data()));
    }
    if (seenAt) {
        track.insert(std::ranges::lower_bound(track, now, {}, &TrackPoint::time),
                     {now, *seenAt - shake, shake});
    }
    if (time()) {
        amend(trackText(track), measurement_->options, measurement_->readings.source);
    }
}

void FilmPanel::trim(NumberKey end) {
    constexpr double inclusive = 1e-5; // s
    const double limit = (frameTime() + (end == keys::reading::from ? -inclusive : inclusive)) / slowMotion();
    amend(measurement_->text, measurement_->options.with(end, limit), measurement_->readings.source);
}

void FilmPanel::findBall() {
    viewer_->pause();
    const auto before = measurement_;
    const Parameters options = untrimmed(before->options).with(keys::reading::model, std::string("auto"));
    if (const auto found = importRecording(this, QString::fromStdString(path_), options, frameTime())) {
        attachData(bench_.document, found, bench_.document.scenario().fit);
    }
}

void FilmPanel::amend(const std::string& text, const Parameters& options, const Source& source) {
    attempt(this, tr("The track stays as it was."), [&] {
        attachData(bench_.document, readMeasurement(measurement_->name, text, options, source),
                   bench_.document.scenario().fit);
    });
}

void FilmPanel::exportStrobe(StrobeKind kind) {
    viewer_->pause();
    Measurement located = *measurement_;
    located.readings.source.path = path_;
    const QString path = askWhereToSave(this, tr("Export a Strobe Picture"),
                                        QFileInfo(QString::fromStdString(located.name)).completeBaseName() +
                                            u' ' + tr("strobe"),
                                        tr("PNG picture"), QStringLiteral("png"));
    if (!path.isEmpty()) {
        exportFile(this, path, [&, track = marks_.usedTrack()] {
            requireSuffix(path, QStringLiteral("png"));
            QImage picture;
            aside([&] { picture = strobePicture(located, track, kind); });
            return pngFile(picture, 150, bench_.document.scenario());
        });
    }
}

} // namespace bouncelab
