#include "core/systems/arena/gas.h"

#include "core/systems/arena/cell_filler.h"
#include "core/systems/arena/packing.h"
#include "core/systems/arena/release.h"
#include "core/systems/arena/scheduler.h"

namespace bouncelab::arena {
namespace {

/// What can be read off balls that collide. None counts as escaped, since another can still knock it back.
class Gas final : public Simulation {
public:
    Gas(const std::shared_ptr<const Setup>& setup, std::span<const Point> places)
        : scheduler_(setup, places), world_(*setup->world), period_(world_.wrap) {}

    bool advanceTo(double t, Budget budget, std::vector<Event>* events) override {
        isBehind_ = true;
        isBehind_ = !scheduler_.advanceTo(t, budget, events);
        reached_ = isBehind_ ? reached_ : t;
        return !isBehind_;
    }
    void listOnly(std::span<const std::size_t> bodies) override { scheduler_.listOnly(bodies); }

    [[nodiscard]] double time() const override {
        return isBehind_ ? std::max(reached_, scheduler_.time()) : reached_;
    }
    [[nodiscard]] std::uint64_t eventCount() const override { return scheduler_.eventCount(); }
    [[nodiscard]] std::size_t bodyCount() const override { return discs().count(); }
    [[nodiscard]] std::unique_ptr<Simulation> clone() const override { return std::make_unique<Gas>(*this); }
    [[nodiscard]] std::size_t footprint() const override { return 4096 + scheduler_.footprint(); }
    [[nodiscard]] std::optional<Census> census() const override { return scheduler_.census(); }

    [[nodiscard]] Sample sample(std::size_t body) const override {
        return discs().sampleOf(static_cast<std::uint32_t>(body), now(), time());
    }

    void positions(std::span<Point> out) const override {
        for (std::uint32_t ball = 0; ball < out.size(); ++ball) {
            out[ball] = placeOf(ball);
        }
    }

    [[nodiscard]] Point offset(std::size_t a, std::size_t b) const override {
        return period_.shortest(placeOf(b) - placeOf(a));
    }

    void addPresence(Cells& cells, double weight) const override {
        const CellFiller filler(cells);
        forEachInside([&](std::uint32_t ball) { filler.add(placeOf(ball), weight); });
    }

    [[nodiscard]] std::vector<BallDetail> details() const override {
        std::vector<BallDetail> details(bodyCount());
        for (std::uint32_t ball = 0; ball < discs().count(); ++ball) {
            details[ball] = discs().setup().detailOf(ball, discs().motionOf(ball, now()).velocity,
                                                     discs().turnOf(ball, now()).angle,
                                                     discs().beganLeft(ball), discs()[ball].isInside());
        }
        return details;
    }

    [[nodiscard]] std::optional<Totals> totals() const override {
        Totals totals{.shareAtHome = 0};
        double mass = 0;
        forEachInside([&](std::uint32_t ball) {
            const auto [t, state, energy] = discs().sampleOf(ball, now(), 0);
            totals.energy.kinetic += energy.kinetic;
            totals.energy.gravitational += energy.gravitational;
            totals.energy.rotational += energy.rotational;
            totals.energy.work += energy.work;
            totals.momentum = totals.momentum + Point{state[2], state[3]} * discs().traitsOf(ball).mass;
            mass += discs().traitsOf(ball).mass;
            const Point way = discs().displacementOf(ball, now());
            totals.meanSquaredDisplacement += dot(way, way);
            totals.shareAtHome +=
                discs().setup().isLeft({state[0], state[1]}) == discs().beganLeft(ball) ? 1 : 0;
        });
        // A second pass, since the difference of two energies would lose the temperature of a cold gas that
        // drifts.
        double heat = 0;
        forEachInside([&](std::uint32_t ball) {
            const Point own = discs().motionOf(ball, now()).velocity - totals.momentum / mass;
            heat += discs().traitsOf(ball).mass * dot(own, own) / 2;
        });
        const double count = std::max(static_cast<double>(scheduler_.census().inside), 1.0);
        totals.temperature = heat / count;
        totals.meanSquaredDisplacement /= count;
        totals.shareAtHome /= count;
        WallLoads loads = discs().loadsUpTo(now());
        if (const double area = world_.wrap.x * world_.wrap.y; loads.hasWalls()) {
            totals.pressureImpulse = loads.pressureImpulse();
        } else if (area > 0) {
            totals.kineticPressure = heat / area;
            totals.pressureImpulse = scheduler_.virial() / (2 * area);
        }
        totals.impulses = std::move(loads).impulses();
        return totals;
    }

private:
    [[nodiscard]] const Discs& discs() const { return scheduler_.discs(); }
    [[nodiscard]] double now() const { return time() - discs().epoch(); }
    [[nodiscard]] Point placeOf(std::size_t ball) const {
        return world_.wrapped(discs().motionOf(static_cast<std::uint32_t>(ball), now()).position);
    }

    template <class Visit>
    void forEachInside(Visit visit) const {
        for (std::uint32_t ball = 0; ball < discs().count(); ++ball) {
            if (discs()[ball].isInside()) {
                visit(ball);
            }
        }
    }

    Scheduler scheduler_;
    const World& world_;
    Period period_;
    double reached_ = 0;
    bool isBehind_ = false;
};

std::vector<Point> placesOf(const Setup& setup) {
    if (!setup.starts.areOneByOne()) {
        return placesApart(setup.starts, *setup.world);
    }
    std::vector<Point> places(setup.starts.count());
    for (std::size_t ball = 0; ball < places.size(); ++ball) {
        places[ball] = setup.ballAtStart(ball).position;
    }
    return places;
}

bool hasRoomAt(const Setup& setup, std::span<const Point> places, std::size_t ball, Point place) {
    const Starts& starts = setup.starts;
    const Period period(setup.world->wrap);
    const double radius = starts.traits(ball).radius;
    const double limit = overlapLimit(starts, *setup.world);
    for (std::size_t other = 0; other < places.size() && !starts.areOneByOne(); ++other) {
        if (other != ball &&
            norm(period.shortest(places[other] - place)) < radius + starts.traits(other).radius - limit) {
            return false;
        }
    }
    return hasRoomAmongWalls(*setup.world, {.position = place, .radius = radius}, {starts.releaseOf(ball)});
}

} // namespace

std::unique_ptr<Simulation> startGas(const Parameters& parameters) {
    const auto setup = std::make_shared<const Setup>(parameters);
    return std::make_unique<Gas>(setup, placesOf(*setup));
}

std::unique_ptr<Simulation> startTwinGas(const Parameters& parameters, double distance) {
    constexpr std::size_t mostTried = 100;
    const auto setup = std::make_shared<const Setup>(parameters);
    std::vector<Point> places = placesOf(*setup);
    const std::size_t first = setup->starts.areOneByOne() ? 0 : places.size() / 2;
    for (std::size_t tried = 0; tried < std::min(places.size(), mostTried); ++tried) {
        const std::size_t ball = (first + tried) % places.size();
        for (const Point shift : {Point{distance, 0}, {-distance, 0}, {0, distance}, {0, -distance}}) {
            if (hasRoomAt(*setup, places, ball, places[ball] + shift)) {
                places[ball] = places[ball] + shift;
                return std::make_unique<Gas>(setup, places);
            }
        }
    }
    return nullptr;
}

} // namespace bouncelab::arena
