#include "core/systems/arena/faults.h"

#include "core/base/numbers.h"
#include "core/systems/arena/packing.h"
#include "core/systems/arena/release.h"
#include "core/systems/arena/setup.h"

namespace bouncelab::arena {
namespace {

Fault faultOf(const Parameters& parameters, Excess excess) {
    const Piece piece = pieceOf(parameters.records(keys::arena::pieces)[excess.piece]);
    const std::string title = pieceTitle(parameters, excess.piece);
    const auto fault = [&](KeyName key, const std::string& message) {
        return Fault{{pathTo(keys::arena::pieces, excess.piece, key), message}, excess.piece};
    };
    switch (excess.kind) {
    case Excess::Kind::Pegs:
        return fault(keys::piece::rows, Core::tr("is {}, so {} has {} pegs; the limit is {}", piece.rows,
                                                 title, piece.rows * piece.columns, mostPegs));
    case Excess::Kind::Density:
        return fault(keys::piece::pitchX,
                     Core::tr("is {}, so a ball is within reach of more than {} pegs of {} at once; the "
                              "pitch must be wider, or the pegs and balls smaller",
                              exactText(piece.pitch.x), World::mostPegsInReach, title));
    case Excess::Kind::Images:
        return fault(
            keys::record::type,
            Core::tr("of {} puts more than {} pegs within a ball's reach at once, with those that the "
                     "repeating plane lays over each other; use fewer pegs, or a longer period",
                     title, World::mostPegsInReach));
    case Excess::Kind::Elements:
        break;
    }
    return fault(keys::record::type,
                 Core::tr("of {} takes the drawing past {} smooth parts, with those that a repeating plane "
                          "brings into its first cell; use fewer curves, or a longer period",
                          title, World::mostElements));
}

/// Only balls that are near a wall are looked at, since there may be millions.
std::optional<Fault> overlapOf(const Parameters& parameters, const World& world, const Starts& starts) {
    constexpr std::size_t triedAtRandom = 16;
    constexpr std::uint64_t draws = 200;
    bool isNear = world.wrap != Point();
    world.facesIn(widened(starts.box(), starts.largestRadius()),
                  [&](const Element& element, const Face& /*face*/) {
                      isNear = isNear || !element.exit;
                      return !isNear;
                  });
    const std::size_t count =
        starts.isRandom() ? std::min(starts.count(), starts.listed() + triedAtRandom) : starts.count();
    for (std::size_t ball = 0; isNear && starts.largestRadius() > 0 && ball < count; ++ball) {
        const Body body = startOf(starts, ball, world, draws);
        if (hasRoomAmongWalls(world, body, {starts.releaseOf(ball)})) {
            continue;
        }
        const Element& wall = mostOverlapped(world, body, {starts.releaseOf(ball)});
        const auto keyOf = [&](NumberKey key) {
            return ball < starts.listed() ? pathTo(keys::arena::bodies, ball, key) : std::string(key);
        };
        const std::string values =
            Core::tr("is {} and y is {}", exactText(parameters.number(keyOf(keys::arena::x))),
                     exactText(parameters.number(keyOf(keys::arena::y))));
        const std::string title = pieceTitle(parameters, wall.piece);
        const std::string when =
            wall.shake ? Core::tr(" as that is at t = {} s", roundedText(starts.releaseOf(ball))) : "";
        return Fault{{keyOf(keys::arena::x),
                      starts.isDrawn(ball)
                          ? Core::tr("{}, so the random start has next to no room beside {}; move it, or "
                                     "make the balls smaller",
                                     values, title)
                          : Core::tr("{}, so ball {} starts at ({}, {}) and overlaps {}{}; its centre must "
                                     "be at least its radius, {} m, from every wall",
                                     values, ball, roundedText(body.position.x, 6),
                                     roundedText(body.position.y, 6), title, when, exactText(body.radius))},
                     wall.piece};
    }
    return std::nullopt;
}

Fault overlapBetween(const Parameters& parameters, const Starts& starts, std::size_t ball,
                     std::size_t other) {
    const double reach = starts.traits(ball).radius + starts.traits(other).radius;
    if (starts.isListed()) {
        const Point place = starts.traits(ball).position;
        return {
            {pathTo(keys::arena::bodies, ball, keys::arena::x),
             Core::tr(
                 "is {} and y is {}, so ball {} overlaps ball {}; their centres must be at least {} m apart",
                 exactText(place.x), exactText(place.y), ball, other, roundedText(reach, 12))}};
    }
    if (parameters.text(keys::arena::start) == "fan") {
        return {
            {keys::arena::start,
             Core::tr(
                 R"(is "fan", so ball {} starts on ball {}; balls that collide need another start, or an interval)",
                 ball, other)}};
    }
    const std::string spacing = exactText(parameters.number(keys::arena::spacing));
    return {
        {keys::arena::spacing,
         ball == other + 1 && parameters.number(keys::arena::spacing) < reach
             ? Core::tr("is {}, so ball {} overlaps ball {}; balls that collide must be at least {} m apart",
                        spacing, ball, other, roundedText(reach, 12))
             : Core::tr("is {}, so the row goes round the repeating plane, and ball {} overlaps ball {}",
                        spacing, ball, other)}};
}

std::optional<Fault> faultOfCollisions(const Parameters& parameters, const World& world,
                                       const Starts& starts) {
    for (const auto& [key, period] :
         {std::pair{keys::arena::wrapX, world.wrap.x}, {keys::arena::wrapY, world.wrap.y}}) {
        if (const double width = 2 * starts.largestRadius(); period > 0 && period < width) {
            return Fault{
                {key, Core::tr("is {}, so a ball overlaps its own image; it must be 0, or at least {}",
                               exactText(period), exactText(width))}};
        }
    }
    if (starts.areOneByOne()) {
        return std::nullopt; // each ball looks for room when its time comes
    }
    if (const auto pair = firstOverlap(starts, world)) {
        return overlapBetween(parameters, starts, pair->first, pair->second);
    }
    if (!starts.isRandom() || starts.largestRadius() == 0) {
        return std::nullopt;
    }
    const std::size_t wanted = starts.count() - starts.listed();
    const double packing = packingOf(starts, world, wanted);
    if (packing > densestPacking * (1 + 1e-9)) {
        // With enough digits to tell it from the limit.
        const int digits =
            std::max(3, 1 - static_cast<int>(std::floor(std::log10(packing - densestPacking))));
        const double each = packing - packingOf(starts, world, wanted - 1);
        const double most =
            std::max(static_cast<double>(wanted) - std::ceil((packing - densestPacking) / each), 0.0);
        return Fault{{keys::arena::balls,
                      Core::tr("is {}, which asks for a packing of {}, and the most that is allowed is {}, "
                               "or {:.0f} balls; use fewer or smaller balls, or a wider spread",
                               wanted, roundedText(packing, digits), densestPacking, most)}};
    }
    const std::size_t room = roomFor(starts, world);
    if (room == 0) {
        return Fault{
            {keys::arena::x, Core::tr("is {} and y is {}, so the random balls find no room beside the walls "
                                      "and listed balls; move the start, or widen the spread",
                                      exactText(parameters.number(keys::arena::x)),
                                      exactText(parameters.number(keys::arena::y)))}};
    }
    if (room < wanted) {
        return Fault{
            {keys::arena::balls,
             Core::tr("is {}, which asks for a packing of {}, and between the edges, walls and listed balls "
                      "only {} find room, a packing of {}; "
                      "use fewer or smaller balls, or a wider spread",
                      wanted, roundedText(packing), room, roundedText(packingOf(starts, world, room)))}};
    }
    return std::nullopt;
}

std::vector<Fault> faultsIn(const Setup& setup) {
    const auto& [parameters, starts, world, middle] = setup;
    if (world->fault) {
        return {faultOf(parameters, *world->fault)};
    }
    if (parameters.text(keys::arena::start) == "listed" && !starts.isListed()) {
        return {{{keys::arena::start,
                  Core::tr(R"(is "listed", but "bodies" is empty; it must hold at least one ball)")}}};
    }
    for (const auto& [key, period] :
         {std::pair{keys::arena::wrapX, world->wrap.x}, {keys::arena::wrapY, world->wrap.y}}) {
        if (const double least = world->tolerance.size * 0x1p-24; period > 0 && period < least) {
            return {{{key, Core::tr("is {}; beside this drawing it must be 0, or at least {}",
                                    exactText(period), roundedText(least * 1.1, 2))}}};
        }
    }
    std::optional<Fault> fault = overlapOf(parameters, *world, starts);
    if (!fault && collides(parameters)) {
        fault = faultOfCollisions(parameters, *world, starts);
    }
    return fault ? std::vector{*fault} : std::vector<Fault>();
}

} // namespace

std::vector<Fault> faultsOf(const Parameters& parameters) {
    return faultsIn(Setup(parameters));
}

std::string faultSentence(const Parameters& parameters) {
    return faultSentence(Setup(parameters));
}

std::string faultSentence(const Setup& setup) {
    const std::vector<Fault> faults = faultsIn(setup);
    return faults.empty() ? std::string()
                          : fmt::format("{} {}.", labelOf(setup.parameters, faults.front().problem.key),
                                        faults.front().problem.message);
}

} // namespace bouncelab::arena
