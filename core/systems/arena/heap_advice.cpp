#include "core/systems/arena/heap_advice.h"

#include "core/base/numbers.h"
#include "core/systems/arena/world.h"

namespace bouncelab::arena {

std::vector<Advice> adviceOnHeaps(const Parameters& parameters) {
    constexpr double playable = 1e6; // events in a second
    constexpr double longestRemedy = 0.02;
    if (!collides(parameters)) {
        return {};
    }
    const auto world = worldOf(parameters);
    const bool cools = parameters.number(keys::arena::restitution) < 1 || world->roughness.friction > 0;
    const bool settles = world->gravity > 0 && world->shakeFrequency == 0 && world->exitCount == 0 &&
                         world->wrap.y == 0 && !world->originals.empty();
    // A ball passes on the weight of those above it, in one impact for each of them in an elastic time.
    const auto balls = static_cast<double>(ballCount(parameters));
    const double enough = balls * std::sqrt(balls) / playable;
    const double elasticTime = parameters.number(keys::arena::elasticTime);
    if (!cools || !settles || 4 * elasticTime > std::min(enough, longestRemedy)) {
        return {};
    }
    const double remedy = std::min(roundedTo(enough, 1), longestRemedy);
    return {{keys::arena::elasticTime,
             Core::tr("Once these balls lie in a heap they collide many times in each elastic time, and the "
                      "run falls far behind. "
                      "A longer elastic time is faster, and lets the heap tremble more."),
             Core::tr("Set it to {} s", exactText(remedy)),
             parameters.with(keys::arena::elasticTime, remedy)}};
}

} // namespace bouncelab::arena
