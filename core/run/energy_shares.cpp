#include "core/run/energy_shares.h"

#include "core/engine/throws.h"
#include "core/scenario/aid_keys.h"

#include <algorithm>

namespace bouncelab {
namespace {

/// `weights` are as Abilities::weights gives them.
double energyOfHeight(double height, const std::vector<double>& weights, std::size_t body) {
    return weights.empty() ? 0 : height * weights[std::min(body, weights.size() - 1)];
}

} // namespace

double energyOfZero(const Scenario& scenario, std::size_t body) {
    const double zero = scenario.view.number(keys::view::heightZero);
    return zero != 0 ? energyOfHeight(zero, scenario.model->abilities.weights(scenario.parameters), body) : 0;
}

bool storesElasticEnergy(const Scenario& scenario) {
    const Parameters& parameters = scenario.parameters;
    return std::ranges::any_of(scenario.model->info.elasticKeys, [&](NumberKey key) {
        return parameters.find(key) != nullptr && parameters.number(key) != 0;
    });
}

bool takesWork(const Scenario& scenario) {
    return scenario.model->abilities.drivePeriod(scenario.parameters) > 0 ||
           !throwsOf(scenario.parameters).empty();
}

std::optional<EnergyShares> energySharesOf(const Scenario& scenario, const Frame& frame,
                                           const Recording& recording) {
    const std::span<const Point> totals =
        (frame.totals ? recording.gas[GasTotal] : recording.body.channels[TotalChannel]).points();
    if (totals.empty()) {
        return std::nullopt;
    }
    Energy energy = frame.totals ? frame.totals->energy : frame.followed.energy;
    double start = totals.front().y;
    const double zero = scenario.view.number(keys::view::heightZero);
    const std::vector<double> weights = scenario.model->abilities.weights(scenario.parameters);
    const std::size_t first = frame.totals ? 0 : frame.followedBody;
    const std::size_t end = zero == 0 ? 0 : frame.totals ? frame.positions.size() : first + 1;
    for (std::size_t body = first; body < end; ++body) {
        const double shift = energyOfHeight(zero, weights, body);
        start -= shift;
        energy.gravitational -=
            !frame.totals || frame.details.empty() || frame.details[body].isInside ? shift : 0;
    }

    using enum EnergyShares::Form;
    EnergyShares result{.total = start};
    const auto add = [&](bool exists, EnergyShares::Form form, double value) {
        if (exists || value != 0) {
            result.shares.push_back({form, value});
        }
    };
    add(true, Kinetic, energy.kinetic - energy.rotational);
    add(scenario.model->abilities.spins(scenario.parameters), Spin, energy.rotational);
    add(weights.empty() || weights.front() > 0, Gravitational, energy.gravitational);
    add(storesElasticEnergy(scenario), Elastic, energy.elastic);
    add(scenario.model->info.hasWaves, Waves, energy.waves);
    add(true, Heat, start + energy.work - energy.total());
    add(takesWork(scenario), Outside, 0 - energy.work);
    return result;
}

} // namespace bouncelab
