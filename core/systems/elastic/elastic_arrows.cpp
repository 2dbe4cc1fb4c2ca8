#include "core/systems/elastic/elastic_arrows.h"

#include "core/engine/force_scale.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {

ArrowLengths arrowLengths(const ElasticBody& body, const Extent& extent, const Sample& sample,
                          double longest) {
    const double weight = body.mass * body.gravity;
    const double force = body.force(body.offset(sample));
    // The stretch u at which stiffness·u²/2 + cubic·u⁴/4 is the greatest elastic energy.
    const double half = body.stiffness / 2;
    const double divisor =
        half + std::sqrt(std::max(half * half + body.cubicStiffness * extent.elasticEnergy, 0.0));
    const double stretch = divisor > 0 ? std::sqrt(2 * extent.elasticEnergy / divisor) : 0;
    const ForceScale scale(weight, std::max(std::abs(force), std::abs(body.force(-stretch))), longest);
    const double fastest = std::max(extent.speed, std::abs(sample.state[1]));
    return {fastest > 0 ? sample.state[1] / fastest * longest : 0, scale.length(force), scale.length(-weight),
            scale.label("F", force)};
}

} // namespace bouncelab
