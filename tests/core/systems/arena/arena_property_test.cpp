#include "core/base/parallel.h"
#include "tests/core/systems/arena/arena_support.h"
#include "tests/support/contract.h"
#include "tests/support/random_outline.h"

#include <hwy/targets.h>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// The distance to a piece, from many points of it and then a search among its neighbours.
double distanceTo(const Piece& piece, Point point) {
    constexpr int samples = 200;
    const auto at = [&](double share) { return norm(piece.at(std::clamp(share, 0.0, 1.0)) - point); };
    double least = HUGE_VAL;
    for (int i = 0; i <= samples; ++i) {
        double share = static_cast<double>(i) / samples;
        double step = 1.0 / samples;
        for (const bool isDip = at(share) <= std::min(at(share - step), at(share + step));
             isDip && step > 1e-9; step /= 2) {
            share = std::ranges::min({share, share - step / 2, share + step / 2}, {}, at);
        }
        least = std::min(least, at(share));
    }
    return least;
}

std::string vectorFault(const Parameters& parameters, double t) {
    const Played listed(parameters, t); // listing events takes one ball at a time
    std::size_t threads = 0;
    for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
        const ThreadLimit limit(1 + threads++ % 3);
        hwy::SetSupportedTargetsForTest(targets);
        const auto run = arenaModel().start(parameters);
        runTo(*run, t);
        hwy::SetSupportedTargetsForTest(0);
        if (!sameBits(*run, *listed.simulation) || run->census() != listed.simulation->census() ||
            run->details() != listed.simulation->details()) {
            return hwy::TargetName(targets & -targets) + describeAll(parameters);
        }
    }
    return {};
}

} // namespace

class ArenaPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void closedOutlinesLoseNoBall() {
        const auto all = outcomeOfSeeds(300, [](std::size_t seed) { return RandomOutline(seed).run(10, 4); });
        VERIFY_NO_FAULT(all.fault);
        QVERIFY(all.events > 1'000'000);
    }

    void roughBallsStayInAndGainNoEnergy() {
        const auto all =
            outcomeOfSeeds(300, [](std::size_t seed) { return RandomOutline(seed).roughen().run(10, 1); });
        VERIFY_NO_FAULT(all.fault);
        QVERIFY(all.events > 100'000);
    }

    void roughBallsGetPastCornersThatLockAndInflections() {
        for (const std::uint64_t seed : {297, 754, 1173, 1178, 1260, 3373}) {
            const auto simulation = arenaModel().start(RandomOutline(seed).roughen().parameters());
            QVERIFY2(simulation->advanceTo(20, 200'000, nullptr), std::to_string(seed).c_str());
        }
    }

    void outlinesWithChatterInAWedgeLoseNoBall() {
        for (const std::uint64_t seed : {2947, 3326, 3351, 3837, 3972, 4923}) {
            const auto [fault, stop, events] = RandomOutline(seed).run(10, 4);
            VERIFY_NO_FAULT(fault + stop);
        }
    }

    void ballsTouchAtEachBounceAndOverlapNothingBetween() {
        int looks = 0;
        for (std::uint64_t seed = 0; seed < 120; ++seed) {
            const Parameters parameters = RandomOutline(seed).parameters().with("balls", 1.0);
            const double radius = parameters.number("ball_radius");
            const Pieces pieces = arena::piecesOf(parameters);
            if (radius == 0 || pieces.front().shakes() || !arenaModel().check(parameters).empty()) {
                continue;
            }
            const auto simulation = arenaModel().start(parameters);
            const double size = parameters.number("spread_x");
            for (int look = 1; look <= 100; ++look, ++looks) {
                std::vector<Event> events;
                runTo(*simulation, look * 0.03, &events);
                if (!events.empty() && pieces[*events.back().piece].type != PieceType::Pegs) {
                    VERIFY_NEAR(distanceTo(pieces[*events.back().piece], placeIn(events.back().after)),
                                radius, 1e-11 * size);
                }
                for (const Piece& piece : pieces) {
                    QVERIFY2(distanceTo(piece, placeIn(simulation->sample(0))) > radius - 1e-11 * size,
                             std::to_string(seed).c_str());
                }
            }
        }
        QVERIFY(looks > 3000);
    }

    void slicingChangesNoBit() {
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            if (const Parameters parameters = RandomOutline(seed).parameters().with("balls", 3.0);
                arenaModel().check(parameters).empty()) {
                VERIFY_NO_FAULT(slicingFault(arenaModel(), parameters, 4));
            }
            if (const Parameters rough = RandomOutline(seed).roughen().parameters().with("balls", 4.0);
                arenaModel().check(rough).empty()) {
                VERIFY_NO_FAULT(slicingFault(arenaModel(), rough, 4));
            }
        }
    }

    void vectorsAndThreadsChangeNoBit() {
        const Pieces tilted = plus(polygon({{0, 0}, {1.1, 0.1}, {0.9, 1}, {0.5, 0.8}, {-0.1, 1.2}}),
                                   {circle({0.6, 0.4}, 0.1), segment({0.2, 0.3}, {0.3, 0.7}),
                                    asExit(segment({0.7, 0.7}, {0.71, 0.7}))});
        for (const Pieces& pieces :
             {sinai(), tilted, Pieces{circle({0.3, 0.3}, 1), circle({0.5, 0.6}, 0.2)}}) {
            for (const auto& [radius, restitution] :
                 {std::pair{0.0, 1.0}, {0.04, 1.0}, {0.0, 0.97}, {0.02, 0.5}}) {
                // The middle ball heads exactly for a corner.
                const Parameters parameters = arenaOf(pieces, {0.125, 0.125}, {-1, -1},
                                                      {{"gravity", 0.0},
                                                       {"balls", 601.0},
                                                       {"start", "fan"},
                                                       {"spacing", 0.01},
                                                       {"spin", 3.0},
                                                       {"ball_radius", radius},
                                                       {"restitution", restitution}});
                VERIFY_NO_FAULT(vectorFault(parameters, 100));
            }
        }
        const Pieces board = plus(box({-1, -1.5}, {1.2, 1}), {pegs({-0.9, 0.5}, 15, 20, 0.02, {0.1, 0.09}),
                                                              asExit(segment({0, -1.4}, {1, -1.4}))});
        for (const auto& [radius, restitution] :
             {std::pair{0.0, 1.0}, {0.0, 0.6}, {0.015, 0.9}, {0.02, 0.2}}) {
            VERIFY_NO_FAULT(vectorFault(arenaOf(board, {0, 0.7}, {},
                                                {{"balls", 601.0},
                                                 {"start", "random"},
                                                 {"spread_x", 1.5},
                                                 {"spread_y", 0.5},
                                                 {"ball_radius", radius},
                                                 {"restitution", restitution}}),
                                        8));
        }
    }
};

QTEST_APPLESS_MAIN(ArenaPropertyTest)
#include "arena_property_test.moc"
