#include "tests/fuzz/targets.h"

#include "core/format/scenario_file.h"
#include "core/measure/fit.h"
#include "core/measure/measurement.h"
#include "core/measure/rows.h"
#include "core/systems/catalogue.h"

#include <QByteArray>
#include <QList>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace bouncelab::fuzz {
namespace {

/// Takes a first line such as "!model=spring from=1" off the input, and sets the options that suit.
void takeOptions(std::string_view& bytes, Parameters& reading, Parameters& fit) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    for (const QByteArray& setting : QByteArrayView(line.substr(1)).toByteArray().split(' ')) {
        const std::string key = setting.left(setting.indexOf('=')).toStdString();
        Parameters& options = reading.find(key) != nullptr ? reading : fit;
        if (const ParameterSpec* spec = options.find(key)) {
            const Value value = interpret(*spec, QString::fromUtf8(setting).section(u'=', 1).toStdString());
            if (!objection(*spec, value)) {
                options.set(key, value);
            }
        }
    }
}

void checkFit(const FitResult& fit) {
    for (const Estimate& estimate : fit.estimates) {
        require(std::isfinite(estimate.value + estimate.error.value_or(0)), "a fitted value is finite");
    }
    require(std::ranges::all_of(fit.points, [](const FittedPoint& p) { return std::isfinite(p.fitted); }),
            "a fitted point is finite");
}

/// Only an input with a line of options is fitted as well, since a fit takes a thousand times as long.
bool acceptsTable(std::string_view bytes) {
    Scenario scenario = newScenario(*catalogue().front());
    Parameters reading(readingOptions());
    const bool fitted = bytes.starts_with('!');
    if (fitted) {
        takeOptions(bytes, reading, scenario.fit);
    }
    try {
        scenario.attachment = readMeasurement("a.csv", tableText(bytes), reading);
        if (fitted) {
            const FitResult fit = fitReadings(measurementOf(scenario)->readings, scenario.fit);
            checkFit(fit);
            scenario = fittedScenario(scenario, fit);
        }
    } catch (const InputError& error) {
        checkRefusal(error);
        return false;
    }
    checkScenario(scenario);
    return true;
}

std::string firstLines(const std::string& text, qsizetype count) {
    return QByteArray::fromStdString(text).split('\n').mid(0, count).join('\n').toStdString();
}

/// A serial monitor's log of a fall, whose time and height stand on lines of their own.
std::string twoLineLog() {
    std::string log;
    for (int row = 0; row < 10; ++row) {
        log += fmt::format("9:59:58.{0} -> t: {1}\n9:59:58.{0} -> h: {2} cm\n", row, 100 * row,
                           500 - 5 * row * row);
    }
    return log;
}

std::vector<std::string> tableSeeds() {
    const std::string impacts = filesIn("resources/samples", "impact-times.csv").front();
    const std::string drop = firstLines(filesIn("resources/samples", "tennis-ball.csv").front(), 45);
    const std::string spring = firstLines(filesIn("resources/samples", "spring.csv").front(), 45);
    return {impacts,
            "!gravity=9.8\n" + impacts,
            drop,
            "!drag=off from=0\n" + drop,
            "!model=spring direction=up\n" + spring,
            firstLines(filesIn("tests/data/measure", "two-tracks.txt").front(), 30),
            "\"Zeit\";\"Notiz\"\r\n(ms);\r\n0;a\r\n1.000,5;\"b;c\"\r\n1.800,0\r\n2.440,0\r\n#N/A\r\n",
            "!restitution=speed\n0.3\n1\n1.04\n1.8\n2.44\n2.952\n3.3616\n3.68928\n4.7\n",
            firstLines(filesIn("tests/data/measurements", "labelled-values.txt").front(), 20),
            firstLines(filesIn("tests/data/measurements", "clock-times.txt").front(), 45),
            "!\n" + firstLines(filesIn("tests/data/measurements", "unmarked-pixels.csv").front(), 45),
            "!\n" + filesIn("tests/data/measurements", "drop-and-flight-time.csv").front(),
            "!restitution=speed\n" + filesIn("tests/data/measurements", "peak-by-bounce.csv").front(),
            "!floor=0.03\nDrop (cm),Rebound (cm),,\n,1,2,Mean\n40,26,27,26.5\n60,38,39,38.5\nSD,1\n",
            "!\nTrial,50 cm,100 cm,,Mass,58\n1,32 ± 1,64\n2,31.5,65\n",
            "!\nBounce,Height (cm)\nStart,100\n1st,64\nBounce 2,41\n",
            twoLineLog(),
            "!\nBounce;1;2;3;4\nFlight time (s);0,8;0,64;0,51;0,41\n",
            "# taps\n0.5 s\n1.3 s\n1.94 s\n2.45 s\n"};
}

} // namespace

Target tableTarget() {
    return {"table", acceptsTable, tableSeeds};
}

} // namespace bouncelab::fuzz
