#include "ui/video/video_file.h"

#include "core/io/files.h"
#include "ui/export/picture_files.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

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
        writeFile(scratch_.filePath(name).toStdString(), pngFile(picture, 96, scenario_).toStdString());
        emit taken();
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

/// The arguments of each run of ffmpeg. The first reads the pictures; the last writes "video".
QStringList ffmpegPasses(const VideoPlan& plan) {
    const QString pictures =
        QStringLiteral("-f rawvideo -pixel_format %1 -video_size %2x%3 -framerate %4 -i pipe:0 ")
            .arg(QLatin1String(QSysInfo::ByteOrder == QSysInfo::LittleEndian ? "bgr0" : "0rgb"))
            .arg(plan.pixels.width())
            .arg(plan.pixels.height())
            .arg(plan.rate);
    if (plan.format == VideoFormat::Mp4) {
        return {pictures +
                QStringLiteral("-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 "
                               "-color_primaries bt709 -color_trc iec61966-2-1 -c:v libx264 "
                               "-preset veryfast -crf 17 -movflags +faststart -f mp4 video")};
    }
    // The palette is known only at the end. In a single pass, ffmpeg would keep every picture in memory.
    return {pictures + QStringLiteral(
                           "-c:v qtrle -pix_fmt rgb24 pictures.mov -vf %1,palettegen -update 1 palette.png")
                           .arg(swatches(plan.style)),
            QStringLiteral("-i pictures.mov -i palette.png "
                           "-lavfi paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle -f gif video")};
}

/// ffmpeg works in a scratch folder under fixed names, so it never sees a name that it could take for an
/// option or a protocol.
class EncodedVideo final : public VideoFile {
public:
    EncodedVideo(const QString& path, const VideoPlan& plan)
        : path_(path), file_(path.toStdString()), passes_(ffmpegPasses(plan)) {
        if (!scratch_.isValid()) {
            refuse(VideoFile::tr("No temporary folder can be made: %1").arg(scratch_.errorString()));
        }
        ffmpeg_.setWorkingDirectory(scratch_.path());
        ffmpeg_.setStandardOutputFile(QProcess::nullDevice());
        connect(&ffmpeg_, &QProcess::bytesWritten, this, [this] {
            if (ffmpeg_.bytesToWrite() == 0) {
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
        ffmpeg_.disconnect(this);
        ffmpeg_.kill();
        ffmpeg_.waitForFinished();
    }

    void add(const QImage& picture) override {
        if (!std::exchange(started_, true)) {
            startPass();
        }
        if (ffmpeg_.state() != QProcess::NotRunning) {
            ffmpeg_.write(reinterpret_cast<const char*>(picture.constBits()), picture.sizeInBytes());
        }
    }

    void finish() override {
        complete_ = true;
        ffmpeg_.closeWriteChannel();
    }

private:
    void startPass() {
        // Without -xerror, ffmpeg reports success when the disk fills up before the end of the file.
        ffmpeg_.start(
            ffmpegPath(),
            (QStringLiteral("-nostdin -xerror -loglevel error ") + passes_.takeFirst()).split(u' '));
    }

    void endPass() {
        constexpr qsizetype longestComplaint = 1200;
        const QString said =
            QString::fromUtf8(ffmpeg_.readAllStandardError()).trimmed().right(longestComplaint);
        if (!complete_ || ffmpeg_.exitStatus() != QProcess::NormalExit || ffmpeg_.exitCode() != 0) {
            emit failed(said.isEmpty() ? VideoFile::tr("ffmpeg stopped and gave no reason.")
                                       : VideoFile::tr("ffmpeg stopped and said:\n%1").arg(said));
        } else if (!passes_.isEmpty()) {
            startPass();
        } else {
            try {
                deliver();
                emit finished(path_);
            } catch (const std::runtime_error& error) {
                emit failed(QString::fromUtf8(error.what()));
            }
        }
    }

    void deliver() {
        QFile video(scratch_.filePath(QStringLiteral("video")));
        if (!video.open(QIODevice::ReadOnly) || video.size() == 0) {
            refuse(VideoFile::tr("ffmpeg wrote no video."));
        }
        for (QByteArray block; !(block = video.read(1 << 20)).isEmpty();) {
            file_.write({block.constData(), static_cast<std::size_t>(block.size())});
        }
        if (video.error() != QFileDevice::NoError) {
            refuse(video.errorString());
        }
        file_.commit();
    }

    QString path_;
    AtomicFile file_;
    QStringList passes_;
    QTemporaryDir scratch_;
    QProcess ffmpeg_;
    bool started_ = false;
    bool complete_ = false;
};

} // namespace

QString ffmpegPath() {
    return QStandardPaths::findExecutable(QStringLiteral("ffmpeg"));
}

std::unique_ptr<VideoFile> VideoFile::create(const QString& path, const VideoPlan& plan,
                                             const Scenario& scenario) {
    if (plan.format == VideoFormat::Pngs) {
        return std::make_unique<NumberedPngs>(path, scenario);
    }
    return std::make_unique<EncodedVideo>(path, plan);
}

} // namespace bouncelab
