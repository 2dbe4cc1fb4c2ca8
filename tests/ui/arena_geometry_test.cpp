#include "core/systems/arena/event_kind.h"
#include "tests/support/checks.h"
#include "tests/support/drawings.h"
#include "ui/tools/arena/ball_placing.h"
#include "ui/tools/arena/ball_seat.h"
#include "ui/tools/arena/geometry/draft.h"
#include "ui/tools/arena/geometry/grip.h"
#include "ui/tools/arena/geometry/loose_ends.h"
#include "ui/tools/arena/geometry/smooth_curves.h"

#include <numbers>
#include <random>

using namespace bouncelab;
using namespace bouncelab::sketch;
using std::numbers::pi;

namespace {

constexpr SnapRules everything{.reach = 0.05, .grid = 0.05, .ends = true, .tangents = true};

Piece circleAt(Point centre, double radius) {
    return {.type = PieceType::Circle, .centre = centre, .radius = radius};
}

Pieces oneOfEach() {
    return {segmentBetween({0.1, 0.2}, {0.9, 0.5}),
            circleAt({0.3, -0.4}, 0.6),
            {.type = PieceType::Arc, .centre = {-0.2, 0.1}, .radius = 0.7, .start = 2.5, .end = 0.4},
            {.type = PieceType::Ellipse, .centre = {0.2, 0.3}, .radii = {0.8, 0.3}, .angle = 0.6},
            {.type = PieceType::Curve, .points = {{{-1, 0}, {0, 1.5}, {0.2, -1}, {1, 0.4}}}}};
}

/// By brute force, with none of the editor's own searches. It errs by less than 2e-4.
double distanceTo(const Pieces& pieces, Point point) {
    double least = HUGE_VAL;
    for (const Piece& piece : pieces) {
        for (int i = 0; i <= 20000; ++i) {
            least = std::min(least, norm(piece.at(i / 20000.0) - point));
        }
    }
    return least;
}

/// The greatest angle at a joint of curves, from their control points; infinite if one has a gap.
double worstKink(const Pieces& curves) {
    double worst = 0;
    for (std::size_t i = 1; i < curves.size(); ++i) {
        const auto& before = curves[i - 1].points;
        const auto& after = curves[i].points;
        worst = std::max(worst, before[3] != after[0]
                                    ? HUGE_VAL
                                    : norm(unit(before[3] - before[2]) - unit(after[1] - after[0])));
    }
    return worst;
}

Pieces drawn(Mode mode, const Plan& plan, std::initializer_list<Point> clicks) {
    Draft draft(mode);
    Pen pen{{}, {plan, everything}, 0.005};
    for (const Point click : clicks) {
        pen.place = click;
        draft.place(pen);
    }
    return draft.pieces(pen);
}

Pieces dragged(Plan plan, const Indices& selection, Handle::Kind kind, Point near, Point shift) {
    std::vector<Handle> handles = handlesOf(plan, selection, 0.05);
    handles.push_back({.place = near});
    std::erase_if(handles, [&](const Handle& one) { return one.kind != kind; });
    const Handle handle =
        std::ranges::min(handles, {}, [&](const Handle& one) { return norm(one.place - near); });
    for (const auto& [index, piece] : Grip(plan, selection, handle).moved(shift, everything, false).changes) {
        plan.pieces[index] = piece;
    }
    return plan.pieces;
}

} // namespace

/// The editor's geometry, against theory and brute force.
class ArenaGeometryTest : public QObject {
    Q_OBJECT

private slots:
    void theNearestPointIsThatOfBruteForce() {
        std::mt19937 random(1);
        std::uniform_real_distribution<double> anywhere(-1.5, 1.5);
        for (const Piece& piece : oneOfEach()) {
            for (int trial = 0; trial < 60; ++trial) {
                const Point point{anywhere(random), anywhere(random)};
                VERIFY_NEAR(norm(nearestPoint(piece, point) - point), distanceTo({piece}, point), 2e-4);
            }
        }
    }

    void aMappedPieceHoldsItsMappedPoints() {
        const Point pivot{0.4, -0.3};
        for (const Transform& map :
             {Transform{{0, 0}, {0.3, 0.7}}, Transform::turning(pivot, 2.2),
              Transform::scaling(pivot, {-1, 1}), Transform::scaling(pivot, {1, -1}),
              Transform::scaling(pivot, {0.5, 0.5}), Transform::scaling(pivot, {-1.3, 0.6})}) {
            for (const Piece& piece : oneOfEach()) {
                const bool bendsOutOfShape = piece.type == PieceType::Arc && map.xAxis.x == -1.3;
                for (double share = 0; share <= 1; share += bendsOutOfShape ? 0.5 : 0.125) {
                    const Point way = piece.at(share) - map.from;
                    VERIFY_NEAR(distanceTo({map(piece)}, map.to + map.xAxis * way.x + map.yAxis * way.y), 0,
                                2e-4);
                }
            }
        }
    }

    void movesAndRightAnglesKeepShortDecimals() {
        QVERIFY((Transform{{}, {0.2, 0.1}}(Point{0.1, 0.7}) == Point{0.3, 0.8}));
        QVERIFY((Transform::turning({0.1, 0.1}, pi / 2)(Point{0.4, 0.2}) == Point{0, 0.4}));
        QVERIFY((onGrid({0.31, -0.69}, 0.05) == Point{0.3, -0.7}));
        QVERIFY((Transform{{}, {0, 1}}(Point{pi, 0}).x == pi));
    }

    void aPointSnapsToTheBitsOfAnEnd() {
        const Point end{1 / 3.0, std::sqrt(2)};
        const Plan plan({segmentBetween({-1, 0}, end)});
        QVERIFY(drawn(Mode::Line, plan, {end + Point{0.02, -0.03}, {2, 0}}).at(0).points[0] == end);
        const Plan two({plan.pieces[0], segmentBetween({1.1, 0.7}, {2, 0})});
        QVERIFY(dragged(two, {1}, Handle::Kind::Body, {1.5, 0.4}, {-0.75, 0.7}).at(1).points[0] == end);
    }

    void aLineSnapsToTheTangentOfACircleOrEllipse() {
        // From (2, 0) the tangent touches the unit circle at 60°, and squeezing the plane keeps it one.
        for (const double height : {1.0, 0.5}) {
            const Plan plan({Transform::scaling({}, {1, height})(circleAt({}, 1))});
            const Point touch{0.5, height * std::sqrt(0.75)};
            VERIFY_NEAR(
                norm(drawn(Mode::Line, plan, {{2, 0}, touch + Point{0.03, 0.01}}).at(0).points[1] - touch), 0,
                1e-15);
        }
    }

    void linesArcsAndCurvesGoOnSmoothly() {
        const Point way = unit({3, -2});
        Plan plan({segmentBetween({-1.5, 1}, {0, 0})});
        const Piece arc = drawn(Mode::Arc, plan, {{0.01, 0}, {1, 0}, {0.5, -0.2}}).at(0);
        VERIFY_NEAR(dot(way, arc.centre), 0, 1e-15);
        VERIFY_NEAR(norm(arc.at(0)) + norm(arc.at(1) - Point{1, 0}), 0, 1e-15);

        plan = Plan({plan.pieces[0], arc});
        const auto line = drawn(Mode::Line, plan, {{1, 0.01}, {1.6, 0.42}}).at(0).points;
        VERIFY_NEAR(dot(unit(line[1] - line[0]), line[0] - arc.centre), 0, 1e-15);
        const auto curve = drawn(Mode::Curve, plan, {{1, 0.01}, {2, 0.2}}).at(0).points;
        VERIFY_NEAR(dot(unit(curve[1] - curve[0]), curve[0] - arc.centre), 0, 1e-15);
    }

    void aBallSlidesOverWhatWasDrawnSmoothly() {
        Pieces park{segmentBetween({-2, 2}, {-1, 0.6})};
        const auto goOn = [&](Mode mode, std::initializer_list<Point> clicks) {
            const Pieces more = drawn(mode, Plan(park), clicks);
            park.insert(park.end(), more.begin(), more.end());
        };
        goOn(Mode::Arc, {{-1, 0.6}, {0.5, 0.35}, {-0.3, 0.15}});
        goOn(Mode::Line, {{0.5, 0.35}, {1.5, 1.07}});
        goOn(Mode::Curve, {park.back().at(1), {2, 1.7}, {2.2, 2.5}});
        for (const double radius : {0.0, 0.05}) {
            const Point start = park[0].at(0.1) + leftOf(tangentAt(park[0], 0)) * radius;
            std::vector<Event> events;
            runTo(*arenaModel().start(testing::arenaOf(park, start, {}, {{"ball_radius", radius}})), 20,
                  &events);
            QVERIFY(std::ranges::all_of(
                events, [](const Event& event) { return is(event, arena::EventKind::Slide); }));
            QVERIFY(std::ranges::count(events, 3U, &Event::piece) > 3);
        }
    }

    void aBallIsSetDownOnTheWallThatItWouldOverlap() {
        const Plan plan({segmentBetween({0, 3}, {4, 0})});
        VERIFY_NEAR(norm(seatAt(plan, {2, 1.499}, 0.1, 0.01) - Point{2.06, 1.58}), 0, 1e-3);
        VERIFY_NEAR(norm(seatAt(plan, {1.97, 1.46}, 0.1, 0.01) - Point{1.94, 1.42}), 0, 1e-14);
        QVERIFY(seatAt(plan, {2, 2}, 0.1, 0.01) == (Point{2, 2}));
        for (const Piece& piece : oneOfEach()) {
            const Point seat = seatAt(Plan({piece}), piece.at(0.3), 0.02, 0.01);
            QVERIFY(arenaModel().check(testing::arenaOf({piece}, seat, {}, {{"ball_radius", 0.02}})).empty());
            VERIFY_NEAR(distanceTo({piece}, seat), 0.02, 2e-4);
        }
    }

    void aCircleSnapsToTouchALine() {
        const Plan plan({segmentBetween({-2, -1}, {2, 1}), circleAt({0, 2}, 0.5)});
        VERIFY_NEAR(drawn(Mode::Circle, plan, {{0, -1}, {0.9, -1}}).at(0).radius, 2 / std::sqrt(5), 1e-15);
        const Point centre = dragged(plan, {1}, Handle::Kind::Body, {0, 2.5}, {0, -1.43}).at(1).centre;
        VERIFY_NEAR(cross(unit({2, 1}), centre), 0.5, 1e-15);
    }

    void curvesThroughPointsOfACircleAreNearlyThatCircle() {
        const Plan plan;
        Pieces curves = drawn(Mode::Curve, plan, {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1.01, 0}});
        QCOMPARE(curves.size(), 4U);
        for (const Piece& curve : curves) {
            VERIFY_NEAR(norm(curve.at(0.2)), 1, 3e-4); // the known error of a cubic quarter circle
        }
        curves.push_back(curves.front());
        VERIFY_NEAR(worstKink(curves), 0, 1e-15);
    }

    void aShakyStrokeBecomesAFewSmoothCurves() {
        constexpr double pixel = 0.005;
        std::vector<Point> stroke;
        for (double x = 0; x <= 3; x += 0.007) {
            stroke.push_back(onGrid({x, 0.4 * std::sin(2 * pi * x / 1.5)}, pixel));
        }
        const Plan plan;
        const Pieces curves = curvesAlong(stroke, 4 * pixel, {plan, everything});
        QVERIFY2(curves.size() >= 2 && curves.size() <= 8, qPrintable(QString::number(curves.size())));
        VERIFY_NEAR(worstKink(curves), 0, 1e-14);
        QVERIFY(curves.front().points[0] == stroke.front() && curves.back().points[3] == stroke.back());
        for (std::size_t i = 0; i < stroke.size(); i += 5) {
            VERIFY_NEAR(distanceTo(curves, stroke[i]), 0, 5 * pixel);
        }
    }

    void anyScribbleGivesSoundCurves() {
        std::mt19937 random(2);
        const Plan plan;
        for (int trial = 0; trial < 300; ++trial) {
            std::vector<Point> stroke(2 + random() % 8);
            for (Point& point : stroke) {
                point = Point{static_cast<double>(random() % 4), static_cast<double>(random() % 2)} * 0.03;
            }
            for (const Pieces& curves :
                 {curvesAlong(stroke, 0.02, {plan, everything}), curvesThrough(stroke, {plan, everything})}) {
                for (const Piece& curve : curves) {
                    QVERIFY(norm(curve.points[1]) + norm(curve.points[2]) < 2);
                }
            }
        }
    }

    void joinedEndsMoveTogether() {
        const Plan plan({segmentBetween({-1, 1}, {0, 0}),
                         arcBetween({0, 0}, {1, 0}, 2),
                         {.type = PieceType::Curve, .points = {{{0, -1}, {0.5, -1}, {0, -0.5}, {0, 0}}}}});
        const Pieces moved = dragged(plan, {0}, Handle::Kind::End, {0, 0}, {0.21, 0.39});
        const Point joint{0.2, 0.4};
        QVERIFY(moved[0].points[1] == joint && moved[2].points[3] == joint);
        VERIFY_NEAR(norm(moved[1].at(0) - joint) + norm(moved[1].at(1) - Point{1, 0}), 0, 2e-15);
        QVERIFY(plan.joinedTo({2}) == (Indices{0, 1, 2}));
    }

    void aSmoothJointOfCurvesStaysSmooth() {
        const Plan plan(drawn(Mode::Curve, Plan(), {{0, 0}, {1, 1}, {2, 0}}));
        const Pieces moved = dragged(plan, {0}, Handle::Kind::Control, plan.pieces[0].points[2], {0, 0.3});
        QVERIFY(moved[1].points[1].y < 0.8);
        VERIFY_NEAR(worstKink(moved), 0, 1e-15);
    }

    void onlyEndsThatNearlyMeetAreGaps() {
        const auto gapsWith = [](Point end) {
            return gapsIn(Plan({segmentBetween({-1, 0}, {1, 0}), segmentBetween({0, 1}, end)}));
        };
        QVERIFY(gapsWith({1, 0}).empty());        // joined
        QVERIFY(gapsWith({0.3, 0}).empty());      // standing on it
        QVERIFY(gapsWith({0.3, -0.01}).empty());  // crossing it
        QVERIFY(gapsWith({1.01, -0.01}).empty()); // running past its end
        QVERIFY(gapsWith({0.3, 0.2}).empty());    // plainly apart
        QCOMPARE(gapsWith({0.3, 0.01}).size(), 1U);
        QCOMPARE(gapsWith({0.3, 1e-9}).at(0).width, 1e-9);
        QCOMPARE(gapsWith({1.01, 0}).size(), 2U);
        QVERIFY(gapsIn(Plan({arcBetween({-1, 0}, {1, 0}, pi), segmentBetween({1, 0}, {-1, 0})})).empty());
        QCOMPARE(gapsIn(Plan({arcBetween({0, 0}, {0.01, 0}, 2 * pi - 0.01)})).size(), 2U);
    }

    void oneGapIsFoundAmongTheMostPieces() {
        Pieces ring;
        const auto corner = [](std::size_t i) {
            return heading(2 * pi * static_cast<double>(i % arena::mostPieces) / arena::mostPieces);
        };
        for (std::size_t i = 0; i < arena::mostPieces; ++i) {
            ring.push_back(segmentBetween(corner(i), corner(i + 1)));
        }
        ring[777].points[1] = ring[777].at(0.9);
        const std::vector<Gap> gaps = gapsIn(Plan(ring));
        QCOMPARE(gaps.size(), 2U);
        VERIFY_NEAR(gaps[0].width, 0.2 * pi / arena::mostPieces, 1e-12);
    }
};

QTEST_GUILESS_MAIN(ArenaGeometryTest)
#include "arena_geometry_test.moc"
