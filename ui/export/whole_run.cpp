#include "ui/export/whole_run.h"

#include "core/base/errors.h"
#include "core/run/job.h"
#include "core/run/run.h"
#include "ui/widgets/drawing/ticks.h"

#include <QCoreApplication>

#include <algorithm>

namespace bouncelab {

using namespace std::chrono_literals;

double WholeRun::endOf(const Scenario& scenario) {
    constexpr double mostDurations = 16; // a logger's clock may have started years before the drop
    const double span = timeExtent(scenario, 0);
    const Recording nothing;
    return std::clamp(naturalView(runChart(Chart{.plot = plot::Height{}}, {scenario, nothing})).x.high, span,
                      mostDurations * span);
}

WholeRun::WholeRun(Scenario scenario, bool withDivergence)
    : scenario_(std::move(scenario)), end_(endOf(scenario_)) {
    job_.start([this, withDivergence] {
        compute(withDivergence);
        return nullptr;
    });
}

void WholeRun::compute(bool withDivergence) {
    Run run(scenario_, {.divergence = withDivergence, .presence = showsPresence(scenario_)});
    try {
        while (!run.advanceTo(end_, WallClock::now() + 20ms)) {
            checkpoint(run.progress() / end_);
        }
        last_ = run.frame();
    } catch (const RunStopped&) {
        stoppedAt_ = run.progress();
    }
    recording_ = run.takeRecording();
    stage_ = run.stage();
}

bool WholeRun::isReady() const {
    try {
        return job_.wait(0ms);
    } catch (const std::exception&) {
        return true; // chart() tells why it failed
    }
}

ChartSpec WholeRun::chart(const Chart& kind) const {
    job_.await();
    ChartSpec spec = runChart(kind, {.scenario = scenario_,
                                     .recording = recording_,
                                     .now = last_ ? std::optional(last_->followed) : std::nullopt,
                                     .stage = stage_.get(),
                                     .world = last_.get()});
    if (!last_) {
        const QString stop =
            QCoreApplication::translate("Export", "The run stops at %1 s").arg(displayNumber(stoppedAt_, 3));
        spec.note = (spec.note + u'\n' + stop).trimmed();
    }
    return spec;
}

} // namespace bouncelab
