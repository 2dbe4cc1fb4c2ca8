#include "core/base/errors.h"
#include "core/systems/arena/arena_model.h"
#include "core/systems/bowl/bowl_model.h"
#include "tests/support/checks.h"

using namespace bouncelab;
using namespace bouncelab::testing;

/// A bowl that is turned into an arena, against the bowl's own solver.
class BowlDrawingTest : public QObject {
    Q_OBJECT

private slots:
    void theBallsMoveAlike_data() {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<double>("depth");
        QTest::addColumn<double>("ceiling");
        QTest::addColumn<double>("speed");
        QTest::newRow("circle") << "circle" << 1.0 << 1.5 << 4.0;
        QTest::newRow("circle with a lid") << "circle" << 1.0 << 1.0 << 4.0;
        QTest::newRow("wedge") << "wedge" << 0.7 << 1.5 << 4.0;
        QTest::newRow("parabola") << "parabola" << 0.6 << 1.5 << 4.0;
        QTest::newRow("ellipse") << "ellipse" << 1.4 << 3.0 << 1.0;
        QTest::newRow("ellipse with a lid") << "ellipse" << 1.4 << 1.4 << 4.0;
    }

    void theBallsMoveAlike() {
        QFETCH(QString, shape);
        QFETCH(double, depth);
        QFETCH(double, ceiling);
        QFETCH(double, speed);
        const Parameters bowl = parametersOf(bowlModel(), {{"shape", shape.toStdString()},
                                                           {"depth", depth},
                                                           {"ceiling", ceiling},
                                                           {"vx", speed},
                                                           {"vy", speed},
                                                           {"gravity", 7.0},
                                                           {"restitution", 0.95},
                                                           {"balls", 3.0},
                                                           {"spacing", 0.1}});
        const Parameters drawing = bowlModel().abilities.asDrawing(bowl).value();
        QVERIFY(arenaModel().check(drawing).empty());
        const auto original = bowlModel().start(bowl);
        const auto drawn = arenaModel().start(drawing);
        runTo(*original, 3);
        runTo(*drawn, 3);
        QVERIFY(original->eventCount() >= 9);
        QCOMPARE(drawn->eventCount(), original->eventCount());
        for (std::size_t ball = 0; ball < 3; ++ball) {
            for (std::size_t column = 0; column < 4; ++column) {
                VERIFY_NEAR(drawn->sample(ball).state[column], original->sample(ball).state[column], 1e-9);
            }
        }
    }

    void whatNoArenaCanHoldIsRefused() {
        for (const Parameters& bowl : {parametersOf(bowlModel(), {{"shape", "ellipse"}, {"depth", 0.5}}),
                                       parametersOf(bowlModel(), {{"balls", 1e7}})}) {
            QVERIFY_THROWS_EXCEPTION(InputError, bowlModel().abilities.asDrawing(bowl));
        }
    }
};

QTEST_GUILESS_MAIN(BowlDrawingTest)
#include "bowl_drawing_test.moc"
