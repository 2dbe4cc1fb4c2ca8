#include "core/instruments/lyapunov/lyapunov_instrument.h"

#include "core/instruments/lyapunov/lyapunov.h"

#include <algorithm>

namespace bouncelab {
namespace {

ParameterTable lyapunovSettings() {
    return {
        {.key = keys::lyapunov::length,
         .label = Core::phrase("Run length"),
         .unit = Core::phrase("× duration").english(),
         .help = Core::phrase(
             "How many times the scenario's duration the window follows the ball for. A hundred times "
             "longer is about ten times more accurate."),
         .fallback = 1000.0,
         .limits = {1, 1e9}},
    };
}

Scenario lengthened(Scenario scenario) {
    scenario.about.set(keys::about::duration,
                       std::min(scenario.duration() * scenario.analysis.number(keys::lyapunov::length),
                                scenario.about.spec(keys::about::duration).limits.high));
    return scenario;
}

} // namespace

const Instrument& lyapunovInstrument() {
    static const Instrument instrument{
        .name = "lyapunov",
        .title = Core::phrase("Lyapunov exponent"),
        .tabTitle = Core::phrase("Lyapunov"),
        .purpose = Core::phrase("How fast a tiny difference in the start grows."),
        .settings = lyapunovSettings(),
        .make = newAnalysis<LyapunovAnalysis>,
        .whyIgnored = ignoredByExponents,
        .question = lengthened,
    };
    return instrument;
}

} // namespace bouncelab
