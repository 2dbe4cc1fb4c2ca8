#include "core/systems/arena/first_listed_ball.h"

#include "core/systems/arena/arena_parameters.h"

namespace bouncelab::arena {

std::optional<Parameters> withFirstListedBall(const Parameters& before, const Parameters& after) {
    if (after.text(keys::arena::start) != "listed" || !after.records(keys::arena::bodies).empty()) {
        return std::nullopt;
    }
    Parameters ball(bodyTable());
    for (const NumberKey key :
         {keys::arena::x, keys::arena::y, keys::arena::vx, keys::arena::vy, keys::arena::spin}) {
        ball.set(key, before.number(key));
    }
    return after.with(keys::arena::bodies, Records({ball}));
}

} // namespace bouncelab::arena
