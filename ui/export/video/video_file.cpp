#include "ui/export/video/video_file.h"

#include "core/base/files.h"
#include "core/run/job.h"
#include "ui/export/companion.h"
#include "ui/export/picture_files.h"
#include "ui/widgets/messages.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <atomic>

namespace bouncelab {
namespace {

[[noreturn]] void refuse(const QString& cause) {
    throw std::runtime_error(cause.toStdString());
}

class NumberedPngs final : public VideoFile {
public:
    NumberedPngs(const QString& path, Scenario scenario)
        : chosen_(path), scenario_(std::move(scenario)),
          scratch_(chosen_.dir().absoluteFilePath(QStringLiteral(".bouncelab-XXXXXX"))) {
        if (!scratch_.isValid() || !QDir(scratch_.path()).mkdir(QStringLiteral("frames"))) {
            refuse(VideoFile::tr("No folder can be made in %1: %2")
                       .arg(QDir::toNativeSeparators(chosen_.absolutePath()), scratch_.errorString()));
        }
    }

    void add(const QImage& picture) override {
        const QString name = QStringLiteral("frames/%1.png").arg(count_++, 5, 10, QChar(u'0'));
        const auto write = [this, picture, path = scratch_.filePath(name)] {
            writeFile(path.toStdString(), pngFile(picture, 96, scenario_).toStdString());
        };
        later(writer_, write, [this] { emit taken(); });
    }

    void finish() override {
        const QString usual =
            chosen_.dir().absoluteFilePath(chosen_.completeBaseName() + QStringLiteral("-frames"));
        QString folder = usual;
        for (int number = 2; QFileInfo::exists(folder); ++number) {
            folder = usual + u'-' + QString::number(number);
        }
        if (!QDir().rename(scratch_.filePath(QStringLiteral("frames")), folder)) {
            refuse(VideoFile::tr("The folder %1 cannot be made.").arg(QDir::toNativeSeparators(folder)));
        }
        emit finished(folder);
    }

private:
    QFileInfo chosen_;
    Scenario scenario_;
    QTemporaryDir scratch_; ///< Beside the destination, so that one rename delivers every picture.
    int count_ = 0;
    Job writer_;
};

/// Filters that add a patch of each curve colour under the picture. Thin lines alone would be too few
/// pixels to win a place in a GIF's palette.
QString swatches(theme::Style style) {
    QStringList filters;
    for (const QColor colour :
         {theme::blue, theme::vermilion, theme::green, theme::orange, theme::purple, theme::sky}) {
        filters << QStringLiteral("pad=iw:ih+16:color=") + theme::styled(colour, style).name();
    }
    return filters.join(u',');
}

/// The ways to make an MP4, best first. Builds of FFmpeg differ in their H.264, but all have MPEG-4 Part 2.
QStringList mp4Encoders(const VideoPlan& plan) {
    const qint64 bitsPerSecond = qint64{plan.pixels.width()} * plan.pixels.height() * plan.rate / 4;
    return {QStringLiteral("libx264 -preset veryfast -crf 17"),
            QStringLiteral("libopenh264 -b:v %1").arg(bitsPerSecond), QStringLiteral("mpeg4 -q:v 2")};
}

/// The arguments of each run of ffmpeg. The first reads the pictures; the last writes "video".
QStringList ffmpegPasses(const VideoPlan& plan, const QString& mp4Encoder) {
    const QString pictures =
        QStringLiteral("-f rawvideo -pixel_format %1 -video_size %2x%3 -framerate %4 -i pipe:0 ")
            .arg(QLatin1String(QSysInfo::ByteOrder == QSysInfo::LittleEndian ? "bgr0" : "0rgb"))
            .arg(plan.pixels.width())
            .arg(plan.pixels.height())
            .arg(plan.rate);
    if (plan.format == VideoFormat::Mp4) {
        return {pictures +
                QStringLiteral("-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 "
                               "-color_primaries bt709 -color_trc iec61966-2-1 -c:v %1 "
                               "-movflags +faststart -f mp4 video")
                    .arg(mp4Encoder)};
    }
    // The palette is known only at the end. In a single pass, ffmpeg would keep every picture in memory.
    return {pictures + QStringLiteral(
                           "-c:v qtrle -pix_fmt rgb24 pictures.mov -vf %1,palettegen -update 1 palette.png")
                           .arg(swatches(plan.style)),
            QStringLiteral("-i pictures.mov -i palette.png "
                           "-lavfi paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle -f gif video")};
}

/// ffmpeg works in a scratch folder under fixed names, so it never sees a name that it could take for an
/// option or a protocol. An MP4's encoder is first tried on one picture, since one that ffmpeg lists may
/// still lack its library.
class EncodedVideo final : public VideoFile {
public:
    EncodedVideo(const QString& path, const VideoPlan& plan)
        : path_(path), file_(path.toStdString()), plan_(plan), encoders_(mp4Encoders(plan)) {
        if (!scratch_.isValid()) {
            refuse(VideoFile::tr("No temporary folder can be made: %1").arg(scratch_.errorString()));
        }
        ffmpeg_.setWorkingDirectory(scratch_.path());
        ffmpeg_.setStandardOutputFile(QProcess::nullDevice());
        connect(&ffmpeg_, &QProcess::bytesWritten, this, [this] {
            if (ffmpeg_.bytesToWrite() == 0 && onTrial_.isNull()) {
                emit taken();
            }
        });
        connect(&ffmpeg_, &QProcess::finished, this, [this] { endPass(); });
        connect(&ffmpeg_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart) {
                emit failed(VideoFile::tr("ffmpeg cannot be started: %1").arg(ffmpeg_.errorString()));
            }
        });
    }

    ~EncodedVideo() override {
        writer_.cancel();
        ffmpeg_.disconnect(this);
        ffmpeg_.kill();
        ffmpeg_.waitForFinished();
    }

    void add(const QImage& picture) override {
        if (std::exchange(started_, true)) {
            send(picture);
        } else {
            onTrial_ = plan_.format == VideoFormat::Mp4 ? picture : QImage();
            begin(picture);
        }
    }

    [[nodiscard]] QString remark() const override {
        return encoders_.size() > 1
                   ? QString()
                   : VideoFile::tr(
                         "This ffmpeg cannot write H.264, so the video is in the older MPEG-4 Part 2. "
                         "Video players show it, but most web browsers do not.");
    }

    void finish() override {
        complete_ = true;
        ffmpeg_.closeWriteChannel();
    }

private:
    void begin(const QImage& first) {
        passes_ = ffmpegPasses(plan_, encoders_.front());
        startPass();
        send(first);
        if (!onTrial_.isNull()) {
            ffmpeg_.closeWriteChannel();
        }
    }

    void send(const QImage& picture) {
        if (ffmpeg_.state() != QProcess::NotRunning) {
            ffmpeg_.write(reinterpret_cast<const char*>(picture.constBits()), picture.sizeInBytes());
        }
    }

    void startPass() {
        // Without -xerror, ffmpeg reports success when the disk fills up before the end of the file.
        QStringList arguments =
            (QStringLiteral("-nostdin -y -xerror -loglevel error ") + passes_.takeFirst()).split(u' ');
        const QString output = arguments.takeLast();
        ffmpeg_.start(ffmpegPath(), arguments << QStringLiteral("-metadata")
                                              << QStringLiteral("comment=") + programAndVersion() << output);
    }

    void endPass() {
        constexpr qsizetype longestComplaint = 1200;
        const QString said =
            QString::fromUtf8(ffmpeg_.readAllStandardError()).trimmed().right(longestComplaint);
        const bool succeeded = ffmpeg_.exitStatus() == QProcess::NormalExit && ffmpeg_.exitCode() == 0;
        if (!onTrial_.isNull() && succeeded) {
            begin(std::exchange(onTrial_, {}));
        } else if (!onTrial_.isNull() && encoders_.size() > 1) {
            encoders_.removeFirst();
            begin(onTrial_);
        } else if (!complete_ || !succeeded) {
            emit failed(said.isEmpty() ? VideoFile::tr("ffmpeg stopped and gave no reason.")
                                       : VideoFile::tr("ffmpeg stopped and said:\n%1").arg(said));
        } else if (!passes_.isEmpty()) {
            startPass();
        } else {
            later(writer_, [this] { deliver(); }, [this] { emit finished(path_); });
        }
    }

    void deliver() {
        QFile video(scratch_.filePath(QStringLiteral("video")));
        if (!video.open(QIODevice::ReadOnly) || video.size() == 0) {
            refuse(VideoFile::tr("ffmpeg wrote no video."));
        }
        for (QByteArray block; !(block = video.read(1 << 20)).isEmpty();) {
            checkpoint();
            file_.write({block.constData(), static_cast<std::size_t>(block.size())});
        }
        if (video.error() != QFileDevice::NoError) {
            refuse(video.errorString());
        }
        file_.commit();
    }

    QString path_;
    AtomicFile file_;
    VideoPlan plan_;
    QStringList encoders_; ///< Those that have not failed; the first is in use.
    QImage onTrial_;       ///< The first picture, until an encoder has taken it.
    QStringList passes_;
    QTemporaryDir scratch_;
    QProcess ffmpeg_;
    bool started_ = false;
    bool complete_ = false;
    Job writer_;
};

} // namespace

QString ffmpegPath() {
    return QStandardPaths::findExecutable(QStringLiteral("ffmpeg"));
}

void VideoFile::later(Job& job, std::function<void()> step, std::function<void()> next) {
    job.start(
        [step = std::move(step), next = std::move(next)] {
            step();
            return next;
        },
        [this](const std::exception& error) { emit failed(causeOf(error)); });
}

std::unique_ptr<VideoFile> VideoFile::create(const QString& path, const VideoPlan& plan,
                                             const Scenario& scenario) {
    if (plan.format == VideoFormat::Pngs) {
        return std::make_unique<NumberedPngs>(path, scenario);
    }
    return std::make_unique<EncodedVideo>(path, plan);
}

} // namespace bouncelab
