#include "core/io/numbers.h"
#include "core/io/translation.h"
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
        {.key = "shape",
         .label = Core::tr("Shape"),
         .help = Core::tr(
             "The bowl's cross-section. The circle is chaotic; the parabola and the 45° wedge are not."),
         .kind = ValueKind::Choice,
         .fallback = std::string("circle"),
         .choices = {{"circle", Core::tr("Circle")},
                     {"ellipse", Core::tr("Ellipse")},
                     {"parabola", Core::tr("Parabola")},
                     {"wedge", Core::tr("Wedge")}}},
        {.key = "radius",
         .label = Core::tr("Radius"),
         .unit = "m",
         .help = Core::tr("Half the bowl's width. A vertical wall stands on each rim."),
         .fallback = 1.0,
         .limits = sizes,
         .slider = SliderRange{0.5, 3}},
        {.key = "depth",
         .label = Core::tr("Depth"),
         .unit = "m",
         .help = Core::tr("The height of the rim above the lowest point. A circle's depth is its radius."),
         .fallback = 1.0,
         .limits = sizes,
         .slider = SliderRange{0.1, 3},
         .applies = [](const Parameters& p) { return p.text("shape") != "circle"; }},
        {.key = "ceiling",
         .label = Core::tr("Ceiling"),
         .unit = "m",
         .help =
             Core::tr("The height of the ceiling above the lowest point. It must be at or above the rim."),
         .fallback = 3.0,
         .limits = {sizes.low, 1e10},
         .slider = SliderRange{1, 5}},
        {.key = "gravity",
         .label = Core::tr("Gravity"),
         .unit = "m/s²",
         .help = Core::tr("The downward acceleration. At 0 the balls fly in straight lines."),
         .fallback = 9.81,
         .limits = {0, 1e9},
         .slider = SliderRange{0, 25}},
        {.key = "restitution",
         .label = Core::tr("Restitution"),
         .help = Core::tr("The share of its speed towards a surface that a ball keeps in a bounce. "
                          "Below 1 the bounces die away and the ball slides."),
         .fallback = 1.0,
         .limits = {0, 1},
         .slider = SliderRange{0, 1}},
        {.key = "balls",
         .label = Core::tr("Balls"),
         .help = Core::tr("How many balls start in a level row. They pass through each other."),
         .kind = ValueKind::Integer,
         .fallback = 256.0,
         .limits = {1, 20'000'000},
         .slider = SliderRange{1, 1e6, true}},
        {.key = "spacing",
         .label = Core::tr("Spacing"),
         .unit = "m",
         .help = Core::tr(
             "The distance between neighbours at the start. Chaos magnifies it, however small it is."),
         .fallback = 1e-9,
         .limits = {0, 1e9},
         .slider = SliderRange{1e-15, 1e-3, true},
         .applies = [](const Parameters& p) { return p.number("balls") > 1; }},
        {.key = "x",
         .label = Core::tr("Start x"),
         .unit = "m",
         .help = Core::tr("How far to the right of the bowl's axis the middle ball starts."),
         .fallback = 0.3,
         .limits = eitherWay,
         .slider = SliderRange{-1, 1}},
        {.key = "height",
         .label = Core::tr("Start height"),
         .unit = "m",
         .help = Core::tr("How far above the bowl's lowest point the balls start."),
         .fallback = 0.9,
         .limits = {0, 1e10},
         .slider = SliderRange{0, 3}},
        {.key = "vx",
         .label = Core::tr("Start vx"),
         .unit = "m/s",
         .help = Core::tr("The balls' velocity to the right at the start."),
         .fallback = 0.0,
         .limits = eitherWay,
         .slider = SliderRange{-10, 10}},
        {.key = "vy",
         .label = Core::tr("Start vy"),
         .unit = "m/s",
         .help = Core::tr("The balls' upward velocity at the start."),
         .fallback = 0.0,
         .limits = eitherWay,
         .slider = SliderRange{-10, 10}},
        {.key = "precision",
         .label = Core::tr("Precision"),
         .help =
             Core::tr("The digits kept in each calculation. More digits follow the true path for longer and "
                      "allow a smaller spacing, but are much slower."),
         .kind = ValueKind::Choice,
         .fallback = std::string("double"),
         .choices = {{"double", Core::tr("16 digits")},
                     {"32", Core::tr("32 digits")},
                     {"100", Core::tr("100 digits")}}},
    };
}

Problem problem(const char* key, double value, const std::string& demand) {
    return {key, Core::tr("is {}; {}", exactText(value), demand)};
}

std::optional<Problem> misplacedStart(const Setup& setup) {
    if (std::abs(setup.x) > setup.radius) {
        return problem(
            "x", setup.x,
            Core::tr("the start must be inside the bowl, between the walls at ±{}", exactText(setup.radius)));
    }
    if (setup.height > setup.ceiling) {
        return problem("height", setup.height,
                       Core::tr("it must be at or below the ceiling, at {}", exactText(setup.ceiling)));
    }
    if (!setup.holds({setup.x, setup.height})) {
        return problem("height", setup.height,
                       Core::tr("the start must be inside the bowl, whose surface at x = {} is at {}",
                                exactText(setup.x), exactText(setup.surfaceAt(setup.x))));
    }
    // The room is convex, so it holds the row if it holds both ends.
    for (const std::size_t ball : {std::size_t{0}, setup.balls - 1}) {
        if (!setup.holds({setup.startX(ball), setup.height})) {
            return problem("spacing", setup.spacing,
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
        return problem("gravity", setup.gravity, Core::tr("it must be 0 or at least {}", least));
    }
    const double fastest = std::max(std::abs(setup.vx), std::abs(setup.vy));
    if (fastest > 0 && fastest < leastMotion && setup.topSpeed() < leastMotion) {
        const bool sideways = std::abs(setup.vx) == fastest;
        return problem(sideways ? "vx" : "vy", sideways ? setup.vx : setup.vy,
                       Core::tr("the speed must be 0 or at least {}", least));
    }
    if (setup.height > 0 && setup.height < leastMotion * leastMotion && setup.topSpeed() < leastMotion) {
        return problem("height", setup.height, Core::tr("a drop must be 0 or at least 1e-30"));
    }
    const double highest = greatestFall * std::min(setup.radius, setup.depth);
    if (setup.reach() > highest) {
        return problem("ceiling", setup.ceiling,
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
            problem("ceiling", setup.ceiling,
                    Core::tr("it must be at or above the rim, at {}", exactText(setup.depth))));
    }
    if (std::max(setup.depth / setup.radius, setup.radius / setup.depth) > greatestAspect) {
        problems.push_back(problem("depth", setup.depth,
                                   Core::tr("with this radius it must be from {} to {}",
                                            roundedText(setup.radius / greatestAspect),
                                            roundedText(setup.radius * greatestAspect))));
    }
    if (setup.precision != Precision::Double && setup.balls > mostLongFloatBalls) {
        problems.push_back({"balls", Core::tr("is {}; above double precision it must be at most {}",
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
