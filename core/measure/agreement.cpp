#include "core/measure/agreement.h"

#include "core/base/translation.h"
#include "core/measure/model_fits.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// The lowest points of the fitted curve, as long as the flights between them span several frames.
Values impactsSeen(const FitResult& film, double frame) {
    const auto lastUsed =
        std::ranges::find(film.points.rbegin(), film.points.rend(), true, &FittedPoint::used);
    const Points curve = film.curve;
    Values times;
    for (std::size_t i = 1; i + 1 < curve.size() && curve[i].x < lastUsed->time; ++i) {
        if (curve[i].y < curve[i - 1].y && curve[i].y <= curve[i + 1].y) {
            if (times.size() >= 2 && curve[i].x - times.back() < std::max(4 * frame, 0.15)) {
                break;
            }
            times.push_back(curve[i].x);
        }
    }
    return times;
}

struct Pairing {
    double delay = 0;       ///< Of the sound.
    double miss = HUGE_VAL; ///< The root mean square of what is then left, without the worst quarter.
};

/// Sound takes time to arrive, and a phone may store it out of step, so any one small delay is allowed.
Pairing bestPairing(const Values& seen, const Values& heard, double longestDelay) {
    Pairing best;
    for (const double sound : heard) {
        for (const double sight : Values(seen.begin(), seen.begin() + 2)) {
            if (std::abs(sound - sight) > longestDelay) {
                continue;
            }
            Values misses;
            for (const double time : seen) {
                const double due = time + sound - sight;
                misses.push_back(std::ranges::min(heard, {}, [&](double t) { return std::abs(t - due); }) -
                                 due);
            }
            std::ranges::sort(misses, {}, [](double miss) { return std::abs(miss); });
            misses.resize(misses.size() - misses.size() / 4);
            const auto count = static_cast<double>(misses.size());
            double mean = 0;
            double square = 0;
            for (const double miss : misses) {
                mean += miss / count;
                square += miss * miss / count;
            }
            if (const double miss = std::sqrt(std::max(square - mean * mean, 0.0)); miss < best.miss) {
                best = {sound - sight + mean, miss};
            }
        }
    }
    return best;
}

/// Of the bounces that the film shows too, since the restitution may change as the ball slows down.
std::optional<Estimate> restitutionHeard(const Values& heard, double until) {
    constexpr std::size_t fewest = 5;
    Readings sound{.source = {.kind = Source::Kind::Sound}};
    for (const double time : heard) {
        if (time <= until || sound.points.size() < fewest) {
            sound.points.push_back({time, static_cast<double>(sound.points.size())});
        }
    }
    try {
        return fitImpacts(sound, Parameters(fitOptions())).estimate("restitution");
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

void compareWithSound(FitResult& film, const Readings& readings) {
    const Source& source = readings.source;
    if (source.kind != Source::Kind::Film || film.model != "floor" ||
        (!source.hasSound && source.heard.empty())) {
        return;
    }
    if (source.heard.empty()) {
        film.remarks.push_back(
            {Core::tr("No bounces are heard in the film's sound, so it is no check of the picture")});
        return;
    }
    const double slowness = readings.settled.number(keys::reading::slowMotion);
    Values heard = source.heard;
    std::ranges::transform(heard, heard.begin(), [&](double time) { return time / slowness; });
    std::ranges::sort(heard);
    heard.erase(std::unique(heard.begin(), heard.end()), heard.end());
    const Points points = readings.points;
    const double frame = (points.back().x - points.front().x) / static_cast<double>(points.size() - 1);
    const Values seen = impactsSeen(film, frame);
    const Pairing pairing = seen.size() >= 2 ? bestPairing(seen, heard, 0.3) : Pairing{};
    const double until = seen.empty() ? 0 : seen.back() + pairing.delay + 0.05;
    std::optional<Estimate> sound = heard.size() >= 3 ? restitutionHeard(heard, until) : std::nullopt;
    if (!sound) {
        film.remarks.push_back(
            {Core::tr("The clicks in the film's sound fit no bouncing ball, so they are no "
                      "check of the picture")});
        return;
    }
    const Estimate sight = film.estimate("restitution");
    // Sound gives the ratio of one flight to the last. With air drag, that is less than the restitution.
    const std::size_t last = seen.size() - 1;
    const double ratio = seen.size() < 3 ? sight.value : (seen[last] - seen[1]) / (seen[last - 1] - seen[0]);
    const double leeway = 3 * std::hypot(sight.error.value_or(0), sound->error.value_or(0)) + 0.005;
    const bool sameRestitution = sound->value > std::min(sight.value, ratio) - leeway &&
                                 sound->value < std::max(sight.value, ratio) + leeway;
    const bool sameTimes = seen.size() < 2 || pairing.miss < std::max(frame / 2, 0.01);
    const std::string values = Core::tr("the restitution is {} by the picture and {} by the sound",
                                        withError(sight), withError(*sound));
    if (!sameRestitution || !sameTimes) {
        film.remarks.push_back(
            {Core::tr("Picture and sound disagree: {}{}. Check the track, and that the sound is this ball's",
                      values,
                      sameTimes ? "" : Core::tr(", and the impacts are not heard when they are seen")),
             {},
             true});
    } else if (seen.size() < 2) {
        film.remarks.push_back({Core::tr("Picture and sound agree: {}", values)});
    } else {
        film.remarks.push_back({Core::tr(
            "Picture and sound agree: {}. The impacts match to {:.0f} ms, with the sound {:.0f} ms {}",
            values, std::ceil(1000 * pairing.miss), 1000 * std::abs(pairing.delay),
            pairing.delay >= 0 ? Core::tr("behind") : Core::tr("ahead"))});
    }
    sound->key = "sound_restitution";
    sound->label = Core::tr("Restitution by sound");
    film.estimates.push_back(*sound);
}

} // namespace bouncelab
