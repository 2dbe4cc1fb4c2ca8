#include "core/systems/vertical/extent.h"

#include "core/base/errors.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

Extent extentOf(const Sample& sample) {
    return {{sample.state[0], sample.state[0]}, std::abs(sample.state[1]), sample.energy.elastic};
}

} // namespace

void Extent::include(const Extent& other) {
    heights = {std::min(heights.low, other.heights.low), std::max(heights.high, other.heights.high)};
    speed = std::max(speed, other.speed);
    elasticEnergy = std::max(elasticEnergy, other.elasticEnergy);
}

Extent extentOf(PiecewiseMotion& motion, double duration, double timeScale) {
    constexpr int earlyLooks = 200;
    constexpr int lateLooks = 800;
    int piecesLeft = 4000;
    // Without a drive the first swings are the widest, so they get a close look. Later looks are jittered,
    // so that they cannot keep in step with a period.
    const double early = 3 * timeScale;
    const double late = std::max(duration - early, 0.0);
    const auto lookTime = [&](int look) {
        const double jitter = std::fmod(look * std::numbers::phi, 1.0);
        return look < earlyLooks ? early * look / earlyLooks
                                 : early + late * (look - earlyLooks + jitter) / lateLooks;
    };
    Extent extent = extentOf(motion.at(0));
    double pieceStart = 0;
    try {
        for (int look = 0; look < earlyLooks + lateLooks && piecesLeft > 0;) {
            if (const double t = lookTime(look), end = motion.end(); t < end) {
                extent.include(extentOf(motion.at(t)));
                ++look;
            } else {
                // A brief contact is deepest near its middle.
                extent.include(extentOf(motion.at((pieceStart + end) / 2)));
                if (const std::optional<Event> event = motion.next(nullptr)) {
                    extent.include(extentOf(event->before));
                }
                pieceStart = end;
                --piecesLeft;
            }
        }
    } catch (const RunStopped&) {
        return extent;
    }
    return extent;
}

} // namespace bouncelab
