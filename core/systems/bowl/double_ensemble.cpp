#include "core/systems/bowl/ensemble_of.h"

namespace bouncelab::bowl {

std::unique_ptr<Simulation> startInDoubles(const Setup& setup, Selection selection) {
    return std::make_unique<EnsembleOf<double>>(setup, selection, blockCapacity, 1,
                                                [&](std::size_t ball) { return setup.startX(ball); });
}

} // namespace bouncelab::bowl
