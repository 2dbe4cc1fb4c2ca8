#include "ui/tools/measure/sound/sound_panel.h"

#include "core/measure/found_tables.h"
#include "core/sound/hearing.h"
#include "ui/document/document.h"
#include "ui/tools/measure/fit/attaching.h"
#include "ui/tools/measure/fit/fit_panel.h"
#include "ui/tools/measure/fit/recording_panels.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/slow_work.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QMainWindow>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace bouncelab {

SoundPanel::SoundPanel(const Workbench& bench, const FitPanel& fit)
    : ChartPanel(QStringLiteral("soundPanel"), tr("Sound"), [this] { return chart(); }, bench,
                 {.showsData = true, .wholeFigure = true}),
      bench_(bench), fit_(fit), trouble_(new Banner) {
    keepOutOfScenario();
    auto* hint = new QLabel(tr("Click to add or remove an impact. The wheel zooms."));
    hint->setProperty("role", "faint");
    hint->setContentsMargins(8, 0, 8, 0);
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hint->setToolTip(
        tr("With the keys: Page Up and Page Down go from impact to impact, the arrows move, + and − "
           "zoom, and Enter adds or removes the impact in the middle."));
    view().setAccessibleDescription(hint->toolTip());
    setWidget(new QWidget);
    auto* layout = new QVBoxLayout(widget());
    layout->setContentsMargins(0, 0, 0, 4);
    layout->setSpacing(0);
    layout->addWidget(trouble_);
    layout->addWidget(&view(), 1);
    layout->addWidget(hint);
    view().show();
    widget()->setFocusProxy(&view());
    addEdits();

    connect(&view(), &ChartView::clicked, this, [this](Point point) { toggleMark(point.x); });
    // The rattle is a hundred times softer than the first impact, so the height follows what is in view.
    connect(&view(), &ChartView::zoomChanged, this, [this](bool zoomed) {
        if (zoomed) {
            showStretch(shownTimes());
        }
    });
    connect(trouble_, &Banner::remedyChosen, this, &SoundPanel::locateSound);
    connect(&fit, &FitPanel::resultChanged, this, &SoundPanel::followDocument);
}

void SoundPanel::addEdits() {
    listen_ = newAction(this,
                        {"listenAgain",
                         tr("&Find the Impacts in View"),
                         "aim",
                         {},
                         tr("Find the impacts anew, in the stretch that is in view")},
                        [this] { listenAgain(); });
    const QList<QAction*> actions{
        newAction(this, {"previousMark", tr("P&revious Impact"), "previous-impact", {Qt::Key_PageUp}},
                  [this] { goToMark(-1); }),
        newAction(this, {"nextMark", tr("&Next Impact"), "next-impact", {Qt::Key_PageDown}},
                  [this] { goToMark(1); }),
        listen_};
    for (QAction* action : actions) {
        action->setShortcutContext(Qt::WidgetShortcut);
        addTitleButton(action);
    }
    view().addActions(actions);
}

void SoundPanel::showIfWanted() {
    followDocument();
    toggleViewAction()->setVisible(measurement_ != nullptr);
    if (measurement_ && isHidden()) {
        openInFront(*this, bench_.window, 36);
    }
    setVisible(measurement_ != nullptr);
}

void SoundPanel::followDocument() {
    const auto now = measurementOf(bench_.document.scenario());
    const bool suits = now && now->readings.model() == "impacts" &&
                       (now->readings.source.kind == Source::Kind::Sound || now->readings.isFromLevels);
    const auto before = std::exchange(measurement_, suits ? now : nullptr);
    marks_.clear();
    if (measurement_) {
        std::ranges::transform(now->readings.points, std::back_inserter(marks_), &Point::x);
    }
    if (before != measurement_ &&
        !(areOfOneFile(before.get(), measurement_.get()) && before->options == now->options &&
          editionOf(whereItIsNow(now->readings.source.path, bench_.document)) == edition_)) {
        read();
    }
    redraw();
}

void SoundPanel::read() {
    reading_.cancel();
    waveform_.reset();
    trouble_->say({});
    view().resetZoom();
    isReading_ = measurement_ != nullptr;
    if (!measurement_) {
        return;
    }
    const std::string path = whereItIsNow(measurement_->readings.source.path, bench_.document);
    edition_ = editionOf(path);
    reading_.start(
        [this, path, measurement = measurement_]() -> Job::Delivery {
            return [this, waveform = waveformOf(*measurement, path)] { showWaveform(waveform); };
        },
        [this, file = QDir::toNativeSeparators(QString::fromStdString(path))](const std::exception& error) {
            trouble_->say((QFileInfo::exists(file)
                               ? tr("The sound %1 cannot be shown: %2.").arg(file, causeOf(error))
                               : tr("The sound is no longer at %1.").arg(file)) +
                              u' ' + tr("The impacts and the fit are kept."),
                          tr("Locate…"));
            showWaveform(nullptr);
        });
}

void SoundPanel::showWaveform(std::shared_ptr<const Waveform> waveform) {
    isReading_ = false;
    waveform_ = std::move(waveform);
    wholeRange_ = waveform_ ? waveform_->rangeWithin(waveform_->times()) : Interval();
    redraw();
    if (const double length = marks_.back() - marks_.front(); allTimes().length() > 3 * length) {
        showStretch({marks_.front() - length / 2, marks_.back() + length / 4});
    }
}

void SoundPanel::redraw() {
    raster_ = std::make_shared<const WaveRaster>(waveform_, marks_);
    listen_->setEnabled(waveform_ != nullptr);
    view().refresh();
}

Interval SoundPanel::allTimes() const {
    const double margin = (marks_.back() - marks_.front()) / 20;
    return waveform_ ? waveform_->times() : Interval{marks_.front() - margin, marks_.back() + margin};
}

Interval SoundPanel::shownTimes() const {
    return view().zoom() ? view().zoom()->x : allTimes();
}

ChartSpec SoundPanel::chart() const {
    if (!measurement_) {
        return {};
    }
    const bool isLog = measurement_->readings.isFromLevels;
    const Interval whole = waveform_ ? wholeRange_ : Interval{-1, 1};
    ChartSpec spec{.title = tr("%1 — Impacts").arg(QString::fromStdString(measurement_->name).left(200)),
                   .x = {.label = tr("Time"), .unit = tr("s"), .range = allTimes()},
                   .y = {.label = isLog ? tr("Sound level") : tr("Amplitude"),
                         .unit = isLog ? tr("dB") : QString(),
                         .range = whole},
                   .note = isReading_ ? tr("Reading the sound…") : QString(),
                   .raster = raster_};
    const Interval range = view().zoom() ? view().zoom()->y : whole;
    const auto isUsed = [fit = fit_.result()](double time) {
        return !fit || std::ranges::none_of(fit->points, [&](auto& p) { return p.time == time && !p.used; });
    };
    for (const bool used : {true, false}) {
        std::vector<Point> dots;
        for (const double time : marks_) {
            if (isUsed(time) == used) {
                dots.push_back({time, std::lerp(range.low, range.high, 0.96)});
            }
        }
        if (!dots.empty()) {
            spec.series.push_back({.name = used ? tr("Impacts") : tr("Left out"),
                                   .colour = used ? theme::vermilion : theme::faintText,
                                   .isData = false,
                                   .dots = true});
            spec.series.back().own(std::move(dots));
        }
    }
    if (waveform_ && isLog) {
        spec.series.push_back(
            {.colour = theme::blue, .points = waveform_->levels, .storage = {waveform_, &waveform_->levels}});
    }
    spec.table = [marks = marks_] { return DataTable{{"Impact time (s)"}, {marks}}; };
    return spec;
}

void SoundPanel::showStretch(Interval times) {
    const Box wanted{times, waveform_ ? waveform_->rangeWithin(times) : Interval{-1, 1}};
    if (view().zoom() != wanted) {
        view().zoomTo(wanted);
    }
}

void SoundPanel::goToMark(int way) {
    if (!measurement_) {
        return;
    }
    const double now = view().zoom() ? shownTimes().middle() + way * 1e-9 : -way * HUGE_VAL;
    const std::ptrdiff_t next = std::ranges::lower_bound(marks_, now) - marks_.begin() - (way < 0 ? 1 : 0);
    const auto index = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(next, 0, std::ssize(marks_) - 1));
    const std::size_t later = std::max<std::size_t>(index, 1);
    const double reach = 1.5 * (marks_[later] - marks_[later - 1]);
    showStretch({marks_[index] - reach, marks_[index] + reach});
    view().clearFocus();
    view().setFocus(Qt::TabFocusReason); // which shows the cursor in the middle
}

void SoundPanel::locateSound() {
    Source source = measurement_->readings.source;
    source.path = askWhereItIs(this, tr("Locate the Sound"), source.path);
    if (!source.path.empty()) {
        amend(marks_, source);
    }
}

void SoundPanel::toggleMark(double time) {
    if (!measurement_) {
        return;
    }
    const double pixel = shownTimes().length() / std::max(view().width() - 70, 100);
    std::vector<double> marks = marks_;
    const auto nearest =
        std::ranges::min_element(marks, {}, [&](double mark) { return std::abs(mark - time); });
    double onset = time;
    if (waveform_) {
        const double reach = std::max(10 * pixel, 0.004);
        const auto near = onsetsWithin(waveform_->onsets.all, {time - reach, time + reach});
        onset = near.empty() ? time : std::ranges::max(near, {}, &Onset::loudness).time;
    }
    if (std::abs(*nearest - time) < 6 * pixel || std::abs(*nearest - onset) < 0.001) {
        if (marks.size() <= 3) {
            announce(this, tr("A fit needs at least 3 impacts, so this one stays."));
            return;
        }
        announce(this, tr("Removed the impact at %1 s.").arg(*nearest, 0, 'f', 3));
        marks.erase(nearest);
    } else if (!waveform_ || waveform_->times().contains(onset)) {
        announce(this, (onset == time ? tr("Added an impact at %1 s, though no sound starts there.")
                                      : tr("Added the impact at %1 s."))
                           .arg(onset, 0, 'f', 3));
        marks.insert(std::ranges::lower_bound(marks, onset), onset);
    } else {
        return;
    }
    Source source = measurement_->readings.source;
    if (marks.front() != marks_.front()) {
        source.doubts.clear(); // most are of the first impact, which the user has now settled
    }
    amend(marks, source);
}

void SoundPanel::listenAgain() {
    const Onsets& all = waveform_->onsets;
    const auto shown = onsetsWithin(all.all, shownTimes());
    const Onsets part{{shown.begin(), shown.end()}, std::max(all.start, shownTimes().low), all.timing};
    HeardImpacts heard;
    if (!attempt(this, tr("The impacts stay as they were."), [&] {
            const SlowWork work(this, tr("Listening…"));
            aside([&] { heard = impactsAmong(part); });
        })) {
        return;
    }
    if (heard.times.empty()) {
        announce(this, tr("No bouncing ball is heard in the stretch that is in view."));
        return;
    }
    Source source = measurement_->readings.source;
    source.doubts = fmt::format("{}", fmt::join(heard.doubts, "\n"));
    amend(heard.times, source);
    announce(this, tr("Found %1 impacts.").arg(heard.times.size()));
}

void SoundPanel::amend(const std::vector<double>& marks, Source source) {
    const auto old = measurement_;
    std::vector<double> onFile = marks;
    for (double& time : onFile) {
        time *= old->options.number(keys::reading::slowMotion);
    }
    const bool isLog = old->readings.isFromLevels;
    if (isLog) {
        source.heard = onFile;
    }
    attempt(this, tr("The impacts stay as they were."), [&] {
        attachData(bench_.document,
                   readMeasurement(old->name, isLog ? old->text : impactsText(onFile), old->options, source),
                   bench_.document.scenario().fit);
    });
}

} // namespace bouncelab
