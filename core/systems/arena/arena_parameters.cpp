#include "core/systems/arena/arena_parameters.h"

#include "core/systems/arena/piece.h"
#include "core/systems/vertical/vertical_parameters.h"

namespace bouncelab::arena {
namespace {

bool isListed(const Parameters& p) {
    return p.text(keys::arena::start) == "listed";
}

bool isUnlisted(const Parameters& p) {
    return !isListed(p);
}

bool isRandom(const Parameters& p) {
    return p.text(keys::arena::start) == "random" || p.text(keys::arena::start) == "mixed";
}

bool hasSeveral(const Parameters& p) {
    return ballCount(p) > 1;
}

bool hasSize(const Parameters& p) {
    return hasList(p) || p.number(keys::arena::ballRadius) > 0;
}

bool isColour(std::string_view text) {
    return text.empty() || (text.size() == 7 && text.front() == '#' &&
                            text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos);
}

ParameterTable motionSpecs(Point place) {
    constexpr Interval eitherWay{-farthest, farthest};
    return {{.key = keys::arena::x,
             .label = Core::phrase("Start x"),
             .unit = "m",
             .help = Core::phrase("Where the ball's centre starts, to the right."),
             .fallback = place.x,
             .limits = eitherWay},
            {.key = keys::arena::y,
             .label = Core::phrase("Start y"),
             .unit = "m",
             .help = Core::phrase("Where the ball's centre starts, upwards."),
             .fallback = place.y,
             .limits = eitherWay},
            {.key = keys::arena::vx,
             .label = Core::phrase("Velocity x"),
             .unit = "m/s",
             .help = Core::phrase("The velocity to the right at the start."),
             .limits = eitherWay},
            {.key = keys::arena::vy,
             .label = Core::phrase("Velocity y"),
             .unit = "m/s",
             .help = Core::phrase("The upward velocity at the start."),
             .limits = eitherWay},
            {.key = keys::arena::spin,
             .label = Core::phrase("Spin"),
             .unit = "rad/s",
             .help = Core::phrase("How fast the ball turns anticlockwise. Only friction changes it."),
             .limits = eitherWay}};
}

/// A box with a disc in it.
Records firstPieces() {
    const std::array<Point, 5> corners{{{-1, 0}, {1, 0}, {1, 2}, {-1, 2}, {-1, 0}}};
    std::vector<Parameters> pieces;
    for (std::size_t side = 0; side + 1 < corners.size(); ++side) {
        pieces.push_back(
            recordOf({.type = PieceType::Segment, .points = {corners[side], corners[side + 1]}}));
    }
    pieces.push_back(recordOf({.type = PieceType::Circle, .centre = {0.1, 0.6}, .radius = 0.3}));
    return Records(std::move(pieces));
}

ParameterTable worldSpecs() {
    ParameterSpec gravity = gravitySpec(0);
    gravity.slider = SliderRange{0, 30};
    const auto wrap = [](NumberKey key, Phrase label) {
        return ParameterSpec{.key = key,
                             .label = label,
                             .unit = "m",
                             .help = Core::phrase("Above 0, the plane repeats with this period: a ball that "
                                                  "leaves on one side comes back on the other."),
                             .limits = {0, farthest}};
    };
    return {
        gravity,
        {.key = keys::arena::restitution,
         .label = Core::phrase("Restitution"),
         .help = Core::phrase("The share of the normal velocity that a bounce gives back, on each piece "
                              "that has no value of its own."),
         .fallback = 1.0,
         .limits = {0, 1},
         .slider = SliderRange{0, 1}},
        {.key = keys::arena::ballRadius,
         .label = Core::phrase("Ball radius"),
         .unit = "m",
         .help = Core::phrase("0 makes the balls points."),
         .limits = {0, farthest},
         .slider = SliderRange{0, 0.2}},
        {.key = keys::arena::inertia,
         .label = Core::phrase("Inertia"),
         .help = Core::phrase(
             "The moment of inertia over mass·radius²: 0.4 for a sphere, 0.5 for a disc, 1 for a ring."),
         .fallback = 0.4,
         .limits = {0.01, 1},
         .applies = hasSize},
        {.key = keys::arena::friction,
         .label = Core::phrase("Friction"),
         .help = Core::phrase("Coulomb's coefficient, on every piece and between balls. It makes balls "
                              "spin and roll. A ball with no radius feels none."),
         .limits = {0, 100},
         .slider = SliderRange{0, 1},
         .applies = hasSize},
        {.key = keys::arena::tangentialRestitution,
         .label = Core::phrase("Grip"),
         .help = Core::phrase("The tangential restitution: the share of the slip that an impact reverses, "
                              "if friction is strong enough. 0 leaves the ball rolling; a superball has "
                              "nearly 1."),
         .limits = {0, 1},
         .slider = SliderRange{0, 1},
         .applies = [](const Parameters& p) { return hasSize(p) && p.number(keys::arena::friction) > 0; }},
        {.key = keys::arena::collisions,
         .label = Core::phrase("Collisions"),
         .help = Core::phrase("Whether balls hit each other, or pass through."),
         .kind = ValueKind::Flag,
         .fallback = false,
         .applies = [](const Parameters& p) { return collides(p) || (hasSize(p) && hasSeveral(p)); }},
        {.key = keys::arena::elasticTime,
         .label = Core::phrase("Elastic time"),
         .unit = "s",
         .help = Core::phrase("An impact this soon after the last one of either ball has restitution 1. "
                              "It keeps inelastic balls from colliding infinitely often. The longer it "
                              "is, the faster a heap runs, and the more it trembles."),
         .fallback = 1e-5,
         .limits = {0, 1e6},
         .slider = SliderRange{1e-6, 0.1, true},
         .applies = collides},
        {.key = keys::arena::reversals,
         .label = Core::phrase("Reversals"),
         .unit = "s",
         .help = Core::phrase("The times at which every velocity and spin is reversed."),
         .kind = ValueKind::Numbers,
         .fallback = std::vector<double>(),
         .limits = {0, 1e15},
         .applies = collides},
        wrap(keys::arena::wrapX, Core::phrase("Repeat in x")),
        wrap(keys::arena::wrapY, Core::phrase("Repeat in y"))};
}

ParameterTable crowdSpecs() {
    const auto ofRandom = [](NumberKey key, Phrase label, const char* unit, Phrase help, double fallback) {
        return ParameterSpec{.key = key,
                             .label = label,
                             .unit = unit,
                             .help = help,
                             .fallback = fallback,
                             .limits = {0, farthest},
                             .applies = isRandom};
    };
    return {{.key = keys::arena::balls,
             .label = Core::phrase("Balls"),
             .help = Core::phrase("How many balls there are, beside any that are listed."),
             .kind = ValueKind::Integer,
             .fallback = 1.0,
             .limits = {1, mostBalls},
             .slider = SliderRange{1, 1e5, true},
             .applies = isUnlisted},
            {.key = keys::arena::start,
             .label = Core::phrase("Start"),
             .help = Core::phrase("The balls start in a level row, from one point in a fan of directions, at "
                                  "random in a rectangle, or as a list says. A mixed start has random balls "
                                  "around the listed ones."),
             .kind = ValueKind::Choice,
             .fallback = std::string("row"),
             .choices = {{"row", Core::phrase("Row")},
                         {"fan", Core::phrase("Fan")},
                         {"random", Core::phrase("Random")},
                         {"listed", Core::phrase("Listed")},
                         {"mixed", Core::phrase("Mixed")}}},
            {.key = keys::arena::spacing,
             .label = Core::phrase("Spacing"),
             .help = Core::phrase("Between neighbours at the start: metres in a row, and radians in a fan."),
             .fallback = 1e-9,
             .limits = {0, farthest},
             .slider = SliderRange{1e-12, 0.1, true},
             .applies = [](const Parameters& p) { return isUnlisted(p) && !isRandom(p) && hasSeveral(p); }},
            ofRandom(keys::arena::spreadX, Core::phrase("Spread x"), "m",
                     Core::phrase("The full width of the rectangle in which the balls start."), 0),
            ofRandom(keys::arena::spreadY, Core::phrase("Spread y"), "m",
                     Core::phrase("The full height of that rectangle."), 0),
            ofRandom(keys::arena::randomSpeed, Core::phrase("Random speed"), "m/s",
                     Core::phrase("Added to each ball's velocity, in a random direction."), 0),
            {.key = keys::arena::seed,
             .label = Core::phrase("Seed"),
             .help = Core::phrase("Chooses the random start. A seed gives the same start on every machine."),
             .kind = ValueKind::Integer,
             .fallback = 1.0,
             .limits = {0, 9e15},
             .applies = isRandom},
            {.key = keys::arena::interval,
             .label = Core::phrase("Interval"),
             .unit = "s",
             .help = Core::phrase("The time from the release of one ball to that of the next."),
             .limits = {0, 1e6},
             .applies = hasSeveral}};
}

} // namespace

bool collides(const Parameters& parameters) {
    return parameters.flag(keys::arena::collisions);
}

bool hasList(const Parameters& parameters) {
    return isListed(parameters) || parameters.text(keys::arena::start) == "mixed";
}

std::size_t ballCount(const Parameters& parameters) {
    const std::size_t listed = hasList(parameters) ? parameters.records(keys::arena::bodies).size() : 0;
    return isListed(parameters) ? std::max<std::size_t>(1, listed)
                                : listed + parameters.count(keys::arena::balls);
}

std::optional<Parameters> reversedAt(const Parameters& parameters, double t) {
    std::vector<double> times = parameters.numbers(keys::arena::reversals);
    std::erase_if(times, [t](double time) { return time >= t; });
    times.push_back(t);
    return collides(parameters) && !objection(parameters.spec(keys::arena::reversals), times)
               ? std::optional(parameters.with(keys::arena::reversals, times))
               : std::nullopt;
}

const ParameterTable& bodyTable() {
    static const ParameterTable table = [] {
        ParameterTable specs = motionSpecs({});
        specs.push_back({.key = keys::arena::radius,
                         .label = Core::phrase("Radius"),
                         .unit = "m",
                         .help = Core::phrase("Of this ball."),
                         .fallback = -1.0,
                         .whenUnset = Core::phrase("the ball radius"),
                         .limits = {0, farthest}});
        specs.push_back({.key = keys::arena::mass,
                         .label = Core::phrase("Mass"),
                         .unit = "kg",
                         .help = Core::phrase("Of this ball. Those that are not listed have 1 kg."),
                         .fallback = 1.0,
                         .limits = {1e-30, 1e30}});
        specs.push_back(
            {.key = keys::arena::inertia,
             .label = Core::phrase("Inertia"),
             .help = Core::phrase("Of this ball: 0.4 for a sphere, 0.5 for a disc, 1 for a ring."),
             .fallback = -1.0,
             .whenUnset = Core::phrase("the arena's"),
             .limits = {0.01, 1}});
        specs.push_back({.key = keys::arena::colour,
                         .label = Core::phrase("Colour"),
                         .help = Core::phrase("Of this ball. If it is empty, the view chooses."),
                         .kind = ValueKind::Text,
                         .fallback = std::string(),
                         .looksOnly = true,
                         .pattern = TextPattern{
                             Core::phrase("a colour as #rrggbb, such as #e69f00, or empty"), isColour}});
        return specs;
    }();
    return table;
}

const ParameterTable& parameterTable() {
    static const ParameterTable table = [] {
        ParameterTable specs = worldSpecs();
        std::ranges::move(crowdSpecs(), std::back_inserter(specs));
        for (ParameterSpec& spec : motionSpecs({0, 1.5})) {
            spec.applies = isUnlisted;
            specs.push_back(std::move(spec));
        }
        specs.push_back({.key = keys::arena::bodies,
                         .label = Core::phrase("Listed balls"),
                         .help = Core::phrase("Each listed ball of a listed or mixed start."),
                         .kind = ValueKind::Records,
                         .fallback = Records(),
                         .limits = {0, mostListedBalls},
                         .applies = hasList,
                         .recordTables = {&bodyTable()}});
        specs.push_back({.key = keys::arena::pieces,
                         .label = Core::phrase("Piece"),
                         .help = Core::phrase("The walls and exits, counted from 0."),
                         .kind = ValueKind::Records,
                         .fallback = firstPieces(),
                         .limits = {0, mostPieces},
                         .recordTables = pieceTables()});
        return specs;
    }();
    return table;
}

} // namespace bouncelab::arena
