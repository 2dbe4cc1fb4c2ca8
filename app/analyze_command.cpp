#include "app/commands.h"

#include "app/analyze_options.h"
#include "app/figure_options.h"
#include "app/json_summary.h"
#include "app/offscreen.h"
#include "app/progress.h"
#include "app/split_analysis.h"
#include "core/base/errors.h"
#include "core/base/files.h"
#include "core/engine/throws.h"
#include "core/instruments/catalogue.h"
#include "core/run/job.h"
#include "ui/export/figure_page.h"
#include "ui/export/picture_files.h"
#include "ui/tools/instruments/instrument_views.h"

#include <fmt/ranges.h>

namespace bouncelab {
namespace {

using namespace std::chrono_literals;

void printKinds() {
    fmt::print("usage: bouncelab analyze KIND FILE [OPTIONS]\n\n");
    for (const Instrument* instrument : instruments()) {
        fmt::print("  {:<13}{}. {}\n", instrument->name, instrument->title.english(),
                   instrument->purpose.english());
    }
    fmt::print("\nAdd --help after a kind to see its options.\n");
}

const Instrument& kindNamed(const QString& word) {
    if (const Instrument* instrument = instrumentNamed(word.toStdString())) {
        return *instrument;
    }
    std::vector<std::string> known;
    std::ranges::transform(instruments(), std::back_inserter(known), &Instrument::name);
    throw InputError(
        word.isEmpty() || word.startsWith(u'-')
            ? fmt::format("usage: bouncelab analyze KIND FILE [OPTIONS], where KIND is one of {}",
                          fmt::join(known, ", "))
            : unknownWord("kind of analysis", word.toStdString(), known));
}

void compute(Analysis& analysis) {
    Progress progress;
    Job job;
    job.start([&analysis] {
        analysis.compute(Task::current()->stopToken());
        return nullptr;
    });
    while (!job.wait(50ms)) {
        if (progress.isDue()) {
            progress.report(analysis.progress(), analysis.instrument().title.english());
        }
    }
}

void writeCsv(const Analysis& analysis, AtomicFile& file) {
    constexpr std::size_t bufferBytes = 1U << 16U;
    CsvText csv;
    for (const std::string& column : analysis.columns()) {
        csv.text(column);
    }
    csv.endRow();
    analysis.writeRows([&](std::initializer_list<double> row) {
        for (const double cell : row) {
            csv.number(cell);
        }
        csv.endRow();
        if (csv.content().size() > bufferBytes) {
            file.write(csv.content());
            csv.clear();
        }
    });
    file.write(csv.content());
    file.commit();
}

void warnOfIdleOptions(CommandLine& line, const Instrument& instrument) {
    if (line.isSet("until") && !instrument.runsForTheDuration()) {
        line.warn(fmt::format("--until has no effect: this instrument's length is set by {}.",
                              instrument.lengthOptions));
    }
    if (line.isSet("zoom") && !line.isSet("image") && !instrument.zoomSetsRegion) {
        line.warn("--zoom has no effect: it frames only the picture of --image.");
    }
}

void printAnalysisSummary(const Analysis& analysis, const std::vector<std::string>& warnings) {
    const Scenario& scenario = analysis.scenario();
    const Instrument& instrument = analysis.instrument();
    Json summary{{"system", scenario.model->info.name}, {"analysis", instrument.name}};
    for (const auto& [key, value] : analysis.summary()) {
        summary[key] = toJson(value);
    }
    summary["finding"] = analysis.finding();
    summary["warnings"] = warnings;
    summary["parameters"] = toJson(scenario.parameters);
    if (!instrument.options.empty()) { // its other settings are the window's
        summary["settings"] = toJson(scenario.analysis, instrument.name);
    }
    printSummary(summary);
}

} // namespace

int analyzeCommand(const QStringList& arguments) {
    const QString kind = arguments.value(0);
    if (kind == u"--help" || kind == u"-h") {
        printKinds();
        return 0;
    }
    const Instrument& instrument = kindNamed(kind);
    CommandLine line(QStringLiteral("analyze %1 FILE [OPTIONS]").arg(kind),
                     QList<QCommandLineOption>{{"csv", "writes the result as CSV", "F"},
                                               {"image", "draws the result as .png, .svg or .pdf", "F"}} +
                         instrumentOptions(instrument) + splitOptions() + figureOptions());
    if (!line.parse(arguments.mid(1), 1)) {
        return 0;
    }
    const auto csvPath = line.value("csv");
    const auto imagePath = line.value("image");
    const auto format = pictureFormatOf(imagePath.value_or(QString()));
    if (imagePath && !format) {
        throw InputError(
            fmt::format("--image {}: the file must end in .png, .svg or .pdf", imagePath->toStdString()));
    }
    Scenario scenario = line.scenario(line.positional(0));
    applyInstrumentOptions(line, instrument, scenario);
    scenario.figures = withFigureOptions(
        line, scenario.figures, imagePath ? std::vector{instrument.name} : std::vector<std::string>());
    if (!throwsOf(scenario.parameters).empty()) {
        line.warn("The throws are left out: an instrument follows the motion from its start.");
    }
    scenario.parameters = withoutThrows(scenario.parameters);
    CommandLine::checkOutputs(line.positional(0), line.values("csv") + line.values("image"));
    const std::unique_ptr<Analysis> analysis = instrument.make(scenario, nullptr);
    line.review(scenario, {&instrument, imagePath.has_value()});
    warnOfIdleOptions(line, instrument);
    const auto passOnWarnings = [&] {
        for (const std::string& warning : analysis->warnings()) {
            line.warn(warning);
        }
    };
    passOnWarnings();

    if (line.isSet("part") || line.isSet("into")) {
        PartFile part(line, *analysis);
        compute(*analysis);
        printSummary(part.save());
        return 0;
    }
    if (line.isSet("join")) {
        joinParts(line, *analysis);
    }

    // Both are opened first, so that a bad path does not cost an hour's work.
    std::optional<AtomicFile> csv;
    std::optional<AtomicFile> image;
    if (csvPath) {
        csv.emplace(csvPath->toStdString());
    }
    if (imagePath) {
        image.emplace(imagePath->toStdString());
    }
    compute(*analysis);
    passOnWarnings();
    if (csv) {
        writeCsv(*analysis, *csv);
    }
    if (image) {
        const auto application = offscreenApplication();
        const ChartSpec spec = instrumentChart(*analysis);
        image->write(chartFile(spec, zoomOf(scenario.view, instrument.name).value_or(naturalView(spec)),
                               *format, scenario)
                         .toStdString());
        image->commit();
    }
    printAnalysisSummary(*analysis, line.warnings());
    return 0;
}

} // namespace bouncelab
