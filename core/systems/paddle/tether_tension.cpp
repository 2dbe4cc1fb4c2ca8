#include "core/systems/paddle/tether_tension.h"

#include "core/systems/paddle/body.h"

#include <algorithm>
#include <cmath>

namespace bouncelab::paddle {
namespace {

/// A sample has lost the modes of contact and tether, so they are read from its state, to this share.
constexpr double nearness = 1e-9;

Body<double> bodyAt(const Setup& setup, const Sample& sample) {
    const State& state = sample.state;
    Body<double> body{.x = state[X],
                      .height = state[Y] - setup.paddleHeight(sample.t),
                      .tilt = setup.tilt(state[Angle]),
                      .vx = state[Vx],
                      .climb = state[Vy] - setup.paddleVelocity(sample.t),
                      .spin = state[Spin],
                      .phase = setup.omega * sample.t};
    if (body.height <= setup.depth(state[Angle]) + nearness * setup.size) {
        body.contact = std::abs(body.tilt) < setup.halfAngle - nearness ? Contact::Vertex : Contact::Edge;
    }
    return body;
}

} // namespace

double tetherTension(const Setup& setup, const Sample& sample) {
    const Body<double> body = bodyAt(setup, sample);
    const double length = std::sqrt(body.lengthSquared());
    const double speed = std::hypot(body.vx, body.climb) + length / setup.timeScale;
    const bool held = setup.switched && std::abs(length - setup.slackLength) <= nearness * length &&
                      std::abs(body.lengthening()) <= nearness * length * speed;
    return held ? std::clamp(fixedLength(setup, body).pull, 0.0, setup.stiffness) * length
                : setup.tension(length);
}

} // namespace bouncelab::paddle
