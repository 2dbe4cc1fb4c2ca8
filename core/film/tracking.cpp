#include "core/film/tracking.h"

#include "core/base/translation.h"

namespace bouncelab {

FoundBall trackBall(Film& /*film*/, const TrackRequest& /*request*/) {
    throw BallNotFound(Core::tr("no ball was found"));
}

} // namespace bouncelab
