#include "core/systems/arena/vector_path.h"

#include <utility>

namespace bouncelab::arena {
namespace {

void pack(const Trip& trip, BallColumns& balls, std::size_t n) {
    const Ball& ball = *trip.ball;
    balls.x[n] = ball.position.x;
    balls.y[n] = ball.position.y;
    balls.vx[n] = ball.velocity.x;
    balls.vy[n] = ball.velocity.y;
    balls.time[n] = ball.since.time;
    balls.remainder[n] = ball.since.remainder;
    balls.retreatX[n] = balls.retreatY[n] = balls.element[n] = balls.bounces[n] = 0;
    balls.mostBounces[n] = static_cast<double>(trip.stepsLeft);
    balls.until[n] = trip.until;
    if (trip.neighbour != nullptr) {
        const auto& [shift, delay] = *trip.neighbour;
        auto& [x, y, vx, vy, delays] = balls.neighbours;
        x[n] = shift.position.x;
        y[n] = shift.position.y;
        vx[n] = shift.velocity.x;
        vy[n] = shift.velocity.y;
        delays[n] = delay;
    }
}

} // namespace

std::optional<Billiard> Billiard::of(const World& world, double ballRadius) {
    constexpr std::size_t mostElements = 48; // each is tried at each bounce
    if (world.acceleration > 0 || world.wrap != Point() || world.elements.size() > mostElements) {
        return std::nullopt;
    }
    Billiard billiard{.dotReach = ballRadius + 5 * world.tolerance.skin()};
    for (double index = 0; const Element& element : world.elements) {
        const double name = element.exit ? -1 : index;
        const double reach = world.reachOf(element, ballRadius);
        const auto* round = std::get_if<Round>(&element.face);
        if (const auto* line = std::get_if<Line>(&element.face)) {
            billiard.sides.push_back({*line, reach, name, element.restitution});
        } else if (round == nullptr || !round->isWhole || element.lattice) {
            return std::nullopt;
        } else if (round->radius > 0) {
            billiard.circles.push_back({round->centre, round->radius, reach, name, element.restitution,
                                        1 / (round->radius - reach), -1 / (round->radius + reach)});
        } else {
            billiard.dots.push_back(round->centre);
        }
        ++index;
    }
    return billiard;
}

VectorPath::VectorPath(const World& world, double ballRadius)
    : world_(world), mover_(world, {.radius = ballRadius}), hasPoints_(ballRadius <= world.tolerance.skin()),
      billiard_(isRough(world, ballRadius) ? std::nullopt : Billiard::of(world, ballRadius)),
      field_(isRough(world, ballRadius) ? std::nullopt : PegField::of(world, ballRadius)) {}

bool VectorPath::suits(const Ball& ball, double t) const {
    if (ball.mode != Mode::Flying || ball.hit.kind != Hit::Kind::Side || ball.hasMargin) {
        return false;
    }
    if (field_) {
        return (t - ball.due) * field_->fallSpeed > 2 * field_->pitch.y &&
               ball.hit.element == field_->element && field_->holds(ball.position);
    }
    return billiard_ && (t - ball.due) * paceOf(ball.velocity) > world_.tolerance.size;
}

std::uint64_t VectorPath::advance(std::span<Trip> trips) {
    std::array<Trip*, ballsInBlock> party;
    std::size_t count = 0;
    std::uint64_t sum = 0;
    const auto setOff = [&] {
        sum += count > 0 ? party[0]->path->bounce(std::span(party).first(std::exchange(count, 0))) : 0;
    };
    for (Trip& trip : trips) {
        if (trip.stepsLeft > 0 && trip.path->suits(*trip.ball, trip.until)) {
            if (count == party.size() || (count > 0 && &party[0]->path->world_ != &trip.path->world_)) {
                setOff();
            }
            party[count++] = &trip;
        }
    }
    setOff();
    return sum;
}

std::uint64_t VectorPath::bounce(std::span<Trip* const> trips) const {
    constexpr std::size_t widestVector = 8;
    Rules rules{world_.tolerance, world_.gravity, hasPoints_, trips.front()->neighbour != nullptr};
    BallColumns packed;
    for (const Trip* trip : trips) {
        pack(*trip, packed, packed.count++);
        rules.bounces = std::max(rules.bounces, trip->stepsLeft);
    }
    for (std::size_t n = packed.count; n % widestVector != 0; ++n) {
        pack(*trips.front(), packed, n);
        packed.mostBounces[n] = 0;
    }
    if (field_) {
        bounceAmongPegs(*field_, rules, packed);
    } else {
        bounceInBilliard(*billiard_, rules, packed);
    }
    std::uint64_t sum = 0;
    for (std::size_t n = 0; n < packed.count; ++n) {
        if (const auto bounces = static_cast<std::size_t>(packed.bounces[n]); bounces > 0) {
            Trip& trip = *trips[n];
            Ball& ball = *trip.ball;
            ball.position = {packed.x[n], packed.y[n]};
            ball.velocity = {packed.vx[n], packed.vy[n]};
            ball.turn = ball.turnAfter(timeBetween(ball.since, packed.time[n]) + packed.remainder[n]);
            ball.since = {packed.time[n], packed.remainder[n]};
            ball.last =
                field_ ? field_->element : &world_.elements[static_cast<std::size_t>(packed.element[n])];
            ball.strikes = 0;
            mover_.flyOffSurface(ball, {packed.retreatX[n], packed.retreatY[n]}, {});
            if (trip.neighbour != nullptr) {
                const auto& [x, y, vx, vy, delay] = packed.neighbours;
                *trip.neighbour = {{{x[n], y[n]}, {vx[n], vy[n]}}, delay[n]};
            }
            trip.stepsLeft -= bounces;
            sum += bounces;
        }
    }
    return sum;
}

} // namespace bouncelab::arena
