#include "core/import/recordings.h"

#include "core/base/translation.h"
#include "core/measure/found_tables.h"
#include "core/media/media_files.h"
#include "core/sound/hearing.h"

#include <QFileInfo>
#include <fmt/ranges.h>

namespace bouncelab {
namespace {

/// On the file's own clock.
Interval chosenStretch(const Parameters& options) {
    const double slowness = options.number(keys::reading::slowMotion);
    return {std::max(options.number(keys::reading::from) * slowness, 0.0),
            options.number(keys::reading::to) * slowness};
}

std::shared_ptr<const Measurement> measurementFrom(const std::string& path, std::string text,
                                                   const Parameters& options, Source source,
                                                   const std::vector<std::string>& doubts) {
    const QFileInfo file(QString::fromStdString(path));
    source.path = file.absoluteFilePath().toStdString();
    source.doubts = fmt::format("{}", fmt::join(doubts, "\n"));
    return readMeasurement(file.fileName().toStdString(), std::move(text), options, source);
}

std::shared_ptr<const Measurement> measureSound(const std::string& path, const Parameters& options) {
    const std::string& model = options.text(keys::reading::model);
    if (model != "auto" && model != "impacts") {
        throw OpenQuestion(Core::tr("a sound gives only the times of impacts"), keys::reading::model,
                           "impacts");
    }
    const Interval stretch = chosenStretch(options);
    const HeardImpacts heard = impactsIn(readSound(path, stretch.low, stretch.high));
    if (heard.times.empty()) {
        throw InputError(Core::tr("no bouncing ball was heard: there are no clicks that come ever faster"));
    }
    return measurementFrom(path, impactsText(heard.times),
                           Parameters(options).with(keys::reading::model, std::string("impacts")),
                           {.kind = Source::Kind::Sound}, heard.doubts);
}

/// A sound track that cannot be read does not spoil the film.
std::vector<double> impactsAlong(const std::string& path, const FilmTrack& track) {
    constexpr double lateness = 2; // s; the last hops are heard, but too low to be seen
    try {
        return impactsIn(readSound(path, track.front().time, track.back().time + lateness)).times;
    } catch (const InputError&) {
        return {};
    }
}

/// Less what says how a user's table is written, which a class may give for its other files.
Parameters forRecording(Parameters options) {
    namespace reading = keys::reading;
    for (const KeyName key : std::initializer_list<KeyName>{
             reading::sheet, reading::separator, reading::decimal, reading::timeColumn, reading::heightColumn,
             reading::dropColumn, reading::timeUnit, reading::heightUnit}) {
        options.set(key, options.spec(key).fallback);
    }
    return options;
}

} // namespace

FoundBall followBall(Film& film, const Parameters& options, const std::optional<BallHint>& hint) {
    FoundBall ball = trackBall(film, {hint, chosenStretch(options)});
    if (film.isDamaged()) {
        ball.doubts.push_back(Core::tr("The film is damaged, and some of its frames are missing or spoilt"));
    }
    return ball;
}

std::shared_ptr<const Measurement> measureRecording(const std::string& path, const Parameters& options,
                                                    const std::optional<BallHint>& hint) {
    const std::string& model = options.text(keys::reading::model);
    const std::unique_ptr<Film> film = model == "impacts" ? nullptr : openFilm(path);
    if (!film) {
        return measureSound(path, forRecording(options));
    }
    const FoundBall ball = followBall(*film, options, hint);
    Parameters reading = forRecording(options);
    reading.set(keys::reading::model, model != "auto" ? model : ball.swings ? "spring" : "floor");
    reading.set(keys::reading::timeColumn, std::string("1"));
    reading.set(keys::reading::heightColumn, std::string("3"));
    if (options.text(keys::reading::direction) == "auto") {
        reading.set(keys::reading::direction, std::string("down"));
    }
    Source source{
        .kind = Source::Kind::Film, .ballPixels = ball.diameter, .ballPixelsError = ball.diameterError};
    if (film->info().hasSound && reading.text(keys::reading::model) == "floor") {
        source.hasSound = true;
        source.heard = impactsAlong(path, ball.track);
    }
    return measurementFrom(path, trackText(ball.track), reading, source, ball.doubts);
}

} // namespace bouncelab
