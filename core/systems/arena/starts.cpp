#include "core/systems/arena/starts.h"

#include "core/systems/arena/arena_parameters.h"

namespace bouncelab::arena {
namespace {

Body bodyOf(const Parameters& values, double radius, double inertia) {
    return {.position = {values.number(keys::arena::x), values.number(keys::arena::y)},
            .velocity = {values.number(keys::arena::vx), values.number(keys::arena::vy)},
            .spin = values.number(keys::arena::spin),
            .radius = radius,
            .inertia = inertia};
}

} // namespace

Starts::Starts(const Parameters& parameters)
    : kind_(parameters.chosen<Kind>(keys::arena::start)), count_(ballCount(parameters)),
      spacing_(parameters.number(keys::arena::spacing)),
      spread_{parameters.number(keys::arena::spreadX), parameters.number(keys::arena::spreadY)},
      randomSpeed_(parameters.number(keys::arena::randomSpeed)), seed_(parameters.count(keys::arena::seed)),
      interval_(parameters.number(keys::arena::interval)) {
    const double radius = parameters.number(keys::arena::ballRadius);
    const double inertia = parameters.number(keys::arena::inertia);
    for (const Parameters& record :
         hasList(parameters) ? parameters.records(keys::arena::bodies) : std::span<const Parameters>()) {
        const auto own = [&](NumberKey key, double other) {
            return record.isSet(key) ? record.number(key) : other;
        };
        bodies_.push_back(
            bodyOf(record, own(keys::arena::radius, radius), own(keys::arena::inertia, inertia)));
        bodies_.back().mass = record.number(keys::arena::mass);
    }
    listed_ = bodies_.size();
    if (listed_ < count_) {
        bodies_.push_back(bodyOf(parameters, radius, inertia));
    }
}

Body Starts::body(std::size_t ball, std::uint64_t attempt) const {
    Body body = traits(ball);
    const std::size_t middle = count_ / 2;
    const double shift = (static_cast<double>(ball) - static_cast<double>(middle)) * spacing_;
    if (kind_ == Kind::Row) {
        body.position.x += shift;
    } else if (kind_ == Kind::Fan) {
        body.velocity = turned(body.velocity, heading(shift));
    } else if (isDrawn(ball)) {
        Dice dice(seed_, ball, attempt);
        const Point place = dice.inSquare();
        body.position = body.position + Point{place.x * spread_.x, place.y * spread_.y} / 2;
        body.velocity = body.velocity + dice.direction() * randomSpeed_;
    }
    return body;
}

Box Starts::box() const {
    Box all = isRandom() ? rectangle() : joined(boxOf(body(0).position), body(count_ - 1).position);
    for (const Body& listed : bodies_) {
        all = joined(all, listed.position);
    }
    return all;
}

double Starts::largestRadius() const {
    return std::ranges::max(bodies_, {}, &Body::radius).radius;
}

double Starts::smallestRadius() const {
    return std::ranges::min(bodies_, {},
                            [](const Body& body) { return body.radius > 0 ? body.radius : HUGE_VAL; })
        .radius;
}

double Starts::greatestSpeed() const {
    const auto speedOf = [](const Body& body) { return norm(body.velocity); };
    return speedOf(std::ranges::max(bodies_, {}, speedOf)) + (isRandom() ? randomSpeed_ : 0);
}

bool anySpins(const Parameters& parameters) {
    const Starts starts(parameters);
    const bool isRough = parameters.number(keys::arena::friction) > 0;
    return std::ranges::any_of(starts.allTraits(), [isRough](const Body& body) {
        return body.radius > 0 && (isRough || body.spin != 0);
    });
}

} // namespace bouncelab::arena
