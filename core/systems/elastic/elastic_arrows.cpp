#include "core/systems/elastic/elastic_arrows.h"

#include "core/engine/force_scale.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// The greatest stretch u at which stiffness·u²/2 + cubic·u⁴/4 is `energy`.
double stretchAt(const ElasticBody& body, double energy) {
    const double half = body.stiffness / 2;
    const double root = std::sqrt(std::max(half * half + body.cubicStiffness * energy, 0.0));
    if (half < 0) {
        return std::sqrt(2 * (root - half) / body.cubicStiffness);
    }
    return half + root > 0 ? std::sqrt(2 * energy / (half + root)) : 0;
}

} // namespace

ArrowLengths arrowLengths(const ElasticBody& body, const Extent& extent, const Sample& sample,
                          double longest) {
    const double weight = body.mass * body.gravity;
    const double force = body.force(body.offset(sample)) + body.push.height({sample.t});
    const double strongest =
        std::abs(body.force(-stretchAt(body, extent.elasticEnergy))) + body.push.amplitude;
    const ForceScale scale(weight, std::max(std::abs(force), strongest), longest);
    const double fastest = std::max(extent.speed, std::abs(sample.state[1]));
    return {fastest > 0 ? sample.state[1] / fastest * longest : 0, scale.length(force), scale.length(-weight),
            scale.label("F", force)};
}

} // namespace bouncelab
