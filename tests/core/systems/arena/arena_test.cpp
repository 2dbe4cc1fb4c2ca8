#include "core/format/scenario_file.h"
#include "core/systems/catalogue.h"
#include "tests/core/systems/arena/arena_support.h"
#include "tests/support/reference_case.h"

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

QString refusalOf(const std::string& parameters) {
    return refusalThrownBy([&] {
        parseScenario(R"({"format": "bouncelab", "version": 1, "system": "arena", "parameters": {)" +
                          parameters + "}}",
                      "file");
    });
}

Pieces drawnBowl(double ceiling) {
    return {arc({0, 1}, 1, pi, 2 * pi), segment({1, 1}, {1, ceiling}), segment({1, ceiling}, {-1, ceiling}),
            segment({-1, ceiling}, {-1, 1})};
}

} // namespace

/// Flights and bounces.
class ArenaTest : public QObject {
    Q_OBJECT

private slots:
    void matchesTheReferenceCases() {
        QVERIFY(referenceCases("arena").size() >= 14);
        for (const std::string& name : referenceCases("arena")) {
            QVERIFY2(referenceFault(name).empty(), (name + ": " + referenceFault(name)).c_str());
        }
    }

    void drawnBowlAgreesWithTheBowl() {
        for (const double restitution : {1.0, 0.5}) {
            for (int i = 0; i < 40; ++i) {
                const Point start{-0.8 + 0.04 * i, 0.9 + 0.02 * i};
                const Point velocity = heading(i) * (0.1 * i);
                const Model& bowl = modelNamed("bowl");
                const auto own = bowl.start(parametersOf(bowl, {{"balls", 1.0},
                                                                {"x", start.x},
                                                                {"height", start.y},
                                                                {"vx", velocity.x},
                                                                {"vy", velocity.y},
                                                                {"ceiling", 2.0},
                                                                {"restitution", restitution}}));
                const double t = restitution == 1 ? 2.5 : 8; // the second ends sliding
                runTo(*own, t);
                const Played drawn(arenaOf(drawnBowl(2), start, velocity, {{"restitution", restitution}}), t);
                VERIFY_NEAR(norm(placeIn(drawn.end()) - placeIn(own->sample(0))), 0, 1e-8);
                VERIFY_NEAR(norm(velocityIn(drawn.end()) - velocityIn(own->sample(0))), 0, 1e-7);
            }
        }
    }

    void meetsTheBowlsHardCases() {
        const auto after = [](Point start, Point velocity, double gravity, double t) {
            return Played(arenaOf(drawnBowl(2), start, velocity, {{"gravity", gravity}}), t + 1e-9);
        };
        const Played corner = after({0, 1}, {2, 2.5}, 2, 0.5);
        QCOMPARE(corner.story(), "bounce 1, bounce 2"); // the faster approach first
        VERIFY_AT(velocityIn(corner.events.back().after), -2, -1.5, 1e-11);
        const Played seam = after({0, 1}, {1, 1}, 2, 1);
        QCOMPARE(seam.events.size(), 1U);
        VERIFY_AT(velocityIn(seam.events.back().after), -1, -1, 1e-11);
        VERIFY_AT(velocityIn(after({0, 1}, {0, 4.5}, 10, 0.4).events.at(0).after), 0, -0.5, 1e-10);
        VERIFY_AT(velocityIn(after({0.6, 1}, {}, 10, 0.4).events.at(0).after), -3.84, 1.12, 1e-11);
    }

    void meanFreePathIsPiAreaOverPerimeter() {
        const auto run = arenaModel().start(
            arenaOf(sinai(), {0.1, 0.15}, {0.8, 0.6},
                    {{"gravity", 0.0}, {"balls", 512.0}, {"start", "fan"}, {"spacing", 0.01}}));
        runTo(*run, 10000);
        VERIFY_NEAR(512 * 10000 / static_cast<double>(run->eventCount()), 0.453210, 2e-4);
    }

    void ellipseKeepsTheProductOfAngularMomenta() {
        for (const double height : {0.6, 1.0}) {
            const Point focus = heading(0.4) * std::sqrt(1 - height * height);
            const auto product = [&](const Sample& s) {
                return cross(placeIn(s) - focus, velocityIn(s)) * cross(placeIn(s) + focus, velocityIn(s));
            };
            const Played run(arenaOf({height < 1 ? ellipse({}, {1, height}, 0.4) : circle({}, 1)}, {0.2, 0.3},
                                     {0.6, -0.8}, {{"gravity", 0.0}}),
                             10000);
            QVERIFY(run.events.size() > 5000);
            for (const Event& event : run.events) {
                VERIFY_NEAR(product(event.after), product(run.events.front().before), 1e-11);
            }
        }
    }

    void pointAimedAtAJointTakesTheFastestApproachFirst() {
        const Played inside(arenaOf(box({0, 0}, {1, 1}), {0.25, 0.5}, {0.75, 0.5}, {{"gravity", 0.0}}), 1.5);
        QCOMPARE(inside.story(), "bounce 1, bounce 2");
        VERIFY_AT(velocityIn(inside.end()), -0.75, -0.5, 0);
        // From outside, the first face sends it past the end of the second.
        const Played outside(arenaOf(box({0, 0}, {1, 1}), {1.5, 1.25}, {-0.5, -0.25}, {{"gravity", 0.0}}),
                             1.5);
        QCOMPARE(outside.story(), "bounce 1");
        VERIFY_AT(velocityIn(outside.end()), 0.5, -0.25, 0);
        // In a corner of 100°, the order matters.
        const Point way = heading(100 * pi / 180);
        const Point velocity = -heading(0.6);
        const Played run(
            arenaOf({segment({}, {2, 0}), segment({}, way * 2)}, -velocity, velocity, {{"gravity", 0.0}}),
            1.5);
        QCOMPARE(run.story(), "bounce 1, bounce 0");
        const Point mirrored = way * (2 * dot(velocity, way)) - velocity;
        VERIFY_AT(velocityIn(run.end()), mirrored.x, -mirrored.y, 1e-15);
    }

    void piecesOfNoLengthArePoints() {
        for (const Piece& dot : {segment({}, {}), circle({}, 0), arc({-1, 0}, 1, 0, 0), ellipse({}, {}),
                                 curve({}, {}, {}, {}), pegs({}, 1, 1, 0, {1, 1})}) {
            const Played run(arenaOf({dot}, {1, 0.06}, {-1, 0}, {{"gravity", 0.0}, {"ball_radius", 0.1}}), 2);
            QCOMPARE(run.story(), "bounce 0");
            VERIFY_AT(velocityIn(run.end()), 0.28, 0.96, 1e-13);
        }
    }

    void flatShapesAreLines() {
        for (const Piece& flat : {ellipse({}, {1, 0}), curve({-1, 0}, {3, 0}, {-3, 0}, {1, 0}),
                                  curve({-1, 0}, {-1, 0}, {1, 0}, {1, 0})}) {
            const Played run(arenaOf({flat}, {-0.5, 1}, {1, -1}, {{"gravity", 0.0}}), 2);
            QCOMPARE(run.story(), "bounce 0");
            VERIFY_AT(placeIn(run.end()), 1.5, 1, 1e-11);
        }
    }

    void gapAsWideAsTheBallLetsItThroughOrSaysWhyNot() {
        const Pieces channel{segment({0.1, 0}, {0.1, -2}), segment({0.3, 0}, {0.3, -2}), circle({0, -3}, 0.1),
                             circle({0.4, -3}, 0.1)};
        const Played through(arenaOf(channel, {0.2, 1}, {}, {{"ball_radius", 0.1}}), 1);
        QCOMPARE(through.story(), "");
        VERIFY_AT(placeIn(through.end()), 0.2, 1 - g / 2, 1e-13);
        const Played rattling(arenaOf(channel, {0.2, -0.5}, {1, 0}, {{"ball_radius", 0.1}}), 0.5);
        QVERIFY2(rattling.stop.contains(
                     "(0.2, -0.5) is in a gap exactly as wide as itself, at piece 0 and piece 1"),
                 qPrintable(rattling.story()));
        const Played damped(
            arenaOf(channel, {0.2, -0.5}, {1, 0}, {{"ball_radius", 0.1}, {"restitution", 0.5}}), 0.5);
        QCOMPARE(damped.stop, "");
        VERIFY_AT(placeIn(damped.end()), 0.2, -0.5 - g / 8, 1e-12);
    }

    void ballThatFitsABendExactlyBouncesOutOfIt() {
        for (const Piece& cup : {arc({}, 0.5, pi, 2 * pi), ellipse({0, 1.5}, {1, 2}),
                                 curve({-1, 0.5}, {-1.0 / 3, -5.0 / 6}, {1.0 / 3, -5.0 / 6}, {1, 0.5})}) {
            const Played run(arenaOf({cup}, {0, 1}, {}, {{"ball_radius", 0.5}}), 2 * std::sqrt(2 / g));
            QCOMPARE(run.story(), "bounce 0");
            VERIFY_AT(placeIn(run.end()), 0, 1,
                      1e-4); // on the last two, the normal moves with the cube root of rounding
            VERIFY_NEAR(run.end().energy.total(), g, 1e-11);
        }
        const Pieces fillet{segment({-3, 0}, {0, 0}), arc({0, 0.2}, 0.2, -pi / 2, 0),
                            segment({0.2, 0.2}, {0.2, 2})};
        const Played sliding(arenaOf(fillet, {-1, 0.2}, {2, 0}, {{"ball_radius", 0.2}}), 1);
        VERIFY_AT(placeIn(sliding.end()), -1, 0.2, 1e-11);
        VERIFY_AT(velocityIn(sliding.end()), -2, 0, 1e-11);
        const Played falling(arenaOf(fillet, {0, 1}, {}, {{"ball_radius", 0.2}, {"restitution", 0.5}}), 5);
        QVERIFY2(is(falling.events.back(), EventKind::Rest), qPrintable(falling.story()));
        VERIFY_NEAR(falling.events.back().after.t, 3 * std::sqrt(1.6 / g), 1e-6);
    }

    void ballThatFillsItsRoomStopsTheRun() {
        for (const Piece& room : {circle({}, 1), ellipse({}, {2, 1})}) {
            const Played run(arenaOf({room}, {}, {1, 0}, {{"ball_radius", 1.0}, {"gravity", 0.0}}), 1);
            QVERIFY2(run.stop.contains("exactly as wide"), qPrintable(run.story()));
        }
    }

    void pointPassesAnEndThatItMeetsEdgeOn() {
        QCOMPARE(Played(arenaOf({segment({}, {0, -1}), circle({0, -2}, 0)}, {0, 1}, {}), 2).story(), "");
        const Played pipe(arenaOf({arc({}, 1, pi, 1.5 * pi)}, {-1, 1}, {}), 1);
        QCOMPARE(pipe.story(), "slide 0, lift 0");
        VERIFY_AT(velocityIn(pipe.events[1].after), std::sqrt(4 * g), 0, 1e-10);
    }

    void pointOnAShakingWallStaysInside() {
        for (const auto& [start, amplitude] :
             {std::pair{Point{0, 0}, Point{0, 0.01}}, {Point{-1, 1}, Point{0.01, 0}}}) {
            Pieces room = box({-1, 0}, {1, 2});
            std::ranges::transform(room, room.begin(),
                                   [sway = amplitude](const Piece& side) { return shaken(side, sway, 5); });
            QCOMPARE(Played(arenaOf(room, start, {}), 3).simulation->census()->inside, 1U);
        }
    }

    void squeezedBallStopsTheRun() {
        for (const double restitution : {1.0, 0.5, 0.0}) {
            for (const double gravity : {0.0, g}) {
                Piece piston = shaken(segment({-1, 0.3}, {1, 0.3}), {0, -0.2}, 1);
                piston.name = "Piston";
                const Played run(
                    arenaOf({segment({-1, 0}, {1, 0}), piston}, {0, 0.15}, {},
                            {{"ball_radius", 0.1}, {"restitution", restitution}, {"gravity", gravity}}),
                    1);
                QVERIFY2(run.stop.contains(R"(squeezed by piece 0 and piece 1 ("Piston"))"),
                         qPrintable(run.story()));
                VERIFY_NEAR(run.events.back().after.t, 1.0 / 12, 1e-4); // where the sine is a half
            }
        }
    }

    void eachPieceHasItsOwnRestitution() {
        Pieces walls{segment({0, -1}, {0, 1}), segment({1, -1}, {1, 1})};
        walls[1].restitution = 0.25;
        const Played run(arenaOf(walls, {0.5, 0}, {1, 0}, {{"gravity", 0.0}, {"restitution", 0.8}}), 5);
        VERIFY_AT(velocityIn(run.end()), 0.2, 0, 1e-15);
    }

    void pegsAreTheirCircles() {
        for (const Point shake : {Point(), Point{0.01, 0.02}}) {
            const Piece field = shaken(pegs({-0.5, 0.5}, 6, 7, 0.03, {0.15, 0.12}), shake, 3);
            Pieces circles = box({-1, -1}, {1, 1});
            for (std::size_t peg = 0; peg < 42; ++peg) {
                circles.push_back(shaken(circle(field.peg(peg / 7, peg % 7), 0.03), shake, 3));
            }
            for (int i = 0; i < 200; ++i) {
                const auto firstBounces = [&](const Pieces& pieces) {
                    return Played(arenaOf(pieces, heading(i) * 0.9, heading(i * i) * 3,
                                          {{"gravity", i % 2 * g}, {"ball_radius", 0.02}}),
                                  3)
                        .events;
                };
                const std::vector<Event> own = firstBounces(plus(box({-1, -1}, {1, 1}), {field}));
                const std::vector<Event> other = firstBounces(circles);
                for (std::size_t bounce = 0; bounce < 3; ++bounce) {
                    VERIFY_NEAR(own.at(bounce).after.t, other.at(bounce).after.t, 1e-10);
                }
            }
        }
    }

    void repeatingPlaneIsAnEndlessField() {
        Piece field = pegs({-20, 20}, 41, 41, 0.3, {1, 1});
        field.staggered = false;
        for (int i = 0; i < 100; ++i) {
            const double gravity = i % 2 * 0.5;
            const Played endless(arenaOf({field}, {0.5, 0.4}, heading(i), {{"gravity", gravity}}), 3);
            const Played cell(arenaOf({circle({}, 0.3)}, {0.5, 0.4}, heading(i),
                                      {{"gravity", gravity}, {"wrap_x", 1.0}, {"wrap_y", 1.0}}),
                              3);
            QCOMPARE(cell.events.size(), endless.events.size());
            const Point place = placeIn(endless.end());
            VERIFY_AT(placeIn(cell.end()), place.x - std::floor(place.x), place.y - std::floor(place.y),
                      1e-7);
            VERIFY_NEAR(cell.end().energy.total() - cell.end().energy.work, 0.5 + 0.4 * gravity, 1e-13);
        }
    }

    void exitsCountBallsAsTheyAreReleased() {
        const Pieces exits{segment({5, 0}, {6, 0}), asExit(segment({-1, 0}, {-0.05, 0})),
                           asExit(segment({-0.05, 0}, {0.25, 0}))};
        const Parameters row =
            arenaOf(exits, {0, g / 2}, {},
                    {{"balls", 10.0}, {"spacing", 0.1}, {"interval", 0.25}, {"ball_radius", 0.3}});
        QVERIFY(arenaModel().start(row)->census() == (Census{9, 1, 0, {0, 0}}));
        QVERIFY(Played(row, 1.6).simulation->census() == (Census{3, 4, 0, {3, 0}}));
        const Played all(row, 10);
        QVERIFY(all.simulation->census() == (Census{0, 0, 2, {5, 3}}));
        for (const Event& event : all.events) {
            VERIFY_NEAR(event.after.t, 1 + 0.25 * static_cast<double>(event.body),
                        1e-12); // the centre reaches it
            QCOMPARE(all.simulation->sample(event.body).state, event.after.state);
            VERIFY_AT(velocityIn(event.after), 0, -g, 1e-11);
        }
    }

    void startsAreAsTheirKindSays() {
        const auto fan = arenaModel().start(
            arenaOf({}, {1, 2}, {2, 0}, {{"start", "fan"}, {"balls", 5.0}, {"spacing", 0.5}}));
        VERIFY_AT(velocityIn(fan->sample(0)), 2 * std::cos(1), -2 * std::sin(1), 1e-15);

        constexpr double count = 40000;
        const auto random = arenaModel().start(arenaOf({circle({1, 2}, 0.1)}, {1, 2}, {5, 0},
                                                       {{"start", "random"},
                                                        {"balls", count},
                                                        {"spread_x", 2.0},
                                                        {"spread_y", 1.0},
                                                        {"random_speed", 3.0},
                                                        {"ball_radius", 0.15}}));
        Point squares;
        Point drift;
        for (std::size_t ball = 0; ball < random->bodyCount(); ++ball) {
            const Point offset = placeIn(random->sample(ball)) - Point{1, 2};
            const Point extra = velocityIn(random->sample(ball)) - Point{5, 0};
            QVERIFY(std::abs(offset.x) <= 1 && std::abs(offset.y) <= 0.5 && norm(offset) >= 0.25);
            VERIFY_NEAR(norm(extra), 3, 1e-14);
            squares = squares + Point{offset.x * offset.x, offset.y * offset.y} / count;
            drift = drift + extra / count;
        }
        const double hole =
            pi * 0.25 * 0.25; // its second moment is a quarter of its area times its radius squared
        VERIFY_AT(squares, (2.0 / 3 - hole / 64) / (2 - hole), (2.0 / 12 - hole / 64) / (2 - hole), 0.005);
        VERIFY_AT(drift, 0, 0, 0.035);

        const Scenario listed = parseScenario(
            R"({"format": "bouncelab", "version": 1, "system": "arena", "parameters": {"start": "listed",
            "balls": 7, "ball_radius": 0.2, "bodies": [{"x": -0.7, "y": 1}, {"x": 0.7, "y": 1, "radius": 0.1, "mass": 3, "spin": 10}]}})",
            "file");
        QCOMPARE(listed.bodyCount(), 2U);
        const Played run(listed.parameters, 0.5);
        VERIFY_NEAR(run.events.at(0).after.state[1], 0.2, 1e-15);
        VERIFY_NEAR(run.events.at(1).after.state[1], 0.1, 1e-15);
        VERIFY_NEAR(run.simulation->sample(1).energy.total(), 3 * g + 0.4 * 3 / 2, 1e-13);
    }

    void refusesBadPiecesByNumberAndName_data() {
        QTest::addColumn<QString>("parameters");
        QTest::addColumn<QStringList>("words");
        QTest::newRow("radius")
            << R"("pieces": [{"type": "segment"}, {"radius": -1, "type": "circle", "name": "Post"}])"
            << QStringList{"pieces.1.radius", "is -1", "Post"};
        QTest::newRow("type") << R"("pieces": [{"type": "cirle", "name": "Post"}])"
                              << QStringList{"pieces.0.type", "circle", "Post"};
        QTest::newRow("restitution") << R"("pieces": [{"type": "arc", "restitution": -1}])"
                                     << QStringList{"pieces.0.restitution", "from 0 to 1"};
        QTest::newRow("pegs")
            << R"("pieces": [{"type": "pegs", "name": "Field", "rows": 100000, "columns": 100000}])"
            << QStringList{R"(piece 0 ("Field"))", "the limit is 100000000"};
        QTest::newRow("dense") << R"("pieces": [{"type": "pegs", "rows": 999, "columns": 999, "radius": 5}])"
                               << QStringList{"pieces.0.pitch_x", "1000 pegs"};
        QTest::newRow("images of pegs")
            << R"("wrap_x": 0.02, "wrap_y": 0.02, "ball_radius": 0.3, "start": "random", "pieces": [{"type": "pegs", "rows": 100, "columns": 100}])"
            << QStringList{"1000 pegs", "longer period"};
        QTest::newRow("images of a wall")
            << R"("wrap_y": 1e-5, "ball_radius": 0.5, "start": "random", "pieces": [{"type": "circle", "radius": 0.01, "x": 0}], "x": 0, "spread_x": 0.01)"
            << QStringList{"no room"};
        QTest::newRow("images") << R"("wrap_x": 0.0005, "wrap_y": 0.0005)"
                                << QStringList{"piece 4", "longer period"};
        QTest::newRow("overlap")
            << R"("ball_radius": 0.1, "balls": 3, "spacing": 0.5, "pieces": [{"type": "circle", "name": "Post", "x": 0.6, "y": 1.5, "radius": 0.05}])"
            << QStringList{"ball 2", R"(overlaps piece 0 ("Post"))"};
        QTest::newRow("no room") << R"("ball_radius": 3, "start": "random")" << QStringList{"no room"};
        QTest::newRow("no bodies") << R"("start": "listed")" << QStringList{"bodies", "empty"};
    }
    void refusesBadPiecesByNumberAndName() {
        QFETCH(QString, parameters);
        QFETCH(QStringList, words);
        const QString message = refusalOf(parameters.toStdString());
        for (const QString& word : words) {
            QVERIFY2(message.contains(word), qPrintable(message));
        }
    }

    void aWallThatIsNamedLikeAnothersNumberHasItsOwnForce() {
        const Model& arena = modelNamed("arena");
        const std::vector<WallGroup> walls =
            arena.abilities.walls(arena.defaults().with("pieces.0.name", "1").with("pieces.1.name", ""));
        QCOMPARE(walls[0].pieces, std::vector<std::size_t>{0});
        QCOMPARE(walls[1].pieces, std::vector<std::size_t>{1});
        QCOMPARE(walls[1].key, "#1");
    }

    void warnsOfAnExitThatNoBallCanReach() {
        for (const double level : {0.0, 0.09, 0.11}) {
            const Parameters parameters =
                arenaOf({segment({-1, 0}, {1, 0}), asExit(segment({-1, level}, {1, level}))}, {0, 1}, {},
                        {{"ball_radius", 0.1}});
            QCOMPARE(arenaModel().abilities.advise(parameters).empty(),
                     Played(parameters, 5).simulation->census()->exits[0] == 1);
        }
    }

    void faultyDrawingStopsAtOnce() {
        const Played run(arenaOf({circle({}, 1)}, {0, 1.05}, {}, {{"ball_radius", 0.1}}), 1);
        QVERIFY2(run.stop.contains("overlaps piece 0"), qPrintable(run.stop));
    }
};

QTEST_APPLESS_MAIN(ArenaTest)
#include "arena_test.moc"
