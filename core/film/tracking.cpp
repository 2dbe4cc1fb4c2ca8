#include "core/film/tracking.h"

#include "core/base/task.h"
#include "core/film/choice.h"
#include "core/film/diameter.h"

namespace bouncelab {
namespace {

constexpr double workingPixels = 240'000; // 1080p and 4K become 480 × 270

film::Click clickOf(Film& film, const BallHint& hint, FrameSize size) {
    constexpr double slack = 1e-4; // s; a time may have been rounded
    Picture picture{size};
    film.seek(hint.time);
    for (std::optional<double> time; (time = film.advance()) && *time < hint.time - slack;) {
        checkpoint();
    }
    film.draw(picture);
    const Point place = film::rescaled(hint.place - Point{0.5, 0.5}, film.info().size, size);
    return {hint.time, place, film::stressed(film::colourAt(picture, place))};
}

FoundBall trackAt(Film& film, const TrackRequest& request, FrameSize size, bool isKeen) {
    const auto click = request.hint ? std::optional(clickOf(film, *request.hint, size)) : std::nullopt;
    const auto [motion, body, doubts] =
        film::chooseMotion(film::surveyFilm(film, request.stretch, size, isKeen), click);
    const film::Diameter diameter = film::measureDiameter(film, body, size);
    FoundBall ball{{}, diameter.value, diameter.error, motion.swings, doubts};
    const FrameSize full = film.info().size;
    for (const film::Blob& blob : motion.trail) {
        const Point place = film::rescaled(blob.place, size, full);
        ball.track.push_back({blob.time, place + Point{0.5, 0.5},
                              film::rescaled(blob.place + blob.shake, size, full) - place});
    }
    checkpoint(1);
    return ball;
}

} // namespace

FoundBall trackBall(Film& film, const TrackRequest& request) {
    try {
        return trackAt(film, request, film::reducedSize(film.info().size, workingPixels), false);
    } catch (const BallNotFound&) {
        if (!request.hint) {
            throw;
        }
    }
    // The click vouches for a ball, so a closer and less strict look is worth its time.
    return trackAt(film, request, film::reducedSize(film.info().size, 2.5 * workingPixels), true);
}

} // namespace bouncelab
