#include "core/systems/bowl/impact_map.h"

#include "core/systems/bowl/solver.h"

#include <numbers>

namespace bouncelab::bowl {
namespace {

constexpr int mostHops = 32; ///< From the bowl to the bowl.

/// The unit normal, into the bowl.
flight::Direction<Dual> unitNormal(const Vessel<Dual>& vessel, const Kinematics<Dual>& m) {
    const auto n = flight::normalAt(vessel, m, flight::signOf(m.x));
    const Dual length = root(n.x * n.x + n.y * n.y);
    return {n.x / length, n.y / length};
}

/// The ball that leaves the bowl at a point of the map.
std::optional<Ball<Dual>> departure(const Vessel<Dual>& vessel, double energy, Dual place, Dual along) {
    const double distance = std::abs(place.value);
    if (!(distance < (vessel.round ? std::numbers::pi / 2 : 1)) ||
        (vessel.shape == Shape::Wedge && distance < 1e-9)) {
        return std::nullopt;
    }
    Ball<Dual> ball{};
    Kinematics<Dual>& m = ball.motion;
    if (vessel.round) {
        const Dual half = sin(place * 0.5);
        m.x = vessel.radius * sin(place);
        m.y = vessel.depth * half * half * 2.0;
    } else {
        m.x = vessel.radius * place;
        m.y = vessel.depth * (vessel.shape == Shape::Wedge ? magnitude(place) : place * place);
    }
    const Dual tangential = along * std::sqrt(2 * energy);
    const Dual normalSquared = (Dual(energy) - vessel.gravity * m.y) * 2.0 - tangential * tangential;
    // A ball that only grazes gets nowhere in one hop, and would pass for periodic.
    if (!(normalSquared.value > 1e-8 * energy)) {
        return std::nullopt;
    }
    const Dual normal = root(normalSquared);
    const auto n = unitNormal(vessel, m);
    m.vx = tangential * n.y + normal * n.x;
    m.vy = normal * n.y - tangential * n.x;
    ball.next = Next::Bowl;
    ball.face = static_cast<std::int8_t>(flight::signOf(place.value));
    planFlight(vessel, ball);
    return ball;
}

/// Takes the ball through its next impact on the bowl. False if it slides or stays away.
bool bounce(const Vessel<Dual>& vessel, Ball<Dual>& ball, std::vector<Hop>* hops = nullptr) {
    Kinematics<Dual> before{};
    for (int hop = 0; hop < mostHops && ball.next <= Next::Touch && ball.wait < never; ++hop) {
        if (hops != nullptr) {
            hops->push_back({sampleOf(vessel, ball.motion, 0).state, ball.wait.value});
        }
        if (takeStep(vessel, ball, before) == EventKind::Bowl) {
            return true;
        }
    }
    return false;
}

/// The map's coordinates of a ball on the bowl, and their derivatives.
std::pair<Point, Point> coordinates(const Vessel<Dual>& vessel, double energy, const Kinematics<Dual>& m) {
    Dual place = m.x / vessel.radius;
    if (vessel.round) {
        const Dual cosine = Dual(1.0) - m.y / vessel.depth;
        place = {std::atan2(place.value, cosine.value),
                 cosine.value * place.change - place.value * cosine.change};
    }
    const auto n = unitNormal(vessel, m);
    const Dual along = (m.vx * n.y - m.vy * n.x) / std::sqrt(2 * energy);
    return {{place.value, along.value}, {place.change, along.change}};
}

Setup startingFrom(Setup setup, const State& state) {
    setup.x = state[0];
    setup.height = state[1];
    setup.vx = state[2];
    setup.vy = state[3];
    return setup;
}

/// The solver's tolerances follow the start's energy, which need not be the map's.
Vessel<Dual> roomAt(const Setup& setup, double energy) {
    return vesselOf<Dual>(startingFrom(setup, {0, 0, 0, std::sqrt(2 * energy)}));
}

} // namespace

ImpactMap::ImpactMap(const Setup& setup, const State& state)
    : ImpactMap(setup, (state[2] * state[2] + state[3] * state[3]) / 2 + setup.gravity * state[1]) {}

std::optional<MapStep> ImpactMap::step(Point point) const {
    const Vessel<Dual> vessel = roomAt(setup_, energy_);
    auto byX = departure(vessel, energy_, {point.x, 1}, point.y);
    auto byY = departure(vessel, energy_, point.x, {point.y, 1});
    if (!byX || !byY || !bounce(vessel, *byX) || !bounce(vessel, *byY)) {
        return std::nullopt;
    }
    const auto [image, change] = coordinates(vessel, energy_, byX->motion);
    return MapStep{image, change, coordinates(vessel, energy_, byY->motion).second, byX->since.time.value};
}

Point ImpactMap::pointOf(const State& state) const {
    return coordinates(roomAt(setup_, energy_), energy_, {state[0], state[1], state[2], state[3]}).first;
}

std::vector<Point> ImpactMap::impactsAfter(const State& state, std::size_t count) const {
    std::vector<Point> points;
    if (!(energy_ > 0) || !setup_.holds({state[0], state[1]})) {
        return points;
    }
    const Vessel<Dual> vessel = roomAt(setup_, energy_);
    Ball<Dual> ball = ballAtStart(startingFrom(setup_, state), Dual(state[0]));
    while (points.size() < count && bounce(vessel, ball)) {
        points.push_back(coordinates(vessel, energy_, ball.motion).first);
    }
    return points;
}

std::vector<Hop> ImpactMap::hopsFrom(Point point) const {
    const Vessel<Dual> vessel = roomAt(setup_, energy_);
    auto ball = departure(vessel, energy_, point.x, point.y);
    std::vector<Hop> hops;
    return ball && bounce(vessel, *ball, &hops) ? hops : std::vector<Hop>();
}

} // namespace bouncelab::bowl
