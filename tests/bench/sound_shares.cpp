// How often made sounds are measured rightly: sound_shares KIND [COUNT [FIRST_SEED]] [-v]
// KIND is quiet, hard, aac (hard, through ffmpeg at 48 kbit/s), level (hard, logged every 5 ms) or none.

#include "core/measure/fit.h"
#include "core/measure/found_tables.h"
#include "core/media/media_files.h"
#include "core/sound/hearing.h"
#include "tests/support/made_sounds.h"

#include <QCoreApplication>
#include <QProcess>
#include <QTemporaryDir>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <map>

using namespace bouncelab;
using namespace bouncelab::testing;

namespace {

Sound throughAac(const Sound& sound) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("sound.m4a");
    QProcess ffmpeg;
    ffmpeg.start("ffmpeg", {"-v", "error", "-i", "-", "-aac_coder", "fast", "-b:a", "48k", path});
    ffmpeg.write(QByteArray::fromStdString(wavOf(sound)));
    ffmpeg.closeWriteChannel();
    ffmpeg.waitForFinished();
    return readSound(path.toStdString());
}

double distance(const std::vector<double>& times, double time) {
    return std::abs(std::ranges::min(times, {}, [&](double t) { return std::abs(t - time); }) - time);
}

struct Tally {
    std::map<std::string, int> verdicts;
    int marks = 0;
    int exactMarks = 0;
    int impacts = 0; ///< Those that follow a flight of 25 ms or more.
    int foundImpacts = 0;
    int heightsHeld = 0; ///< By their 95% interval.
    int heights = 0;
    double seconds = 0;
    double working = 0;
};

Readings readingsOf(const Sound& sound, bool asLog, Tally& tally) {
    const Parameters options(readingOptions());
    if (asLog) {
        return readMeasurement("log", levelLogOf(sound, 0.005), options)->readings;
    }
    const auto start = std::chrono::steady_clock::now();
    const HeardImpacts heard = impactsIn(sound);
    tally.working += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    tally.seconds += sound.end();
    if (heard.times.empty()) {
        throw InputError("nothing heard");
    }
    const Source source{.kind = Source::Kind::Sound,
                        .doubts = fmt::format("{}", fmt::join(heard.doubts, "\n"))};
    return readMeasurement("sound", impactsText(heard.times), options, source)->readings;
}

/// Right is the restitution within 0.01 and the height within 3%, or each within three of its errors.
bool judge(const FitResult& fit, const MadeSound& made, double leeway, Tally& tally, std::string& story) {
    std::vector<double> marks;
    marks.reserve(fit.points.size());
    for (const FittedPoint& point : fit.points) {
        marks.push_back(point.time);
    }
    const MadeDrop drop =
        std::ranges::min(made.drops, {}, [&](const MadeDrop& d) { return distance(d.impacts, marks[1]); });
    const auto exact =
        std::ranges::count_if(marks, [&](double t) { return distance(drop.impacts, t) < leeway; });
    tally.marks += static_cast<int>(marks.size());
    tally.exactMarks += static_cast<int>(exact);
    std::size_t clear = 0;
    for (;
         clear < drop.impacts.size() && (clear == 0 || drop.impacts[clear] - drop.impacts[clear - 1] > 0.025);
         ++clear) {
        ++tally.impacts;
        tally.foundImpacts += distance(marks, drop.impacts[clear]) < leeway ? 1 : 0;
    }
    const Estimate& e = fit.estimate("restitution");
    const Estimate& height = fit.estimate("height");
    const double truth = drop.restitutionAt(fit.law.reference);
    ++tally.heights;
    tally.heightsHeld += std::abs(height.value - drop.height) < 1.96 * height.error.value_or(0) ? 1 : 0;
    story += fmt::format("e {} ({:.3f}), h {} ({:.3f}), {} of {} marks exact, {} impacts, first {:+.4f}",
                         withError(e), truth, withError(height), drop.height, exact, marks.size(), clear,
                         marks[0] - drop.impacts[0]);
    return std::abs(e.value - truth) < std::max(0.01, 3 * e.error.value_or(0)) &&
           std::abs(height.value - drop.height) < std::max(0.03 * drop.height, 3 * height.error.value_or(0));
}

std::string verdictOn(const MadeSound& made, const QString& kind, Tally& tally, std::string& story) {
    try {
        const Readings readings =
            readingsOf(kind == "aac" ? throughAac(made.sound) : made.sound, kind == "level", tally);
        const FitResult fit = fitReadings(readings, Parameters(fitOptions()));
        const bool right =
            !made.drops.empty() && judge(fit, made, kind == "level" ? 0.0075 : 0.001, tally, story);
        bool warned = false;
        for (const Remark& remark : fit.remarks) {
            // That there were two drops is no excuse.
            if (remark.warning && remark.text.find("drops were heard") == std::string::npos) {
                warned = true;
                story += " | " + remark.text.substr(0, 50);
            }
        }
        return right ? (warned ? "right, with a warning" : "right")
                     : (warned ? "wrong, with a warning" : "confidently wrong");
    } catch (const InputError& error) {
        story = error.what();
        return "refused";
    }
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QStringList words = QCoreApplication::arguments();
    const bool verbose = words.removeAll("-v") > 0;
    const QString kind = words.value(1, "hard");
    const unsigned count = words.value(2, "200").toUInt();
    const unsigned first = words.value(3, "300000").toUInt();
    Tally tally;
    for (unsigned seed = first; seed < first + count; ++seed) {
        const MadeSound made = kind == "none"
                                   ? madeWithoutBall(seed)
                                   : madeDrop(seed, kind == "quiet" ? Hardship::Quiet : Hardship::Hard);
        std::string story;
        const std::string verdict = verdictOn(made, kind, tally, story);
        ++tally.verdicts[verdict];
        if (verbose) {
            fmt::print("{} {}: {} [{}]\n", seed, verdict, story, made.recipe);
        }
    }
    for (const auto& [verdict, times] : tally.verdicts) {
        fmt::print("{:24}{:5.1f}% ({})\n", verdict, 100.0 * times / count, times);
    }
    fmt::print(
        "marks on an impact: {} of {}; impacts marked: {} of {}; heights within 1.96 errors: {} of {}\n"
        "{:.0f} s of sound took {:.2f} s\n",
        tally.exactMarks, tally.marks, tally.foundImpacts, tally.impacts, tally.heightsHeld, tally.heights,
        tally.seconds, tally.working);
}
