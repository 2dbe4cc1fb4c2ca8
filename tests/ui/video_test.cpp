#include "core/base/files.h"
#include "tests/ui/support/pictures.h"
#include "tests/ui/support/window_driver.h"
#include "ui/export/video/video_file.h"

#include <QDir>
#include <QProcess>
#include <QProgressBar>

#include <numeric>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

/// Eight frames of the first fall, from 0.1 s to 0.8 s, unless `changes` say otherwise.
WindowDriver::Answer plan(const Fields& changes) {
    Fields fields{{"start", "0.1"}, {"length", "0.8"}, {"speed", "0.5"},
                  {"rate", "5"},    {"width", "480"},  {"height", "360"}};
    fields.insert(fields.end(), changes.begin(), changes.end());
    return WindowDriver::fillIn(fields);
}

void record(WindowDriver& lab, const QString& name, const Fields& changes) {
    lab.expect({plan(changes), WindowDriver::chooseFile(lab.path(name))});
    lab.trigger("recordVideo");
}

QList<QImage> picturesIn(const QString& folder) {
    QList<QImage> pictures;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.png"}, QDir::Files, QDir::Name)) {
        pictures << QImage(file.filePath());
    }
    return pictures;
}

QList<QImage> decoded(const QString& video) {
    const QTemporaryDir folder;
    QProcess::execute("ffmpeg", {"-nostdin", "-v", "error", "-i", "file:" + video, "-vsync", "passthrough",
                                 folder.filePath("%03d.png")});
    return picturesIn(folder.path());
}

QString probed(const QString& video) {
    return outputOf("ffprobe", {"-v", "error", "-show_entries", "stream=codec_name:format=duration", "-of",
                                "csv=p=0", "file:" + video});
}

double rowOfBall(const QImage& picture) {
    const QList<QPoint> pixels = pixelsOf(picture, theme::orange);
    return std::accumulate(pixels.begin(), pixels.end(), QPoint()).y() / static_cast<double>(pixels.size());
}

/// In free fall from rest, the distance fallen grows with the square of the time.
void verifyFall(const QList<QImage>& frames) {
    QCOMPARE(frames.size(), 8);
    const double top = rowOfBall(frames.front());
    const double fallen = rowOfBall(frames.back()) - top;
    QVERIFY(fallen > 120);
    for (int i = 0; i < frames.size(); ++i) {
        QCOMPARE(frames[i].size(), QSize(480, 360));
        VERIFY_NEAR(rowOfBall(frames[i]) - top, fallen * (std::pow(i + 1, 2) - 1) / 63, 1.5);
    }
}

QStringList filesOf(const WindowDriver& lab) {
    return QDir(lab.path({})).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

} // namespace

class VideoTest : public QObject {
    Q_OBJECT

    QByteArray searchPath_ = qgetenv("PATH");

private slots:
    void cleanup() { qputenv("PATH", searchPath_); }

    void videosShowTheFallFrameByFrame() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        lab.stepTo(3);
        const QString awkward = "-y pipe:1 %d; 'é'.mp4";
        record(lab, awkward, {});
        QCOMPARE(probed(lab.path(awkward)), "h264 1.600000");
        verifyFall(decoded(lab.path(awkward)));
        record(lab, "fall", {{"format", "GIF"}});
        QCOMPARE(probed(lab.path("fall.gif")), "gif 1.600000");
        verifyFall(decoded(lab.path("fall.gif")));
        QCOMPARE(filesOf(lab), (QStringList{awkward, "fall.gif"}));
        QCOMPARE(lab.player().time(), 3.0);
    }

    void chartsGrowBesideTheScene() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        record(lab, "both",
               {{"content", "Scene and"},
                {"format", "Numbered"},
                {"style", "Light"},
                {"length", "6"},
                {"speed", "10"},
                {"width", "1024"},
                {"height", "576"}});
        const QList<QImage> frames = picturesIn(lab.path("both-frames"));
        QCOMPARE(frames.size(), 3);
        const auto curve = [&](int i) { return shareOf(frames[i].copy(600, 0, 424, 288), theme::blue); };
        QVERIFY(curve(1) > curve(0) + 0.002 && curve(2) > curve(1) + 0.001);
    }

    void axesAndLegendsStandStill() {
        WindowDriver lab;
        // Before and after a first touch; a swing that grows, past the duration; a fit that comes late.
        for (const auto& [preset, length] :
             {std::pair{"trampoline", 3.0}, {"resonance", 60.0}, {"butterfly-effect", 45.0}}) {
            lab.openPreset(preset);
            record(lab, preset,
                   {{"content", "Scene and"},
                    {"format", "Numbered"},
                    {"style", "Light"},
                    {"start", "0"},
                    {"length", QString::number(length)},
                    {"speed", QString::number(length / 3)},
                    {"rate", "1"},
                    {"width", "1024"},
                    {"height", "576"}});
            const QList<QImage> frames = picturesIn(lab.path(preset) + "-frames");
            QCOMPARE(frames.size(), 3);
            // The upright axes' labels, each chart's row of times, and the lower chart's legend.
            for (const QRect part :
                 {QRect(594, 0, 50, 576), QRect(594, 246, 430, 80), QRect(594, 536, 430, 40)}) {
                QVERIFY(shareOf(frames[0].copy(part), theme::text) > 0.003);
                QVERIFY2(frames[0].copy(part) == frames[1].copy(part) &&
                             frames[0].copy(part) == frames[2].copy(part),
                         preset);
            }
        }
    }

    void withoutX264AnMp4IsStillMade() {
#ifdef Q_OS_WIN
        QSKIP("the lacking encoder is a shell script");
#endif
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        const QTemporaryDir programs;
        const QString script =
            "#!/bin/sh\ncase \"$*\" in *264*) echo 'Unknown encoder' >&2; exit 1;; esac\nexec '%1' \"$@\"\n";
        writeFile(programs.filePath("ffmpeg").toStdString(), script.arg(ffmpegPath()).toStdString());
        QFile::setPermissions(programs.filePath("ffmpeg"), QFile::ReadOwner | QFile::ExeOwner);
        qputenv("PATH", programs.path().toLocal8Bit());
        record(lab, "fall.mp4", {});
        qputenv("PATH", searchPath_);
        QVERIFY(lab.messages().value(0).contains("cannot write H.264"));
        QCOMPARE(probed(lab.path("fall.mp4")), "mpeg4 1.600000");
        verifyFall(decoded(lab.path("fall.mp4")));
        QVERIFY(contentOf(lab.path("fall.mp4")).contains("Bounce Lab"));
    }

    void framesDoNotDependOnWhatTheWindowDid() {
        WindowDriver lab;
        for (const auto& [preset, t] : {std::pair{"butterfly-effect", 2.0}, {"trampoline", 0.7}}) {
            lab.openPreset(preset);
            const Fields few{{"format", "Numbered"}, {"length", "0.3"}};
            record(lab, preset, few);
            lab.stepTo(t);
            record(lab, preset, few);
            const QList<QImage> frames = picturesIn(lab.path(preset) + "-frames");
            QVERIFY(frames.size() == 3 && frames[0] != frames[2]);
            QVERIFY2(frames == picturesIn(lab.path(preset) + "-frames-2"), preset);
        }
    }

    void withoutFfmpegItWritesNumberedPicturesAndSaysSo() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        qputenv("PATH", lab.path("nothing").toLocal8Bit());
        record(lab, "fall", {});
        QVERIFY(lab.messages().value(0).contains("ffmpeg is not installed") &&
                lab.messages()[0].contains("fall-frames"));
        QCOMPARE(filesOf(lab), QStringList{"fall-frames"});
        verifyFall(picturesIn(lab.path("fall-frames")));
    }

    void aFailureIsShownAndSparesTheOldFile() {
#ifdef Q_OS_WIN
        QSKIP("the failing encoder is a shell script");
#endif
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        const QTemporaryDir programs;
        writeFile(programs.filePath("ffmpeg").toStdString(),
                  "#!/bin/sh\necho half > video\necho 'Unknown encoder' >&2\nexit 1\n");
        QFile::setPermissions(programs.filePath("ffmpeg"), QFile::ReadOwner | QFile::ExeOwner);
        qputenv("PATH", programs.path().toLocal8Bit());
        writeFile(lab.path("old.mp4").toStdString(), "old");
        lab.expect(
            {plan({}), WindowDriver::chooseFile(lab.path("old.mp4")), WindowDriver::click(QMessageBox::Yes)});
        lab.trigger("recordVideo");
        QVERIFY(lab.messages().value(1).contains("Unknown encoder"));
        QCOMPARE(contentOf(lab.path("old.mp4")), "old");
        QCOMPARE(filesOf(lab), QStringList{"old.mp4"});
    }

    void cancellingLeavesNothingBehind() {
        WindowDriver lab;
        lab.openPreset("tennis-ball");
        writeFile(lab.path("old.mp4").toStdString(), "old");
        int reached = 0;
        const auto cancelMidway = [&](const QString& format) {
            return [&, format](QWidget& dialog) {
                connect(dialog.findChild<QProgressBar*>(), &QProgressBar::valueChanged, &dialog,
                        [&](int frames) {
                            if (reached = frames; frames == 3) {
                                QTest::keyClick(&dialog, Qt::Key_Escape);
                            }
                        });
                plan({{"format", format}, {"length", "5000"}})(dialog);
            };
        };
        lab.expect({cancelMidway("MP4"), WindowDriver::chooseFile(lab.path("old.mp4")),
                    WindowDriver::click(QMessageBox::Yes)});
        lab.trigger("recordVideo");
        QVERIFY(std::exchange(reached, 0) >= 3);
        lab.expect({cancelMidway("Numbered"), WindowDriver::chooseFile(lab.path("new"))});
        lab.trigger("recordVideo");
        QVERIFY(reached >= 3);
        QCOMPARE(contentOf(lab.path("old.mp4")), "old");
        QCOMPARE(filesOf(lab), QStringList{"old.mp4"});
    }

    void refusesPlansThatCannotWork() {
        QVERIFY(VideoPlan{}.objection().isEmpty());
        QVERIFY(VideoPlan{.start = -1}.objection().contains("start"));
        QVERIFY(VideoPlan{.speed = 0}.objection().contains("speed"));
        QVERIFY(VideoPlan{.speed = 1e-9}.objection().contains("100000 frames"));
        QVERIFY((VideoPlan{.pixels = {4096, 4096}}.objection().isEmpty()));
        QVERIFY((VideoPlan{.pixels = {4098, 480}}.objection().contains("4096")));
        QVERIFY((VideoPlan{.pixels = {641, 480}}.objection().contains("even")));
        QVERIFY((VideoPlan{.rate = 60, .format = VideoFormat::Gif}.objection().contains("1 to 50")));
    }
};

QTEST_MAIN(VideoTest)
#include "video_test.moc"
