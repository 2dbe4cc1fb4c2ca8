#include "core/systems/arena/arena_parameters.h"

#include <algorithm>
#include <numbers>

namespace bouncelab::arena {
namespace {

ParameterSpec placeSpec(NumberKey key, Phrase label, Phrase help, double fallback = 0) {
    return {.key = key,
            .label = label,
            .unit = "m",
            .help = help,
            .fallback = fallback,
            .limits = {-farthest, farthest}};
}

ParameterSpec sizeSpec(NumberKey key, Phrase label, Phrase help, double fallback, double least = 0) {
    return {.key = key,
            .label = label,
            .unit = "m",
            .help = help,
            .fallback = fallback,
            .limits = {least, farthest}};
}

ParameterSpec angleSpec(NumberKey key, Phrase label, Phrase help, double fallback) {
    return {.key = key,
            .label = label,
            .unit = "rad",
            .help = help,
            .fallback = fallback,
            .limits = {-1000, 1000}};
}

ParameterSpec countSpec(NumberKey key, Phrase label, Phrase help, double fallback) {
    return {.key = key,
            .label = label,
            .help = help,
            .kind = ValueKind::Integer,
            .fallback = fallback,
            .limits = {1, 100'000}};
}

ParameterTable centreSpecs() {
    return {placeSpec(keys::piece::x, Core::phrase("Centre x"), Core::phrase("The centre, to the right.")),
            placeSpec(keys::piece::y, Core::phrase("Centre y"), Core::phrase("The centre, upwards."))};
}

ParameterSpec radiusSpec() {
    return sizeSpec(keys::piece::radius, Core::phrase("Radius"),
                    Core::phrase("The distance from the centre."), 1);
}

ParameterTable pointSpecs(std::initializer_list<std::pair<Point, Phrase>> points) {
    constexpr std::array xLabels{"x1", "x2", "x3", "x4"};
    constexpr std::array yLabels{"y1", "y2", "y3", "y4"};
    ParameterTable table;
    for (std::size_t index = 0; const auto& [place, help] : points) {
        table.push_back(placeSpec(keys::piece::xs[index], Phrase(xLabels[index]), help, place.x));
        table.push_back(placeSpec(keys::piece::ys[index], Phrase(yLabels[index]), help, place.y));
        ++index;
    }
    return table;
}

bool isDisplaced(const Parameters& piece) {
    return piece.number(keys::piece::shakeX) != 0 || piece.number(keys::piece::shakeY) != 0;
}

ParameterTable sharedSpecs() {
    const Phrase shakeHelp = Core::phrase("The piece is displaced by this times sin(2π·frequency·t).");
    return {
        {.key = keys::record::name,
         .label = Core::phrase("Name"),
         .help = Core::phrase("What messages and counts call the piece."),
         .kind = ValueKind::Text,
         .fallback = std::string(),
         .looksOnly = true},
        {.key = keys::piece::role,
         .label = Core::phrase("Role"),
         .help = Core::phrase(
             "A wall reflects on both sides. An exit stops and counts each ball whose centre reaches it."),
         .kind = ValueKind::Choice,
         .fallback = std::string("wall"),
         .choices = {{"wall", Core::phrase("Wall")}, {"exit", Core::phrase("Exit")}}},
        {.key = keys::piece::restitution,
         .label = Core::phrase("Restitution"),
         .help = Core::phrase("The share of the normal velocity that a bounce on this piece gives back."),
         .fallback = -1.0,
         .whenUnset = Core::phrase("the arena's"),
         .limits = {0, 1},
         .applies = isWall},
        placeSpec(keys::piece::shakeX, Core::phrase("Shake x"), shakeHelp),
        placeSpec(keys::piece::shakeY, Core::phrase("Shake y"), shakeHelp),
        {.key = keys::piece::shakeFrequency,
         .label = Core::phrase("Frequency"),
         .unit = "Hz",
         .help = Core::phrase("How often the piece shakes."),
         .fallback = 1.0,
         .limits = {0, 1e5},
         .applies = isDisplaced}};
}

ParameterTable pieceTable(Choice type, const ParameterTable& place, const ParameterTable& shape = {}) {
    ParameterTable table{recordType(std::move(type))};
    for (const ParameterTable& part : {place, shape, sharedSpecs()}) {
        table.insert(table.end(), part.begin(), part.end());
    }
    return table;
}

ParameterTable pegSpecs() {
    constexpr double finest = 1e-6;
    return {
        placeSpec(keys::piece::x, Core::phrase("First x"), Core::phrase("The top left peg, to the right.")),
        placeSpec(keys::piece::y, Core::phrase("First y"), Core::phrase("The top left peg, upwards.")),
        countSpec(keys::piece::rows, Core::phrase("Rows"), Core::phrase("They go down from the first peg."),
                  5),
        countSpec(keys::piece::columns, Core::phrase("Columns"),
                  Core::phrase("They go right from the first peg."), 5),
        sizeSpec(keys::piece::radius, Core::phrase("Radius"), Core::phrase("Of each peg."), 0.02),
        sizeSpec(keys::piece::pitchX, Core::phrase("Pitch x"), Core::phrase("From one column to the next."),
                 0.1, finest),
        sizeSpec(keys::piece::pitchY, Core::phrase("Pitch y"), Core::phrase("From one row to the next."), 0.1,
                 finest),
        {.key = keys::piece::staggered,
         .label = Core::phrase("Staggered"),
         .help = Core::phrase("Moves every second row to the right by half a pitch."),
         .kind = ValueKind::Flag,
         .fallback = false}};
}

} // namespace

bool isWall(const Parameters& piece) {
    return piece.text(keys::piece::role) == "wall";
}

const std::vector<const ParameterTable*>& pieceTables() {
    const Phrase first = Core::phrase("Where the piece begins.");
    const Phrase last = Core::phrase("Where the piece ends.");
    static const std::array tables{
        pieceTable({"segment", Core::phrase("Line")}, pointSpecs({{{0, 0}, first}, {{1, 0}, last}})),
        pieceTable({"circle", Core::phrase("Circle")}, centreSpecs(), {radiusSpec()}),
        pieceTable(
            {"arc", Core::phrase("Arc")}, centreSpecs(),
            {radiusSpec(),
             angleSpec(keys::piece::start, Core::phrase("From"),
                       Core::phrase("The angle at which the arc begins; 0 is to the right of the centre."),
                       0),
             angleSpec(keys::piece::end, Core::phrase("To"),
                       Core::phrase("The angle at which it ends, going anticlockwise."), std::numbers::pi)}),
        pieceTable({"ellipse", Core::phrase("Ellipse")}, centreSpecs(),
                   {sizeSpec(keys::piece::rx, Core::phrase("Radius x"),
                             Core::phrase("Half the width, before it is turned."), 1),
                    sizeSpec(keys::piece::ry, Core::phrase("Radius y"),
                             Core::phrase("Half the height, before it is turned."), 0.5),
                    angleSpec(keys::piece::angle, Core::phrase("Angle"),
                              Core::phrase("How far it is turned anticlockwise."), 0)}),
        pieceTable({"curve", Core::phrase("Curve")},
                   pointSpecs({{{0, 1}, first},
                               {{0, 0}, Core::phrase("The curve sets out towards this point.")},
                               {{1, 0}, Core::phrase("The curve arrives from the direction of this point.")},
                               {{1, 1}, last}})),
        pieceTable({"pegs", Core::phrase("Pegs")}, pegSpecs())};
    static const std::vector<const ParameterTable*> list = [] {
        std::vector<const ParameterTable*> all(tables.size());
        std::ranges::transform(tables, all.begin(), [](const ParameterTable& table) { return &table; });
        return all;
    }();
    return list;
}

} // namespace bouncelab::arena
