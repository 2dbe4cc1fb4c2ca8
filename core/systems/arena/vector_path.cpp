#include "core/systems/arena/vector_path.h"

namespace bouncelab::arena {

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

std::uint64_t VectorPath::advance(std::span<Ball> balls, double t, std::size_t bounces) const {
    if (bounces == 0 || std::ranges::none_of(balls, [&](const Ball& ball) { return suits(ball, t); })) {
        return 0;
    }
    std::array<Ball*, ballsInBlock> origins{};
    BallColumns packed;
    for (Ball& ball : balls) {
        if (suits(ball, t)) {
            const std::size_t n = packed.count++;
            origins[n] = &ball;
            packed.x[n] = ball.position.x;
            packed.y[n] = ball.position.y;
            packed.vx[n] = ball.velocity.x;
            packed.vy[n] = ball.velocity.y;
            packed.time[n] = ball.since.time;
            packed.remainder[n] = ball.since.remainder;
        }
    }
    const Rules rules{world_.tolerance, world_.gravity, hasPoints_, t, bounces};
    if (field_) {
        packed.element.fill(static_cast<double>(field_->element - world_.elements.data()));
        bounceAmongPegs(*field_, rules, packed);
    } else {
        bounceInBilliard(*billiard_, rules, packed);
    }
    std::uint64_t sum = 0;
    for (std::size_t n = 0; n < packed.count; ++n) {
        if (packed.bounces[n] > 0) {
            Ball& ball = *origins[n];
            ball.position = {packed.x[n], packed.y[n]};
            ball.velocity = {packed.vx[n], packed.vy[n]};
            ball.turn = ball.turnAfter(timeBetween(ball.since, packed.time[n]) + packed.remainder[n]);
            ball.since = {packed.time[n], packed.remainder[n]};
            ball.last = &world_.elements[static_cast<std::size_t>(packed.element[n])];
            ball.strikes = 0;
            mover_.flyOffSurface(ball, {packed.retreatX[n], packed.retreatY[n]}, {});
            sum += static_cast<std::uint64_t>(packed.bounces[n]);
        }
    }
    return sum;
}

} // namespace bouncelab::arena
