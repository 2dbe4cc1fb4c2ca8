#include "core/systems/arena/suited_start.h"

#include "core/base/numbers.h"
#include "core/systems/arena/arena_parameters.h"
#include "core/systems/arena/faults.h"
#include "core/systems/arena/starts.h"
#include "core/systems/arena/world.h"

#include <numbers>

namespace bouncelab::arena {
namespace {

Parameters withFirstListedBall(const Parameters& before, const Parameters& after) {
    Parameters ball(bodyTable());
    for (const NumberKey key :
         {keys::arena::x, keys::arena::y, keys::arena::vx, keys::arena::vy, keys::arena::spin}) {
        ball.set(key, before.number(key));
    }
    return after.with(keys::arena::bodies, Records({ball}));
}

/// Nothing unless the values, cut to three digits, make a start that has no fault.
std::optional<Parameters> tried(Parameters values,
                                std::initializer_list<std::pair<NumberKey, double>> changes) {
    for (const auto& [key, exact] : changes) {
        const double value = exact == values.number(key) ? exact : roundedTo(exact, 3);
        if (objection(values.spec(key), value)) {
            return std::nullopt;
        }
        values.set(key, value);
    }
    return faultsOf(values).empty() ? std::optional(values) : std::nullopt;
}

/// A wider row if that fits, or else a random start in as small a part of the drawing as holds the balls.
std::optional<Parameters> spreadOut(const Parameters& values) {
    const Starts starts(values);
    const double radius = values.number(keys::arena::ballRadius);
    const auto balls = static_cast<double>(values.count(keys::arena::balls));
    const auto world = worldOf(values);
    const Point centre{values.number(keys::arena::x), values.number(keys::arena::y)};
    const Box drawn = widened(world->box, -radius);
    const auto roomIn = [](Interval pieces, double period) {
        return period > 0            ? Interval{0, period}
               : pieces.length() > 0 ? pieces
                                     : Interval{-farthest, farthest};
    };
    const Box room{roomIn(drawn.x, world->wrap.x), roomIn(drawn.y, world->wrap.y)};

    const double spacing = 2.5 * radius;
    if (values.text(keys::arena::start) == "row" && room.x.contains(centre.x - spacing * balls / 2) &&
        room.x.contains(centre.x + spacing * balls / 2)) {
        if (auto row = tried(values, {{keys::arena::spacing, spacing}})) {
            return row;
        }
    }
    const Parameters random = starts.isRandom() ? values : values.with(keys::arena::start, "random");
    for (const double packing : {0.3, 0.15, 0.05}) {
        const double area = balls * std::numbers::pi * radius * radius / packing;
        const double height = std::min(std::max(std::sqrt(area), area / room.x.length()), room.y.length());
        const double width = std::min(area / height, room.x.length());
        const auto within = [](double place, double length, Interval limits) {
            return std::min(std::max(place, limits.low + length / 2), limits.high - length / 2);
        };
        // Rounding to three digits must not take the rectangle through a wall.
        if (auto start = tried(random, {{keys::arena::x, within(centre.x, width, room.x)},
                                        {keys::arena::y, within(centre.y, height, room.y)},
                                        {keys::arena::spreadX, 0.99 * width},
                                        {keys::arena::spreadY, 0.99 * height}})) {
            return start;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Parameters> withSuitedStart(const Parameters& before, const Parameters& after) {
    if (after.text(keys::arena::start) == "listed") {
        return after.records(keys::arena::bodies).empty() ? std::optional(withFirstListedBall(before, after))
                                                          : std::nullopt;
    }
    const bool onlyCollisionsHinder = collides(after) && after.number(keys::arena::ballRadius) > 0 &&
                                      !faultsOf(after).empty() &&
                                      faultsOf(after.with(keys::arena::collisions, false)).empty();
    const std::optional<Parameters> spread = onlyCollisionsHinder ? spreadOut(after) : std::nullopt;
    // A fan or a row that the user has just chosen is not turned into something else.
    return spread && collides(before) && spread->text(keys::arena::start) != after.text(keys::arena::start)
               ? std::nullopt
               : spread;
}

} // namespace bouncelab::arena
