#include "core/instruments/common/sharing.h"

#include "core/base/errors.h"
#include "core/base/parallel.h"

#include <algorithm>

namespace bouncelab {

std::size_t batchSizeFor(const Scenario& scenario, std::span<const Varied> axes, std::size_t runs) {
    constexpr std::size_t largest = 32;
    const auto isShared = [&](const Varied& axis) {
        const Parameters& own = scenario.parameters;
        return scenario.model->abilities.sharesVectors(own.with(axis.key(), axis.from),
                                                       own.with(axis.key(), axis.to));
    };
    try {
        // Small enough that a short sweep still spreads over the cores.
        return std::ranges::all_of(axes, isShared) ? std::min(largest, 1 + runs / (8 * threadCount())) : 1;
    } catch (const InputError&) { // an alternative form takes its parameter past a limit
        return 1;
    }
}

void headFor(const Model& model, std::span<const Goal> goals, double cycles, const std::stop_token& stop) {
    const auto step = model.abilities.stepTogether;
    // A slice for each cycle is an eighth of what an Effort allows.
    for (auto slices = static_cast<std::size_t>(cycles);
         step != nullptr && slices > 0 && !stop.stop_requested() && step(goals, Effort::slice);) {
        --slices;
    }
}

} // namespace bouncelab
