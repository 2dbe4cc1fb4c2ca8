#pragma once

#include "core/run/frame.h"
#include "core/run/recording.h"
#include "core/scenario/scenario.h"

namespace bouncelab {

/// Where the energy is at one moment: that of the followed body, or of all bodies if they collide.
struct EnergyShares {
    enum class Form { Kinetic, Spin, Gravitational, Elastic, Waves, Heat, Outside };

    struct Share {
        Form form;
        double value = 0;
    };

    /// Those that the scenario can have. Outside is what a drive or a hand has gained, so it is negative
    /// where they have done work.
    std::vector<Share> shares;
    double total = 0; ///< Their sum, which is that at the start.
};

/// Nothing until the start has been recorded. Gravitational energy counts from the view's zero of height.
std::optional<EnergyShares> energySharesOf(const Scenario& scenario, const Frame& frame,
                                           const Recording& recording);

/// By how much the view's zero of height lowers a body's gravitational energy.
double energyOfZero(const Scenario& scenario, std::size_t body);
bool storesElasticEnergy(const Scenario& scenario);
/// Whether a drive or a hand does work.
bool takesWork(const Scenario& scenario);

} // namespace bouncelab
