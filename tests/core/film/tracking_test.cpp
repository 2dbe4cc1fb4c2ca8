// The ball that is found, against the one that was painted.

#include "core/base/task.h"
#include "core/film/tracking.h"
#include "core/import/data_files.h"
#include "core/measure/fit.h"
#include "tests/support/checks.h"
#include "tests/support/film_files.h"
#include "tests/support/made_film.h"

#include <QTemporaryDir>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

using Second = FilmPlan::Second;

FitResult fitOf(const QString& path, const Parameters& options = Parameters(readingOptions())) {
    return fitReadings(importData(path.toStdString(), options)->readings, Parameters(fitOptions()));
}

QString refusalOf(const FilmPlan& plan) {
    MadeFilm film(plan);
    return refusalThrownBy<BallNotFound>([&] { trackBall(film); });
}

/// The share of the points that lie within a quarter of the ball's diameter of its centre.
double shareOnTheBall(const FilmTrack& track, const MadeFilm& truth) {
    const auto near = std::ranges::count_if(track, [&](const TrackPoint& point) {
        return norm(point.seenAt() - truth.ballSeenAt(point.time)) < truth.diameterAt(point.time) / 4;
    });
    return static_cast<double>(near) / static_cast<double>(track.size());
}

} // namespace

class TrackingTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    [[nodiscard]] QString encoded(const FilmPlan& plan) const {
        const QString path = folder_.filePath("film.mp4");
        writeFilm(plan, path);
        return path;
    }

private slots:
    void eachHardshipLeavesTheRestitution_data() {
        QTest::addColumn<FilmPlan>("plan");
        QTest::newRow("none") << FilmPlan{};
        QTest::newRow("white") << FilmPlan{.ball = {230, 128, 128}};
        QTest::newRow("black") << FilmPlan{.ball = {30, 128, 128}};
        QTest::newRow("as bright as the wall") << FilmPlan{.ball = {135, 95, 160}, .shading = 0};
        QTest::newRow("patterned") << FilmPlan{.diameter = 0.09, .isPatterned = true};
        QTest::newRow("small") << FilmPlan{.diameter = 0.02};
        QTest::newRow("hand") << FilmPlan{.hasHand = true};
        QTest::newRow("passer-by") << FilmPlan{.hasPasserBy = true};
        QTest::newRow("shadow") << FilmPlan{.shadow = 0.4};
        QTest::newRow("reflection") << FilmPlan{.reflection = 0.5};
        QTest::newRow("a second ball rolls") << FilmPlan{.second = Second::Rolling};
        QTest::newRow("blur") << FilmPlan{.shutter = 0.9};
        QTest::newRow("shake") << FilmPlan{.furniture = 20, .shake = 0.01};
        QTest::newRow("changing light") << FilmPlan{.flicker = 0.05, .exposureChange = 0.25};
        QTest::newRow("long waits") << FilmPlan{.duration = 14, .release = 6, .hasHand = true};
        QTest::newRow("sideways") << FilmPlan{.start = {0.1, 0.12}, .sideways = 0.2};
        QTest::newRow("leaves the frame") << FilmPlan{.duration = 4, .start = {0.3, -0.9}};
        QTest::newRow("slow motion") << FilmPlan{.duration = 2.2, .slowness = 4, .release = 0.2};
        QTest::newRow("varying rate") << FilmPlan{.rate = 60, .halvedFrom = 1.2};
        QTest::newRow("repeated frames") << FilmPlan{.rate = 60, .freshShare = 0.5};
        QTest::newRow("tilted camera") << FilmPlan{.keystone = 0.12};
    }
    void eachHardshipLeavesTheRestitution() {
        QFETCH(const FilmPlan, plan);
        MadeFilm film(plan);
        const FoundBall ball = trackBall(film);
        QVERIFY(!ball.swings && ball.track.size() > 30);
        VERIFY_NEAR(shareOnTheBall(ball.track, film), 1, 0.05);
        VERIFY_NEAR(ball.diameter, film.diameterAt(ball.track[ball.track.size() / 2].time),
                    3 * ball.diameterError);
        const Estimate found = fitOf(encoded(plan)).estimate("restitution");
        VERIFY_NEAR(found.value, plan.restitution, std::min(3 * found.error.value_or(0), 0.01));
    }

    // The track is smooth, but one rebound cannot tell drag and a tilted camera from the ball's own loss.
    void aShortTrackIsNotTakenForASureOne() {
        const FilmPlan plan{
            .duration = 1.6, .restitution = 0.7, .drag = 0.1, .diameter = 0.09, .keystone = 0.08};
        const FitResult fit = fitOf(encoded(plan));
        const Estimate& found = fit.estimate("restitution");
        VERIFY_NEAR(found.value, plan.restitution, 1.96 * found.error.value_or(0));
        QVERIFY(fit.remarks.front().warning);
    }

    void aMassOnASpringGivesItsFrequencyAndDamping() {
        const FitResult fit = fitOf(encoded(
            {.duration = 7, .frequency = 1.3, .damping = 0.15, .start = {0.4, 0.65}, .hasHand = true}));
        QCOMPARE(fit.model, "spring");
        VERIFY_NEAR(fit.estimate("frequency").value, 1.3, 0.003);
        VERIFY_NEAR(fit.estimate("damping").value, 2 * 0.15, 0.02); // the amplitude falls at half that rate
    }

    void twoBallsAreRefusedUntilOneIsPointedOut() {
        const FilmPlan plan{.second = Second::Bouncing};
        QVERIFY(refusalOf(plan).contains("two things"));
        MadeFilm film(plan);
        for (const double time : {0.0, 0.8, 2.9}) { // held, in flight, and nearly at rest
            const FoundBall ball = trackBall(film, {BallHint{time, film.ballSeenAt(time)}});
            VERIFY_NEAR(shareOnTheBall(ball.track, film), 1, 0.05);
        }
    }

    void whatDoesNotBounceIsRefused() {
        QVERIFY(refusalOf({.release = 100}).contains("nothing is seen to move"));
        QVERIFY(refusalOf({.release = 100, .hasHand = true, .hasPasserBy = true, .second = Second::Rolling})
                    .contains("no ball was found"));
        QVERIFY(refusalOf({.restitution = 0}).contains("no ball was found"));
        QVERIFY(refusalOf({.duration = 0.3}).contains("only 9 frames"));
    }

    void aSecondDropIsNamedAndCanBeChosen() {
        MadeFilm film({.duration = 8, .restitution = 0.65, .secondRelease = 5});
        const FoundBall either = trackBall(film);
        QVERIFY(either.doubts.size() == 1 && either.doubts[0].find("2 drops") != std::string::npos);
        const FoundBall later = trackBall(film, {.stretch = {4.6, 8}});
        QVERIFY(later.doubts.empty() && later.track.front().time >= 4.6);
    }

    void progressRisesAndCancellingStops() {
        MadeFilm film({});
        double reached = 0;
        Task task([&] {
            const double progress = task.progress().value_or(reached);
            QVERIFY(progress >= reached);
            if (reached = progress; reached > 0.5) {
                task.cancel();
            }
        });
        const Task::Scope scope(&task);
        QVERIFY_THROWS_EXCEPTION(Cancelled, trackBall(film));
        VERIFY_NEAR(reached, 0.5, 0.05);
    }

    // Another program made these.
    void theReferenceFilmsGiveTheirKnownValues() {
        const QString folder = BOUNCELAB_SOURCE_DIR "/tests/data/measurements/";
        VERIFY_NEAR(fitOf(folder + "plain.mp4").estimate("restitution").value, 0.75, 0.005);
        const FitResult phone = fitOf(
            folder + "phone.mov", Parameters(readingOptions()).with(keys::reading::pixelsPerMetre, 450.0));
        VERIFY_NEAR(phone.estimate("restitution").value, 0.75, 0.005);
        VERIFY_NEAR(phone.estimate("gravity").value, 9.81, 0.1);
    }

    void optionsForTablesLeaveRecordingsAlone() {
        const QString folder = BOUNCELAB_SOURCE_DIR "/tests/data/measurements/";
        Parameters options(readingOptions());
        for (const auto& [key, value] :
             {std::pair{"time_unit", "ms"}, {"decimal", "comma"}, {"time_column", "2"}}) {
            options.set(key, std::string(value));
        }
        VERIFY_NEAR(fitOf(folder + "voice-memo.m4a", options).estimate("height").value, 0.5, 0.015);
        VERIFY_NEAR(fitOf(folder + "phone.mov", options.with(keys::reading::pixelsPerMetre, 450.0))
                        .estimate("gravity")
                        .value,
                    9.81, 0.1);
    }
};

QTEST_GUILESS_MAIN(TrackingTest)
#include "tracking_test.moc"
