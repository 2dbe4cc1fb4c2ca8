#include "core/systems/arena/world.h"

#include "core/systems/arena/cutting.h"
#include "core/systems/arena/starts.h"

#include <set>
#include <tuple>

namespace bouncelab::arena {
namespace {

Shake shakeOf(const Piece& piece) {
    return piece.shakes() ? Shake{piece.shake, piece.frequency} : Shake();
}

/// The size counts all that enters a calculation, such as the centre of a flat arc.
Tolerance toleranceFor(std::span<const Piece> pieces, double ballRadius, Point wrap) {
    double size = 0;
    for (const Piece& piece : pieces) {
        Box box = piece.type == PieceType::Arc ? widened(boxOf(piece.centre), piece.radius) : piece.box();
        for (const Point point : piece.points) {
            box = joined(box, point);
        }
        box = widened(box, World::swayOf(shakeOf(piece)));
        size = std::max({size, -box.x.low, box.x.high, -box.y.low, box.y.high});
    }
    size = std::max({size + ballRadius, wrap.x, wrap.y});
    return {size > 0 ? std::ldexp(1.0, std::max(std::ilogb(size * (1 - 1e-15)) + 1, -40)) : 1};
}

std::vector<Element> elementsOf(const Piece& piece, Element shared, Tolerance tolerance) {
    shared.shake = shakeOf(piece);
    shared.restitution = piece.restitution.value_or(shared.restitution);
    std::vector<Element> elements;
    for (const Face& face : facesOf(piece, tolerance)) {
        Element& element = elements.emplace_back(shared);
        element.face = face;
        if (piece.type == PieceType::Pegs) {
            element.lattice = latticeOf(piece);
        }
        element.box = widened(element.lattice ? piece.box() : extentOf(face), World::swayOf(shared.shake));
    }
    return elements;
}

std::optional<Excess> excessOfPegs(const Piece& piece, std::size_t index, double ballRadius, Point wrap) {
    if (piece.type != PieceType::Pegs) {
        return std::nullopt;
    }
    if (piece.rows * piece.columns > mostPegs) {
        return Excess{index, Excess::Kind::Pegs};
    }
    const auto isDense = [&](Point period) {
        const auto inReach = [&](std::size_t count, double Point::* axis) {
            const double width = 2 * (piece.radius + ballRadius + World::swayOf(shakeOf(piece)).*axis);
            const auto pegs = static_cast<double>(count);
            // A repeating plane lays all the pegs, however many, into each period.
            return std::max(std::min(pegs, 1 + width / piece.pitch.*axis),
                            period.*axis > 0 ? pegs * width / period.*axis : 0);
        };
        return inReach(piece.columns, &Point::x) * inReach(piece.rows, &Point::y) > World::mostPegsInReach;
    };
    if (isDense({})) {
        return Excess{index, Excess::Kind::Density};
    }
    return isDense(wrap) ? std::optional(Excess{index, Excess::Kind::Images}) : std::nullopt;
}

/// By how many periods `extent` can be shifted so that it comes within `reach` of the first cell.
Interval imagesOf(Interval extent, double period, double reach) {
    return period > 0 ? Interval{std::ceil((-reach - extent.high) / period),
                                 std::floor((period + reach - extent.low) / period)}
                      : Interval{};
}

/// False if they would be too many.
bool addImages(World& world, const Element& element, double reach) {
    const Interval across = imagesOf(element.box.x, world.wrap.x, reach);
    const Interval up = imagesOf(element.box.y, world.wrap.y, reach);
    if (static_cast<double>(world.elements.size()) + (across.length() + 1) * (up.length() + 1) >
        World::mostElements) {
        return false;
    }
    for (std::int64_t column = 0; column <= std::llround(across.length()); ++column) {
        for (std::int64_t row = 0; row <= std::llround(up.length()); ++row) {
            Element& image = world.elements.emplace_back(element);
            const Point shift{(across.low + static_cast<double>(column)) * world.wrap.x,
                              (up.low + static_cast<double>(row)) * world.wrap.y};
            image.face = moved(element.face, shift);
            image.box = shifted(element.box, shift);
        }
    }
    return true;
}

void index(World& world) {
    constexpr std::size_t mostFields = 4;
    std::vector<BoxTree::Item> items;
    for (std::uint32_t i = 0; const Element& element : world.elements) {
        if (element.lattice && world.fields.size() < mostFields) {
            world.fields.push_back(i);
        } else {
            items.push_back({element.box, i});
        }
        ++i;
        world.box = joined(world.box, element.box);
        const double speed = norm(element.shake.amplitude) * element.shake.rate();
        world.shakeFrequency = std::max(world.shakeFrequency, element.shake.frequency);
        world.shakeSize = std::max(world.shakeSize, norm(element.shake.amplitude));
        world.shakeSpeed = std::max(world.shakeSpeed, speed);
        world.acceleration = std::max(world.acceleration, speed * element.shake.rate());
    }
    world.acceleration += world.gravity;
    world.tree = BoxTree(std::move(items));
}

/// The largest part of `room` that lies wholly to one side of `obstacle`.
Box roomBeside(const Box& room, const Box& obstacle) {
    return std::ranges::max(
        {Box{{room.x.low, obstacle.x.low}, room.y}, Box{{obstacle.x.high, room.x.high}, room.y},
         Box{room.x, {room.y.low, obstacle.y.low}}, Box{room.x, {obstacle.y.high, room.y.high}}},
        {}, [](const Box& part) { return part.x.length() * part.y.length(); });
}

void findOpenField(World& world) {
    const auto pegsOf = [](const Element& element) {
        return element.lattice && !element.exit ? element.lattice->rows * element.lattice->columns : 0;
    };
    const auto inCell = [&](Box box) {
        const auto within = [](Interval range, double period) {
            return period > 0 ? Interval{std::max(range.low, 0.0), std::min(range.high, period)} : range;
        };
        return Box{within(box.x, world.wrap.x), within(box.y, world.wrap.y)};
    };
    const auto field = std::ranges::max_element(world.elements, {}, [&](const Element& element) {
        return std::pair(pegsOf(element), inCell(element.box).x.length() + inCell(element.box).y.length());
    });
    if (world.gravity == 0 || world.shakeFrequency > 0 || field == world.elements.end() ||
        pegsOf(*field) == 0) {
        return;
    }
    Box room = inCell(widened(field->box, field->lattice->pitch * 4));
    for (const Element& other : world.elements) {
        if (&other != &*field && overlap(room, other.box)) {
            room = roomBeside(room, other.box);
        }
        if (room.x.length() <= 0 || room.y.length() <= 0) {
            return;
        }
    }
    world.openField = &*field;
    world.openRoom = room;
}

} // namespace

World::World(const Parameters& parameters)
    : gravity(parameters.number(keys::arena::gravity)),
      wrap{parameters.number(keys::arena::wrapX), parameters.number(keys::arena::wrapY)},
      roughness{parameters.number(keys::arena::friction),
                parameters.number(keys::arena::tangentialRestitution)} {
    const std::vector<Piece> pieces = piecesOf(parameters);
    const double radius = Starts(parameters).largestRadius();
    tolerance = toleranceFor(pieces, radius, wrap);
    Element shared{.restitution = parameters.number(keys::arena::restitution)};
    std::set<std::tuple<double, double, double, bool>> dots; // one is enough where still pieces join
    for (const Piece& piece : pieces) {
        shared.exit = piece.isExit ? std::optional(static_cast<std::uint32_t>(exitCount++)) : std::nullopt;
        fault = fault ? fault : excessOfPegs(piece, shared.piece, radius, wrap);
        for (Element& element : fault ? std::vector<Element>() : elementsOf(piece, shared, tolerance)) {
            const Point place = middleOf(element.box);
            if (isDot(element.face) && !element.shake && !element.lattice &&
                !dots.emplace(place.x, place.y, element.restitution, piece.isExit).second) {
                continue;
            }
            element.original = static_cast<std::uint32_t>(originals.size());
            originals.push_back(element);
            if (!addImages(*this, element, radius + 256 * tolerance.skin())) {
                fault = {shared.piece, Excess::Kind::Elements};
            }
        }
        ++shared.piece;
    }
    index(*this);
    findOpenField(*this);
}

std::shared_ptr<const World> worldOf(const Parameters& parameters) {
    return worldOf(parameters, Starts(parameters).largestRadius());
}

std::shared_ptr<const World> worldOf(const Parameters& parameters, double largestRadius) {
    namespace key = keys::arena;
    using Makings = std::pair<std::array<double, 7>, Value>;
    thread_local std::pair<Makings, std::shared_ptr<const World>> last;
    Makings makings{{parameters.number(key::gravity), parameters.number(key::restitution),
                     parameters.number(key::wrapX), parameters.number(key::wrapY),
                     parameters.number(key::friction), parameters.number(key::tangentialRestitution),
                     largestRadius},
                    parameters.value(key::pieces)};
    if (!last.second || last.first != makings) {
        last = {std::move(makings), std::make_shared<const World>(parameters)};
    }
    return last.second;
}

} // namespace bouncelab::arena
