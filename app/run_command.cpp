#include "app/commands.h"

#include "app/chart_orders.h"
#include "app/command_line.h"
#include "app/figure_options.h"
#include "app/offscreen.h"
#include "app/progress.h"
#include "app/run_files.h"
#include "app/run_summary.h"
#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/run/run.h"
#include "ui/export/picture_files.h"
#include "ui/views/charts/run_charts.h"

#include <fmt/format.h>

#include <cmath>

namespace bouncelab {
namespace {

using namespace std::chrono_literals;

/// How many times DT fits into the duration. One that fits but for rounding counts: 0.3 / 0.1 is 3.
std::uint64_t sampleIntervals(double duration, double every) {
    constexpr double mostSamples = 1e12;
    const double intervals = std::floor(duration / every * (1 + 1e-14));
    if (intervals > mostSamples) {
        throw InputError(fmt::format("--every is {}, which makes {} samples; the limit is 1e12",
                                     exactText(every), roundedText(intervals, 2)));
    }
    return static_cast<std::uint64_t>(intervals);
}

/// A run that writes its events as it goes, and shows progress.
class Runner {
public:
    Runner(const Scenario& scenario, Curves curves, RunFile* eventFile)
        : run_(scenario, curves), eventFile_(eventFile) {
        const auto isOffered = [&](const Chart& chart) {
            return chart.is(plot::Total::Pressure) && chart.appliesTo(scenario.parameters);
        };
        if (std::ranges::any_of(scenario.model->info.charts, isOffered)) {
            theory_ = scenario.model->abilities.gasTheory(scenario.parameters);
            nextReading_ = 0;
        }
    }

    void advanceTo(double t) {
        while (nextReading_ <= t) {
            moveTo(nextReading_);
            readPressure();
        }
        moveTo(t);
    }

    /// Over the whole duration, once that is done. NaN if the world has no pressure.
    [[nodiscard]] double meanPressure() const {
        return theory_ ? pressure_.whole() / run_.scenario().duration() : NAN;
    }
    [[nodiscard]] Progress& progress() { return progress_; }
    [[nodiscard]] Run& run() { return run_; }

private:
    /// Each reading is a pass over all the bodies, so there are as few as the mean needs.
    void readPressure() {
        const double t = nextReading_;
        const double end = run_.scenario().duration();
        pressure_.add(t, run_.simulation().totals().value_or(Totals()));
        const double step =
            theory_->keepsKineticPressure ? end : std::max(theory_->collisionTime / 4, t / 50);
        nextReading_ = t < end ? std::min(t + step, end) : HUGE_VAL;
    }

    void moveTo(double t) {
        for (bool reached = false; !reached;) {
            reached = run_.advanceTo(t, WallClock::now() + 100ms, eventFile_ != nullptr ? &events_ : nullptr);
            for (const Event& event : events_) {
                eventFile_->add(event);
            }
            events_.clear();
            if (progress_.isDue()) {
                report();
            }
        }
    }

    /// The share is that of the simulated time, and says so: the work need not be spread evenly over it.
    void report() {
        const double duration = run_.scenario().duration();
        const bool counted = run_.scenario().model->info.hasOwnEvents();
        const std::string events = fmt::format(", {} events", run_.simulation().eventCount());
        progress_.report(
            duration > 0 ? run_.progress() / duration : 0,
            fmt::format("simulated: t = {} s{}", roundedText(run_.progress()), counted ? events : ""));
    }

    Run run_;
    RunFile* eventFile_;
    std::vector<Event> events_;
    Progress progress_;
    std::optional<GasTheory> theory_;
    double nextReading_ = HUGE_VAL;
    PressureSum pressure_;
};

void checkOffered(const Chart& chart, const Scenario& scenario) {
    if (!chart.appliesTo(scenario.parameters)) {
        throw InputError(fmt::format("--chart {}: this chart needs {}", chart.name,
                                     chart.lack(scenario.parameters).english()));
    }
    const std::string& wanted = scenario.view.text(keys::view::forcePiece);
    if (chart.is(plot::Total::Force) && !wanted.empty() && scenario.chosenWall().key != wanted) {
        std::vector<std::string> walls;
        std::ranges::transform(scenario.model->abilities.walls(scenario.parameters),
                               std::back_inserter(walls), &WallGroup::key);
        walls.resize(std::min<std::size_t>(walls.size(), 40));
        throw InputError("\"force_piece\": " + unknownWord("wall", wanted, walls));
    }
}

void writeSamples(Runner& runner, RunFile& file, double every) {
    const double duration = runner.run().scenario().duration();
    const Simulation& simulation = runner.run().simulation();
    for (std::uint64_t index = 0, last = sampleIntervals(duration, every); index <= last; ++index) {
        const double t = std::min(static_cast<double>(index) * every, duration);
        runner.advanceTo(t);
        for (std::size_t body = 0; body < simulation.bodyCount(); ++body) {
            file.add(body, simulation.sample(body));
            if (constexpr std::size_t manyRows = 1U << 18U;
                (body + 1) % manyRows == 0 && runner.progress().isDue()) {
                runner.progress().announce(fmt::format("writing the samples at t = {} s", roundedText(t)));
            }
        }
    }
}

} // namespace

int runCommand(const QStringList& arguments) {
    CommandLine line(
        QStringLiteral("run FILE [OPTIONS]"),
        QList<QCommandLineOption>{
            {"events", "writes every event as CSV", "F"},
            {"samples", "writes the state of every ball as CSV; needs --every", "F"},
            {"every", "the time between samples, in seconds", "DT"},
            {"chart",
             "exports a chart (height, divergence, velocity, energy, phase; of an arena also exits, "
             "inside, density; of colliding balls also all_energy, speeds, temperature, pressure, force, "
             "displacement, mixing) as .png, .svg or .pdf, or its data as .csv; repeatable",
             "NAME=F"}} +
            figureOptions());
    if (!line.parse(arguments, 1)) {
        return 0;
    }
    const auto eventPath = line.value("events");
    const auto samplePath = line.value("samples");
    const auto every = line.number("every", {1e-300, 1e300});
    if (samplePath.has_value() != every.has_value()) {
        throw InputError(every ? "--every needs --samples F" : "--samples needs --every DT");
    }
    Scenario scenario = line.scenario(line.positional(0));
    const std::vector<Chart> offered = chartsOf(scenario.model->info);
    std::vector<std::string> names;
    std::ranges::transform(offered, std::back_inserter(names), &Chart::name);
    const std::vector<ChartOrder> charts = chartOrders(line, names);
    std::vector<std::string> drawn;
    QStringList outputs = line.values("events") + line.values("samples");
    Curves curves{.body = false, .divergence = false};
    for (const ChartOrder& chart : charts) {
        checkOffered(offered[chart.index], scenario);
        outputs << chart.path;
        if (chart.format) {
            drawn.push_back(names[chart.index]);
        }
        (offered[chart.index].is<plot::Divergence>() ? curves.divergence : curves.body) = true;
        curves.presence = curves.presence || offered[chart.index].is<plot::Density>();
    }
    scenario.figures = withFigureOptions(line, scenario.figures, drawn);
    CommandLine::checkOutputs(line.positional(0), outputs);
    line.review(scenario, {.draws = !charts.empty()});

    // Every file is opened before the run, so that a bad path does not cost an hour's work.
    std::optional<RunFile> events;
    std::optional<RunFile> samples;
    std::deque<AtomicFile> pictures;
    if (eventPath) {
        events.emplace(eventPath->toStdString(), scenario.model->info, RunFile::Rows::Events);
    }
    if (samplePath) {
        samples.emplace(samplePath->toStdString(), scenario.model->info, RunFile::Rows::Samples);
    }
    for (const ChartOrder& chart : charts) {
        pictures.emplace_back(chart.path.toStdString());
    }

    Runner runner(scenario, curves, events ? &*events : nullptr);
    if (samples) {
        writeSamples(runner, *samples, *every);
    }
    runner.advanceTo(scenario.duration());

    Run& run = runner.run();
    const Recording recording = run.takeRecording();
    const auto application = charts.empty() ? nullptr : offscreenApplication();
    for (std::size_t i = 0; i < charts.size(); ++i) {
        runner.progress().announce("drawing " + charts[i].path.toStdString());
        const Chart& chart = offered[charts[i].index];
        const auto world = chart.isOverTime() && !chart.is<plot::World>() ? nullptr : run.frame();
        const ChartSpec spec = runChart(chart, {.scenario = scenario,
                                                .recording = recording,
                                                .now = run.simulation().sample(scenario.followedBody()),
                                                .stage = run.stage().get(),
                                                .world = world.get()});
        pictures[i].write(orderedFile(charts[i], spec, scenario));
        pictures[i].commit();
    }
    for (auto* file : {&events, &samples}) {
        if (*file) {
            runner.progress().announce(file == &events ? "finishing the file of events"
                                                       : "finishing the file of samples");
            (*file)->finish();
        }
    }
    runner.progress().clear();
    printRunSummary(run, recording, runner.meanPressure(), line.warnings());
    return 0;
}

} // namespace bouncelab
