#include "core/systems/arena/faults.h"

#include "core/base/numbers.h"
#include "core/systems/arena/release.h"

namespace bouncelab::arena {
namespace {

std::string titleIn(const Parameters& parameters, std::size_t piece) {
    return pieceTitle(piece, parameters.records(keys::arena::pieces)[piece].text(keys::record::name));
}

Fault faultOf(const Parameters& parameters, Excess excess) {
    const Piece piece = pieceOf(parameters.records(keys::arena::pieces)[excess.piece]);
    const std::string title = titleIn(parameters, excess.piece);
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
        const Element* wall = overlapped(world, body, {starts.releaseOf(ball)});
        if (wall == nullptr) {
            continue;
        }
        const auto keyOf = [&](NumberKey key) {
            return ball < starts.listed() ? pathTo(keys::arena::bodies, ball, key) : std::string(key);
        };
        const std::string values =
            Core::tr("is {} and y is {}", exactText(parameters.number(keyOf(keys::arena::x))),
                     exactText(parameters.number(keyOf(keys::arena::y))));
        const std::string title = titleIn(parameters, wall->piece);
        const std::string when =
            wall->shake ? Core::tr(" as that is at t = {} s", roundedText(starts.releaseOf(ball))) : "";
        return Fault{{keyOf(keys::arena::x),
                      starts.isDrawn(ball)
                          ? Core::tr("{}, so the random start has next to no room beside {}; move it, or "
                                     "make the balls smaller",
                                     values, title)
                          : Core::tr("{}, so ball {} starts at ({}, {}) and overlaps {}{}; its centre must "
                                     "be at least its radius, {} m, from every wall",
                                     values, ball, roundedText(body.position.x, 6),
                                     roundedText(body.position.y, 6), title, when, exactText(body.radius))},
                     wall->piece};
    }
    return std::nullopt;
}

} // namespace

std::vector<Fault> faultsOf(const Parameters& parameters) {
    const auto world = worldOf(parameters);
    const Starts starts(parameters);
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
    const std::optional<Fault> overlap = overlapOf(parameters, *world, starts);
    return overlap ? std::vector{*overlap} : std::vector<Fault>();
}

std::string faultSentence(const Parameters& parameters) {
    const std::vector<Fault> faults = faultsOf(parameters);
    return faults.empty() ? std::string()
                          : fmt::format("{} {}.", labelOf(parameters, faults.front().problem.key),
                                        faults.front().problem.message);
}

} // namespace bouncelab::arena
