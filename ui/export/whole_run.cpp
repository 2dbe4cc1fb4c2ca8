#include "ui/export/whole_run.h"

#include "core/engine/errors.h"
#include "core/recording/run.h"
#include "ui/graphics/slow_work.h"
#include "ui/graphics/ticks.h"

#include <QCoreApplication>

#include <algorithm>

namespace bouncelab {

using namespace std::chrono_literals;

double WholeRun::endOf(const Scenario& scenario) {
    constexpr double mostDurations = 16; // a logger's clock may have started years before the drop
    const double span = timeExtent(scenario, 0);
    const Recording nothing;
    return std::clamp(naturalView(runChart("height", {scenario, nothing})).x.high, span,
                      mostDurations * span);
}

WholeRun::WholeRun(Scenario scenario, bool withDivergence)
    : scenario_(std::move(scenario)), end_(endOf(scenario_)),
      done_(std::async(std::launch::async, &WholeRun::compute, this, withDivergence)) {}

WholeRun::~WholeRun() {
    cancelled_ = true;
    done_.wait();
}

void WholeRun::compute(bool withDivergence) {
    Run run(scenario_, {.divergence = withDivergence});
    try {
        while (!run.advanceTo(end_, Clock::now() + 20ms)) {
            if (cancelled_) {
                return;
            }
            reached_ = run.progress();
        }
        last_ = run.simulation().sample(scenario_.followedBody());
    } catch (const RunStopped&) {
        reached_ = run.progress();
    }
    recording_ = run.takeRecording();
    stage_ = run.stage();
}

bool WholeRun::isReady() const {
    return done_.wait_for(0ms) == std::future_status::ready;
}

ChartSpec WholeRun::chart(std::string_view name) const {
    while (done_.wait_for(5ms) != std::future_status::ready) {
        SlowWork::checkpoint();
    }
    done_.get();
    ChartSpec spec = runChart(name, {scenario_, recording_, last_, stage_.get()});
    if (!last_) {
        const QString stop =
            QCoreApplication::translate("Export", "The run stops at %1 s").arg(displayNumber(reached_, 3));
        spec.note = (spec.note + u'\n' + stop).trimmed();
    }
    return spec;
}

} // namespace bouncelab
