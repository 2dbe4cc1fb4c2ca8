#include "core/film/choice.h"

#include "core/base/translation.h"
#include "core/film/tracking.h"

namespace bouncelab::film {
namespace {

using Motions = std::vector<const Motion*>;

Interval sharedTimes(const Motion& a, const Motion& b) {
    return {std::max(a.times().low, b.times().low), std::min(a.times().high, b.times().high)};
}

/// The nearest in time.
const Blob& blobAt(const Trail& trail, double time) {
    const auto later = std::ranges::lower_bound(trail, time, {}, &Blob::time);
    const bool isEarlier =
        later == trail.end() || (later != trail.begin() && time - (later - 1)->time < later->time - time);
    return isEarlier ? *(later - 1) : *later;
}

/// As a ball, its shadow and its image in a mirror do.
bool keepTime(const Motion& a, const Motion& b) {
    if (a.swings || b.swings) {
        return a.swings == b.swings && std::abs(a.period - b.period) < 0.04 * a.period;
    }
    const Interval shared = sharedTimes(a, b);
    const double near = usualStep(a.trail) + 0.01 * shared.length();
    int balance = 0;
    for (const auto& [one, other] : {std::pair{&a, &b}, {&b, &a}}) {
        for (const Blob& impact : one->impacts) {
            if (Interval{shared.low + 3 * near, shared.high - 3 * near}.contains(impact.time)) {
                balance += std::abs(blobAt(other->impacts, impact.time).time - impact.time) < near ? 1 : -2;
            }
        }
    }
    return balance >= 0;
}

bool runTogether(const Motion& a, const Motion& b) {
    const auto together = std::ranges::count_if(a.trail, [&](const Blob& blob) {
        const Blob& other = blobAt(b.trail, blob.time);
        return other.frame == blob.frame && norm(other.place - blob.place) < std::max(a.width, b.width);
    });
    return 2 * static_cast<std::size_t>(together) > std::min(a.trail.size(), b.trail.size());
}

/// Below 1 if the click may be on this thing. It may be held before its trail, and rest or roll after it.
double distanceFromClick(const Motion& motion, const Click& click) {
    const Blob& blob = blobAt(motion.trail, click.time);
    const double wait = std::abs(blob.time - click.time);
    const double height = boxAround(motion.trail).y.length();
    const Point away = click.place - blob.place;
    const Point seenAway = away - blob.shake;
    const double step = usualStep(motion.trail);
    if (wait < step / 2) {
        return norm(seenAway) / (blob.length + 3) / (norm(seenAway) < blob.length / 2 + 1 ? 4 : 1);
    }
    double hue = HUGE_VAL;
    for (const Blob& other : motion.trail) {
        hue = std::min(hue, (other.colour - click.colour).norm() / (other.contrast + 20));
    }
    const bool isDuring = motion.times().contains(click.time) || motion.swings;
    const bool isAfter = !isDuring && click.time > blob.time;
    const double off = isDuring  ? std::abs(seenAway.x) / (2 * motion.width)
                       : isAfter ? std::hypot(seenAway.x / 4, click.place.y - motion.impacts.back().place.y) /
                                       (motion.width + height / 8)
                                 : std::hypot(seenAway.x, seenAway.y / 3) / (motion.width + height / 8);
    const double most = isDuring ? HUGE_VAL : 0.5; // a hand can carry it anywhere
    return 0.2 + std::min(0.4 * off, most + 0.01 * off) + 0.5 * std::min(hue, 1.0) +
           0.1 * wait / (wait + motion.times().length());
}

Motions nearClick(const Motions& motions, const Click& click) {
    const auto distance = [&](const Motion* motion) { return distanceFromClick(*motion, click); };
    const Motion* nearest = *std::ranges::min_element(motions, {}, distance);
    if (distance(nearest) >= 1) {
        throw BallNotFound(Core::tr("something bounces or swings in the film, but not what was clicked"));
    }
    Motions same;
    std::ranges::copy_if(motions, std::back_inserter(same), [&](const Motion* motion) {
        return motion == nearest || (motion->swings == nearest->swings && runTogether(*motion, *nearest));
    });
    return same;
}

std::string whyNothing(const Survey& survey, bool wasClicked) {
    if (survey.frames < 12) {
        return Core::tr("no ball was found: there are only {} frames to look at", survey.frames);
    }
    if (survey.framesWithMovement < 8) {
        return Core::tr(
            "no ball was found: nothing is seen to move, so it is too small or too like its background");
    }
    double jolted = 0;
    for (const Interval jolt : survey.jolts) {
        jolted += jolt.length();
    }
    if (jolted > 0.5 || survey.jolts.size() > 2) {
        return Core::tr("no ball was found: the camera moves too much");
    }
    return wasClicked
               ? Core::tr("what was clicked is not seen to fall and rebound, nor to swing up and down "
                          "three times")
               : Core::tr("no ball was found: nothing is seen to fall and rebound, nor to swing up and "
                          "down three times");
}

void doubtOtherDrops(Choice& choice, const Motions& drops) {
    const Motion& best = choice.motion;
    Motions apart{&best};
    for (const Motion* drop : drops) {
        if (areAlike(drop->width, best.width) && std::ranges::none_of(apart, [&](const Motion* other) {
                return sharedTimes(*drop, *other).length() > 0;
            })) {
            apart.push_back(drop);
        }
    }
    std::ranges::sort(apart, {}, [](const Motion* drop) { return drop->times().low; });
    int count = 1;
    for (std::size_t i = 1; i < apart.size(); ++i) {
        const Trail& before = apart[i - 1]->trail;
        const auto lastHop =
            std::ranges::lower_bound(before, apart[i - 1]->impacts.back().time, {}, &Blob::time);
        if (boxAround(apart[i]->trail).y.low < boxAround({lastHop, before.end()}).y.low - best.width) {
            ++count;
        } else if (apart[i] == &best) {
            choice.doubts.push_back(
                Core::tr("The ball was lost for a while before {:.1f} s, so the start height "
                         "is that of a later bounce",
                         best.times().low));
        }
    }
    if (count > 1) {
        choice.doubts.push_back(
            Core::tr("The film shows {} drops, and the one from {:.1f} to {:.1f} s was taken", count,
                     best.times().low, best.times().high));
    }
}

void doubtTrack(Choice& choice, const Survey& survey) {
    const Motion& motion = choice.motion;
    if (std::ranges::any_of(survey.jolts, [&](Interval jolt) {
            return jolt.low < motion.times().high && jolt.high > motion.times().low;
        })) {
        choice.doubts.push_back(Core::tr("The camera or the light changes too much to be followed"));
    }
    if (motion.impacts.size() == 1) {
        choice.doubts.push_back(Core::tr("Only one rebound could be followed, so no second one checks it"));
    }
    if (!motion.swings &&
        boxAround(motion.impacts).y.length() > 2 + 0.08 * boxAround(motion.trail).y.length()) {
        choice.doubts.push_back(Core::tr("The ball lands at different heights in the picture, as when it "
                                         "comes nearer or the camera is tilted"));
    }
}

} // namespace

Choice chooseMotion(const Survey& survey, const std::optional<Click>& click) {
    // The tops of a swing can pass for flights.
    Motions all;
    for (const Motion& motion : survey.motions) {
        if (motion.swings || std::ranges::none_of(survey.motions, [&](const Motion& other) {
                return other.swings && 4 * other.trail.size() > 3 * motion.trail.size() &&
                       runTogether(motion, other);
            })) {
            all.push_back(&motion);
        }
    }
    if (all.empty()) {
        throw BallNotFound(whyNothing(survey, click.has_value()));
    }
    Motions likely = click ? nearClick(all, *click) : all;
    // A hand can be waved like a swing, so a fair drop counts for more.
    const bool swings = (*std::ranges::max_element(likely, {}, [](const Motion* motion) {
                            return motion->merit * (motion->swings ? 1 : 8);
                        }))->swings;
    std::erase_if(likely, [&](const Motion* motion) { return motion->swings != swings; });
    const Motion& best = *likely.front();
    for (const Motion* rival : likely) {
        if (!click && rival->merit > 0.15 * best.merit && sharedTimes(*rival, best).length() > 0 &&
            !keepTime(best, *rival) && !runTogether(best, *rival)) {
            throw BallNotFound(
                best.swings ? Core::tr("two things swing at once, and it is not clear which is meant")
                            : Core::tr("two things bounce at once, and it is not clear which is the ball"));
        }
    }
    Choice choice{best, best};
    for (const Motion* other : likely) {
        if (other->width > 1.4 * choice.body.width && runTogether(best, *other)) {
            choice.body = *other;
        }
    }
    if (!best.swings && !click) {
        doubtOtherDrops(choice, likely);
    }
    doubtTrack(choice, survey);
    return choice;
}

} // namespace bouncelab::film
