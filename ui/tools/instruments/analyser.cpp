#include "ui/tools/instruments/analyser.h"

#include "core/engine/throws.h"
#include "core/instruments/catalogue.h"
#include "core/instruments/common/wording.h"
#include "core/scenario/lesson.h"
#include "ui/document/document.h"
#include "ui/widgets/messages.h"
#include "ui/widgets/style/phrase.h"

#include <algorithm>

namespace bouncelab {

using namespace std::chrono_literals;

Analyser::Analyser(Document& document, QObject* parent)
    : QObject(parent), document_(document), playing_(document.scenario().parameters) {
    afterEdits_.setSingleShot(true);
    afterEdits_.setInterval(120ms); // so that a dragged slider does not start work at every step
    polling_.setInterval(80ms);
    connect(&afterEdits_, &QTimer::timeout, this, &Analyser::start);
    connect(&polling_, &QTimer::timeout, this, &Analyser::poll);
    connect(&document, &Document::replaced, this, &Analyser::discard);
    connect(&document, &Document::changed, this, &Analyser::follow);
    follow();
}

Scenario Analyser::question() const {
    Scenario scenario = document_.scenario();
    scenario.parameters = withoutThrows(scenario.parameters);
    return instrument_->question != nullptr ? instrument_->question(scenario) : scenario;
}

bool Analyser::hasSameSettings(const Scenario& other) const {
    const auto& adding = instrument_->adding;
    const Parameters settings =
        adding ? other.analysis.with(adding->points, asked_->analysis.value(adding->points)) : other.analysis;
    return sameInEffect(settings, asked_->analysis, instrument_->name) &&
           (!instrument_->runsForTheDuration() || other.duration() == asked_->duration());
}

bool Analyser::isShownByPicture(const Parameters& parameters) const {
    std::vector<std::string> varied = analysis_ ? analysis_->variedKeys() : std::vector<std::string>();
    std::ranges::transform(varied, varied.begin(),
                           [&](const std::string& key) { return parameters.ownerOf(key); });
    const auto matches = [&](const Parameters& known) {
        return &known.table() == &parameters.table() &&
               std::ranges::all_of(changedPaths(known, parameters), [&](const std::string& path) {
                   return std::ranges::count(varied, path) > 0 || parameters.spec(path).looksOnly;
               });
    };
    return matches(asked_->parameters) || std::ranges::any_of(played_, matches);
}

void Analyser::follow() {
    const Scenario& scenario = document_.scenario();
    const bool replayed = std::exchange(playing_, scenario.parameters) != scenario.parameters;
    const Instrument* wanted = isPupilsView(scenario) ? nullptr : openInstrument(scenario.view);
    if (std::exchange(instrument_, wanted) != wanted) {
        discard();
    }
    if (instrument_ == nullptr) {
        return;
    }
    Scenario asking = question();
    if (!asked_ || !hasSameSettings(asking) || !isShownByPicture(asking.parameters)) {
        discard();
        asked_ = std::move(asking);
        afterEdits_.start();
        emit updated();
        return;
    }
    const auto& adding = wanted->adding;
    const bool extended =
        (wanted->zoomSetsRegion && zoomOf(asking.view, wanted->name) != zoomOf(asked_->view, wanted->name)) ||
        (adding && asking.analysis.value(adding->points) != asked_->analysis.value(adding->points));
    if (extended) {
        asking.parameters = asked_->parameters;
        asked_ = std::move(asking);
        start();
    } else if (replayed) {
        emit updated();
    }
}

void Analyser::discard() {
    afterEdits_.stop();
    polling_.stop();
    job_.reset();
    analysis_.reset();
    asked_.reset();
    played_.clear();
    refusal_.clear();
    emit updated();
}

void Analyser::start() {
    afterEdits_.stop();
    job_.reset();
    if (!asked_) {
        return;
    }
    try {
        const WindowWording wording;
        analysis_ = instrument_->make(*asked_, analysis_.get());
        job_.emplace().start([&analysis = *analysis_] {
            analysis.compute(Task::current()->stopToken());
            return nullptr;
        });
        refusal_.clear();
        shownRevision_ = 0;
        polling_.start();
    } catch (const std::exception& error) {
        analysis_.reset();
        refusal_ = causeOf(error);
        emit updated();
    }
}

void Analyser::stop() {
    afterEdits_.stop();
    polling_.stop();
    job_.reset();
    emit updated();
}

void Analyser::poll() {
    try {
        if (!job_ || job_->wait(0ms)) {
            stop();
        } else if (const std::uint64_t revision = analysis_->revision() + 1;
                   std::exchange(shownRevision_, revision) != revision) {
            emit updated();
        }
    } catch (const std::exception& error) {
        refusal_ = tr("The analysis failed: %1").arg(causeOf(error));
        stop();
    }
}

bool Analyser::click(Point point) {
    const std::optional<Parameters> chosen = analysis_ ? analysis_->playAt(point) : std::nullopt;
    if (!chosen) {
        return false;
    }
    // What changes only the looks may have been edited since the picture was begun.
    Parameters parameters = *chosen;
    for (const ParameterSpec& spec : parameters.table()) {
        if (spec.looksOnly) {
            parameters.set(spec.key, playing_.value(spec.key));
        }
    }
    // A sweep's automatic range follows the scenario's value, so it is pinned before that value moves.
    Parameters settings = question().analysis;
    const auto& adding = instrument_->adding;
    if (adding) {
        std::vector<double> added = settings.numbers(adding->points);
        added.insert(added.end(), {point.x, point.y});
        settings.set(adding->points, added);
    }
    document_.undoStack().beginMacro(adding ? translated(adding->editName) : tr("Play from the Picture"));
    document_.edit(&Scenario::analysis, settings);
    if (!adding || settings.flag(adding->alsoPlays)) {
        played_.push_back(parameters);
        document_.edit(&Scenario::parameters, parameters);
    }
    document_.undoStack().endMacro();
    return true;
}

} // namespace bouncelab
