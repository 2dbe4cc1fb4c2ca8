#include "core/instruments/common/sharing.h"

#include <algorithm>

namespace bouncelab {

std::size_t batchSizeFor(const Model& model, const Parameters& parameters, std::size_t runs) {
    constexpr std::size_t largest = 32;
    constexpr std::size_t fewestBatches = 16; // so that a short sweep still spreads over the cores
    return model.abilities.stepTogether != nullptr && !model.abilities.interacts(parameters)
               ? std::min(largest, 1 + runs / fewestBatches)
               : 1;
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
