#include "core/base/parallel.h"
#include "tests/core/systems/bowl/bowl_support.h"
#include "tests/support/ferrari.h"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <bit>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// Everything that can be read from a simulation, bit for bit.
std::vector<std::uint64_t> bitsOf(const Simulation& simulation) {
    std::vector<std::uint64_t> bits{simulation.eventCount(),
                                    std::bit_cast<std::uint64_t>(simulation.meanSpacing())};
    std::vector<Point> positions(simulation.bodyCount());
    simulation.positions(positions);
    for (std::size_t ball = 0; ball < positions.size(); ++ball) {
        const State s = simulation.sample(ball).state;
        for (const double value : {s[0], s[1], s[2], s[3], positions[ball].x, positions[ball].y}) {
            bits.push_back(std::bit_cast<std::uint64_t>(value));
        }
    }
    return bits;
}

std::vector<std::uint64_t> bitsAfter(const Parameters& parameters, int slices, Budget budget,
                                     std::vector<Event>* events = nullptr) {
    auto simulation = bowlModel().start(parameters);
    for (int slice = 1; slice <= slices; ++slice) {
        while (!simulation->advanceTo(8.0 * slice / slices, budget, events)) {
        }
        simulation = simulation->clone();
    }
    return bitsOf(*simulation);
}

/// Rows that meet every surface, and that graze, slide and lift.
std::vector<Parameters> ensembles() {
    std::vector<Parameters> all;
    for (const char* shape : bowlShapes) {
        for (const double e : {1.0, 0.6}) {
            all.push_back(bowlWith({{"shape", shape},
                                    {"depth", 0.7},
                                    {"ceiling", 1.6},
                                    {"restitution", e},
                                    {"balls", 601.0},
                                    {"spacing", 0.003333},
                                    {"x", 0.0},
                                    {"height", 1.5},
                                    {"vx", e == 1 ? 2.0 : 0.0},
                                    {"vy", 3.0}}));
        }
        // The kernel leaves out the walls and the ceiling where no ball has the energy for them.
        for (const double height : {0.6, 1.2}) {
            all.push_back(bowlWith({{"shape", shape},
                                    {"depth", 0.7},
                                    {"balls", 601.0},
                                    {"spacing", 0.001},
                                    {"x", 0.2},
                                    {"height", height}}));
        }
    }
    return all;
}

/// What is wrong with a stretch of motion that began with the energy `energy` and ends at `end`.
std::string faultIn(const bowl::Setup& setup, const Sample& end, double energy) {
    const auto [x, y, vx, vy, unused, alsoUnused] = end.state;
    if (!std::isfinite(x + y + vx + vy + end.t)) {
        return "not finite";
    }
    // A flight's rounding error is in proportion to its height, and to its width times its height.
    const double slackY = 1e-11 * std::max(setup.reach(), setup.depth);
    const double slackX = 1e-11 * setup.radius * std::max(1.0, setup.reach() / setup.depth);
    if (std::abs(x) > setup.radius + slackX || y > setup.ceiling + slackY ||
        y < setup.surfaceAt(std::max(0.0, std::abs(x) - slackX)) - slackY) {
        return fmt::format("outside at ({}, {}), t = {}", x, y, end.t);
    }
    return miss(end.energy.total(), energy, 1e-11 * setup.topSpeed() * setup.topSpeed() + 1e-300);
}

std::string faultInRun(const Parameters& parameters, Budget budget, int& unfinished) {
    const bowl::Setup setup(parameters);
    const auto simulation = bowlModel().start(parameters);
    Sample last = simulation->sample(0);
    for (int slice = 1; slice <= 5; ++slice) {
        std::vector<Event> events;
        const bool finished =
            simulation->advanceTo(slice * slice * bowlModel().timeScale(parameters), budget, &events);
        for (const Event& event : events) {
            const double kept = setup.restitution == 1
                                    ? event.before.energy.total()
                                    : std::min(event.before.energy.total(), event.after.energy.total());
            std::string fault =
                faultIn(setup, event.before, last.energy.total()) + faultIn(setup, event.after, kept);
            if (!fault.empty() || event.after.t < last.t) {
                return fmt::format("event of kind {}: {}", event.kind, fault);
            }
            last = event.after;
        }
        if (!finished) {
            ++unfinished;
            const bool stuck = setup.precision == bowl::Precision::Double && events.size() > 10 &&
                               events.back() == events[events.size() - 7];
            return stuck ? fmt::format("stuck at kind {}", events.back().kind) : "";
        }
        if (std::string fault = faultIn(setup, simulation->sample(0), last.energy.total()); !fault.empty()) {
            return fault;
        }
    }
    return {};
}

} // namespace

class BowlKernelTest : public QObject {
    Q_OBJECT

private slots:
    void givesTheSameBitsOnEveryInstructionSet() {
        for (const Parameters& parameters : ensembles()) {
            // With a list of events, each ball is stepped alone and without vectors.
            std::vector<Event> events;
            const auto expected = bitsAfter(parameters, 1, 1U << 30U, &events);
            QCOMPARE(expected.front(), events.size());
            for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
                hwy::SetSupportedTargetsForTest(targets);
                const bool same = bitsAfter(parameters, 1, 1U << 30U) == expected;
                hwy::SetSupportedTargetsForTest(0);
                QVERIFY2(same, (hwy::TargetName(targets & -targets) + optionsOf(parameters)).c_str());
            }
        }
    }

    void kernelMatchesSingleBallsInAnyScenario() {
        Dice dice(5);
        for (int trial = 0; trial < 1500; ++trial) {
            const Parameters parameters = dice.scenario();
            const double t = 10 * bowlModel().timeScale(parameters);
            const auto alone = bowlModel().start(parameters);
            if (alone->advanceTo(t, 3000, nullptr)) {
                const auto copies = bowlModel().start(parameters.with("balls", 5.0).with("spacing", 0.0));
                QVERIFY2(copies->advanceTo(t, 30'000, nullptr) && copies->sample(4) == alone->sample(0) &&
                             copies->eventCount() == 5 * alone->eventCount() && copies->meanSpacing() == 0,
                         optionsOf(parameters).c_str());
            }
        }
    }

    void givesTheSameBitsHoweverItIsRun() {
        for (const Parameters& parameters : ensembles()) {
            std::vector<Event> onAll;
            const auto expected = bitsAfter(parameters, 2, 5000, &onAll);
            QVERIFY(bitsAfter(parameters, 37, 1U << 30U) == expected);
            QVERIFY(bitsAfter(parameters, 3, 7) == expected);

            const ThreadLimit oneThread(1);
            std::vector<Event> onOne;
            QVERIFY(bitsAfter(parameters, 2, 5000, &onOne) == expected);
            QVERIFY(onOne == onAll);

            const std::vector<std::size_t> chosen{600, 0, 300, 257};
            const auto part = bowlModel().startBodies(parameters, chosen);
            const auto whole = bowlModel().start(parameters);
            runTo(*part, 8);
            runTo(*whole, 8);
            for (std::size_t i = 0; i < chosen.size(); ++i) {
                QVERIFY(part->sample(i) == whole->sample(chosen[i]));
            }
            VERIFY_NEAR(whole->meanSpacing(), whole->Simulation::meanSpacing(), 1e-13);
        }
    }

    void keepsToItsBudget() {
        const auto simulation = bowlModel().start(bowlWith({{"balls", 200'000.0}}));
        for (const Budget budget : {1, 1000, 100'000}) {
            std::vector<Event> events;
            const std::uint64_t before = simulation->eventCount();
            QVERIFY(!simulation->advanceTo(1e6, budget, &events));
            QVERIFY(!simulation->advanceTo(1e6, budget, nullptr));
            QVERIFY(events.size() <= budget);
            QVERIFY(simulation->eventCount() - before <= 2 * budget &&
                    simulation->eventCount() - before >= budget);
        }
        QVERIFY(simulation->time() > 0 && simulation->time() < 1e6);
    }

    void agreesWithFerrariAndLongFloats() {
        Dice dice(1);
        for (int trial = 0; trial < 1500; ++trial) {
            FerrariBall ball{.ceiling = 2,
                             .x = dice.between(-0.8, 0.8),
                             .y = dice.between(0.5, 2),
                             .vx = dice.between(-5, 5),
                             .vy = dice.between(-5, 5)};
            const bool grazing = trial % 3 == 1;
            const double margin = trial % 3 == 0 ? 1 : dice.decades(grazing ? -10 : -12, -3);
            if (grazing) {
                const double angle = dice.between(-1.5, 1.5);
                const double r = 1 - margin;
                ball = {.ceiling = 2,
                        .x = r * std::sin(angle),
                        .y = 1 - r * std::cos(angle),
                        .vx = ball.vx * std::cos(angle),
                        .vy = ball.vx * std::sin(angle)};
            } else if (trial % 3 == 2) {
                // Aimed just beside the seam or the top corner.
                const double t = dice.between(0.1, 0.3);
                ball.vx = (1 - ball.x) / t;
                ball.vy =
                    (dice.oneOf({1, 2}) + dice.oneOf({-1, 1}) * margin - ball.y) / t + ball.gravity * t / 2;
            }
            const Parameters start = bowlWith(
                {{"ceiling", 2.0}, {"x", ball.x}, {"height", ball.y}, {"vx", ball.vx}, {"vy", ball.vy}});
            std::vector<Event> events;
            std::vector<Event> exact;
            bowlModel().start(start)->advanceTo(10, 4, &events);
            for (const auto finer = bowlModel().abilities.startFiner(start, 0); exact.size() < 3;) {
                finer->advanceTo(10, 1, &exact);
            }
            for (std::size_t i = 0; i < 3; ++i) {
                // A gap of 1e-10 is known to 1 part in 1e6, so a grazing impact is known less well.
                const auto context = optionsOf(start);
                QVERIFY2(events.at(i).kind == exact[i].kind, context.c_str());
                QVERIFY2(distance(events[i].after.state, exact[i].after.state) < (grazing ? 1e-8 : 1e-11),
                         context.c_str());
                // Ferrari's formula loses half its digits where roots lie close together.
                if (margin > 1e-5) {
                    ball.bounce();
                    QVERIFY2(distance(events[i].after.state, {ball.x, ball.y, ball.vx, ball.vy}) < 1e-6,
                             context.c_str());
                }
            }
        }
    }

    void keepsEnergyForAMillionBounces() {
        for (const char* shape : bowlShapes) {
            for (const double height : {0.9, 1.5}) {
                const auto simulation = bowlModel().start(bowlWith({{"shape", shape},
                                                                    {"depth", 0.95},
                                                                    {"height", height},
                                                                    {"balls", 8.0},
                                                                    {"spacing", 0.01}}));
                while (simulation->eventCount() < 8'000'000) {
                    runTo(*simulation, simulation->time() + 5000);
                }
                const bowl::Setup setup(bowlWith({{"shape", shape}, {"depth", 0.95}, {"height", height}}));
                for (std::size_t ball = 0; ball < 8; ++ball) {
                    const Sample end = simulation->sample(ball);
                    VERIFY_NEAR(end.energy.total() / (9.81 * height), 1, 1e-11);
                    VERIFY_NO_FAULT(faultIn(setup, end, 9.81 * height));
                }
            }
        }
    }

    void keepsTimeOnLongRuns() {
        // Each flight takes exactly the double nearest 0.2 s; a plain running sum would be off by 1e-6 s.
        const auto simulation =
            bowlModel().start(bowlWith({{"gravity", 0.0}, {"x", -1.0}, {"height", 2.0}, {"vx", 10.0}}));
        runTo(*simulation, 2e5 + 0.125);
        QCOMPARE(simulation->eventCount(), 1'000'000U);
        VERIFY_NEAR(simulation->sample(0).state[0], 0.25, 1e-9);
    }

    void survivesAnyScenario() {
        Dice dice(2);
        const int trials = std::max(4000, qEnvironmentVariableIntValue("BOUNCELAB_TRIALS"));
        int unfinished = 0;

        for (int trial = 0; trial < trials; ++trial) {
            const Parameters parameters =
                dice.scenario().with("precision", trial % 40 == 0 ? "32" : "double");
            const std::string fault = faultInRun(parameters, trial % 40 == 0 ? 100'000 : 10'000, unfinished);
            QVERIFY2(fault.empty(), (fault + optionsOf(parameters)).c_str());
        }
        // Some elastic starts graze so finely that a swing takes millions of hops.
        QVERIFY(unfinished < trials / 20);
    }
};

QTEST_APPLESS_MAIN(BowlKernelTest)
#include "bowl_kernel_test.moc"
