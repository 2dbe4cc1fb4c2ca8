#include "core/systems/arena/packing.h"

#include "core/systems/arena/release.h"
#include "core/systems/arena/shell_grid.h"

#include <boost/iterator/counting_iterator.hpp>

namespace bouncelab::arena {
namespace {

/// Up to here, balls are drawn one by one until each finds room. That cannot go past 0.55, and is slow
/// before.
constexpr double densestDrawing = 0.3;

/// The balls that have been placed so far.
class Room {
public:
    /// For the first `capacity` balls.
    Room(const Starts& starts, const World& world, std::size_t capacity, double slack)
        : world_(world), slack_(slack),
          grid_(capacity, 4 * std::max(starts.smallestRadius(), world.tolerance.skin()), Period(world.wrap)) {
    }

    /// A ball that one at this place would overlap.
    std::optional<std::size_t> occupant(Point place, double radius) {
        const auto found = grid_.find(shellAt(place, radius));
        return found.empty() ? std::nullopt : std::optional<std::size_t>(std::ranges::min(found));
    }
    bool isFree(Point place, double radius) {
        return !occupant(place, radius) &&
               (world_.elements.empty() ||
                hasRoomAmongWalls(world_, {.position = place, .radius = radius}, {}));
    }
    void add(std::size_t ball, Point place, double radius) {
        grid_.add(static_cast<std::uint32_t>(ball), shellAt(place, radius));
    }

private:
    [[nodiscard]] Shell shellAt(Point place, double radius) const {
        return {world_.wrapped(place), 0, std::max(radius - slack_ / 2, 0.0)};
    }

    const World& world_;
    double slack_;
    ShellGrid grid_;
};

Room roomWithList(const Starts& starts, const World& world, std::size_t capacity) {
    Room room(starts, world, capacity, 0);
    for (std::size_t ball = 0; ball < starts.listed(); ++ball) {
        room.add(ball, starts.traits(ball).position, starts.traits(ball).radius);
    }
    return room;
}

double drawnRadius(const Starts& starts) {
    return starts.traits(starts.listed()).radius;
}

/// One direction of the rectangle.
struct Extent {
    Extent(Interval range, double period, double diameter, double inset)
        : isClosed(period > 0 && range.length() >= period * (1 - 1e-9)),
          length(isClosed ? period
                          : std::max(std::min(range.length() - 2 * inset,
                                              period > 0 ? period - diameter : HUGE_VAL),
                                     0.0)),
          low(range.middle() - length / 2) {}

    /// Moves a place within the extent one way or the other, and keeps it there.
    [[nodiscard]] double moved(double from, double by) const {
        const Interval range{low, low + length};
        return isClosed || range.contains(from + by) ? from + by
               : range.contains(from - by)           ? from - by
                                                     : from;
    }

    bool isClosed; ///< It goes all round a plane that repeats.
    double length;
    double low;
};

/// Staggered rows that span the rectangle.
struct Sites {
    Sites(const Extent& across, const Extent& up, std::size_t inRow, std::size_t leastRows)
        : x(across), y(up), columns(inRow),
          rows(y.isClosed && leastRows > 1 ? leastRows + leastRows % 2 : leastRows) {
        const auto steps = [](const Extent& extent, std::size_t places, double overhang) {
            return static_cast<double>(places) - (extent.isClosed ? 0 : 1 - overhang);
        };
        const Point parts{steps(x, columns, rows > 1 ? 0.5 : 0), steps(y, rows, 0)};
        pitch = {parts.x > 0 ? x.length / parts.x : 0, parts.y > 0 ? y.length / parts.y : 0};
        corner = {parts.x > 0 ? x.low : x.low + x.length / 2, parts.y > 0 ? y.low : y.low + y.length / 2};
        spacing =
            std::min({columns > 1 ? pitch.x : HUGE_VAL, rows > 1 ? norm({pitch.x / 2, pitch.y}) : HUGE_VAL,
                      rows > 2 ? 2 * pitch.y : HUGE_VAL});
    }

    /// In a plane that repeats both ways: one site in each row, and each `step` rows' worth of the width
    /// further on.
    static Sites slanted(const Extent& x, const Extent& y, std::size_t rows, std::size_t step) {
        Sites sites(x, y, 1, 1);
        sites.rows = rows;
        sites.pitch.y = y.length / static_cast<double>(rows);
        sites.slant = {step, rows};
        for (std::size_t row = 1; row < rows && static_cast<double>(row) * sites.pitch.y < sites.spacing;
             ++row) {
            const Point way = sites.at(row) - sites.corner;
            sites.spacing = std::min(sites.spacing, norm({std::min(way.x, x.length - way.x), way.y}));
        }
        return sites;
    }

    [[nodiscard]] std::size_t count() const { return columns * rows; }
    [[nodiscard]] Point at(std::size_t site) const {
        const std::size_t row = site / columns;
        const double indent =
            static_cast<double>(row * slant.first % slant.second) / static_cast<double>(slant.second);
        return corner + Point{(static_cast<double>(site % columns) + indent) * pitch.x,
                              static_cast<double>(row) * pitch.y};
    }

    Extent x;
    Extent y;
    std::size_t columns;
    std::size_t rows;
    Point pitch;
    Point corner;
    std::pair<std::size_t, std::size_t> slant{1,
                                              2}; ///< The fraction of the pitch by which each row is shifted.
    double spacing = 0;                           ///< The least between two sites.
};

/// Chooses sites for a dense start: as far apart as they can be, and enough of them clear of walls and of
/// listed balls.
class Seating {
public:
    Seating(const Starts& starts, const World& world)
        : starts_(starts), radius_(drawnRadius(starts)), wanted_(starts.count() - starts.listed()),
          room_(roomWithList(starts, world, starts.listed())),
          isEmpty_(world.elements.empty() && !starts.isListed()) {
        // Where the rectangle reaches up to walls, sites on its edge are of no use.
        for (const double inset : {0.0, radius_}) {
            if (free_ < wanted_ && radius_ > 0) {
                search(Extent(starts.rectangle().x, world.wrap.x, 2 * radius_, inset),
                       Extent(starts.rectangle().y, world.wrap.y, 2 * radius_, inset));
            }
        }
    }

    [[nodiscard]] std::size_t seats() const { return std::min(free_, wanted_); }

    /// Takes sites at random, and moves each ball at random within the room that its site has.
    void place(std::vector<Point>& places) {
        Dice dice = starts_.dice();
        const double play = std::min((sites_->spacing - 2 * radius_) / std::sqrt(8.001),
                                     std::max(sites_->x.length, sites_->y.length));
        std::size_t left = free_;
        for (std::size_t site = 0; places.size() < starts_.count(); ++site) {
            const Point seat = sites_->at(site);
            if (isFree(seat) && dice.share() * static_cast<double>(left--) <
                                    static_cast<double>(starts_.count() - places.size())) {
                const Point shift = dice.inSquare() * play;
                const Point moved{sites_->x.moved(seat.x, shift.x), sites_->y.moved(seat.y, shift.y)};
                places.push_back(isFree(moved) ? moved : seat);
            }
        }
    }

private:
    bool isFree(Point place) { return isEmpty_ || room_.isFree(place, radius_); }

    [[nodiscard]] Sites widest(const Extent& x, const Extent& y, std::size_t count) const {
        Sites best(x, y, 1, count);
        const auto mostColumns =
            static_cast<std::size_t>(std::min(x.length / (2 * radius_) + 1, static_cast<double>(count)));
        for (std::size_t columns = 2; columns <= mostColumns; ++columns) {
            const Sites sites(x, y, columns, (count + columns - 1) / columns);
            best = sites.spacing > best.spacing ? sites : best;
        }
        // A few balls seldom make whole rows, and leave too many sites empty.
        constexpr std::size_t fewSites = 500;
        const bool maySlant = x.isClosed && y.isClosed && count <= fewSites;
        for (std::size_t rows = count; maySlant && best.spacing < 2 * radius_ && rows <= count + count / 8;
             ++rows) {
            for (std::size_t step = 1; step <= rows / 2; ++step) {
                const Sites sites = Sites::slanted(x, y, rows, step);
                best = sites.spacing > best.spacing ? sites : best;
            }
        }
        return best;
    }

    void search(const Extent& x, const Extent& y) {
        const std::size_t mostSites = 4 * wanted_ + 1000;
        const auto fits = [&](std::size_t count) { return widest(x, y, count).spacing >= 2 * radius_; };
        for (std::size_t count = wanted_; free_ < wanted_;) {
            const bool isLast = count == mostSites || !fits(count);
            if (!fits(count)) { // then as many as do
                count = *std::partition_point(boost::counting_iterator<std::size_t>(1),
                                              boost::counting_iterator<std::size_t>(count), fits) -
                        1;
            }
            const Sites sites = widest(x, y, count);
            std::size_t free = isEmpty_ ? sites.count() : 0;
            for (std::size_t site = 0; !isEmpty_ && site < sites.count(); ++site) {
                free += isFree(sites.at(site)) ? 1 : 0;
            }
            if (free > free_) {
                free_ = free;
                sites_ = sites;
            }
            if (isLast) {
                return;
            }
            count = std::min(mostSites,
                             sites.count() * wanted_ / std::max<std::size_t>(free, 1) + count / 200 + 1);
        }
    }

    const Starts& starts_;
    double radius_;
    std::size_t wanted_;
    Room room_;
    bool isEmpty_;
    std::optional<Sites> sites_;
    std::size_t free_ = 0;
};

/// Draws each ball again until it finds room, and gives up once that has taken too many draws.
void drawApart(const Starts& starts, const World& world, std::vector<Point>& places) {
    Room room = roomWithList(starts, world, starts.count());
    const double radius = drawnRadius(starts);
    constexpr std::size_t mostInHand = 20'000;
    // Many balls must find room often, or a refusal would take long.
    const std::size_t forEach = std::clamp<std::size_t>(4'000'000 / starts.count(), 16, 1000);
    std::size_t drawsLeft = mostInHand;
    for (std::uint64_t attempt = 0; places.size() < starts.count() && drawsLeft > 0; --drawsLeft) {
        if (const Point place = starts.body(places.size(), attempt++).position; room.isFree(place, radius)) {
            room.add(places.size(), place, radius);
            places.push_back(place);
            attempt = 0;
            drawsLeft = std::min(drawsLeft + forEach, mostInHand);
        }
    }
}

std::vector<Point> placesGiven(const Starts& starts) {
    std::vector<Point> places;
    places.reserve(starts.count());
    while (places.size() < starts.count() && !starts.isDrawn(places.size())) {
        places.push_back(starts.body(places.size()).position);
    }
    return places;
}

} // namespace

double overlapLimit(const Starts& starts, const World& world) {
    const Box box = starts.box();
    const double extent = std::max({-box.x.low, box.x.high, -box.y.low, box.y.high});
    return 4 * Tolerance{std::max(world.tolerance.size, extent)}.margin();
}

double packingOf(const Starts& starts, const World& world, std::size_t drawn) {
    const double radius = drawnRadius(starts);
    const Box reached = widened(starts.rectangle(), radius);
    double squares = static_cast<double>(drawn) * radius * radius;
    for (std::size_t ball = 0; ball < starts.listed(); ++ball) {
        const Box box = widened(boxOf(starts.traits(ball).position), starts.traits(ball).radius);
        squares += joined(reached, box) == reached ? box.x.length() * box.y.length() / 4 : 0;
    }
    const auto side = [](Interval range, double period) {
        return period > 0 ? std::min(range.length(), period) : range.length();
    };
    return radius > 0
               ? std::numbers::pi * squares / (side(reached.x, world.wrap.x) * side(reached.y, world.wrap.y))
               : 0;
}

std::optional<std::pair<std::size_t, std::size_t>> firstOverlap(const Starts& starts, const World& world) {
    const std::size_t count = starts.isRandom() ? starts.listed() : starts.count();
    Room room(starts, world, count, overlapLimit(starts, world));
    for (std::size_t ball = 0; ball < count && starts.largestRadius() > 0; ++ball) {
        const Body body = starts.body(ball);
        if (const auto other = room.occupant(body.position, body.radius)) {
            return std::pair{ball, *other};
        }
        room.add(ball, body.position, body.radius);
    }
    return std::nullopt;
}

std::size_t roomFor(const Starts& starts, const World& world) {
    constexpr std::size_t fewBalls = 2000;
    const std::size_t wanted = starts.count() - starts.listed();
    const std::size_t seats = Seating(starts, world).seats();
    if (seats == wanted || (wanted > fewBalls && packingOf(starts, world, wanted) > densestDrawing / 2)) {
        return seats;
    }
    std::vector<Point> places = placesGiven(starts);
    drawApart(starts, world, places);
    return std::max(seats, places.size() - starts.listed());
}

std::vector<Point> placesApart(const Starts& starts, const World& world) {
    std::vector<Point> places = placesGiven(starts);
    if (!starts.isRandom()) {
        return places;
    }
    std::optional<Seating> seating;
    if (const std::size_t wanted = starts.count() - starts.listed();
        packingOf(starts, world, wanted) <= densestDrawing ||
        seating.emplace(starts, world).seats() < wanted) {
        drawApart(starts, world, places);
    }
    if (places.size() == starts.count()) {
        std::ranges::stable_sort(std::span(places).subspan(starts.listed()), {}, &Point::y);
        return places;
    }
    places.resize(starts.listed());
    (seating ? *seating : seating.emplace(starts, world)).place(places);
    return places;
}

} // namespace bouncelab::arena
