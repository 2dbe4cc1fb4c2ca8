#include "app/fit_class.h"

#include "app/chart_orders.h"
#include "app/data_options.h"
#include "app/figure_options.h"
#include "app/fit_summary.h"
#include "app/offscreen.h"
#include "app/progress.h"
#include "core/base/files.h"
#include "core/base/numbers.h"
#include "core/base/printable.h"
#include "core/import/class_table.h"
#include "core/import/data_files.h"
#include "ui/tools/measure/class/class_chart.h"
#include "ui/tools/measure/class/report_page.h"

#include <QDir>

#include <algorithm>
#include <deque>

namespace bouncelab {
namespace {

void refuseOptionsOfOneFile(const CommandLine& line) {
    for (const auto& [option, advice] : {std::pair{"ball", "fit that film alone"},
                                         {"residuals", "fit that file alone"},
                                         {"scenario", "fit that file alone"},
                                         {"report", "use --reports FOLDER"}}) {
        if (line.isSet(option)) {
            throw InputError(fmt::format("--{} is for one file, and not for a class; {}", option, advice));
        }
    }
    for (const QString& order : line.values("chart")) {
        if (order.startsWith(u"fit=") || order.startsWith(u"residuals=")) {
            throw InputError(fmt::format("--chart {} is for one file, and not for a class; use --reports "
                                         "FOLDER, or --chart class=F",
                                         order.section(u'=', 0, 0).toStdString()));
        }
    }
    if (line.positionals().contains(u"-")) {
        throw InputError("standard input (-) can be fitted only alone");
    }
}

/// The first is the main one, and the others follow classQuantities().
std::vector<std::string> classChartNames() {
    std::vector<std::string> names{"class"};
    for (const ClassQuantity& quantity : classQuantities()) {
        names.emplace_back(quantity.key);
    }
    return names;
}

std::string classChartFile(const ChartOrder& order, const std::vector<ClassRow>& rows,
                           const std::vector<ClassMean>& means, const Parameters& figures) {
    ClassMean shown{.quantity = classQuantities()[std::max<std::size_t>(order.index, 1) - 1]};
    for (const ClassMean& mean : means) {
        if (order.index == 0 ? &mean == mainMean(means) : mean.quantity.key == shown.quantity.key) {
            shown = mean;
        }
    }
    if (shown.count == 0) {
        printWarnings({{fmt::format("{} is an empty chart, since no file gives a value that counts",
                                    order.path.toStdString()),
                        {},
                        true}});
    }
    Scenario scenario = scenarioForClass();
    scenario.figures = figures;
    return orderedFile(order, classChart(rows, shown), scenario, sizeForClass(shown));
}

/// The message, and the exit status that the file would have had alone.
std::pair<std::string, int> failureOf(const ClassRow& row) {
    try {
        std::rethrow_exception(row.failure);
    } catch (const InputError& error) {
        return {row.cause + withRemedy(error).substr(std::string_view(error.what()).size()), 2};
    } catch (const std::exception&) {
        return {row.cause, 1};
    }
}

Json entryOf(const ClassRow& row, const FittedData* data) {
    Json entry{{"file", row.file.name},
               {"path", row.file.path},
               {"error", row.failure ? Json(failureOf(row).first) : Json()},
               {"counted", row.counts},
               {"copy_of", row.copyOf.empty() ? Json() : Json(row.copyOf)}};
    if (data != nullptr) {
        entry.update(fitSummary(*data->measurement, data->options, data->fit));
    }
    return entry;
}

Json meansOf(const std::vector<ClassMean>& means) {
    Json all = Json::object();
    for (const ClassMean& of : means) {
        all[std::string(of.quantity.key)] = {
            {"count", of.count},
            {"mean", of.mean ? toJson(of.mean->value) : Json()},
            {"standard_error", of.mean ? toJson(roundedTo(*of.mean->error, 3)) : Json()},
            {"standard_deviation", of.mean ? toJson(roundedTo(of.spread, 3)) : Json()},
            {"median", of.mean ? toJson(of.median) : Json()}};
    }
    return all;
}

/// Returns the exit status.
int tellTroubles(const std::vector<ClassRow>& rows) {
    int status = 0;
    for (const ClassRow& row : rows) {
        const std::string name = printable(row.file.name);
        printWarnings(row.remarks, name + ": ");
        if (!row.copyOf.empty()) {
            fmt::print(stderr, "bouncelab: warning: {}: the same data as {}, so they count once\n", name,
                       printable(row.copyOf));
        }
        if (row.failure) {
            const auto [message, own] = failureOf(row);
            fmt::print(stderr, "bouncelab: {}: {}\n", name, message);
            status = status == 1 ? 1 : own;
        }
    }
    return status;
}

void printClassSummary(const ClassFiles& found, const std::vector<ClassRow>& rows,
                       const std::vector<ClassMean>& means, const Json& entries) {
    const std::vector<Remark> remarks = remarksOn(rows, means);
    printWarnings(remarks);
    const auto fitted = std::ranges::count(rows, nullptr, &ClassRow::failure);
    Json summary{{"fitted", fitted},       {"failed", std::ssize(rows) - fitted}, {"means", meansOf(means)},
                 {"notes", Json::array()}, {"warnings", Json::array()},           {"skipped", found.skipped},
                 {"files", entries}};
    for (const Remark& remark : remarks) {
        summary[remark.warning ? "warnings" : "notes"].push_back(remark.text);
    }
    printSummary(summary);
}

} // namespace

int fitClassCommand(const CommandLine& line, const Parameters& reading, const Parameters& options) {
    refuseOptionsOfOneFile(line);
    const std::vector<ChartOrder> charts = chartOrders(line, classChartNames());
    const Parameters figures = figuresForData(line, charts);
    const auto folder = line.value("reports");
    std::vector<std::string> given;
    std::ranges::transform(line.positionals(), std::back_inserter(given), &QString::toStdString);
    const ClassFiles found = listClass(given);

    QStringList inputs;
    for (const ClassFile& file : found.files) {
        inputs << QString::fromStdString(file.path);
    }
    QStringList outputs;
    std::ranges::transform(charts, std::back_inserter(outputs), &ChartOrder::path);
    if (const auto table = line.value("table")) {
        if (dataKindOf(table->toStdString()) == DataKind::Workbook) {
            throw InputError("--table writes CSV; give the file that extension");
        }
        outputs << *table;
    }
    const QStringList reports = folder ? reportPaths(found.files, *folder) : QStringList();
    CommandLine::checkOutputs(inputs, outputs + reports);
    // Before the slow work, so that a wrong path costs no wait.
    if (folder && !QDir().mkpath(*folder)) {
        throw std::runtime_error(fmt::format("{}: this folder cannot be made", folder->toStdString()));
    }
    std::deque<AtomicFile> files;
    for (const QString& output : outputs) {
        files.emplace_back(output.toStdString());
    }

    std::vector<ClassRow> rows;
    Json entries = Json::array();
    const auto current = [&] {
        const std::size_t index = std::min(entries.size(), found.files.size() - 1);
        return fmt::format("{} ({} of {})", found.files[index].name, index + 1, found.files.size());
    };
    withProgress(current, [&] {
        rows = fitClass(found.files, {.reading = reading,
                                      .options = options,
                                      .done = [&](const ClassRow& row, const FittedData* data) {
                                          entries.push_back(entryOf(row, data));
                                      }});
    });
    const int status = tellTroubles(rows);

    const std::vector<ClassMean> means = classMeans(rows);
    const auto application = charts.empty() && !folder ? nullptr : offscreenApplication();
    for (std::size_t i = 0; i < files.size(); ++i) {
        files[i].write(i < charts.size() ? classChartFile(charts[i], rows, means, figures) : classCsv(rows));
        files[i].commit();
    }
    if (folder) {
        withProgress([] { return "writing the reports"; }, [&] { writeReports(rows, reports); });
    }
    printClassSummary(found, rows, means, entries);
    return status;
}

} // namespace bouncelab
