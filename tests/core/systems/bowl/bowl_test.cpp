#include "tests/core/systems/bowl/bowl_support.h"
#include "tests/support/reference_case.h"

#include <fmt/format.h>

#include <numbers>

using namespace bouncelab;
using namespace bouncelab::testing;
using bowl::EventKind;
using bowl::is;

namespace {

constexpr double g = 9.81;

std::string kindsOf(const std::vector<Event>& events) {
    std::string names;
    for (const Event& event : events) {
        names += (names.empty() ? "" : " ") + bowlModel().info.eventKinds[event.kind];
    }
    return names;
}

Parameters hardCase(double x, double vx, double vy, double gravity) {
    return bowlWith(
        {{"ceiling", 2.0}, {"x", x}, {"height", 1.0}, {"vx", vx}, {"vy", vy}, {"gravity", gravity}});
}

} // namespace

class BowlTest : public QObject {
    Q_OBJECT

private slots:
    void matchesReference() {
        QCOMPARE(referenceCases("bowl").size(), 11U);
        for (const std::string& name : referenceCases("bowl")) {
            const std::string fault = referenceFault(name);
            QVERIFY2(fault.empty(), fmt::format("{}: {}", name, fault).c_str());
        }
    }

    void solvesTheHardCases() {
        const auto expect = [](const Parameters& start, const std::string& kinds, double t,
                               const State& after) {
            for (const char* precision : {"double", "32", "100"}) {
                const auto events = eventsUntil(start.with("precision", precision), t + 0.01);
                QCOMPARE(kindsOf(events), kinds);
                VERIFY_NEAR(events.back().after.t, t, 1e-14);
                VERIFY_NEAR(distance(events.back().after.state, after), 0, 1e-14);
            }
        };
        expect(hardCase(0, 2, 2.5, 2), "ceiling wall", 0.5, {1, 2, -2, -1.5});
        expect(hardCase(0, 1, 1, 2), "wall", 1, {1, 1, -1, -1});
        expect(hardCase(0, 0, 4.5, 10), "ceiling", 0.4, {0, 2, 0, -0.5});
        expect(hardCase(0.6, 0, 0, 10), "bowl", 0.4, {0.6, 0.2, -3.84, 1.12});
    }

    void printsTheClassicTable() {
        const Parameters classic = bowlWith(
            {{"radius", 320.5}, {"ceiling", 700.0}, {"height", 530.0}, {"gravity", 100.0}, {"x", -1e-9}});
        // t, x, and v per millisecond, as published.
        const std::vector<std::array<double, 3>> published{
            {3.26, -1.00e-9, 0},         {9.77, 1.22e-8, 2.03e-12},   {16.28, -1.36e-7, -2.28e-11},
            {22.78, 1.52e-6, 2.54e-10},  {29.29, -1.69e-5, -2.83e-9}, {35.80, 1.89e-4, 3.16e-8},
            {42.32, -2.10e-3, -3.52e-7}, {48.82, 2.34e-2, 3.92e-6},   {55.34, -2.61e-1, -4.37e-5},
            {61.85, 2.91, 4.87e-4}};
        const auto events = eventsUntil(classic, 63);
        QCOMPARE(events.size(), published.size());
        const auto log = bowlModel().abilities.bounceLog(classic);
        for (std::size_t i = 0; i < events.size(); ++i) {
            const std::vector<double> row = log->add(events[i]).value();
            const auto [t, x, v] = published[i];
            QCOMPARE(row.size(), log->columns().size());
            VERIFY_NEAR(row[0], t, 0.01 * t);
            VERIFY_NEAR(row[1], x, 0.01 * std::abs(x));
            VERIFY_NEAR(row[2], 1000 * v, 10 * std::abs(v));
            QCOMPARE(std::isnan(row[3]), i < 1);
            QCOMPARE(std::isnan(row[4]), i < 2);
            if (i > 1) {
                VERIFY_NEAR(row[3], -11.14, 0.11);
                VERIFY_NEAR(row[4], -11.14, 0.11);
                VERIFY_NEAR(row[5], 5.976, 0.06);
            }
        }
    }

    void isTheSameAtEveryScale() {
        for (const char* shape : bowlShapes) {
            const auto scaled = [&](double size) {
                State s = sampleAt(bowlWith({{"shape", shape},
                                             {"radius", size},
                                             {"depth", 0.8 * size},
                                             {"ceiling", 3 * size},
                                             {"x", 0.3 * size},
                                             {"height", 1.5 * size},
                                             {"restitution", 0.4}}),
                                   4 * std::sqrt(size))
                              .state;
                return State{s[0] / size, s[1] / size, s[2] / std::sqrt(size), s[3] / std::sqrt(size)};
            };
            VERIFY_NEAR(distance(scaled(1e-8), scaled(1)), 0, 1e-9);
            VERIFY_NEAR(distance(scaled(1e8), scaled(1)), 0, 1e-9);
        }
    }

    void keepsTheParabolasSecondInvariant() {
        const auto invariant = [](const State& s) {
            const double aboveFocus = s[1] - 0.25;
            return s[2] * (s[0] * s[3] - aboveFocus * s[2]) + g * s[0] * s[0] / 2;
        };
        const auto events = eventsUntil(bowlWith({{"shape", "parabola"}}), 5000);
        QVERIFY(events.size() > 9000);
        for (const Event& event : events) {
            VERIFY_NEAR(invariant(event.after.state) / invariant({0.3, 0.9}), 1, 1e-10);
        }
    }

    void endsItsBouncesWhenTheirSumSays() {
        for (const char* shape : bowlShapes) {
            for (const double e : {0.0, 0.5, 0.9}) {
                const auto events =
                    eventsUntil(bowlWith({{"shape", shape}, {"x", 0.0}, {"restitution", e}}), 20);
                QVERIFY(
                    is(events.back(), shape == std::string("wedge") ? EventKind::Rest : EventKind::Slide));
                VERIFY_NEAR(events.back().after.t, std::sqrt(1.8 / g) * (1 + e) / (1 - e), 1e-10);
                VERIFY_NEAR(distance(events.back().after.state, {}), 0, 1e-15);
            }
        }
    }

    void endsItsBouncesAtASharpBend() {
        const Parameters flat = bowlWith({{"shape", "ellipse"},
                                          {"depth", 4e-6},
                                          {"ceiling", 1e-5},
                                          {"height", 1e-5},
                                          {"x", -0.9999999999999997},
                                          {"restitution", 0.1}});
        std::vector<Event> events;
        QVERIFY(bowlModel().start(flat)->advanceTo(0.01, 100'000, &events));
        QVERIFY(is(events.back(), EventKind::Slide));
    }

    void slidesAsAPendulumSwings() {
        // From 60° the period is 4·√(R/g)·K(sin 30°).
        const double period = 4 / std::sqrt(g) * 1.685750354812596;
        const State start{std::sqrt(0.75), 0.5};
        const Parameters parameters = bowlWith({{"x", start[0]}, {"height", start[1]}});
        QCOMPARE(kindsOf(eventsUntil(parameters, 100)), "slide");
        VERIFY_NEAR(distance(sampleAt(parameters, 100 * period).state, start), 0, 1e-10);
        VERIFY_NEAR(distance(sampleAt(parameters.with("precision", "100"), period).state, start), 0, 1e-13);
        VERIFY_NEAR(sampleAt(parameters, 1e4).energy.total(), g / 2, 1e-10);
    }

    void slidesPastTheRimAndBack() {
        const Parameters fast = bowlWith({{"x", 0.0}, {"height", 0.0}, {"vx", 5.0}});
        const auto events = eventsUntil(fast, 1.2);
        QCOMPARE(kindsOf(events), "slide lift slide");
        const double rise = std::sqrt(25 - 2 * g);
        VERIFY_NEAR(distance(events[1].after.state, {1, 1, 0, rise}), 0, 1e-13);
        VERIFY_NEAR(events[2].after.t - events[1].after.t, 2 * rise / g, 1e-13);

        // Without gravity: a quarter turn, up to the ceiling and back, and a half turn.
        const auto weightless = eventsUntil(fast.with("gravity", 0.0), 1.8);
        QCOMPARE(kindsOf(weightless), "slide lift ceiling slide lift");
        VERIFY_NEAR(weightless.back().after.t, (1.5 * std::numbers::pi + 4) / 5, 1e-13);

        // A parabola's rim is a corner, with the slope 2.
        const auto cornered = eventsUntil(fast.with("shape", "parabola"), 0.45);
        QCOMPARE(kindsOf(cornered), "slide lift wall");
        VERIFY_NEAR(distance(cornered[2].after.state, {1, 1, -rise / std::sqrt(5), 2 * rise / std::sqrt(5)}),
                    0, 1e-13);
    }

    void hasAnAnswerInTheWedgesTip() {
        const Parameters wedge = bowlWith({{"shape", "wedge"}, {"x", 0.0}});
        VERIFY_NEAR(distance(eventsUntil(wedge, 0.5).at(0).after.state, {0, 0, 0, std::sqrt(1.8 * g)}), 0,
                    1e-14);

        // A ball slides 0.5 down a face of slope m in √((1 + m²)/(g·m))·√(2·x).
        const auto slideDown = [&](double slope, double e) {
            return eventsUntil(
                wedge.with("depth", slope).with("x", 0.5).with("height", slope / 2).with("restitution", e),
                std::sqrt((1 + slope * slope) / (g * slope)) + 1e-9);
        };
        QCOMPARE(kindsOf(slideDown(2, 0)), "slide rest");
        // Bounces that gather in a narrow tip would go on for some 1e12 impacts before the speed is gone.
        const auto jammed =
            eventsUntil(wedge.with("radius", 1e-5).with("x", 1e-6).with("restitution", 0.3), 1);
        QVERIFY(is(jammed.back(), EventKind::Rest) && jammed.size() < 1000);
        const auto open = slideDown(0.5, 0);
        QCOMPARE(kindsOf(open), "slide lift bowl slide");
        // The faces' directions differ by an angle whose cosine is 0.6.
        VERIFY_NEAR(open.back().after.energy.kinetic, 0.36 * g * 0.25, 1e-14);
        const auto elastic = slideDown(3, 1);
        QVERIFY(elastic.back().after.state[3] > 0);
        VERIFY_NEAR(elastic.back().after.energy.total(), 1.5 * g, 1e-13);
    }

    void stopsInTheCornerOfRimAndCeiling() {
        // Impact by impact, so thin a corner would take some 1e11 of them to stop the ball.
        for (const char* shape : {"parabola", "wedge"}) {
            const Parameters thin = bowlWith({{"shape", shape},
                                              {"depth", 1e-5},
                                              {"ceiling", 1e-5},
                                              {"height", 1e-5},
                                              {"x", 1 - 1e-9},
                                              {"vy", -1e-5},
                                              {"vx", 1.0},
                                              {"restitution", 0.5}});
            std::vector<Event> events;
            QVERIFY(bowlModel().start(thin)->advanceTo(1e-6, 100'000, &events));
            QVERIFY(is(events.back(), EventKind::Slide));
            VERIFY_NEAR(distance(events.back().after.state, {1, 1e-5, 0, 0}), 0, 1e-11);
        }
    }

    void namesTheValueAtFault() {
        const auto blamed = [](Changes changes) {
            const auto problems = bowlModel().check(bowlWith(changes));
            return problems.empty() ? std::string() : problems.front().key;
        };
        QCOMPARE(blamed({{"x", 1.5}}), "x");
        QCOMPARE(blamed({{"height", 0.01}}), "height");
        QCOMPARE(blamed({{"height", 4.0}}), "height");
        QCOMPARE(blamed({{"ceiling", 0.95}}), "ceiling");
        QCOMPARE(blamed({{"balls", 3.0}, {"spacing", 0.7}}), "spacing");
        QCOMPARE(blamed({{"balls", 2.0}, {"spacing", 0.7}, {"x", -0.3}}), "spacing");
        QCOMPARE(blamed({{"balls", 1e5}, {"precision", "32"}}), "balls");
        QCOMPARE(blamed({{"gravity", 1e-200}}), "gravity");
        QCOMPARE(blamed({{"shape", "wedge"}, {"depth", 1e-8}}), "depth");
        QCOMPARE(blamed({{"x", 0.6}, {"height", 0.2}}), "");
    }

    void switchesBetweenCentreAndSide() {
        const Parameters centred = bowlModel().abilities.switchStart(bowlModel().defaults()).value();
        QCOMPARE(centred.number("x"), 0);
        QVERIFY(bowlModel().abilities.switchStart(centred) == bowlModel().defaults());
        const Parameters low = bowlModel().abilities.switchStart(centred.with("height", 1e-3)).value();
        QVERIFY(low.number("x") > 0 && bowlModel().check(low).empty());
    }

    void drawsTheCurveAtAnyZoom() {
        const auto stage = bowlModel().stage(bowlModel().defaults(), 30);
        QVERIFY(stage->bounds().y.high >= 1 && stage->bounds().y.high < 1.3);
        for (const double span : {1.0, 1e-3, 1e-12}) {
            const Box visible{{-0.6 - span, -0.6 + span}, {0.2 - span, 0.2 + span}};
            const auto points = std::get<Path>(stage->draw({}, {visible}).back()).points;
            QVERIFY(points.size() < 1000);
            const auto right = std::ranges::find_if(points, [](Point p) { return p.x > -0.6; });
            const Point left = *std::prev(right);
            VERIFY_NEAR(left.y + (right->y - left.y) * (-0.6 - left.x) / (right->x - left.x), 0.2,
                        span / 2000);
        }
    }
};

QTEST_APPLESS_MAIN(BowlTest)
#include "bowl_test.moc"
