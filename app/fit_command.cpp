#include "app/commands.h"

#include "app/chart_orders.h"
#include "app/command_line.h"
#include "app/fit_summary.h"
#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "core/import/data_files.h"
#include "core/measure/fit.h"
#include "core/systems/catalogue.h"
#include "ui/export/picture_files.h"
#include "ui/tools/measure/fit/measure_charts.h"

#include <QApplication>
#include <QFileInfo>
#include <fmt/ranges.h>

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

std::string choicesOf(const ParameterSpec& spec) {
    std::vector<std::string> keys;
    keys.reserve(spec.choices.size());
    for (const Choice& choice : spec.choices) {
        keys.push_back(choice.key);
    }
    return fmt::format("{}", fmt::join(keys, "|"));
}

std::string placeholder(const ParameterSpec& spec) {
    return spec.kind == ValueKind::Choice ? "WORD" : spec.kind == ValueKind::Text ? "COLUMN" : "N";
}

std::string usageOf(const OpenQuestion& question) {
    const std::string key = question.option();
    if (question.answer() != nullptr) {
        return fmt::format("--{} {}", optionName(key), question.answer());
    }
    const Parameters reading(readingOptions());
    const Parameters fit(fitOptions());
    const ParameterSpec& spec = (reading.find(key) != nullptr ? reading : fit).spec(key);
    return fmt::format("--{} {}", optionName(key),
                       spec.choices.empty() ? placeholder(spec) : choicesOf(spec).substr(sizeof "auto"));
}

QList<QCommandLineOption> allOptions() {
    QList<QCommandLineOption> options;
    for (const ParameterTable* table : {&readingOptions(), &fitOptions()}) {
        for (const ParameterSpec& spec : *table) {
            if (!isAlignment(spec.key)) {
                options.emplace_back(
                    QString::fromStdString(optionName(spec.key)),
                    QString::fromStdString(spec.help.translated() + " " + choicesOf(spec)).trimmed(),
                    QString::fromStdString(placeholder(spec)));
            }
        }
    }
    return options +
           QList<QCommandLineOption>{
               {"residuals", "Writes each point with its fitted value as CSV.", "F"},
               {"chart", "Exports the chart fit, residuals or restitution as .png, .svg or .pdf; repeatable.",
                "NAME=F"},
               {"scenario", "Writes the fitted scenario, with the data inside.", "F"}};
}

/// `cause` after the path, unless it begins with that already, as that of a file that cannot be read does.
std::string namingFile(const std::string& path, const std::string& cause) {
    return cause.starts_with(path + ": ") ? cause : fmt::format("{}: {}", path, cause);
}

Parameters givenOptions(const CommandLine& line, const ParameterTable& table) {
    Parameters options(table);
    for (const ParameterSpec& spec : table) {
        const std::string name = optionName(spec.key);
        if (const auto text = !isAlignment(spec.key) ? line.value(name.c_str()) : std::nullopt) {
            assignOption(options, spec.key, name, *text);
        }
    }
    return options;
}

} // namespace

int fitCommand(const QStringList& arguments) {
    CommandLine line(QStringLiteral("fit DATA [OPTIONS]"), allOptions(), CommandLine::Input::Data);
    if (!line.parse(arguments, 1)) {
        return 0;
    }
    const Parameters reading = givenOptions(line, readingOptions());
    Scenario scenario = newScenario(*catalogue().front());
    scenario.fit = givenOptions(line, fitOptions());
    const auto residualPath = line.value("residuals");
    const auto scenarioPath = line.value("scenario");
    std::vector<std::string> names;
    std::ranges::transform(fitCharts, std::back_inserter(names), &FitChart::name);
    const std::vector<ChartOrder> charts = chartOrders(line, names);
    QStringList outputs = line.values("residuals") + line.values("scenario");
    for (const ChartOrder& chart : charts) {
        outputs << chart.path;
    }
    const QString path = line.positional(0) == u"-" ? QStringLiteral("/dev/stdin") : line.positional(0);
    CommandLine::checkOutputs(path, outputs);

    const QString name = QFileInfo(path).fileName();
    FitResult fit;
    try {
        scenario.attachment = importData(path.toStdString(), reading);
        fit = fitReadings(measurementOf(scenario)->readings, scenario.fit);
        if (fit.model == "spring" && std::ranges::any_of(charts, [](const ChartOrder& chart) {
                return fitCharts.at(chart.index).needsBounces;
            })) {
            throw InputError("a spring has no bounces, and so no chart of their restitution");
        }
        scenario = scenarioPath || !charts.empty() ? fittedScenario(scenario, fit) : scenario;
    } catch (const OpenQuestion& question) {
        throw InputError(
            fmt::format("{}: {}. Settle it with {}", path.toStdString(), question.what(), usageOf(question)));
    } catch (const InputError& error) {
        throw InputError(namingFile(path.toStdString(), error.what()));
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
    const auto application = charts.empty() ? nullptr : offscreenApplication();
    for (const ChartOrder& chart : charts) {
        const ChartSpec spec = fitCharts.at(chart.index).make(fit, name);
        writeFile(chart.path.toStdString(),
                  chartFile(spec, naturalView(spec), chart.format, scenario).toStdString());
    }
    printFitSummary(*measurementOf(scenario), scenario.fit, fit);
    return 0;
}

} // namespace bouncelab
