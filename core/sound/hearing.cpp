#include "core/sound/hearing.h"

namespace bouncelab {

HeardImpacts impactsIn(const Sound& /*sound*/) {
    return {};
}

} // namespace bouncelab
