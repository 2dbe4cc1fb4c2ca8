#include "core/systems/arena/heap_advice.h"

namespace bouncelab::arena {

std::vector<Advice> adviceOnHeaps(const Parameters& /*parameters*/) {
    return {};
}

} // namespace bouncelab::arena
