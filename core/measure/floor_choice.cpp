#include "core/measure/floor_choice.h"

#include "core/base/numbers.h"
#include "core/math/statistics.h"
#include "core/measure/model_fits.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bouncelab {
namespace {

constexpr std::size_t mostCompared = 4000; // points; only the chosen model is fitted to more
constexpr std::size_t mostOwnBounces = 24;
constexpr std::size_t surestBounces = 6;
constexpr double leastChange = 1e-4; // of the restitution; less is rounding, however sure
constexpr double tellingChance = 0.01;

/// The noise as third differences show it, which vanish along a parabola and need no model.
double roughNoise(Points points) {
    Values differences;
    for (std::size_t i = 3; i < points.size(); ++i) {
        differences.push_back(points[i].y - 3 * points[i - 1].y + 3 * points[i - 2].y - points[i - 3].y);
    }
    return quantileOfSizes(differences, 0.5) / (0.6745 * std::sqrt(20.0));
}

double dragChance(const FloorFit& fit) {
    return fit.path.drag * fit.family.size > 1e-6 ? chanceOfZero(fit.fit, BouncePath::Drag) : 1;
}

double slopeChance(const FloorFit& fit) {
    return std::abs(fit.path.slope) * fit.path.reference > leastChange
               ? chanceOfZero(fit.fit, BouncePath::Slope)
               : 1;
}

double slopeChance(const UnevenLaw& line) {
    return chanceOfErrors(line.law.slope / line.slopeError, line.freedom);
}

class Chooser {
public:
    Chooser(Points points, const FloorQuestion& question, bool inPerspective)
        : all_(points), points_(spread(points, mostCompared)), question_(question),
          size_(question.guess.size), inPerspective_(inPerspective) {}

    FloorFit choose() {
        FloorFit plain = withSteadyStart(question_.guess.path, {});
        const BouncePath& closest = question_.guess.loose ? *question_.guess.loose : plain.path;
        noise_ = std::min(plain.fit.scatter, roughNoise(within(points_, {closest.top, closest.restTime()})));
        const std::vector<Hop> flights = clearFlights(closest);
        double speeds = flights.empty() ? plain.path.gravity * plain.path.fallTime() : 0;
        for (const Hop& flight : flights) {
            speeds += flight.arrival / static_cast<double>(flights.size());
        }
        reference_ = roundedTo(speeds, 2);

        // Any two bounces lie on a line.
        FloorFit best = bestLaw(plain, question_.allowed.slope && flights.size() >= 3);
        best = fromFirstFlight(std::move(best));
        if (flights.size() >= 4) {
            best = bentIfShown(std::move(best));
        }
        measureOwnBounces(best);
        if (!question_.allowed.drag && !best.effects.drag) {
            best.dragLeftOut =
                dragChance(attempt(best.path, {true, best.effects.slope}, usedBy(best))) < rareChance;
        }
        if (!question_.allowed.slope && !best.effects.slope && best.uneven && best.bounces.size() >= 3) {
            best.slopeLeftOut = slopeChance(lawThrough(best.bounces, reference_, true)) < rareChance;
        }
        if (all_.size() > points_.size()) {
            const bool whole = best.fit.used.size() == points_.size();
            FloorFit full =
                attempt(best.path, best.effects, whole ? all_ : within(all_, {best.path.top, HUGE_VAL}));
            best.family = std::move(full.family);
            best.fit = std::move(full.fit);
            best.path = std::move(full.path);
        }
        best.inPerspective = inPerspective_;
        return best;
    }

private:
    [[nodiscard]] Points usedBy(const FloorFit& fit) const {
        return Points(points_).last(fit.fit.used.size());
    }

    [[nodiscard]] CurveFamily familyOf(const BouncePath& path, Effects effects) const {
        CurveFamily family = path.family(size_);
        family.scales[BouncePath::Floor] = question_.freeFloor ? size_ : 0;
        family.scales[BouncePath::Drag] = effects.drag ? 1 / size_ : 0;
        if (inPerspective_) {
            const double fall = question_.guess.path.fallTime();
            family.scales[BouncePath::Tilt] = 1 / size_;
            family.scales[BouncePath::Drift] = size_ / fall;
            family.scales[BouncePath::Recession] = 1 / fall;
        }
        if (path.own.empty()) {
            family.scales[BouncePath::Slope] = effects.slope ? 1 / path.reference : 0;
            family.scales[BouncePath::Bend] = effects.bend ? 1 : 0;
        } else {
            // The bounces after the last clear one share a restitution, if any points can tell it.
            const std::vector<Hop> flights = path.flights(path.own.size() + 1);
            const bool seen = flights.size() > path.own.size() &&
                              within(points_, {flights.back().times.low, path.restTime()}).size() >= 3;
            family.scales[BouncePath::Restitution] = seen ? 1 : 0;
        }
        return family;
    }

    [[nodiscard]] FloorFit attempt(const BouncePath& start, Effects effects, Points points) const {
        CurveFamily family = familyOf(start, effects);
        const Interval moving{start.held ? start.top : start.top - start.fallTime(), start.restTime()};
        CurveFit fit = fitCurve(family, start.values(), points, moving);
        if (!start.own.empty() && family.scales[BouncePath::Restitution] != 0 &&
            !errorOf(fit, BouncePath::Gravity)) {
            family.scales[BouncePath::Restitution] = 0;
            fit = fitCurve(family, start.values(), points, moving);
        }
        BouncePath path = BouncePath::from(fit.values, start.held);
        return {std::move(family), std::move(fit), std::move(path), effects};
    }

    /// The stretch before the first top pins down its height, but only if the hand was steady and just let
    /// go.
    [[nodiscard]] FloorFit withSteadyStart(const BouncePath& start, Effects effects) const {
        FloorFit whole = attempt(start, effects, points_);
        const Points after = within(points_, {whole.path.top, HUGE_VAL});
        const Points before = Points(points_).first(points_.size() - after.size());
        if (before.size() < 3 || after.size() < 10) {
            return whole;
        }
        FloorFit flying = attempt(whole.path, effects, after);
        const double noise = std::max(flying.fit.scatter, 1e-4 * size_);
        const bool steady =
            quantileOfSizes(whole.family.residuals(whole.fit.values, before), 0.7) < 2.5 * noise &&
            whole.fit.scatter < 1.5 * noise;
        return steady ? whole : flying;
    }

    [[nodiscard]] bool isPoor(const FloorFit& fit) const {
        return (fit.fit.scatter > 1.3 * noise_ && fit.fit.scatter > 0.005 * size_) ||
               fit.fit.outlierShare > 0.1;
    }

    /// The law that comes nearest to the bounces of a loose path.
    [[nodiscard]] BouncePath lawNear(const BouncePath& loose, Effects effects) const {
        BouncePath path = loose;
        path.own.clear();
        path.drag = effects.drag ? loose.drag : 0;
        std::vector<OwnBounce> bounces;
        for (const Hop& flight : loose.flights(std::min(loose.own.size(), surestBounces))) {
            // Without drag, a bounce also stands for what the air took.
            const double kept = effects.drag ? 1 : std::exp(-loose.drag * flight.peak);
            bounces.push_back({flight.arrival, flight.restitution * kept, 1e-3 * size_ / flight.peak});
        }
        const RestitutionLaw law = lawThrough(bounces, reference_, effects.slope && bounces.size() > 2).law;
        path.restitution = law.restitution;
        path.slope = law.slope;
        return path;
    }

    [[nodiscard]] FloorFit extended(const FloorFit& simpler, Effects effects) const {
        BouncePath start = simpler.path;
        start.reference = reference_;
        if (isPoor(simpler)) {
            // A strong effect puts the later bounces out of step, so they are followed again with it.
            const BounceGuess& guess = question_.guess;
            BouncePath first = guess.loose ? lawNear(*guess.loose, effects) : guess.path;
            first.reference = reference_;
            const CurveFamily family = familyOf(first, effects);
            const Values again =
                family.follow(first.values(), points_, {first.top, first.top + 6 * first.fallTime()});
            if (family.misfit(again, points_) < family.misfit(start.values(), points_)) {
                start = BouncePath::from(again, first.held);
            }
        }
        return withSteadyStart(start, effects);
    }

    /// Drag and a slope both make the early bounces lose most, so each must also hold beside the other.
    [[nodiscard]] FloorFit bestLaw(const FloorFit& plain, bool maySlope) const {
        const Effects demanded = question_.demanded;
        FloorFit base = demanded.drag || demanded.slope ? extended(plain, demanded) : plain;
        std::optional<FloorFit> dragged;
        std::optional<FloorFit> sloping;
        if (question_.allowed.drag) {
            dragged = extended(base, {true, demanded.slope});
        }
        if (maySlope) {
            sloping = extended(base, {demanded.drag, true});
        }
        const bool dragAlone = dragged && dragChance(*dragged) < rareChance;
        const bool slopeAlone = sloping && slopeChance(*sloping) < rareChance;
        if (!dragged || !sloping || !(dragAlone || slopeAlone || isPoor(base))) {
            return dragAlone ? *dragged : slopeAlone ? *sloping : base;
        }
        FloorFit both =
            extended(dragged->fit.scatter < sloping->fit.scatter ? *dragged : *sloping, {true, true});
        const double forDrag = dragChance(both);
        const double forSlope = slopeChance(both);
        if (std::max(forDrag, forSlope) < rareChance) {
            return both;
        }
        if (dragAlone && slopeAlone && std::min(forDrag, forSlope) > tellingChance) {
            both.confounded = true;
            return both;
        }
        return dragAlone && (!slopeAlone || forDrag < forSlope) ? *dragged : slopeAlone ? *sloping : base;
    }

    /// A curved law can also pass for a straight one with drag, which is then tested again.
    [[nodiscard]] FloorFit bentIfShown(FloorFit straight) const {
        if (!straight.effects.slope || straight.confounded) {
            return straight;
        }
        FloorFit bent = withSteadyStart(straight.path, {straight.effects.drag, true, true});
        if (bent.effects.drag && !question_.demanded.drag && !(dragChance(bent) < rareChance)) {
            bent.path.drag = 0;
            bent = withSteadyStart(bent.path, {false, true, true});
        }
        const bool shown =
            std::abs(bent.path.bend) > 0.01 && chanceOfZero(bent.fit, BouncePath::Bend) < rareChance;
        return shown ? bent : straight;
    }

    /// A fit that began with the wrong law may have given up the first flights to suit the many later ones.
    [[nodiscard]] FloorFit fromFirstFlight(FloorFit best) const {
        for (int flights = 0; flights < 10 && best.path.restitution > 0.05; ++flights) {
            BouncePath earlier = best.path;
            const double leaving = earlier.gravity * earlier.fallTime();
            const double e = earlier.law().at(leaving / earlier.law().at(leaving));
            earlier.height /= e * e;
            earlier.top -= best.path.fallTime() + earlier.fallTime();
            earlier.held = true;
            const Points gained = within(points_, {earlier.top, best.path.top - best.path.fallTime()});
            if (gained.size() < 4 || !(best.family.misfit(earlier.values(), gained) < fairMisfit)) {
                break;
            }
            best = withSteadyStart(earlier, best.effects);
        }
        return best;
    }

    [[nodiscard]] bool isClear(const Hop& flight) const {
        return flight.peak > std::max(8 * noise_, 0.002 * size_) &&
               within(points_, flight.times).size() >= 4 &&
               flight.times.low + flight.times.length() / 2 < points_.back().x;
    }

    /// The flights, from the first rebound on, that the points show well enough to be measured singly.
    [[nodiscard]] std::vector<Hop> clearFlights(const BouncePath& path) const {
        std::vector<Hop> flights = path.flights(mostOwnBounces);
        flights.erase(std::ranges::find_if_not(flights, [this](const Hop& f) { return isClear(f); }),
                      flights.end());
        return flights;
    }

    /// `path` with its own restitution for just those bounces that are clear.
    [[nodiscard]] BouncePath freed(BouncePath path) const {
        const std::vector<Hop> flights = clearFlights(path);
        path.own.resize(flights.size());
        std::ranges::transform(flights, path.own.begin(), &Hop::restitution);
        path.reference = reference_;
        return path;
    }

    static std::vector<OwnBounce> bouncesOf(const FloorFit& free) {
        std::vector<OwnBounce> bounces;
        for (const Hop& flight : free.path.flights(free.path.own.size())) {
            bounces.push_back(
                {flight.arrival, flight.restitution, errorOf(free.fit, BouncePath::Own + bounces.size())});
        }
        return bounces;
    }

    /// How often chance alone would let the bounces fit this much better singly than by the law.
    [[nodiscard]] double unevenChance(const FloorFit& law, const FloorFit& free) const {
        const Points points = usedBy(law);
        const Values bound = law.family.residuals(law.fit.values, points);
        const Values loose = free.family.residuals(free.fit.values, points);
        double gain = 0;
        for (std::size_t i = 0; i < points.size(); ++i) {
            gain += free.fit.used[i] ? bound[i] * bound[i] - loose[i] * loose[i] : 0;
        }
        const double freed = free.family.freeCount() - law.family.freeCount();
        const double noise = std::max(free.fit.noise, leastChange * size_);
        return chanceOfRatio(gain / freed / (noise * noise), freed, free.fit.freedom);
    }

    void measureOwnBounces(FloorFit& best) const {
        BouncePath start = freed(best.path);
        Effects effects = best.effects;
        if (const auto& loose = question_.guess.loose;
            loose && best.family.misfit(loose->values(), points_) <
                         0.7 * best.family.misfit(start.values(), points_)) {
            start = freed(*loose);
            effects.drag = question_.demanded.drag || question_.allowed.drag;
            start.drag = effects.drag ? start.drag : 0;
        }
        if (start.own.empty()) {
            return;
        }
        FloorFit free = attempt(start, effects, usedBy(best));
        best.bounces = bouncesOf(free);
        const Effects demanded = question_.demanded;
        if (best.bounces.size() < (demanded.slope ? 3U : 2U) || !(unevenChance(best, free) < rareChance)) {
            return;
        }
        // Uneven bounces can mimic either effect. Drag must then show in the shape of the flights, and a
        // slope must stand out from the scatter of the bounces.
        const BouncePath found = free.path;
        free = withSteadyStart(found, {demanded.drag || question_.allowed.drag, false});
        if (free.effects.drag && !demanded.drag && !(dragChance(free) < rareChance)) {
            free.path.drag = 0;
            free = withSteadyStart(free.path, {});
        }
        free.bounces = bouncesOf(free);
        if (free.bounces.size() < best.bounces.size()) {
            return;
        }
        free.uneven = lawThrough(free.bounces, found.reference, false);
        if (demanded.slope || (question_.allowed.slope && free.bounces.size() >= 3)) {
            const UnevenLaw line = lawThrough(free.bounces, found.reference, true);
            if (demanded.slope || slopeChance(line) < rareChance) {
                free.uneven = line;
                free.effects.slope = true;
            }
        }
        best = std::move(free);
    }

    Points all_;
    std::vector<Point> points_;
    const FloorQuestion& question_;
    double size_;
    bool inPerspective_;
    double noise_ = 0;
    double reference_ = 0; ///< The mean speed of the clear bounces, as a round number.
};

int effectsIn(const FloorFit& fit) {
    return static_cast<int>(fit.effects.drag) + static_cast<int>(fit.effects.slope) +
           static_cast<int>(fit.uneven.has_value());
}

/// Whether it is one that a camera can have, and the points settle it.
bool isLikelyView(const FloorFit& fit, double end) {
    constexpr double mostChange = 0.7; // of the distance
    const BouncePath& path = fit.path;
    return errorOf(fit.fit, BouncePath::Tilt) && errorOf(fit.fit, BouncePath::Recession) &&
           std::abs(path.view.tilt) * path.height < mostChange &&
           std::abs(path.view.recession) * (std::min(end, path.restTime()) - path.top) < mostChange;
}

} // namespace

FloorFit chooseFloorFit(Points points, const FloorQuestion& question) {
    FloorFit flat = Chooser(points, question, false).choose();
    // With fewer bounces, the view would trade freely against the restitution.
    if (!question.isFilmed || flat.bounces.size() < 3) {
        return flat;
    }
    // A tilted camera passes for drag, or for a restitution that depends on speed, and is far more common.
    FloorFit seen = Chooser(points, question, true).choose();
    const bool isShown =
        std::ranges::any_of(std::array{BouncePath::Tilt, BouncePath::Drift, BouncePath::Recession},
                            [&](std::size_t index) { return chanceOfZero(seen.fit, index) < tellingChance; });
    const bool isBetter =
        seen.fit.scatter < 1.1 * flat.fit.scatter || seen.fit.outlierShare < flat.fit.outlierShare;
    return isLikelyView(seen, points.back().x) && isBetter &&
                   (isShown || effectsIn(seen) < effectsIn(flat) || seen.fit.scatter < 0.8 * flat.fit.scatter)
               ? seen
               : flat;
}

} // namespace bouncelab
