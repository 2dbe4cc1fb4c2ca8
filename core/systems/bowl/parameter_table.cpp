#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/engine/planets.h"
#include "core/systems/bowl/setup.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace bouncelab::bowl {
namespace {

constexpr Interval sizes{1e-9, 1e9};
constexpr Interval eitherWay{-1e9, 1e9};
/// Of depth to radius, either way.
constexpr double greatestAspect = 1e6;
/// Of a fall to the bowl's smaller size. The fall's rounding error is then 1e-7 of the bowl.
constexpr double greatestFall = 1e9;
/// Far above the values whose fourth powers underflow.
constexpr double leastMotion = 1e-15;

ParameterTable makeTable() {
    return {
        {.key = keys::bowl::shape,
         .label = Core::phrase("Shape"),
         .help = Core::phrase(
             "The bowl's cross-section. The circle is chaotic; the parabola and the 45° wedge are not."),
         .kind = ValueKind::Choice,
         .fallback = std::string("circle"),
         .choices = {{"circle", Core::phrase("Circle")},
                     {"ellipse", Core::phrase("Ellipse")},
                     {"parabola", Core::phrase("Parabola")},
                     {"wedge", Core::phrase("Wedge")}}},
        {.key = keys::bowl::radius,
         .label = Core::phrase("Radius"),
         .unit = "m",
         .help = Core::phrase("Half the bowl's width. A vertical wall stands on each rim."),
         .fallback = 1.0,
         .limits = sizes,
         .slider = SliderRange{0.5, 3}},
        {.key = keys::bowl::depth,
         .label = Core::phrase("Depth"),
         .unit = "m",
         .help =
             Core::phrase("The height of the rim above the lowest point. A circle's depth is its radius."),
         .fallback = 1.0,
         .limits = sizes,
         .slider = SliderRange{0.1, 3},
         .applies = [](const Parameters& p) { return p.text(keys::bowl::shape) != "circle"; }},
        {.key = keys::bowl::ceiling,
         .label = Core::phrase("Ceiling"),
         .unit = "m",
         .help = Core::phrase(
             "The height of the ceiling above the lowest point. It must be at or above the rim."),
         .fallback = 3.0,
         .limits = {sizes.low, 1e10},
         .slider = SliderRange{1, 5}},
        {.key = keys::bowl::gravity,
         .label = Core::phrase("Gravity"),
         .unit = "m/s²",
         .help = Core::phrase("The downward acceleration. At 0 the balls fly in straight lines."),
         .fallback = 9.81,
         .limits = {0, 1e9},
         .slider = SliderRange{0, 25},
         .named = planets()},
        {.key = keys::bowl::restitution,
         .label = Core::phrase("Restitution"),
         .help = Core::phrase("The share of its speed towards a surface that a ball keeps in a bounce. "
                              "Below 1 the bounces die away and the ball slides."),
         .fallback = 1.0,
         .limits = {0, 1},
         .slider = SliderRange{0, 1}},
        {.key = keys::bowl::balls,
         .label = Core::phrase("Balls"),
         .help = Core::phrase("How many balls start in a level row. They pass through each other."),
         .kind = ValueKind::Integer,
         .fallback = 256.0,
         .limits = {1, 20'000'000},
         .slider = SliderRange{1, 1e6, true}},
        {.key = keys::bowl::spacing,
         .label = Core::phrase("Spacing"),
         .unit = "m",
         .help = Core::phrase(
             "The distance between neighbours at the start. Chaos magnifies it, however small it is."),
         .fallback = 1e-9,
         .limits = {0, 1e9},
         .slider = SliderRange{1e-15, 1e-3, true},
         .applies = [](const Parameters& p) { return p.number(keys::bowl::balls) > 1; }},
        {.key = keys::bowl::x,
         .label = Core::phrase("Start x"),
         .unit = "m",
         .help = Core::phrase("How far to the right of the bowl's axis the middle ball starts."),
         .fallback = 0.3,
         .limits = eitherWay,
         .slider = SliderRange{-1, 1}},
        {.key = keys::bowl::height,
         .label = Core::phrase("Start height"),
         .unit = "m",
         .help = Core::phrase("How far above the bowl's lowest point the balls start."),
         .fallback = 0.9,
         .limits = {0, 1e10},
         .slider = SliderRange{0, 3}},
        {.key = keys::bowl::vx,
         .label = Core::phrase("Start vx"),
         .unit = "m/s",
         .help = Core::phrase("The balls' velocity to the right at the start."),
         .fallback = 0.0,
         .limits = eitherWay,
         .slider = SliderRange{-10, 10}},
        {.key = keys::bowl::vy,
         .label = Core::phrase("Start vy"),
         .unit = "m/s",
         .help = Core::phrase("The balls' upward velocity at the start."),
         .fallback = 0.0,
         .limits = eitherWay,
         .slider = SliderRange{-10, 10}},
        {.key = keys::bowl::precision,
         .label = Core::phrase("Precision"),
         .help = Core::phrase(
             "The digits kept in each calculation. More digits follow the true path for longer and "
             "allow a smaller spacing, but are much slower."),
         .kind = ValueKind::Choice,
         .fallback = std::string("double"),
         .choices = {{"double", Core::phrase("16 digits")},
                     {"32", Core::phrase("32 digits")},
                     {"100", Core::phrase("100 digits")}}},
    };
}

Problem problem(NumberKey key, double value, const std::string& demand) {
    return {key, Core::tr("is {}; {}", exactText(value), demand)};
}

std::optional<Problem> misplacedStart(const Setup& setup) {
    if (std::abs(setup.x) > setup.radius) {
        return problem(
            keys::bowl::x, setup.x,
            Core::tr("the start must be inside the bowl, between the walls at ±{}", exactText(setup.radius)));
    }
    if (setup.height > setup.ceiling) {
        return problem(keys::bowl::height, setup.height,
                       Core::tr("it must be at or below the ceiling, at {}", exactText(setup.ceiling)));
    }
    if (!setup.holds({setup.x, setup.height})) {
        return problem(keys::bowl::height, setup.height,
                       Core::tr("the start must be inside the bowl, whose surface at x = {} is at {}",
                                exactText(setup.x), exactText(setup.surfaceAt(setup.x))));
    }
    // The room is convex, so it holds the row if it holds both ends.
    for (const std::size_t ball : {std::size_t{0}, setup.balls - 1}) {
        if (!setup.holds({setup.startX(ball), setup.height})) {
            return problem(keys::bowl::spacing, setup.spacing,
                           Core::tr("the row of {} balls must fit inside the bowl, which spans ±{} at "
                                    "that height, but it ends at x = {}",
                                    setup.balls, roundedText(setup.halfWidthAt(setup.height), 10),
                                    roundedText(setup.startX(ball), 10)));
        }
    }
    return std::nullopt;
}

std::optional<Problem> beyondArithmetic(const Setup& setup) {
    const std::string least = exactText(leastMotion);
    if (setup.gravity > 0 && setup.gravity < leastMotion) {
        return problem(keys::bowl::gravity, setup.gravity, Core::tr("it must be 0 or at least {}", least));
    }
    const double fastest = std::max(std::abs(setup.vx), std::abs(setup.vy));
    if (fastest > 0 && fastest < leastMotion && setup.topSpeed() < leastMotion) {
        const bool sideways = std::abs(setup.vx) == fastest;
        return problem(sideways ? keys::bowl::vx : keys::bowl::vy, sideways ? setup.vx : setup.vy,
                       Core::tr("the speed must be 0 or at least {}", least));
    }
    if (setup.height > 0 && setup.height < leastMotion * leastMotion && setup.topSpeed() < leastMotion) {
        return problem(keys::bowl::height, setup.height, Core::tr("a drop must be 0 or at least 1e-30"));
    }
    const double highest = greatestFall * std::min(setup.radius, setup.depth);
    if (setup.reach() > highest) {
        return problem(keys::bowl::ceiling, setup.ceiling,
                       Core::tr("it must be at most {}, as a longer fall into so small a bowl is lost "
                                "in rounding",
                                roundedText(highest)));
    }
    return std::nullopt;
}

} // namespace

const ParameterTable& parameterTable() {
    static const ParameterTable table = makeTable();
    return table;
}

std::vector<Problem> problemsOf(const Setup& setup) {
    std::vector<Problem> problems;
    if (setup.ceiling < setup.depth) {
        problems.push_back(
            problem(keys::bowl::ceiling, setup.ceiling,
                    Core::tr("it must be at or above the rim, at {}", exactText(setup.depth))));
    }
    if (std::max(setup.depth / setup.radius, setup.radius / setup.depth) > greatestAspect) {
        problems.push_back(problem(keys::bowl::depth, setup.depth,
                                   Core::tr("with this radius it must be from {} to {}",
                                            roundedText(setup.radius / greatestAspect),
                                            roundedText(setup.radius * greatestAspect))));
    }
    if (setup.precision != Precision::Double && setup.balls > mostLongFloatBalls) {
        problems.push_back({keys::bowl::balls, Core::tr("is {}; above double precision it must be at most {}",
                                                        setup.balls, mostLongFloatBalls)});
    }
    for (const auto& found : {misplacedStart(setup), beyondArithmetic(setup)}) {
        if (found) {
            problems.push_back(*found);
        }
    }
    return problems;
}

} // namespace bouncelab::bowl
