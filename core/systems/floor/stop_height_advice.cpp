#include "core/systems/floor/stop_height_advice.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/systems/floor/floor.h"
#include "core/systems/floor/floor_parameters.h"

#include <algorithm>

namespace bouncelab {
namespace {

/// Whether bounces shrink so slowly that following all of them takes millions.
bool fadesSlowly(const Floor& floor) {
    // On a moving table, drag alone shrinks the hops exponentially, and their rate grows to match.
    const bool fades = floor.restitution < 1 || (floor.air.drag > 0 && floor.table.moves());
    return fades && floor.contactTime == 0 && floor.restitution > 0.9999;
}

/// Whether the table can throw a resting ball, or give back what a bounce in each cycle loses.
bool keepsBouncing(const Floor& floor) {
    const double omega = floor.table.omega();
    const double gamma = floor.table.amplitude * omega * omega / floor.air.gravity;
    const double e = floor.restitution;
    return gamma > std::min(1.0, std::numbers::pi * (1 - e) / (1 + e));
}

} // namespace

std::vector<Advice> adviceOnStopHeight(const Parameters& parameters) {
    const Floor floor(parameters);
    if (floor.stopHeight == 0) {
        if (!fadesSlowly(floor)) {
            return {};
        }
        return {{keys::floor::stopHeight,
                 Core::tr("With no stop height (\"stop_height\"), this ball may make millions of bounces too "
                          "small to see."),
                 Core::tr("Stop below a micrometre"), parameters.with(keys::floor::stopHeight, 1e-6)}};
    }
    const bool driven = keepsBouncing(floor);
    const double speed =
        driven ? floor.table.amplitude * floor.table.omega()
               : floor.restitution * Flight(floor.air, floor.startVelocity).fall(floor.startGap).speed;
    const double hop = speed * speed / (2 * floor.air.gravity);
    // A driven ball meets every small speed in the end, and each time loses its memory of the start.
    if (floor.restitution == 0 || hop == 0 || floor.stopHeight < hop / (driven ? 100 : 4)) {
        return {};
    }
    const std::string stop = roundedText(floor.stopHeight);
    const std::string message =
        driven
            ? Core::tr("The stop height (\"stop_height\") of {} m changes this motion: it ends every lower "
                       "bounce, and the table's own speed lifts a ball only {} m.",
                       stop, roundedText(hop, 2))
            : Core::tr("The stop height (\"stop_height\") of {} m cuts this motion short: it ends every "
                       "lower bounce, and the first rebound rises only {} m.",
                       stop, roundedText(hop, 2));
    const double cure = fadesSlowly(floor) ? roundedTo(hop * 1e-6, 1) : 0;
    return {{keys::floor::stopHeight, message, Core::tr("Set it to {}", roundedText(cure)),
             parameters.with(keys::floor::stopHeight, cure)}};
}

} // namespace bouncelab
