// Films as cameras write them, against the frames they were made from and against the program ffmpeg.

#include "core/media/media_files.h"
#include "tests/support/checks.h"
#include "tests/support/film_files.h"
#include "tests/support/made_film.h"

#include <QDir>
#include <QTemporaryDir>
#include <QtEndian>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

Picture pictureOf(Film& film, FrameSize size) {
    Picture picture{size};
    film.draw(picture);
    return picture;
}

/// In levels of brightness.
double meanDifference(const Picture& picture, const std::uint8_t* other) {
    double sum = 0;
    for (std::size_t i = 0; i < picture.size.area(); ++i) {
        sum += std::abs(picture.bytes[i] - other[i]);
    }
    return sum / static_cast<double>(picture.size.area());
}

std::vector<double> timesOf(Film& film) {
    std::vector<double> times;
    while (const std::optional<double> time = film.advance()) {
        times.push_back(*time);
    }
    return times;
}

QString refusalOf(const QString& path) {
    return refusalThrownBy([&] { openFilm(path.toStdString()); });
}

} // namespace

class DecodingTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    FilmPlan plan_{.duration = 1.5, .release = 0, .diameter = 0.2, .noise = 0, .quality = 12};
    QString source_ = folder_.filePath("source.mp4");

    [[nodiscard]] QString converted(const QString& name, const QString& options) const {
        const QString path = folder_.filePath(name);
        runFfmpeg(QStringList{"-i", source_} + options.split(' ') + QStringList{path});
        return path;
    }

    [[nodiscard]] QString written(const QString& name, const QByteArray& bytes) const {
        QFile file(folder_.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() ? file.fileName()
                                                                                    : QString();
    }

    static QByteArray bytesOf(const QString& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private slots:
    void initTestCase() { writeFilm(plan_, source_); }

    void everyFormatGivesTheFramesAtTheirTimes_data() {
        QTest::addColumn<QString>("options");
        const QString hevc = "-c:v libx265 -preset ultrafast -crf 12 -x265-params log-level=none";
        QTest::newRow("h264.mov") << "-c copy";
        QTest::newRow("hevc.mov") << hevc + " -tag:v hvc1";
        QTest::newRow("ten-bits.mp4") << hevc + " -pix_fmt yuv420p10le";
        QTest::newRow("mpeg4.avi") << "-c:v mpeg4 -q:v 2";
        QTest::newRow("mjpeg.avi") << "-c:v mjpeg -q:v 2 -pix_fmt yuvj422p";
        QTest::newRow("vp9.webm") << "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -crf 10 -b:v 0";
        QTest::newRow("camcorder.mts") << "-c copy -f mpegts"; // its stamps start at 1.4 s
    }
    void everyFormatGivesTheFramesAtTheirTimes() {
        QFETCH(const QString, options);
        const auto film = openFilm(converted(QTest::currentDataTag(), options).toStdString());
        QVERIFY(film->info().size == plan_.size && !film->info().hasSound);
        MadeFilm truth(plan_);
        for (const FrameSize half{plan_.size.width / 2, plan_.size.height / 2};
             const std::optional<double> time = truth.advance();) {
            VERIFY_NEAR(film->advance().value_or(-1), *time, 1e-3);
            VERIFY_NEAR(meanDifference(pictureOf(*film, half), pictureOf(truth, half).bytes.data()), 0, 2);
        }
        QVERIFY(!film->advance() && !film->isDamaged());
    }

    void aRotationTagTurnsThePictureAsFfmpegDoes() {
        // The matrix of the track's header, in 16.16 bits: a, b, u, c, d.
        const QByteArray upright = bytesOf(source_);
        const qsizetype matrix = upright.indexOf("tkhd") + 44;
        for (const auto [a, b, c, d] :
             {std::array{0, 1, -1, 0}, {-1, 0, 0, -1}, {0, -1, 1, 0}, {-1, 0, 0, 1}}) {
            QByteArray bytes = upright;
            for (const auto& [offset, value] : {std::pair{0, a}, {4, b}, {12, c}, {16, d}}) {
                qToBigEndian<qint32>(value * 0x10000, bytes.data() + matrix + offset);
            }
            const QString path = written("turned.mp4", bytes);
            const QByteArray seen =
                runFfmpeg({"-i", path, "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "yuv444p", "-"});
            const auto film = openFilm(path.toStdString());
            QCOMPARE(film->info().size.width, b == 0 ? plan_.size.width : plan_.size.height);
            QVERIFY(film->advance());
            QCOMPARE(meanDifference(pictureOf(*film, film->info().size),
                                    reinterpret_cast<const std::uint8_t*>(seen.data())),
                     0.0);
        }
    }

    void pixelsThatAreNotSquareAreMadeSo() {
        const QString path = converted("narrow.mp4", "-vf scale=120:320,setsar=2");
        QVERIFY(openFilm(path.toStdString())->info().size == plan_.size);
    }

    void aVaryingRateKeepsEachStamp() {
        FilmPlan plan = plan_;
        plan.halvedFrom = 0.52;
        writeFilm(plan, folder_.filePath("varying.mp4"));
        MadeFilm truth(plan);
        const std::vector<double> due = timesOf(truth);
        const std::vector<double> times = timesOf(*openFilm(folder_.filePath("varying.mp4").toStdString()));
        QCOMPARE(times.size(), due.size());
        for (std::size_t i = 0; i < due.size(); ++i) {
            VERIFY_NEAR(times[i], due[i], 1e-3);
        }
    }

    void seekingNeverOvershoots() {
        for (const QString& path : {source_, converted("no-index.mts", "-c copy -f mpegts")}) {
            const auto film = openFilm(path.toStdString());
            for (const double time : {1.2, 0.0, 0.99, 1.0, 100.0, 0.04}) {
                film->seek(time);
                QVERIFY(film->advance().value_or(HUGE_VAL) <= time + 1e-6);
            }
        }
    }

    void aFilmThatBreaksOffGivesItsStartAndSaysSo() {
        const QByteArray whole = bytesOf(converted("whole.mp4", "-c copy -movflags faststart"));
        const auto film = openFilm(written("cut.mp4", whole.left(whole.size() * 3 / 4)).toStdString());
        const std::size_t frames = timesOf(*film).size();
        QVERIFY(frames > 5 && frames < 45 && film->isDamaged());
    }

    void aBadFileIsRefusedWithItsCause() {
        const QString tooLong = folder_.filePath("long.mp4");
        runFfmpeg({"-f", "lavfi", "-i", "color=gray:32x32:r=1/600:d=2400", tooLong});
        const QString tooLarge = folder_.filePath("large.avi");
        runFfmpeg({"-f", "lavfi", "-i", "color=gray:8192x4400", "-frames:v", "1", "-c:v", "mjpeg", tooLarge});
        for (const auto& [path, cause] : {std::pair{written("empty.mp4", {}), "empty"},
                                          {written("text.mp4", "t,y\n0,1\n"), "no film"},
                                          {written("start.mp4", bytesOf(source_).left(2000)), "damaged"},
                                          {folder_.path(), "folder"},
                                          {tooLong, "longer than 30 minutes"},
                                          {tooLarge, "8192 × 4400"}}) {
            QVERIFY2(refusalOf(path).contains(cause), qPrintable(refusalOf(path)));
        }
    }

    void aListThatNamesAnotherFileIsNotFollowed() {
        const QString list = written("list.mp4", "ffconcat version 1.0\nfile source.mp4\n");
        QVERIFY(!runFfmpeg({"-i", list, "-frames:v", "1", "-f", "rawvideo", "-"}).isEmpty());
        QVERIFY(refusalOf(list).contains("no film"));
        QVERIFY(refusalOf(converted("list.m3u8", "-c copy")).contains("no film"));
        // A name that looks like one of FFmpeg's protocols is only a name.
        QVERIFY(QDir::setCurrent(folder_.path()));
        QVERIFY(!written("concat:source.mp4", "text").isEmpty());
        QVERIFY(refusalOf("concat:source.mp4").contains("no film"));
    }
};

QTEST_GUILESS_MAIN(DecodingTest)
#include "decoding_test.moc"
