#include "core/measure/model_fits.h"

#include "core/io/numbers.h"
#include "core/io/translation.h"
#include "core/measure/bounce_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

using enum BouncePath::Index;

constexpr double clearDrag = 4;          // standard errors
constexpr double hopelessMisfit = 1.5;   // as from noise of 8% of the height
constexpr Interval earthly{8.8, 10.8};   // m/s², with room for a rough scale
constexpr Interval planetary{1.0, 30.0}; // from below the Moon's to above Jupiter's

struct Attempt {
    CurveFamily family;
    CurveFit fit;
};

Attempt attempt(const BouncePath& start, Points points, double size, bool freeFloor, bool freeDrag) {
    CurveFamily family = start.family(size);
    family.scales[Floor] = freeFloor ? size : 0;
    family.scales[Drag] = freeDrag ? 1 / size : 0;
    const Interval moving{start.held ? start.top : start.top - start.fallTime(), start.restTime()};
    CurveFit fit = fitCurve(family, start.values(), points, moving);
    return {std::move(family), std::move(fit)};
}

/// The stretch before the first top pins down its height, but only if the hand was steady and just let go.
Attempt withSteadyStart(const BouncePath& start, Points points, double size, bool freeFloor, bool freeDrag) {
    Attempt whole = attempt(start, points, size, freeFloor, freeDrag);
    const BouncePath path = BouncePath::from(whole.fit.values, start.held);
    const Points after = within(points, {path.top, HUGE_VAL});
    const Points before = points.first(points.size() - after.size());
    if (before.size() < 3 || after.size() < 10) {
        return whole;
    }
    Attempt flying = attempt(path, after, size, freeFloor, freeDrag);
    const double noise = std::max(flying.fit.scatter, 1e-4 * size);
    const bool steady =
        quantileOfSizes(whole.family.residuals(whole.fit.values, before), 0.7) < 2.5 * noise &&
        whole.fit.scatter < 1.5 * noise;
    return steady ? whole : flying;
}

void refuseSpring(const Readings& readings) {
    Readings start = readings;
    start.points.resize(std::min<std::size_t>(start.points.size(), 5000));
    bool swings = false;
    try {
        swings = std::ranges::none_of(fitSpring(start).remarks, &Remark::warning);
    } catch (const InputError&) {
        return;
    }
    if (swings) {
        throw OpenQuestion(Core::tr("these heights swing like a mass on a spring, and do not bounce"),
                           "model");
    }
}

void judge(FitResult& result, const BouncePath& path, const Readings& readings) {
    const bool described = std::ranges::none_of(result.remarks, &Remark::warning);
    if (!described) {
        refuseSpring(readings);
    }
    const Estimate& restitution = result.estimate("restitution");
    const char* unit = readings.assumedUnit != nullptr ? readings.assumedUnit : "height_unit";
    if (!earthly.contains(path.gravity)) {
        const std::string doubt =
            Core::tr("comes out as {} m/s² with times in {} and heights in {}, so a unit, the scale or "
                     "the frame rate is probably wrong. The restitution, {}, depends on none of them",
                     roundedText(path.gravity, 3), readings.settled.text("time_unit"),
                     readings.settled.text("height_unit"), roundedText(path.restitution, 3));
        if (!planetary.contains(path.gravity) && readings.assumedUnit != nullptr) {
            throw described
                ? OpenQuestion(Core::tr("gravity {}", doubt), unit)
                : OpenQuestion(
                      Core::tr("the model does not describe these data, and gives an absurd gravity"),
                      "height_column");
        }
        result.remarks.push_back({Core::tr("Gravity {}", doubt), unit, true});
    }
    if (restitution.error.value_or(1) > 0.05 && result.scatter > 0) {
        result.remarks.push_back(
            {Core::tr("The data show too little of the bounces to settle the restitution"), "", true});
    } else if (path.restitution > 1 + std::max(3 * restitution.error.value_or(0), 1e-6)) {
        result.remarks.push_back(
            {Core::tr("The restitution is above 1: the ball gains energy, or time runs backward"), "", true});
    }
}

/// `all` are the readings' points, with time counted from the first.
FitResult fitFrom(const BounceGuess& guess, Points all, const Readings& readings, const Parameters& options) {
    const double origin = readings.points.front().x;
    if (guess.misfit > hopelessMisfit) {
        refuseSpring(readings);
        throw OpenQuestion(Core::tr("these heights do not look like a bouncing ball's"), "height_column");
    }
    const Points points = all.first(guess.count);
    BouncePath path = guess.path;
    const bool freeFloor = options.value("floor") == options.spec("floor").fallback;
    if (!freeFloor) {
        path.height += path.floor - options.number("floor");
        path.floor = options.number("floor");
        if (path.height <= 0) {
            throw OpenQuestion(Core::tr("the given floor lies above the ball"), "floor");
        }
    }
    const std::string& drag = options.text("drag");
    Attempt best = withSteadyStart(path, points, guess.size, freeFloor, false);
    bool withDrag = false;
    if (drag != "off") {
        Values start = best.fit.values;
        if (guess.misfit > fairMisfit) {
            // Strong drag puts the later bounces out of step, so they are followed again with it.
            CurveFamily family = best.family;
            family.scales[Drag] = 1 / guess.size;
            const Values again =
                family.follow(path.values(), points, {path.top, path.top + 4 * path.fallTime()});
            start = family.misfit(again, points) < family.misfit(start, points) ? again : start;
        }
        Attempt other =
            withSteadyStart(BouncePath::from(start, path.held), points, guess.size, freeFloor, true);
        // Drag that moves the ball by a millionth of its height is rounding, however sure.
        withDrag = drag == "on" ||
                   other.fit.values[Drag] >
                       std::max(clearDrag * errorOf(other.fit, Drag).value_or(HUGE_VAL), 1e-6 / guess.size);
        if (withDrag) {
            best = std::move(other);
        }
    }
    path = BouncePath::from(best.fit.values, path.held);
    if (within(points, {path.top + path.fallTime(), HUGE_VAL}).size() < 2) {
        throw InputError(Core::tr("the data end before the first bounce, so they give no restitution"));
    }

    FitResult result = resultOf(best.family, best.fit, points, origin);
    result.estimates = {
        {"restitution", Core::tr("Restitution"), "", path.restitution, errorOf(best.fit, Restitution)},
        {"gravity", Core::tr("Gravity"), "m/s²", path.gravity, errorOf(best.fit, Gravity)},
        {"height", Core::tr("Start height"), "m", path.height, errorOf(best.fit, Height)},
        {"time_offset", Core::tr("Time offset"), "s", path.top + origin, errorOf(best.fit, Top)},
        {"floor", Core::tr("Floor"), "m", path.floor, errorOf(best.fit, Floor)}};
    if (withDrag) {
        result.estimates.push_back({"drag", Core::tr("Air drag"), "1/m", path.drag, errorOf(best.fit, Drag)});
        if (drag == "auto") {
            result.remarks.push_back(
                {Core::tr("The data clearly show air drag, so it was fitted too"), "drag"});
        }
    }
    judge(result, path, readings);
    if (const Points late = all.subspan(points.size()); !late.empty()) {
        const Values residuals = best.family.residuals(best.fit.values, late);
        for (std::size_t i = 0; i < late.size(); ++i) {
            result.points.push_back({late[i].x + origin, late[i].y, late[i].y - residuals[i], false});
        }
        result.remarks.push_back(
            {Core::tr("Only the stretch up to {} s was fitted; later the ball stops bouncing freely",
                      roundedText(points.back().x + origin)),
             "to", true});
    }

    // A ball that is first seen on its way up starts there; any other starts at its top.
    Point start{path.top, path.floor + path.height};
    const bool rising = !path.held && path.top > 0 && path.top < 0.99 * path.fallTime();
    if (rising) {
        start = {0, result.points.front().fitted};
    }
    result.origin = {start.x + origin, path.floor};
    result.parameters = {{"height", start.y - path.floor},
                         {"velocity", rising ? path.risingVelocity(0) : 0},
                         {"gravity", path.gravity},
                         {"restitution", std::min(path.restitution, 1.0)},
                         {"drag", std::max(path.drag, 0.0)}};
    addSizes(result, path.height);
    return result;
}

} // namespace

FitResult fitFloor(const Readings& readings, const Parameters& options) {
    const std::vector<Point> points = shifted(readings.points, readings.points.front().x);
    const auto guess = findBounces(points);
    if (!guess) {
        throw OpenQuestion(Core::tr("the heights never fall, so there is no bounce to fit"), "height_column");
    }
    FitResult result = fitFrom(*guess, points, readings, options);
    // The guess knows nothing of drag or outliers, so it may have given up on the later points too soon.
    if (const auto whole = guess->count < points.size() ? findBouncesThroughout(points) : std::nullopt) {
        try {
            FitResult longer = fitFrom(*whole, points, readings, options);
            if (longer.usedCount() > result.usedCount() &&
                longer.scatter < std::max(2 * result.scatter, 1e-3 * guess->size)) {
                return longer;
            }
        } catch (const InputError&) {
            return result;
        }
    }
    return result;
}

} // namespace bouncelab
