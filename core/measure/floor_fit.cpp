#include "core/measure/model_fits.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/measure/film_errors.h"
#include "core/measure/scaling.h"
#include "core/systems/floor/floor_parameters.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

constexpr double hopelessMisfit = 1.5; // as from noise of 8% of the height
constexpr double mostPattern = 0.025;  // of the height

FloorQuestion questionOf(const BounceGuess& guess, const Parameters& options) {
    const std::string& drag = options.text(keys::fit::drag);
    const std::string& law = options.text(keys::fit::restitution);
    FloorQuestion question{guess,
                           !isGiven(options, keys::fit::floor),
                           {drag == "on", law == "speed"},
                           {drag == "auto", law == "auto"}};
    const auto putOnFloor = [&](BouncePath& path) {
        path.height += path.floor - options.number(keys::fit::floor);
        path.floor = options.number(keys::fit::floor);
        if (path.height <= 0) {
            throw OpenQuestion(Core::tr("the given floor lies above the ball"), keys::fit::floor);
        }
    };
    if (!question.freeFloor) {
        putOnFloor(question.guess.path);
        if (question.guess.loose) {
            putOnFloor(*question.guess.loose);
        }
    }
    return question;
}

/// How many points come before the ball leaves the curve for good, as when it is picked up.
std::size_t countBeforeLeaving(const FloorFit& best, Points points) {
    constexpr std::ptrdiff_t leastAway = 8;
    const Values residuals = best.family.residuals(best.fit.values, points);
    const double far = outlierDistance(best.family, best.fit);
    const std::size_t flying = within(points, {best.path.top, HUGE_VAL}).size();
    // A ball in the hand may cross the curve, so the end is the stretch in which most points are away.
    std::ptrdiff_t balance = 0;
    std::ptrdiff_t most = leastAway - 1;
    std::size_t count = points.size();
    for (std::size_t back = 1; back + 20 <= flying; ++back) {
        balance += std::abs(residuals[points.size() - back]) > far ? 1 : -1;
        if (balance > most) {
            most = balance;
            count = points.size() - back;
        }
    }
    // It began to leave before it was far enough to be an outlier.
    for (int step = 0; step < 10 && count < points.size() && residuals[count - 1] * residuals[count] > 0;
         ++step) {
        --count;
    }
    return count;
}

void requireRebound(const FloorFit& best, Points points) {
    const BouncePath& path = best.path;
    if (within(points, {path.top + path.fallTime(), HUGE_VAL}).size() < 2) {
        throw InputError(Core::tr("the data end before the first bounce, so they give no restitution"));
    }
    double lowest = HUGE_VAL;
    double rise = 0;
    for (const Point point : within(points, {path.top, HUGE_VAL})) {
        lowest = std::min(lowest, point.y);
        rise = std::max(rise, point.y - lowest);
    }
    if (!(rise > 0)) {
        throw OpenQuestion(
            Core::tr("the heights never rise again, so they are not the track of a bouncing ball"),
            keys::reading::heightColumn);
    }
    const std::vector<Hop> first = path.flights(1);
    if (first.empty() || first[0].peak < 2 * best.fit.scatter || within(points, first[0].times).size() < 2) {
        throw InputError(Core::tr("no rebound stands out from the noise in two points or more, so the data "
                                  "give no restitution"));
    }
}

void addEstimates(FitResult& result, const FloorFit& best, double origin) {
    const BouncePath& path = best.path;
    const auto error = [&](BouncePath::Index index) { return errorOf(best.fit, index); };
    result.bounces = best.bounces;
    if (const double both = error(BouncePath::Gravity).value_or(0) * error(BouncePath::Height).value_or(0);
        both > 0) {
        result.fallCorrelation = best.fit.covariance[BouncePath::Gravity][BouncePath::Height] / both;
    }
    if (const auto& uneven = best.uneven) {
        addRestitution(result, uneven->law, uneven->restitutionError,
                       best.effects.slope ? std::optional(uneven->slopeError) : std::nullopt, std::nullopt);
        addSpread(result, uneven->spread);
    } else {
        addRestitution(result, path.law(), error(BouncePath::Restitution), error(BouncePath::Slope),
                       error(BouncePath::Bend));
    }
    result.estimates.insert(
        result.estimates.end(),
        {{"gravity", Core::tr("Gravity"), "m/s²", path.gravity, error(BouncePath::Gravity)},
         {"height", Core::tr("Start height"), "m", path.height, error(BouncePath::Height)},
         {"time_offset", Core::tr("Time offset"), "s", path.top + origin, error(BouncePath::Top)},
         {"floor", Core::tr("Floor"), "m", path.floor, error(BouncePath::Floor)}});
    if (best.effects.drag) {
        result.estimates.insert(result.estimates.end() - 2,
                                {"drag", Core::tr("Air drag"), "1/m", path.drag, error(BouncePath::Drag)});
    }
}

void explainChoice(FitResult& result, const FloorFit& best, const FloorQuestion& question) {
    if (best.confounded) {
        result.remarks.push_back(
            {Core::tr(
                 "The early bounces lose more than the late ones, but the data cannot tell air drag from "
                 "a restitution that depends on speed. Both were fitted, and neither is proved"),
             keys::fit::drag, true});
        return;
    }
    if (best.effects.drag && question.allowed.drag) {
        result.remarks.push_back(
            {Core::tr("The data clearly show air drag, so it was fitted too"), keys::fit::drag});
    }
    if (best.effects.slope && question.allowed.slope) {
        result.remarks.push_back(slopeWasShown());
    }
    if (best.slopeLeftOut) {
        result.remarks.push_back(
            {Core::tr("The data show a restitution that depends on speed, so this one is only a mean"),
             keys::fit::restitution, true});
    }
    if (best.dragLeftOut) {
        result.remarks.push_back(
            {Core::tr("The data show air drag, which was left out; that shifts the other values"),
             keys::fit::drag, true});
    }
}

void explainView(FitResult& result, const FloorFit& best) {
    if (!best.inPerspective) {
        return;
    }
    // The scale of a picture goes with the inverse square of the distance along a tilted line.
    const double change = std::abs(std::pow(1 - best.path.view.tilt * best.path.height, 2) - 1);
    result.remarks.push_back(
        {change < 0.02
             ? Core::tr("The ball drifts in depth, or the camera is not level. That was fitted too")
             : Core::tr("The camera's perspective was fitted too. Its scale differs by {}% between the floor "
                        "and the start, so a known length should span the whole fall",
                        roundedText(100 * change, 2))});
}

void judge(FitResult& result, const Readings& readings) {
    const Estimate& restitution = result.estimate("restitution");
    const double gravity = result.estimate("gravity").value;
    const bool arePixels = readings.settled.text(keys::reading::heightUnit) == "px";
    if (const auto slowMotion = slowMotionShownBy(gravity, readings)) {
        result.remarks.push_back(*slowMotion);
    } else if (readings.missingScale.empty() && readings.missingClock.empty() &&
               !earthlyGravity.contains(gravity)) {
        result.remarks.push_back(
            {Core::tr("Gravity comes out as {} m/s² with times in {} and heights in {}, so a unit, the scale "
                      "or the frame rate is probably wrong. The restitution, {}, depends on none of them",
                      roundedText(gravity, 3), readings.settled.text(keys::reading::timeUnit),
                      readings.settled.text(keys::reading::heightUnit), roundedText(restitution.value, 3)),
             !readings.assumedUnit.empty() ? readings.assumedUnit
             : arePixels                   ? KeyName(keys::reading::pixelsPerMetre)
                                           : KeyName(keys::reading::heightUnit),
             true});
    }
    if (arePixels && readings.missingScale.empty()) {
        result.remarks.push_back(
            {Core::tr("The scale is taken as exact, but 1% of error in it is 1% in gravity and in "
                      "every length"),
             keys::reading::pixelsPerMetre});
    }
    const bool isFilmed = readings.source.kind == Source::Kind::Film;
    const double leeway = isFilmed ? 0 : 3 * restitution.error.value_or(0);
    if (restitution.value > 1 + std::max(leeway, 1e-6)) {
        throw OpenQuestion(Core::tr("each bounce is higher than the one before: the ball is driven, or time "
                                    "runs backward"),
                           keys::reading::timeColumn);
    }
    if (restitution.error.value_or(1) > (isFilmed ? 0.015 : 0.05) && result.scatter > 0) {
        result.remarks.push_back(
            {Core::tr("The data show too little of the bounces to settle the restitution"), {}, true});
    }
}

void addSimulation(FitResult& result, const BouncePath& path, const Readings& readings, double usualGravity) {
    // What the data lack is made up by the usual gravity, and if need be a drop of 1 m.
    const bool clocked = readings.missingClock.empty();
    const double metres = readings.missingScale.empty() ? 1
                          : clocked                     ? usualGravity / path.gravity
                                                        : 1 / path.height;
    const double seconds = clocked ? 1 : std::sqrt(path.gravity * metres / usualGravity);
    result.scale = {seconds, metres};

    // A ball that is first seen on its way up starts there; any other starts at its top.
    Point start{path.top, path.floor + path.height};
    const bool rising = !path.held && path.top > 0 && path.top < 0.99 * path.fallTime();
    if (rising) {
        start = {0, result.points.front().fitted};
    }
    result.origin = {start.x + readings.points.front().x, path.floor};
    result.parameters = {
        {keys::vertical::height, (start.y - path.floor) * metres},
        {keys::vertical::velocity, rising ? path.risingVelocity(0) * metres / seconds : 0},
        {keys::vertical::gravity, path.gravity * metres / (seconds * seconds)},
        {keys::floor::restitution, std::min(result.law.at(path.flights(1).at(0).arrival), 1.0)},
        {keys::floor::drag, std::max(path.drag, 0.0) / metres}};
    addSizes(result, path.height * metres);
    if (clocked && !readings.missingScale.empty()) {
        result.remarks.push_back(
            {Core::tr("If gravity is {} m/s², a metre is {} {} and the drop {} m; the simulation takes it so",
                      roundedText(usualGravity), roundedText(1 / metres, 3),
                      readings.heightUnit() == "px" ? Core::tr("pixels") : Core::tr("of the heights' units"),
                      roundedText(path.height * metres, 3)),
             keys::fit::gravity});
    } else if (!clocked) {
        result.remarks.push_back({Core::tr("The simulation takes gravity as {} m/s² and the drop as {} m",
                                           roundedText(usualGravity), roundedText(path.height * metres, 3)),
                                  keys::fit::gravity});
    }
}

/// `all` are the readings' points, with time counted from the first.
FitResult fitFrom(const BounceGuess& guess, Points all, const Readings& readings, const Parameters& options) {
    const double origin = readings.points.front().x;
    if (guess.misfit > hopelessMisfit) {
        throw OpenQuestion(Core::tr("these heights do not look like a bouncing ball's"),
                           keys::reading::heightColumn);
    }
    FloorQuestion question = questionOf(guess, options);
    question.isFilmed = readings.source.kind == Source::Kind::Film;
    Points points = all.first(guess.count);
    FloorFit best = chooseFloorFit(points, question);
    if (const std::size_t count = countBeforeLeaving(best, all);
        count < all.size() && count != points.size()) {
        points = all.first(count);
        best = chooseFloorFit(points, question);
    }
    requireRebound(best, points);
    if (question.isFilmed) {
        const double pixels =
            readings.missingScale.empty() ? readings.settled.number(keys::reading::pixelsPerMetre) : 1;
        widenForFilm(best, points, pixels > 0 ? readings.source.ballPixels / pixels : 0);
    }

    FitResult result = resultOf(best.family, best.fit, points, readings, origin, mostPattern);
    addEstimates(result, best, origin);
    explainChoice(result, best, question);
    explainView(result, best);
    judge(result, readings);
    if (const Points late = all.subspan(points.size()); !late.empty()) {
        if (best.path.flights(2).size() == 2 && best.path.flights(1)[0].times.high > points.back().x) {
            throw OpenQuestion(Core::tr("these heights follow a bouncing ball's for less than one rebound"),
                               keys::reading::heightColumn);
        }
        const Values residuals = best.family.residuals(best.fit.values, late);
        for (std::size_t i = 0; i < late.size(); ++i) {
            result.points.push_back({late[i].x + origin, late[i].y, late[i].y - residuals[i], false});
        }
        result.remarks.push_back(
            {Core::tr(
                 "Only the stretch up to {} was fitted; later the ball stops bouncing freely, as when it "
                 "is caught or picked up",
                 timeText(points.back().x + origin, readings)),
             keys::reading::to, true});
    }
    addSimulation(result, best.path, readings, options.number(keys::fit::gravity));
    return result;
}

} // namespace

FitResult fitFloor(const Readings& readings, const Parameters& options) {
    if (!readings.missingScale.empty() && isGiven(options, keys::fit::floor)) {
        throw OpenQuestion(Core::tr("the floor is given in metres, but the heights have no scale"),
                           readings.missingScale);
    }
    const std::vector<Point> points = shifted(readings.points, readings.points.front().x);
    const auto guess = findBounces(points);
    if (!guess) {
        throw OpenQuestion(Core::tr("the heights never fall, so there is no bounce to fit"),
                           keys::reading::heightColumn);
    }
    // The guess knows nothing of drag or outliers, so it may have given up on the later points too soon.
    std::optional<FitResult> longer;
    if (const auto whole = guess->count < points.size() ? findBouncesThroughout(points) : std::nullopt) {
        try {
            longer = fitFrom(*whole, points, readings, options);
        } catch (const InputError&) {
            return fitFrom(*guess, points, readings, options);
        }
    }
    FitResult result = fitFrom(*guess, points, readings, options);
    const bool better = longer && longer->usedCount() > result.usedCount() &&
                        longer->scatter < std::max(2 * result.scatter, 1e-3 * guess->size);
    return better ? *longer : result;
}

} // namespace bouncelab
