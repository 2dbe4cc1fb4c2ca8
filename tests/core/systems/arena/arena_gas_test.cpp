// Many balls that collide, against kinetic theory and against a plain simulation of all pairs.

#include "core/math/vector_targets.h"
#include "tests/core/systems/arena/arena_support.h"
#include "tests/support/contract.h"
#include "tests/support/gases.h"

#include <hwy/targets.h>

#include <complex>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// At contact, over that of an ideal gas (Henderson).
double contactDensity(double packing) {
    return (1 - 7 * packing / 16) / std::pow(1 - packing, 2);
}

struct PlainCollision {
    double t = 0;
    std::size_t low = 0;
    std::size_t high = 0;
};

/// Tries every pair and image before each collision, and moves all balls to it. The plane repeats both ways.
std::vector<PlainCollision> plainCollisions(const Parameters& parameters, std::size_t count) {
    using Vector = std::complex<long double>;
    const arena::Starts starts(parameters);
    const auto start = arenaModel().start(parameters);
    const long double side = parameters.number("wrap_x");
    const long double restitution = parameters.number("restitution");
    std::vector<Vector> places;
    std::vector<Vector> velocities;
    for (std::size_t ball = 0; ball < starts.count(); ++ball) {
        const State state = start->sample(ball).state;
        places.emplace_back(state[0], state[1]);
        velocities.emplace_back(state[2], state[3]);
    }
    const auto wayOf = [&](std::size_t a, std::size_t b) {
        const Vector way = places[a] - places[b];
        return Vector(std::remainder(way.real(), side), std::remainder(way.imag(), side));
    };
    std::vector<PlainCollision> collisions;
    for (long double t = 0; collisions.size() < count;) {
        long double wait = side / 100; // so briefly that only the nearest image matters
        std::optional<PlainCollision> next;
        for (std::size_t a = 0; a < places.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const Vector velocity = velocities[a] - velocities[b];
                const long double reach = starts.traits(a).radius + starts.traits(b).radius;
                const long double half = (wayOf(a, b) * conj(velocity)).real();
                const long double square = half * half - norm(velocity) * (norm(wayOf(a, b)) - reach * reach);
                if (half < 0 && square > 0 && (-half - std::sqrt(square)) / norm(velocity) < wait) {
                    wait = (-half - std::sqrt(square)) / norm(velocity);
                    next = {static_cast<double>(t + wait), b, a};
                }
            }
        }
        t += wait;
        for (std::size_t ball = 0; ball < places.size(); ++ball) {
            places[ball] += velocities[ball] * wait;
        }
        if (next) {
            const auto [when, b, a] = collisions.emplace_back(*next);
            const Vector normal = wayOf(a, b) / abs(wayOf(a, b));
            const long double one = starts.traits(a).mass;
            const long double two = starts.traits(b).mass;
            const Vector change =
                normal *
                ((1 + restitution) * ((velocities[a] - velocities[b]) * conj(normal)).real() / (one + two));
            velocities[a] -= change * two;
            velocities[b] += change * one;
        }
    }
    return collisions;
}

} // namespace

class ArenaGasTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTryingAllPairs() {
        for (const Parameters& gas :
             {gasOf(150, 0.05), gasOf(150, 0.45, {{"restitution", 0.8}, {"elastic_time", 0.0}}),
              gasOf(150, 0.7, {{"gravity", 0.5}}), mixtureOf(150, 0.4, 6)}) {
            const std::vector<PlainCollision> wanted = plainCollisions(gas, 200);
            const Played run(gas, wanted.back().t + 1e-6);
            QCOMPARE(run.events.size(), 2 * wanted.size());
            for (std::size_t i = 0; i < wanted.size(); ++i) {
                const Event& event = run.events[2 * i];
                QCOMPARE(std::min<std::size_t>(event.body, *event.other), wanted[i].low);
                QCOMPARE(std::max<std::size_t>(event.body, *event.other), wanted[i].high);
                VERIFY_NEAR(event.after.t, wanted[i].t, 1e-7);
            }
        }
    }

    void hasHendersonsPressureAndMaxwellsSpeeds() {
        for (const double packing : {0.1, 0.3, 0.45, 0.58}) {
            const Parameters parameters = gasOf(10'000, packing);
            const auto gas = arenaModel().start(parameters);
            const double density = 4 * packing / pi;
            const double rate =
                2 * density * contactDensity(packing) * std::sqrt(pi / 2); // of a disc's collisions
            runTo(*gas, 30 / rate);
            const Totals before = *gas->totals();
            const std::uint64_t events = gas->eventCount();
            runTo(*gas, 80 / rate);
            const Totals after = *gas->totals();
            const double pressure =
                after.kineticPressure + (after.pressureImpulse - before.pressureImpulse) * rate / 50;
            VERIFY_NEAR(pressure / (density * after.temperature) /
                            ((1 + packing * packing / 8) / std::pow(1 - packing, 2)),
                        1, 0.01);
            VERIFY_NEAR(static_cast<double>(gas->eventCount() - events) / (50 * 10'000), 1, 0.015);
            VERIFY_NEAR(after.energy.total(), 5000, 1e-9);
            VERIFY_AT(after.momentum, before.momentum.x, before.momentum.y, 1e-10);

            // Kolmogorov's test, which chance fails once in a thousand times.
            std::vector<double> shares;
            for (const BallDetail& ball : gas->details()) {
                shares.push_back(1 - std::exp(-std::pow(ball.speed, 2)));
            }
            std::ranges::sort(shares);
            for (std::size_t i = 0; i < shares.size(); ++i) {
                VERIFY_NEAR(shares[i], static_cast<double>(i) / 10'000, 1.95 / 100);
            }
        }
    }

    void coolsByHaffsLaw() {
        constexpr double packing = 0.1;
        constexpr double restitution = 0.98;
        const auto gas = arenaModel().start(gasOf(10'000, packing, {{"restitution", restitution}}));
        const double rate = 8 * packing / pi * contactDensity(packing) * std::sqrt(pi / 2);
        const double scale = 4 / (rate * (1 - restitution * restitution));
        for (const double t : {0.25, 0.5, 1.0}) {
            runTo(*gas, t * scale);
            VERIFY_NEAR(gas->totals()->temperature / 0.5 * std::pow(1 + t, 2), 1, 0.015);
        }
    }

    void mixedSizesShareTheirEnergyAndNeverOverlap() {
        const Parameters mixture = mixtureOf(2500, 0.45, 20);
        const std::size_t large = arena::Starts(mixture).listed();
        QCOMPARE(large, 1);
        const auto gas = arenaModel().start(mixture);
        double energy = 0;
        for (int look = 1; look <= 400; ++look) {
            runTo(*gas, look);
            energy += gas->sample(0).energy.kinetic / 400;
            QVERIFY(look % 20 != 0 || deepestOverlap(*gas, mixture) < 1e-12);
        }
        VERIFY_NEAR(energy, 0.5, 0.2);
    }

    void pointsPushABallAndPassThroughEachOther() {
        const Parameters smoke = mixtureOf(2000, 0.1, 20).with("ball_radius", 0.0);
        const Played run(smoke, 200);
        const std::size_t large = arena::Starts(smoke).listed();
        // The balls are slow, and each is a target of 20 m for points at about 1 m/s.
        const double room = std::pow(smoke.number("wrap_x"), 2) - static_cast<double>(large) * 100 * pi;
        VERIFY_NEAR(static_cast<double>(run.events.size()) / 2 /
                        (static_cast<double>(large) * 2000 * 20 * 200 / room),
                    1, 0.1);
        QVERIFY(std::ranges::all_of(
            run.events, [&](const Event& event) { return event.body < large || event.other < large; }));
    }

    void packsUpToTheLimitAndRefusesMore() {
        for (const double packing : {0.01, 0.29, 0.31, 0.6, 0.8}) {
            const Parameters open = gasOf(1000, packing);
            const double side = open.number("wrap_x");
            const Parameters boxed =
                changed(open, {{"wrap_x", 0.0},
                               {"wrap_y", 0.0},
                               {"pieces", arenaOf(box({0, 0}, {side, side}), {}, {}).value("pieces")}});
            for (const Parameters& gas :
                 {open, boxed, changed(boxed, {{"spread_x", side - 1}, {"spread_y", side - 1}})}) {
                QVERIFY2(arenaModel().check(gas).empty(), describeAll(gas).c_str());
                const auto run = arenaModel().start(gas);
                QCOMPARE(deepestOverlap(*run, gas), 0);
                std::array<int, 4> quarters{};
                for (std::size_t ball = 0; ball < 1000; ++ball) {
                    const Point place = placeIn(run->sample(ball)) - Point{side, side} / 2;
                    QVERIFY(std::max(std::abs(place.x), std::abs(place.y)) <=
                            side / 2 - (gas == open ? 0 : 0.5 - 1e-12));
                    ++quarters.at((place.x < 0 ? 1 : 0) + (place.y < 0 ? 2 : 0));
                }
                QVERIFY(std::ranges::min(quarters) > 200);
                QVERIFY(run->sample(7) != arenaModel().start(gas.with("seed", 2.0))->sample(7));
                runTo(*run, 1);
                QVERIFY(deepestOverlap(*run, gas) < 1e-12);
            }
        }
        QCOMPARE(arenaModel().check(gasOf(1e6, 0.85)).at(0).message,
                 "is 1000000, which asks for a packing of 0.85, and the most that is allowed is 0.8, or "
                 "941176 balls; use "
                 "fewer or smaller balls, or a wider spread");
        QVERIFY(arenaModel().check(gasOf(1000, 0.8001)).at(0).message.find("0.8001") != std::string::npos);
        const Parameters blocked = gasOf(
            1000, 0.7, {{"pieces", arenaOf({pegs({0, 33}, 12, 12, 0.3, {3, 3})}, {}, {}).value("pieces")}});
        QVERIFY(arenaModel().check(blocked).at(0).message.find("find room") != std::string::npos);
    }

    void packsAFewBallsAndPoints() {
        for (const double count : {4, 12, 15, 30, 56, 100, 150, 200, 300}) {
            const Parameters few = gasOf(count, count == 4 ? 0.78 : 0.8);
            QVERIFY2(arenaModel().check(few).empty(), describeAll(few).c_str());
            QCOMPARE(deepestOverlap(*arenaModel().start(few), few), 0);
        }
        const Parameters points = changed(collidersOf({}, {{.position = {1, 0}, .radius = 0.5}}),
                                          {{"start", "mixed"}, {"balls", 1000.0}});
        QVERIFY(arenaModel().check(points).empty());
        QVERIFY(arenaModel().check(points.with("x", 1.0)).at(0).message.find("find no room") !=
                std::string::npos);
        QVERIFY(arenaModel()
                    .check(changed(points,
                                   {{"x", 1.0}, {"spread_x", 0.8}, {"spread_y", 0.8}, {"ball_radius", 1e-5}}))
                    .empty());
    }

    void ballsThatFallForEverTakeLittleWork() {
        const Parameters cloud =
            gasOf(100, 0.2, {{"wrap_x", 0.0}, {"wrap_y", 0.0}, {"gravity", g}, {"random_speed", 0.0}});
        QVERIFY(arenaModel().start(cloud)->advanceTo(1000, 100'000, nullptr));
    }

    void distantBallLeavesTheListsShort() {
        const Parameters gas =
            gasOf(4000, 0.2,
                  {{"wrap_x", 0.0},
                   {"wrap_y", 0.0},
                   {"start", "mixed"},
                   {"bodies", collidersOf({}, {{.position = {1e5, 1e5}, .radius = 0.5}}).value("bodies")}});
        QVERIFY(arenaModel().start(gas)->footprint() < std::size_t{4000} * 400);
    }

    void wallThatNoBallReachesHasNoPartInThePressure() {
        const auto pressureWithin = [](const Pieces& walls) {
            const Parameters gas = changed(
                heapOf(50),
                {{"gravity", 0.0}, {"restitution", 1.0}, {"pieces", arenaOf(walls, {}, {}).value("pieces")}});
            return Played(gas, 200).simulation->totals()->pressureImpulse / 200;
        };
        // Henderson's, in the room that the centres have, on the part of the walls that they reach.
        const double area = 0.96 * 1.96;
        const double packing = 50 * pi * 0.02 * 0.02 / area;
        const double wanted =
            49 * 0.125 / area * (1 + 2 * packing * contactDensity(packing)) * (0.96 + 1.96) / 3;
        VERIFY_NEAR(pressureWithin(plus(box({0, 0}, {1, 2}), box({-0.5, -0.5}, {1.5, 2.5}))) / wanted, 1,
                    0.04);
    }

    void heapNeitherHangsNorSinks() {
        for (const Changes& changes :
             {Changes{{"restitution", 0.5}}, Changes{{"restitution", 0.0}}, Changes{{"friction", 0.4}}}) {
            const Parameters heap = changed(heapOf(200, {{"elastic_time", 5e-3}}), changes);
            const auto run = arenaModel().start(heap);
            for (int look = 1; look <= 30; ++look) {
                runTo(*run, look / 10.0);
                QVERIFY(deepestOverlap(*run, heap) < 1e-13);
            }
            // The walls have taken all the momentum that gravity has given and the balls have not kept.
            const Totals totals = *run->totals();
            const Point taken = std::accumulate(totals.impulses.begin(), totals.impulses.end(),
                                                totals.momentum, [](Point a, Point b) { return a + b; }) -
                                arenaModel().start(heap)->totals()->momentum;
            VERIFY_AT(taken, 0, -200 * g * 3, 1e-2);
        }
    }

    void adviceMakesAHeapPlayable() {
        const std::vector<Advice> advice = arenaModel().abilities.advise(heapOf(500));
        QCOMPARE(advice.size(), 1);
        QVERIFY(advice[0].remedy->number("elastic_time") > 1e-3);
        QVERIFY(arenaModel().abilities.advise(*advice[0].remedy).empty());
        QVERIFY(arenaModel().abilities.advise(heapOf(500, {{"restitution", 1.0}})).empty());
        QVERIFY(arenaModel().abilities.advise(heapOf(3)).empty());
    }

    void countsDisplacementAcrossSeams() {
        // The sum of each ball's straight flights, from its events.
        Parameters gas = gasOf(60, 0.05, {{"vx", 2.0}});
        const double side = gas.number("wrap_x");
        gas.set("pieces", arenaOf({circle({0, side / 3}, 3)}, {}, {}).value("pieces"));
        const Played run(gas, 100);
        std::vector<Point> ways(60);
        std::vector<double> times(60);
        for (const Event& event : run.events) {
            ways[event.body] =
                ways[event.body] +
                velocityIn(event.before) * (event.after.t - std::exchange(times[event.body], event.after.t));
        }
        double sum = 0;
        for (std::size_t ball = 0; ball < 60; ++ball) {
            sum += std::pow(norm(ways[ball] + velocityIn(run.simulation->sample(ball)) * (100 - times[ball])),
                            2);
        }
        QVERIFY(sum / 60 > side * side);
        VERIFY_NEAR(run.simulation->totals()->meanSquaredDisplacement, sum / 60, 1e-7);
    }

    void seamUnderGravityDoesWork() {
        Parameters gas = gasOf(60, 0.2, {{"gravity", 0.1}});
        gas.set("pieces", arenaOf({circle({0, 0}, 2)}, {}, {}).value("pieces"));
        const double start = arenaModel().start(gas)->totals()->energy.total();
        const Energy end = Played(gas, 100).simulation->totals()->energy;
        QVERIFY(end.work > start);
        VERIFY_NEAR(end.total() - end.work, start, 1e-9);
    }

    void closedOutlinesHoldRandomGases() {
        const auto all =
            outcomeOfSeeds(200, [](std::size_t seed) { return RandomGas(seed).run(20, 20'000); });
        VERIFY_NO_FAULT(all.fault);
        QVERIFY(all.events > 100'000);
    }

    void ballsThatSlideSideBySideDoNotCreepIntoEachOther() {
        for (const std::uint64_t seed : {1089, 1434, 1470}) {
            const auto [fault, stop, events] = RandomGas(seed).run(30, 50'000);
            VERIFY_NO_FAULT(fault + stop);
            QVERIFY(events > 1000);
        }
    }

    void slicingAndCloningChangeNoBit() {
        VERIFY_NO_FAULT(
            slicingFault(arenaModel(), gasOf(100, 0.4, {{"reversals", std::vector{3.0, 1.0}}}), 10));
        VERIFY_NO_FAULT(slicingFault(arenaModel(), gasOf(4, 0.3), 300));
        VERIFY_NO_FAULT(slicingFault(arenaModel(), mixtureOf(100, 0.4, 5).with("friction", 0.2), 5));
        VERIFY_NO_FAULT(slicingFault(
            arenaModel(), heapOf(40, {{"elastic_time", 0.01}, {"friction", 0.3}, {"restitution", 0.0}}), 1));
    }

    void everyInstructionSetGivesTheSameBits() {
        for (const Parameters& gas : {gasOf(5000, 0.45), heapOf(100, {{"elastic_time", 0.01}})}) {
            const Played widest(gas, 3);
            for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
                hwy::SetSupportedTargetsForTest(target);
                const Played other(gas, 3);
                hwy::SetSupportedTargetsForTest(0);
                QVERIFY2(sameBits(*widest.simulation, *other.simulation), hwy::TargetName(target));
            }
        }
    }
};

QTEST_APPLESS_MAIN(ArenaGasTest)
#include "arena_gas_test.moc"
