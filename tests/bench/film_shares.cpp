// How often a made film, encoded and read as a user's would be, gives the right answer.
//
//     film_shares [FIRST_SEED [COUNT [FOLDER]]]
//
// Films that are already in FOLDER are used again.

#include "core/import/data_files.h"
#include "core/math/statistics.h"
#include "core/measure/fit.h"
#include "core/measure/found_tables.h"
#include "tests/support/film_files.h"
#include "tests/support/made_film.h"

#include <QFile>
#include <QTemporaryDir>
#include <fmt/ranges.h>

#include <map>

namespace {

using namespace bouncelab;
using namespace bouncelab::testing;

struct FilmOutcome {
    std::string verdict;
    std::string details;
    std::optional<double> miss;           ///< Of the restitution.
    std::optional<double> diameterErrors; ///< By how many of its standard errors the diameter is off.
    double diameterMiss = 0;              ///< As a share.
    bool isHeld = false;                  ///< The truth lies in the 95% interval.
};

FilmOutcome outcomeOf(const FilmPlan& plan, const std::string& path, const std::optional<BallHint>& hint) {
    try {
        const auto measurement = importData(path, Parameters(readingOptions()), hint);
        const FitResult fit = fitReadings(measurement->readings, Parameters(fitOptions()));
        const bool swings = plan.frequency > 0;
        const double truth = swings ? plan.frequency : plan.restitution;
        const Estimate estimate = (fit.model == "spring") == swings
                                      ? fit.estimate(swings ? "frequency" : "restitution")
                                      : Estimate{.value = HUGE_VAL};
        const double found = estimate.value;
        const double error = estimate.error.value_or(0);
        const MadeFilm film(plan);
        const FilmTrack track = trackIn(measurement->text);
        double diameter = 0;
        std::size_t astray = 0;
        for (const TrackPoint& point : track) {
            diameter += film.diameterAt(point.time) / static_cast<double>(track.size());
            astray +=
                norm(point.seenAt() - film.ballSeenAt(point.time)) > film.diameterAt(point.time) / 2 ? 1 : 0;
        }
        const Source& source = measurement->readings.source;
        std::vector<std::string> warnings;
        for (const Remark& remark : fit.remarks) {
            // That a film is in slow motion says nothing against its restitution.
            if (remark.warning && remark.option != keys::reading::slowMotion) {
                warnings.push_back(remark.text.substr(0, 50));
            }
        }
        const bool isRight = std::abs(found - truth) <= (swings ? 0.01 * truth : 0.015);
        return {
            isRight ? (warnings.empty() ? "right" : "right, with a warning")
                    : (warnings.empty() ? "WRONG" : "wrong, with a warning"),
            fmt::format(
                "{:.4f} ± {:.4f} for {:.4f}; {} points, {} off the ball; {:.1f} ± {:.1f} px for {:.1f}; {}",
                found, error, truth, track.size(), astray, source.ballPixels, source.ballPixelsError,
                diameter, fmt::join(warnings, "; ")),
            swings ? std::nullopt : std::optional(std::abs(found - truth)),
            std::abs(source.ballPixels - diameter) / source.ballPixelsError,
            std::abs(source.ballPixels / diameter - 1),
            std::abs(found - truth) < 1.96 * error};
    } catch (const InputError& error) {
        return {"refused", error.what()};
    }
}

/// As a user would: in the first frame that shows the whole ball, which is often still in the hand.
BallHint clickOn(const FilmPlan& plan) {
    MadeFilm film(plan);
    double time = 0;
    while (film.ballSeenAt(time).y < film.diameterAt(time)) {
        time = film.advance().value();
    }
    return {time, film.ballSeenAt(time) + Point{0.15, -0.1} * film.diameterAt(time)};
}

} // namespace

int main(int count, char** words) {
    const unsigned first = count > 1 ? QString(words[1]).toUInt() : 9000;
    const unsigned films = count > 2 ? QString(words[2]).toUInt() : 200;
    const QTemporaryDir scratch;
    const QString folder = count > 3 ? words[3] : scratch.path();
    std::map<std::string, int> verdicts;
    std::vector<double> misses;
    std::vector<double> diameterMisses;
    int covered = 0;
    int held = 0;
    for (unsigned seed = first; seed < first + films; ++seed) {
        const FilmPlan plan = hardPlan(seed);
        const QString path = folder + QStringLiteral("/%1.mp4").arg(seed);
        if (!QFile::exists(path)) {
            writeFilm(plan, path);
        }
        const FilmOutcome outcome = outcomeOf(plan, path.toStdString(), std::nullopt);
        ++verdicts[outcome.verdict];
        fmt::print("{} {}: {}\n", seed, outcome.verdict, outcome.details);
        if (outcome.miss) {
            misses.push_back(*outcome.miss);
        }
        if (outcome.diameterErrors) {
            held += outcome.isHeld ? 1 : 0;
            diameterMisses.push_back(outcome.diameterMiss);
            covered += *outcome.diameterErrors < 1.96 ? 1 : 0;
        } else {
            const FilmOutcome clicked = outcomeOf(plan, path.toStdString(), clickOn(plan));
            ++verdicts["refused, and after a click " + clicked.verdict];
            fmt::print("{}   after a click {}: {}\n", seed, clicked.verdict, clicked.details);
        }
        std::fflush(stdout);
    }
    for (const auto& [verdict, number] : verdicts) {
        fmt::print("{:5} {:5.1f}%  {}\n", number, 100.0 * number / films, verdict);
    }
    fmt::print(
        "the median miss is {:.4f} in restitution, and {:.1f}% in diameter\n"
        "of {} answers, the 95% interval holds the restitution or frequency in {}, and the diameter in {}\n",
        medianValue(misses), 100 * medianValue(diameterMisses), diameterMisses.size(), held, covered);
}
