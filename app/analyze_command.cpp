#include "app/commands.h"

#include "app/analyze_options.h"
#include "app/json_summary.h"
#include "app/progress.h"
#include "core/analysis/analysis_run.h"
#include "core/engine/errors.h"
#include "core/io/files.h"
#include "ui/export/picture_files.h"
#include "ui/instruments/instrument_charts.h"

#include <QApplication>
#include <fmt/format.h>

namespace bouncelab {
namespace {

using namespace std::chrono_literals;

void printKinds() {
    fmt::print("usage: bouncelab analyze KIND FILE [OPTIONS]\n\n");
    for (const InstrumentInfo& info : instruments) {
        fmt::print("  {:<13}{}. {}\n", info.key, info.title(), info.purpose());
    }
    fmt::print("\nAdd --help after a kind to see its options.\n");
}

Instrument kindNamed(const QString& word) {
    if (const auto instrument = instrumentNamed(word.toStdString())) {
        return *instrument;
    }
    std::vector<std::string> known;
    std::ranges::transform(instruments, std::back_inserter(known), &InstrumentInfo::key);
    throw InputError(
        word.isEmpty() || word.startsWith(u'-')
            ? fmt::format("usage: bouncelab analyze KIND FILE [OPTIONS], where KIND is one of {}",
                          fmt::join(known, ", "))
            : unknownWord("kind of analysis", word.toStdString(), known));
}

void compute(Analysis& analysis) {
    Progress progress;
    for (AnalysisRun run(analysis); !run.wait(50ms);) {
        if (progress.isDue()) {
            progress.report(analysis.progress(), infoOf(analysis.instrument()).title());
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

void warnOfIdleOptions(CommandLine& line, Instrument instrument) {
    if (line.isSet("until") && instrument != Instrument::Lyapunov) {
        line.warn(fmt::format("--until has no effect: this instrument's length is set by {}.",
                              instrument == Instrument::Map ? "--bounces" : "--transient and --points"));
    }
    if (line.isSet("zoom") && !line.isSet("image") && instrument != Instrument::Map) {
        line.warn("--zoom has no effect: it frames only the picture of --image.");
    }
}

void printSummary(const Analysis& analysis, const std::vector<std::string>& warnings) {
    json::Members summary{{"system", json::of(analysis.scenario().model->info().name)},
                          {"analysis", json::of(std::string(infoOf(analysis.instrument()).key))}};
    for (const auto& [key, value] : analysis.summary()) {
        summary.emplace_back(key, json::of(value));
    }
    summary.emplace_back("finding", json::of(analysis.finding()));
    summary.emplace_back("warnings", json::listOfTexts(warnings));
    summary.emplace_back("parameters", json::object(analysis.scenario().parameters));
    if (analysis.instrument() != Instrument::Lyapunov) { // whose one setting is the window's
        summary.emplace_back("settings",
                             json::object(analysis.scenario().analysis, infoOf(analysis.instrument()).key));
    }
    json::printSummary(summary);
}

} // namespace

int analyzeCommand(const QStringList& arguments) {
    const QString kind = arguments.value(0);
    if (kind == u"--help" || kind == u"-h") {
        printKinds();
        return 0;
    }
    const Instrument instrument = kindNamed(kind);
    CommandLine line(QStringLiteral("analyze %1 FILE [OPTIONS]").arg(kind),
                     QList<QCommandLineOption>{{"csv", "writes the result as CSV", "F"},
                                               {"image", "draws the result as .png, .svg or .pdf", "F"}} +
                         instrumentOptions(instrument));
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
    CommandLine::checkOutputs(line.positional(0), line.values("csv") + line.values("image"));
    const std::unique_ptr<Analysis> analysis = makeAnalysis(instrument, scenario);
    line.review(scenario, {instrument, imagePath.has_value()});
    warnOfIdleOptions(line, instrument);
    const auto passOnWarnings = [&] {
        for (const std::string& warning : analysis->warnings()) {
            line.warn(warning);
        }
    };
    passOnWarnings();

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
        image->write(
            chartFile(spec, zoomOf(scenario.view, instrument).value_or(naturalView(spec)), *format, scenario)
                .toStdString());
        image->commit();
    }
    printSummary(*analysis, line.warnings());
    return 0;
}

} // namespace bouncelab
