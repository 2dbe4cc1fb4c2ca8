#include "core/systems/paddle/setup.h"

#include "core/systems/paddle/paddle_parameters.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab::paddle {
namespace {

using std::numbers::pi;

constexpr std::array startKeys{keys::paddle::x,  keys::paddle::y,  keys::paddle::angle,
                               keys::paddle::vx, keys::paddle::vy, keys::paddle::spin};

/// The shortest of the drive's period, a flight, and a swing on the tether.
double typicalTime(const Setup& setup) {
    const State& start = setup.start;
    const double reach = std::hypot(start[X], start[Y]);
    const double speed =
        std::sqrt(start[Vx] * start[Vx] + start[Vy] * start[Vy] + setup.gyration * start[Spin] * start[Spin] +
                  2 * (setup.gravity * start[Y] + setup.tetherPotential(reach))) +
        setup.amplitude * setup.omega;
    double time = setup.omega > 0 ? 2 * pi / setup.omega : HUGE_VAL;
    if (setup.gravity > 0) {
        time = std::min(time, 2 * speed / setup.gravity);
    }
    if (setup.stiffness > 0 && speed > 0) {
        time = std::min(time, pi / std::sqrt(setup.stiffness) + 2 * setup.slackLength / speed);
    }
    return std::isfinite(time) ? std::clamp(time, 1e-4, 1e3) : 1;
}

} // namespace

bool isLanding(const Event& event) {
    const auto kind = static_cast<Kind>(event.kind);
    return kind == Kind::Bounce || kind == Kind::Pivot || kind == Kind::Rest;
}

Setup::Setup(const Parameters& parameters)
    : gravity(parameters.number(keys::paddle::gravity)), mass(parameters.number(keys::paddle::mass)),
      sides(parameters.count(keys::paddle::sides)), size(parameters.number(keys::paddle::size)),
      halfAngle(pi / static_cast<double>(sides)),
      gyration(size * size * (1 + 2 * std::cos(halfAngle) * std::cos(halfAngle)) / 6),
      amplitude(parameters.number(keys::paddle::amplitude)),
      omega(parameters.number(keys::paddle::angularFrequency)),
      stiffness(parameters.number(keys::paddle::stiffness) / mass),
      slackLength(parameters.number(keys::paddle::slackLength)),
      canSlacken(slackLength > size * std::cos(halfAngle)),
      switched(parameters.text(keys::paddle::tether) == "switched"),
      stationary(parameters.text(keys::paddle::impact) == "stationary"),
      restitution(parameters.number(keys::paddle::restitution)) {
    if (amplitude == 0 || omega == 0) {
        amplitude = omega = 0;
    }
    std::ranges::transform(startKeys, start.begin(), [&](NumberKey key) { return parameters.number(key); });
    timeScale = typicalTime(*this);
}

double Setup::paddleHeight(double t) const {
    return amplitude * std::sin(omega * t);
}

double Setup::paddleVelocity(double t) const {
    return amplitude * omega * std::cos(omega * t);
}

double Setup::tilt(double angle) const {
    // At angle 0 a vertex points up, so below is a vertex if the sides are even, and an edge if they are odd.
    return std::remainder(sides % 2 == 0 ? angle : angle + halfAngle, 2 * halfAngle);
}

double Setup::depth(double angle) const {
    return size * std::cos(tilt(angle));
}

Point Setup::vertex(const State& state, std::size_t index) const {
    const double turn = std::remainder(state[Angle], 2 * pi) + 2 * halfAngle * static_cast<double>(index);
    return {state[X] - size * std::sin(turn), state[Y] + size * std::cos(turn)};
}

bool Setup::isLowest(const State& state, std::size_t index) const {
    const double angle = state[Angle];
    return vertex({0, 0, angle}, index).y + depth(angle) <= size * (1e-13 + 1e-15 * std::abs(angle));
}

double Setup::tension(double length) const {
    const double stretch = length - slackLength;
    return stretch < 0 ? 0 : stiffness * (switched ? length : stretch);
}

double Setup::tetherPotential(double length) const {
    const double stretch = std::max(length - slackLength, 0.0);
    return stiffness * stretch * (switched ? length + slackLength : stretch) / 2;
}

std::optional<Parameters> startingFrom(const Parameters& parameters, const State& state) {
    Parameters changed = parameters;
    for (std::size_t column = 0; column < startKeys.size(); ++column) {
        if (!parameters.spec(startKeys[column]).limits.contains(state[column])) {
            return std::nullopt;
        }
        changed.set(startKeys[column], state[column]);
    }
    return changed;
}

} // namespace bouncelab::paddle
