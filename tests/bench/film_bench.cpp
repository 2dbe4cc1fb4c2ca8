// Tracking beside decoding alone, and the memory for a short and a long film.
//
//     film_bench [FOLDER]
//
// Films that are already in FOLDER are used again.

#include "core/film/tracking.h"
#include "core/media/media_files.h"
#include "tests/bench/memory.h"
#include "tests/support/film_files.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>
#include <fmt/format.h>

namespace {

using namespace bouncelab;
using namespace bouncelab::testing;

void decodeAll(Film& film) {
    while (film.advance()) {
    }
}

/// Each is the least of five, taken in turns.
void compare(const char* name, const QString& path) {
    std::array<double, 2> seconds{HUGE_VAL, HUGE_VAL};
    for (std::size_t run = 0; run < 10; ++run) {
        QElapsedTimer timer;
        timer.start();
        const std::unique_ptr<Film> film = openFilm(path.toStdString());
        run % 2 == 0 ? decodeAll(*film) : static_cast<void>(trackBall(*film));
        seconds[run % 2] = std::min(seconds[run % 2], static_cast<double>(timer.nsecsElapsed()) / 1e9);
    }
    fmt::print("{}, {:.1f} MB: decoding {:.2f} s, tracking {:.2f} s, {:.2f} times as long\n", name,
               static_cast<double>(QFile(path).size()) / 1e6, seconds[0], seconds[1],
               seconds[1] / seconds[0]);
    std::fflush(stdout);
}

} // namespace

int main(int count, char** words) {
    const QCoreApplication application(count, words);
    if (count == 3) { // a process of its own, so that the peak is that of one film
        trackBall(*openFilm(words[2]));
        fmt::print("peak memory {:.0f} MB\n", megabytesOf(QCoreApplication::applicationPid(), "VmHWM"));
        return 0;
    }
    const QTemporaryDir scratch;
    const QString folder = count > 1 ? words[1] : scratch.path();
    const auto made = [&](const char* name, const std::function<void(const QString&)>& write) {
        const QString path = folder + '/' + name;
        if (!QFile::exists(path)) {
            write(path);
        }
        return path;
    };
    FilmPlan plan{.size = {1920, 1080},
                  .duration = 10,
                  .release = 2,
                  .shadow = 0.3,
                  .hasHand = true,
                  .shake = 0.004,
                  .noise = 4};
    const QString phone = made("phone.mp4", [&](const QString& path) {
        writeFilm(plan, path, "-crf 18 -maxrate 16M -bufsize 16M");
    });
    compare("H.264 as from a phone", phone);
    compare("HEVC in 10 bits", made("hevc.mp4", [&](const QString& path) {
                runFfmpeg({"-i", phone, "-c:v", "libx265", "-preset", "ultrafast", "-x265-params",
                           "log-level=none", "-pix_fmt", "yuv420p10le", "-b:v", "8M", "-g", "30", path});
            }));
    plan.shake = 0;
    plan.noise = 0;
    compare("H.264 without noise or shake",
            made("clean.mp4", [&](const QString& path) { writeFilm(plan, path, "-g 250"); }));

    const QString longer = made("long.mp4", [&](const QString& path) {
        runFfmpeg({"-stream_loop", "17", "-i", phone, "-c", "copy", path});
    });
    for (const auto& [name, path] : {std::pair{"10 s", phone}, {"3 minutes", longer}}) {
        fmt::print("{}: ", name);
        std::fflush(stdout);
        QProcess::execute(QCoreApplication::applicationFilePath(), {"--memory", path});
    }
}
