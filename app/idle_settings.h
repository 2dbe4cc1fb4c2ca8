#pragma once

#include "core/analysis/settings.h"
#include "core/io/scenario.h"

namespace bouncelab {

/// The keys of a scenario's view that the charts of a run depend on.
inline constexpr std::array chartedViewKeys{"followed_ball", "partner_ball", "distance", "twin_distance",
                                            "compare_models"};

/// What a command does with its scenario.
struct ScenarioUse {
    std::optional<Instrument> instrument; ///< Nothing for a plain run.
    bool draws = false;                   ///< Whether a chart or an image was asked for.
};

/// Why the value of `key` can make no difference to such a command, to follow "has no effect: ".
std::optional<std::string> whyIdle(const std::string& key, const Scenario& scenario, const ScenarioUse& use);

} // namespace bouncelab
