#include "app/commands.h"

#include "app/chart_orders.h"
#include "app/command_line.h"
#include "app/data_options.h"
#include "app/figure_options.h"
#include "app/fit_class.h"
#include "app/fit_summary.h"
#include "app/offscreen.h"
#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "core/import/data_files.h"
#include "core/measure/fit.h"
#include "core/systems/catalogue.h"
#include "ui/export/picture_files.h"
#include "ui/tools/measure/class/report_page.h"
#include "ui/tools/measure/fit/measure_charts.h"

#include <QFileInfo>

#include <algorithm>

namespace bouncelab {
namespace {

struct FitChart {
    const char* name;
    ChartSpec (*make)(const FitResult&, const QString& dataName);
    bool needsBounces = false;
};

constexpr std::array fitCharts{FitChart{"fit", fitChart}, FitChart{"residuals", residualChart},
                               FitChart{"restitution", restitutionChart, true}};

QList<QCommandLineOption> allOptions() {
    QList<QCommandLineOption> options;
    for (const ParameterTable* table : {&readingOptions(), &fitOptions()}) {
        for (const ParameterSpec& spec : *table) {
            if (!isAlignment(spec.key)) {
                options << optionFor(spec);
            }
        }
    }
    return options + figureOptions() +
           QList<QCommandLineOption>{
               ballOption(),
               {"residuals", "Writes each point with its fitted value as CSV.", "F"},
               {"chart",
                "Exports the chart fit, residuals or restitution as .png, .svg or .pdf, or its data as .csv; "
                "repeatable. Of many files: class, or a quantity such as gravity.",
                "NAME=F"},
               {"scenario", "Writes the fitted scenario, with the data inside.", "F"},
               {"report", "Writes a report of one file, as a page of PDF.", "F"},
               {"reports", "Of many files: writes a report for each into this folder.", "FOLDER"},
               {"table", "Of many files: writes a row for each, and the class's means, as CSV.", "F"}};
}

/// A lone file is a class of one if it is asked for what a class gives, as by a pattern that matches once.
bool isAboutClass(const CommandLine& line) {
    return line.positionals().size() > 1 ||
           (line.positional(0) != u"-" && QFileInfo(line.positional(0)).isDir()) || line.isSet("table") ||
           line.isSet("reports") || std::ranges::any_of(line.values("chart"), [](const QString& order) {
               return order.startsWith(u"class=");
           });
}

} // namespace

int fitCommand(const QStringList& arguments) {
    CommandLine line(QStringLiteral("fit DATA... [OPTIONS], where several files or a folder are a class"),
                     allOptions(), CommandLine::Input::Data);
    if (!line.parse(arguments, 1, true)) {
        return 0;
    }
    const Parameters reading = givenOptions(line, readingOptions());
    Scenario scenario = newScenario(*catalogue().front());
    scenario.fit = givenOptions(line, fitOptions());
    if (isAboutClass(line)) {
        return fitClassCommand(line, reading, scenario.fit);
    }
    const auto reportPath = line.value("report");
    if (reportPath && pictureFormatOf(*reportPath).value_or(PictureFormat::Pdf) != PictureFormat::Pdf) {
        throw InputError("--report writes PDF; give the file that extension");
    }
    const auto ball = givenBall(line);
    const auto residualPath = line.value("residuals");
    const auto scenarioPath = line.value("scenario");
    std::vector<std::string> names;
    std::ranges::transform(fitCharts, std::back_inserter(names), &FitChart::name);
    const std::vector<ChartOrder> charts = chartOrders(line, names);
    const Parameters figures = figuresForData(line, charts);
    QStringList outputs = line.values("residuals") + line.values("scenario") + line.values("report");
    for (const ChartOrder& chart : charts) {
        outputs << chart.path;
    }
    const QString path = line.positional(0) == u"-" ? QStringLiteral("/dev/stdin") : line.positional(0);
    CommandLine::checkOutputs(path, outputs);

    const QString name = QFileInfo(path).fileName();
    FitResult fit;
    workOnFile(path, [&] {
        scenario.attachment = importData(path.toStdString(), reading, ball);
        fit = fitReadings(measurementOf(scenario)->readings, scenario.fit);
        if (fit.model == "spring" && std::ranges::any_of(charts, [](const ChartOrder& chart) {
                return fitCharts.at(chart.index).needsBounces;
            })) {
            throw InputError("a spring has no bounces, and so no chart of their restitution");
        }
        scenario = scenarioPath || !charts.empty() ? fittedScenario(scenario, fit) : scenario;
    });
    if (ball && measurementOf(scenario)->readings.source.kind != Source::Kind::Film) {
        fit.remarks.insert(fit.remarks.begin(),
                           {"--ball has no effect, since no ball was followed", {}, true});
    }

    const auto application = charts.empty() && !reportPath ? nullptr : offscreenApplication();
    if (reportPath) {
        writeFile(reportPath->toStdString(),
                  reportFile(name, {measurementOf(scenario), scenario.fit, fit}).toStdString());
    }
    if (residualPath) {
        writeFile(residualPath->toStdString(), delimited(residualTable(fit)));
    }
    if (scenarioPath) {
        saveScenario(scenario, scenarioPath->toStdString());
        for (Remark& remark : fit.remarks) {
            remark.warning = remark.warning || remark.text == fit.unmatched;
        }
    }
    scenario.figures = figures;
    for (const ChartOrder& chart : charts) {
        const ChartSpec spec = fitCharts.at(chart.index).make(fit, name);
        writeFile(chart.path.toStdString(), orderedFile(chart, spec, scenario));
    }
    printWarnings(fit.remarks);
    printSummary(fitSummary(*measurementOf(scenario), scenario.fit, fit));
    return 0;
}

} // namespace bouncelab
