#include "tests/app/command.h"
#include "tests/support/checks.h"
#include "tests/support/film_files.h"
#include "tests/support/made_film.h"

using namespace bouncelab;
using namespace bouncelab::testing;

class TrackCommandTest : public QObject {
    Q_OBJECT

    CommandFolder folder_;
    FilmPlan plan_{.sideways = 0.1};

private slots:
    void initTestCase() { writeFilm(plan_, folder_.path("-a: b.mp4")); }

    void writesWhereTheBallIsAndFitReadsThat() {
        const Outcome outcome = folder_.run({"track", "--csv", "t.csv", "--", "-a: b.mp4"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        const QList<QByteArrayList> rows = folder_.cells("t.csv");
        QCOMPARE(rows.front().join(','), "t,x,y");
        QCOMPARE(outcome.summary()["points"].toInt(), rows.size() - 1);
        QVERIFY(rows.size() > 70);
        const MadeFilm truth(plan_);
        for (const QByteArrayList& row : rows.sliced(1)) {
            QVERIFY2(norm(Point{row[1].toDouble(), row[2].toDouble()} - truth.ballAt(row[0].toDouble())) <
                         1.5,
                     row[0]);
        }
        VERIFY_NEAR(outcome.summary()["ball_pixels"].toDouble(), truth.diameterAt(0), 1);
        VERIFY_NEAR(folder_.run({"fit", "t.csv", "--height-column", "y"}).summary()["restitution"].toDouble(),
                    plan_.restitution, 0.005);
    }

    void keepsToTheChosenStretch() {
        const QJsonObject summary =
            folder_.run({"track", "./-a: b.mp4", "--from", "0.6", "--to", "1.9"}).summary();
        VERIFY_NEAR(summary["from"].toDouble(), 0.6, 0.04);
        VERIFY_NEAR(summary["to"].toDouble(), 1.9, 0.04);
    }

    void aFilmHasNoGravityUntilItHasAScale() {
        const Outcome plain = folder_.run({"fit", "./-a: b.mp4"});
        QVERIFY(plain.status == 0 && plain.summary()["gravity"].isNull() && plain.errors.isEmpty());
        const QJsonObject scaled =
            folder_.run({"fit", "./-a: b.mp4", "--pixels-per-metre", "228.3"}).summary();
        VERIFY_NEAR(scaled["gravity"].toDouble(), plan_.gravity * plan_.size.height / 228.3, 0.05);
    }

    void refusesWithTheCauseAndWritesNothing() {
        runFfmpeg({"-f", "lavfi", "-i", "color=gray:160x120:d=1", folder_.path("still.mp4")});
        runFfmpeg({"-f", "lavfi", "-i", "sine=d=1", folder_.path("tone.wav")});
        folder_.write("table.csv", "t,y\n0,1\n");
        for (const auto& [file, cause] : {std::pair{"still.mp4", "--ball"},
                                          {"tone.wav", "a sound"},
                                          {"table.csv", "no film"},
                                          {"gone.mp4", "cannot be read"}}) {
            const Outcome outcome = folder_.run({"track", file, "--csv", "never.csv"});
            QVERIFY2(outcome.status == 2 && outcome.errors.contains(file) && outcome.errors.contains(cause),
                     qPrintable(outcome.errors));
        }
        QVERIFY(!QFile::exists(folder_.path("never.csv")));
        QCOMPARE(folder_.run({"track", "still.mp4", "--csv", "still.mp4"}).status, 2);
    }
};

QTEST_GUILESS_MAIN(TrackCommandTest)
#include "track_command_test.moc"
