#include "tests/support/film_files.h"

#include "tests/support/made_film.h"

#include <QProcess>
#include <fmt/format.h>

namespace bouncelab::testing {

QByteArray runFfmpeg(const QStringList& arguments, Film* input) {
    QProcess ffmpeg;
    ffmpeg.start("ffmpeg", QStringList{"-v", "error", "-y"} + arguments);
    for (Picture picture; input != nullptr && ffmpeg.waitForStarted() && input->advance();) {
        picture.size = input->info().size;
        input->draw(picture);
        ffmpeg.write(reinterpret_cast<const char*>(picture.bytes.data()), std::ssize(picture.bytes));
        while (ffmpeg.bytesToWrite() > 0 && ffmpeg.waitForBytesWritten(-1)) {
        }
    }
    ffmpeg.closeWriteChannel();
    if (!ffmpeg.waitForFinished(-1) || ffmpeg.exitCode() != 0) {
        throw std::runtime_error("ffmpeg failed: " + ffmpeg.readAllStandardError().toStdString());
    }
    return ffmpeg.readAllStandardOutput();
}

void writeFilm(const FilmPlan& plan, const QString& path, const QString& options) {
    FilmPlan everyFrame = plan;
    everyFrame.halvedFrom = HUGE_VAL;
    MadeFilm film(everyFrame);
    const std::string words = fmt::format(
        "-f rawvideo -pix_fmt yuv444p -s {0}x{1} -r {2} -i - -vf select='lt(t,{3})+not(mod(n,2))' -vsync vfr "
        "-pix_fmt yuv420p -c:v {4} -preset {5} -crf {6} -g {2} -threads 1 {7}",
        plan.size.width, plan.size.height, plan.rate, plan.halvedFrom, plan.codec,
        plan.codec == "libx265" ? "ultrafast -x265-params log-level=none" : "veryfast", plan.quality,
        options.toStdString());
    runFfmpeg(QString::fromStdString(words).split(' ', Qt::SkipEmptyParts) << path, &film);
}

} // namespace bouncelab::testing
