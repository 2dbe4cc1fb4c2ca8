#include "ui/instruments/analyser.h"

#include "core/analysis/sweep.h"
#include "core/engine/errors.h"
#include "ui/document/document.h"
#include "ui/export/messages.h"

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
    if (instrument_ == Instrument::Lyapunov) {
        scenario.about.set("duration",
                           std::min(scenario.duration() * scenario.analysis.number("lyapunov_length"),
                                    scenario.about.spec("duration").limits.high));
    } else if (instrument_ == Instrument::Bifurcation) {
        try {
            scenario.analysis = sweepOf(scenario).pinnedIn(scenario.analysis);
        } catch (const InputError&) {
            return scenario; // starting it will tell the user
        }
    }
    return scenario;
}

bool Analyser::hasSameSettings(const Scenario& other) const {
    const Parameters settings =
        other.analysis.with("poincare_added", asked_->analysis.value("poincare_added"));
    return sameInEffect(settings, asked_->analysis, infoOf(*instrument_).key) &&
           (instrument_ != Instrument::Lyapunov || other.duration() == asked_->duration());
}

bool Analyser::isShownByPicture(const Parameters& parameters) const {
    // A diagram does not depend on the present value of the parameter that it sweeps.
    const std::string& swept = asked_->analysis.text("bifurcation_parameter");
    const bool sweeps = instrument_ == Instrument::Bifurcation && analysis_ != nullptr;
    const auto matches = [&](const Parameters& known) {
        return sameInEffect(sweeps ? known.with(swept, parameters.value(swept)) : known, parameters);
    };
    return matches(asked_->parameters) || std::ranges::any_of(played_, matches);
}

void Analyser::follow() {
    const Scenario& scenario = document_.scenario();
    const bool replayed = std::exchange(playing_, scenario.parameters) != scenario.parameters;
    const auto wanted = instrumentNamed(scenario.view.text("instrument"));
    if (std::exchange(instrument_, wanted) != wanted) {
        discard();
    }
    if (!instrument_) {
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
    const bool extended =
        (instrument_ == Instrument::Map && zoomOf(asking.view, *wanted) != zoomOf(asked_->view, *wanted)) ||
        (instrument_ == Instrument::Poincare &&
         asking.analysis.value("poincare_added") != asked_->analysis.value("poincare_added"));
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
    run_.reset();
    analysis_.reset();
    asked_.reset();
    played_.clear();
    refusal_.clear();
    emit updated();
}

void Analyser::start() {
    afterEdits_.stop();
    run_.reset();
    if (!asked_) {
        return;
    }
    try {
        analysis_ = makeAnalysis(*instrument_, *asked_, analysis_.get());
        run_ = std::make_unique<AnalysisRun>(*analysis_);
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
    run_.reset();
    emit updated();
}

void Analyser::poll() {
    try {
        if (!run_ || run_->wait(0ms)) {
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
    const bool adds = instrument_ == Instrument::Poincare;
    if (adds) {
        std::vector<double> added = settings.numbers("poincare_added");
        added.insert(added.end(), {point.x, point.y});
        settings.set("poincare_added", added);
    }
    document_.undoStack().beginMacro(adds ? tr("Add Orbit") : tr("Play from the Picture"));
    document_.edit(&Scenario::analysis, settings);
    if (!adds || settings.flag("poincare_play")) {
        played_.push_back(parameters);
        document_.edit(&Scenario::parameters, parameters);
    }
    document_.undoStack().endMacro();
    return true;
}

} // namespace bouncelab
