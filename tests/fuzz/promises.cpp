#include "tests/fuzz/targets.h"

#include "core/base/files.h"
#include "core/format/scenario_file.h"
#include "core/measure/measurement.h"

#include <QDir>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace bouncelab::fuzz {
namespace {

void checkFinite(const Parameters& values) {
    const auto finite = [](double number) { return std::isfinite(number); };
    for (const ParameterSpec& spec : values.table()) {
        const auto* number = std::get_if<double>(&values.value(spec.key));
        const auto* list = std::get_if<std::vector<double>>(&values.value(spec.key));
        require(number == nullptr || finite(*number), "a number is finite");
        require(list == nullptr || std::ranges::all_of(*list, finite), "the numbers of a list are finite");
    }
}

} // namespace

void require(bool kept, std::string_view promise) {
    if (!kept) {
        throw std::logic_error("a promise is broken: " + std::string(promise));
    }
}

void checkRefusal(const InputError& error) {
    const std::string_view message = error.what();
    require(message.size() > 10 && message.size() < 2000, "a refusal is short but says something");
    require(QByteArrayView(message).isValidUtf8(), "a refusal is UTF-8");
    require(std::ranges::none_of(message, [](unsigned char c) { return c < ' ' && c != '\n'; }),
            "a refusal sends no control codes to the terminal");
}

void checkReadings(const Readings& readings) {
    require(readings.points.size() >= (!readings.objection.empty()      ? 0U
                                       : isKeptByHand(readings.model()) ? 1U
                                                                        : 3U),
            "a measurement has points, or says why not");
    require(std::ranges::all_of(readings.points, [](Point p) { return std::isfinite(p.x + p.y); }),
            "measured points are finite");
    require(std::ranges::is_sorted(readings.points, {}, &Point::x), "measured points are in order of time");
}

void checkScenario(const Scenario& scenario) {
    for (const ScenarioPart part :
         {&Scenario::about, &Scenario::parameters, &Scenario::view, &Scenario::analysis, &Scenario::fit}) {
        checkFinite(scenario.*part);
    }
    std::ranges::for_each(scenario.pinned, checkFinite);

    const std::string text = scenarioText(scenario);
    Scenario back = parseScenario(text, "saved");
    require(scenarioText(back) == text, "a second save gives the same text");
    if (measurementOf(scenario)) {
        checkReadings(measurementOf(scenario)->readings);
        require(measurementOf(back) && measurementOf(back)->text == measurementOf(scenario)->text &&
                    measurementOf(back)->readings.points == measurementOf(scenario)->readings.points,
                "a saved measurement reads back equal");
        back.attachment = scenario.attachment; // scenarios compare it by address
    }
    require(back == scenario, "a saved scenario reads back equal");
}

std::vector<std::string> filesIn(const char* folder, const char* pattern) {
    std::vector<std::string> contents;
    const QDir place(QDir(BOUNCELAB_SOURCE_DIR).filePath(folder));
    for (const QFileInfo& file : place.entryInfoList({pattern}, QDir::Files, QDir::Name)) {
        contents.push_back(readFile(file.filePath().toStdString(), std::size_t{1} << 20U));
    }
    require(!contents.empty(), "the seeds are there");
    return contents;
}

} // namespace bouncelab::fuzz
