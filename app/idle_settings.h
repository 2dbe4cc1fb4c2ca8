#pragma once

#include "core/instruments/common/instrument.h"

namespace bouncelab {

/// What a command does with its scenario.
struct ScenarioUse {
    const Instrument* instrument = nullptr; ///< Null for a plain run.
    bool draws = false;                     ///< Whether a chart or an image was asked for.
};

/// Why the value at the path `key` can make no difference to such a command, to follow "has no effect: ".
std::optional<std::string> whyIdle(const std::string& key, const Scenario& scenario, const ScenarioUse& use);

} // namespace bouncelab
