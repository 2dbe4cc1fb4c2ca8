#include "core/film/survey.h"

#include "core/base/task.h"

namespace bouncelab::film {
namespace {

/// Blobs are kept for this many frames, and searched whenever half of them are new.
constexpr std::size_t framesInMind = 4096;

class Surveyor {
public:
    Surveyor(FrameSize size, bool isKeen) : survey_{size}, finder_(isKeen), isKeen_(isKeen) {}

    void see(const SteadyFrame& frame, const Background& before, const Background& after) {
        Blobs blobs = finder_.find(frame, before, after);
        survey_.framesWithMovement += blobs[Wholes].empty() ? 0 : 1;
        if (frame.camera.isJolted) {
            if (survey_.jolts.empty() || frame.time > survey_.jolts.back().high + 0.2) {
                survey_.jolts.push_back({frame.time, frame.time});
            }
            survey_.jolts.back().high = frame.time;
        }
        if (sightings_[Wholes].size() == framesInMind) {
            search();
            for (Sightings& sightings : sightings_) {
                sightings.erase(sightings.begin(), sightings.begin() + framesInMind / 2);
            }
        }
        for (const Reading reading : {Wholes, Parts}) {
            Sightings& sightings = sightings_[reading];
            for (Blob& blob : blobs[reading]) {
                blob.frame = survey_.frames;
                blob.isRepeat =
                    !sightings.empty() && std::ranges::any_of(sightings.back(), [&](const Blob& old) {
                        return norm(old.place - blob.place) < 0.3 && areAlike(old.width, blob.width);
                    });
            }
            sightings.emplace_back(blobs[reading].begin(), blobs[reading].end());
        }
        ++survey_.frames;
    }

    Survey finish() {
        search();
        return std::move(survey_);
    }

private:
    void search() {
        constexpr std::size_t mostOfKind = 24;
        std::vector<Motion>& motions = survey_.motions;
        for (const Sightings& sightings : sightings_) {
            std::ranges::move(dropsIn(sightings, survey_.size, isKeen_), std::back_inserter(motions));
            std::ranges::move(swingsIn(sightings, survey_.size), std::back_inserter(motions));
        }
        std::ranges::stable_sort(motions, std::greater{}, &Motion::merit);
        std::array<std::size_t, 2> counts{};
        std::erase_if(motions,
                      [&](const Motion& motion) { return ++counts[motion.swings ? 1 : 0] > mostOfKind; });
    }

    Survey survey_;
    BlobFinder finder_;
    bool isKeen_;
    std::array<Sightings, ReadingCount> sightings_;
};

} // namespace

FrameSize reducedSize(FrameSize size, double mostPixels) {
    constexpr int narrowest = 32;
    while (static_cast<double>(size.area()) > mostPixels) {
        size = {size.width / 2, size.height / 2};
    }
    return {std::max(size.width, narrowest), std::max(size.height, narrowest)};
}

Survey surveyFilm(Film& film, Interval stretch, FrameSize size, bool isKeen) {
    const FilmInfo& info = film.info();
    const double length = std::min(stretch.high, info.duration) - stretch.low;
    Surveyor surveyor(size, isKeen);
    BackgroundWindow window(length * info.frameRate, std::bind_front(&Surveyor::see, &surveyor));
    Picture picture{size};
    film.seek(stretch.low);
    double last = -HUGE_VAL;
    for (std::optional<double> time; (time = film.advance()) && *time <= stretch.high;) {
        checkpoint(length > 0 ? std::optional(0.95 * std::clamp((*time - stretch.low) / length, 0.0, 1.0))
                              : std::nullopt);
        if (*time >= stretch.low && *time > last) {
            last = *time;
            film.draw(picture);
            window.add(*time, picture);
        }
    }
    window.finish();
    return surveyor.finish();
}

} // namespace bouncelab::film
