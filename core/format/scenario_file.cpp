#include "core/format/scenario_file.h"

#include "core/base/errors.h"
#include "core/base/files.h"
#include "core/base/png_text.h"
#include "core/base/text_decoding.h"
#include "core/instruments/catalogue.h"
#include "core/measure/measurement.h"
#include "core/orbits/orbit_choice.h"
#include "core/scenario/figure_keys.h"
#include "core/systems/catalogue.h"

#include <algorithm>

namespace bouncelab {
namespace {

constexpr std::size_t mostPictureBytes = std::size_t{512} << 20U;

void append(ParameterTable& table, const ParameterTable& more) {
    table.insert(table.end(), more.begin(), more.end());
}

void checkSections(const Scenario& scenario) {
    checkInstrumentSettings(scenario);
    if (scenario.figures.records(keys::figure::charts).empty()) {
        return;
    }
    std::vector<std::string> charts{std::string(allChartsFigure), std::string(fitChartName),
                                    std::string(restitutionChartName)};
    std::ranges::transform(allCharts(), std::back_inserter(charts), &Chart::name);
    std::ranges::transform(instruments(), std::back_inserter(charts), &Instrument::name);
    checkFigures(scenario.figures, charts);
}

ScenarioFormat assembleFormat() {
    ScenarioFormat format{.view = viewTable(),
                          .fit = &fitOptions(),
                          .attachment = &storedMeasurementTable(),
                          .readAttachment = readStoredMeasurement,
                          .check = checkSections};
    append(format.view, aidTable());
    for (const Chart& chart : allCharts()) {
        append(format.view, {viewFlag(FlagKey(chart.flag()), chart.menuText, chart.help, chart.openAtFirst),
                             zoomSpec(chart.name)});
    }
    append(format.view, {zoomSpec(fitChartName), zoomSpec(restitutionChartName), openInstrumentSpec()});
    for (const Instrument* instrument : instruments()) {
        format.view.push_back(zoomSpec(instrument->name));
        append(format.analysis, instrument->settings);
    }
    append(format.view, orbitViewTable());
    return format;
}

std::string textInPicture(std::string_view png) {
    if (auto text = pngText(png, scenarioKeyword, mostScenarioBytes)) {
        return std::move(*text);
    }
    throw InputError(
        Core::tr("this picture carries no scenario. Only a PNG exported by Bounce Lab has one, and "
                 "image editors and chat programs may remove it"));
}

} // namespace

const ScenarioFormat& scenarioFormat() {
    static const ScenarioFormat format = assembleFormat();
    return format;
}

Scenario newScenario(const Model& system) {
    return {system, scenarioFormat()};
}

Scenario parseScenario(std::string_view bytes, const std::string& name, Validation validation) {
    try {
        Scenario scenario = readScenario(isPng(bytes) ? decodeText(textInPicture(bytes)) : decodeText(bytes),
                                         scenarioFormat());
        if (validation == Validation::ForEditing && !scenario.model->info.piecesKey.empty()) {
            scenario.validateSettings();
        } else if (validation != Validation::Later) {
            scenario.validate();
        }
        return scenario;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", name, error.what()));
    }
}

Scenario loadScenario(const std::string& path, Validation validation) {
    return parseScenario(readFile(path, isPngFile(path) ? mostPictureBytes : mostScenarioBytes), path,
                         validation);
}

void saveScenario(const Scenario& scenario, const std::string& path) {
    if (isPngFile(path)) {
        throw std::runtime_error(
            Core::tr("{}: cannot be written: it is a picture; choose another name", path));
    }
    writeFile(path, scenarioText(scenario));
}

} // namespace bouncelab
