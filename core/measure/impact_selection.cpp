#include "core/measure/impact_selection.h"

#include "core/measure/impact_law.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace bouncelab {
namespace {

// In −2 ln(probability).
constexpr double libertyCost = 6; // of a stray sound or a missed bounce: about one in 20 flights
constexpr double clearLead = 6;   // over times at random

class Selector {
public:
    Selector(Points listed, double timing) : listed_(listed), timing_(timing), gap_(usualStep(listed, 0.6)) {}

    ImpactSelection select() {
        constexpr double asListed = 1e6;
        constexpr int mostRounds = 12;
        best_ = numberImpacts(listed_, asListed);
        consider(best_);
        for (const double tolerance : {4.0, 1.0, 0.1, 0.01}) {
            consider(numberImpacts(listed_, tolerance));
        }
        for (int round = 0; round < mostRounds && best_.impacts.size() >= 4 && improve(); ++round) {
        }
        // Times at random, one to a gap, have the density exp(−count).
        return {best_, evidence_.cost < 2 * static_cast<double>(listed_.size()) - clearLead};
    }

private:
    void consider(const Numbering& numbering) {
        const Tally tally(listed_, numbering.impacts);
        if (tally.used < 4 || tally.strays > 1.5 * tally.used ||
            std::ranges::count(tried_, numbering.impacts) > 0) {
            return;
        }
        tried_.push_back(numbering.impacts);
        ImpactEvidence evidence = evidenceFor(numbering, gap_, timing_);
        evidence.cost += libertyCost * ((timing_ > 0 ? 3 : 1) * tally.strays + tally.inferred);
        if (evidence.cost < evidence_.cost) {
            evidence_ = std::move(evidence);
            best_ = numbering;
        }
    }

    static Numbering without(Numbering numbering, std::size_t first, std::size_t count) {
        std::vector<Point>& impacts = numbering.impacts;
        const double start = impacts.front().x;
        const auto from = impacts.begin() + static_cast<std::ptrdiff_t>(first);
        impacts.erase(from, from + static_cast<std::ptrdiff_t>(count));
        impacts = shifted(impacts, impacts.front().x - start);
        return numbering;
    }

    /// The number of the bounce that a sound at `time` could be, if that is not taken.
    static std::optional<double> freeNumberAt(const Numbering& numbering, double time) {
        constexpr double leeway = 0.2; // of a flight
        const Points impacts = numbering.impacts;
        const auto next = std::ranges::upper_bound(impacts, time, {}, &Point::y);
        const Point& later = *std::clamp(next, impacts.begin() + 1, impacts.end() - 1);
        const Point& earlier = (&later)[-1];
        // The time since `earlier` is a geometric sum, which is solved for its number of terms.
        const double e = std::min(numbering.restitution, 0.999);
        const double flight = (later.y - earlier.y) / geometricSum(e, later.x - earlier.x);
        const double place = earlier.x + std::log(1 - (1 - e) * (time - earlier.y) / flight) / std::log(e);
        const double number = std::round(place);
        const bool free = std::abs(place - number) < leeway && number >= impacts.front().x - 3 &&
                          number <= impacts.back().x + 3 &&
                          std::ranges::count(impacts, number, &Point::x) == 0;
        return free ? std::optional(number) : std::nullopt;
    }

    void reclaimStrays(const Numbering& old) {
        int triesLeft = 10;
        for (const Point sound : listed_) {
            if (const auto number = freeNumberAt(old, sound.x); number && triesLeft-- > 0) {
                Numbering more = old;
                more.impacts.insert(std::ranges::upper_bound(more.impacts, sound.x, {}, &Point::y),
                                    {*number, sound.x});
                more.impacts = shifted(more.impacts, more.impacts.front().x - old.impacts.front().x);
                consider(more);
            }
        }
    }

    /// Tries the ends, where a sound is least tied down, and the worst misses. False if nothing helps.
    bool improve() {
        const Numbering old = best_;
        const std::size_t count = old.impacts.size();
        std::vector<std::size_t> suspects = evidence_.suspects;
        suspects.insert(suspects.end(), {0, count - 1});
        for (const std::size_t suspect : suspects) {
            consider(without(old, suspect, 1));
            // The true impact may be the sound just before or after.
            const auto place =
                std::ranges::lower_bound(listed_, old.impacts[suspect].y, {}, &Point::x) - listed_.begin();
            for (const std::ptrdiff_t other : {place - 1, place + 1}) {
                if (other >= 0 && other < std::ssize(listed_) &&
                    std::ranges::count(old.impacts, listed_[other].x, &Point::y) == 0) {
                    Numbering swapped = old;
                    swapped.impacts[suspect].y = listed_[other].x;
                    consider(swapped);
                }
            }
        }
        for (const std::size_t several : {2, 3}) {
            consider(without(old, 0, several));
            consider(without(old, count - several, several));
        }
        reclaimStrays(old);
        return best_.impacts != old.impacts;
    }

    Points listed_;
    double timing_;
    double gap_; ///< The usual one.
    std::vector<std::vector<Point>> tried_;
    Numbering best_;
    ImpactEvidence evidence_;
};

} // namespace

ImpactSelection selectImpacts(Points listed, double timing) {
    return Selector(listed, timing).select();
}

} // namespace bouncelab
