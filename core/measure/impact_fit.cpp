#include "core/measure/model_fits.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/math/statistics.h"
#include "core/measure/impact_choice.h"
#include "core/measure/impact_selection.h"
#include "core/measure/scaling.h"
#include "core/systems/floor/floor_parameters.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

using Shape = ImpactLaw::Shape;

void requireBounces(const ImpactLaw& law, const ImpactSelection& selection, const Tally& tally) {
    // Any times fit if enough of them may be dropped or added, so such liberties ask for more evidence.
    const bool forced = tally.strays + tally.inferred > 0 && !selection.beyondChance;
    if (!comesClose(law, selection.numbering.impacts) || forced || tally.inferred > tally.used / 2 ||
        !(1 - law.law.restitution > 1e-4)) {
        throw OpenQuestion(
            Core::tr("these times do not close up as the impacts of one bouncing ball do, even "
                     "if some are stray sounds or were missed"),
            keys::reading::timeColumn);
    }
}

/// The fall, and a parabola for each flight.
std::vector<Point> arcsOf(const ImpactLaw& law, double gravity, double origin) {
    const int steps = law.times.size() > 200 ? 8 : 48;
    const double release = law.fit.values[ImpactLaw::Release];
    std::vector<Point> curve;
    double start = 2 * release - law.times.front();
    for (const double end : law.times) {
        for (int step = curve.empty() ? steps / 2 : 1; step <= steps && end > start; ++step) {
            const double t = std::lerp(start, end, static_cast<double>(step) / steps);
            curve.push_back({t + origin, gravity * (t - start) * (end - t) / 2});
        }
        start = std::max(start, end);
    }
    return curve;
}

/// A flight over the one before is the restitution of the bounce between them.
std::vector<OwnBounce> ownBouncesOf(Points impacts, double gravity, double timing) {
    std::vector<OwnBounce> bounces;
    for (std::size_t i = 2; i < impacts.size(); ++i) {
        if (impacts[i].x == impacts[i - 2].x + 2) {
            const double flight = impacts[i - 1].y - impacts[i - 2].y;
            const double e = (impacts[i].y - impacts[i - 1].y) / flight;
            const double error = timing * std::hypot(1, 1 + e, e) / flight;
            bounces.push_back({gravity * flight / 2, e, error > 0 ? std::optional(error) : std::nullopt});
        }
    }
    return bounces;
}

void addPoints(FitResult& result, const Readings& readings, Points impacts, const ImpactLaw& law) {
    constexpr std::size_t mostNamed = 8;
    const double origin = readings.points.front().x;
    std::vector<std::string> strays;
    std::size_t next = 0;
    for (const Point listed : readings.points) {
        const bool used = next < impacts.size() && impacts[next].y == listed.x - origin;
        const auto distance = [&](double time) { return std::abs(time + origin - listed.x); };
        const double fitted = used ? law.expected[next++] : std::ranges::min(law.times, {}, distance);
        result.points.push_back({listed.x, listed.x, fitted + origin, used});
        if (!used && strays.size() <= mostNamed) {
            strays.push_back(strays.size() == mostNamed ? "…" : timeText(listed.x, readings));
        }
    }
    if (!strays.empty()) {
        result.remarks.push_back(
            {strays.size() == 1
                 ? Core::tr("The time {} does not fit the others, and was left out as a stray sound",
                            strays[0])
                 : Core::tr("{} times do not fit the others, and were left out as stray sounds: {}",
                            result.points.size() - impacts.size(),
                            fmt::format("{}", fmt::join(strays, ", "))),
             {},
             true});
    }
}

void explainGravity(FitResult& result, const Parameters& options, double firstRestitution) {
    result.remarks.push_back({Core::tr("Gravity follows from the given drop height. Its error leaves out the "
                                       "height's: 1% there is 1% here"),
                              keys::fit::dropHeight});
    if (isGiven(options, keys::fit::gravity)) {
        result.remarks.push_back(idleOption(options.spec(keys::fit::gravity)));
    }
    const Estimate& gravity = result.estimate("gravity");
    if (!earthlyGravity.contains(gravity.value)) {
        const bool isLate = gravity.value > earthlyGravity.high &&
                            earthlyGravity.contains(gravity.value * firstRestitution * firstRestitution);
        result.remarks.push_back(
            {isLate ? Core::tr("Gravity comes out as {} m/s², as it would if the first impact was missed",
                               roundedText(gravity.value, 3))
                    : Core::tr("Gravity comes out as {} m/s²; check the drop height, which is in metres, and "
                               "that the times start with the first impact",
                               roundedText(gravity.value, 3)),
             keys::fit::dropHeight, true});
    }
}

/// `sought` is the key of what the time of the fall gives: the height, or else gravity.
void explain(FitResult& result, const Tally& tally, bool clocked, std::string_view sought) {
    if (sought == "height") {
        result.remarks.push_back(
            {clocked
                 ? Core::tr(
                       "Impact times cannot give gravity without the drop height; it is assumed, and sets "
                       "the heights and speeds but not the restitution")
                 : Core::tr("The simulation assumes gravity, and a drop of 1 m"),
             keys::fit::gravity});
    }
    if (tally.missed > 0) {
        result.remarks.push_back(
            {Core::tr("{} missed {} allowed for{}", tally.missed,
                      tally.missed == 1 ? Core::tr("bounce was") : Core::tr("bounces were"),
                      tally.inferred > 0 ? Core::tr(", {} inferred from the gaps", tally.inferred) : ""),
             {},
             tally.inferred > 0 && tally.used < 5});
    }
    if (!result.estimate("restitution").error && tally.used <= 4) {
        result.remarks.push_back(
            {Core::tr("{} impacts fit exactly, so nothing checks them and there are no standard errors",
                      tally.used),
             {},
             true});
    }
    const double height = result.estimate("height").value;
    if (result.estimate(sought).error.value_or(0) > result.estimate(sought).value) {
        result.remarks.push_back({sought == "height" ? Core::tr("These times do not settle the drop height")
                                                     : Core::tr("These times do not settle gravity"),
                                  {},
                                  true});
        for (Estimate& estimate : result.estimates) {
            estimate.known = estimate.key != sought && estimate.key != "time_offset";
        }
    } else if (clocked && sought == "height" && (height > 30 || height < 0.005)) {
        result.remarks.push_back({Core::tr("A drop from {} m is unlikely; the unit of time is probably wrong",
                                           roundedText(height, 3)),
                                  keys::reading::timeUnit, true});
    }
}

/// The fall lies before all the times, so a slope that is too weak to be shown may still shift it much.
void doubtTheFall(FitResult& result, const ImpactLaw& constant, const ImpactLaw& straight,
                  bool givesGravity) {
    const double fall = constant.fit.values[ImpactLaw::FallTime];
    const double other = straight.fit.values[ImpactLaw::FallTime];
    if (straight.chance < hintingChance &&
        std::abs(other - fall) >
            std::max(0.015 * fall, errorOf(constant.fit, ImpactLaw::FallTime).value_or(0))) {
        const double factor = std::pow(other / fall, givesGravity ? -2 : 2);
        result.remarks.push_back(
            {Core::tr(
                 "The times hint at a restitution that depends on speed, which would change {} by {:+.0f}%",
                 givesGravity ? Core::tr("gravity") : Core::tr("the drop height"), 100 * (factor - 1)),
             keys::fit::restitution, true});
    }
}

} // namespace

FitResult fitImpacts(const Readings& readings, const Parameters& options) {
    const double origin = readings.points.front().x;
    const std::vector<Point> listed = shifted(readings.points, origin);
    const bool heard = readings.source.kind == Source::Kind::Sound;
    const double timing = heard ? 3e-4 / readings.settled.number(keys::reading::slowMotion) : 0;
    const ImpactSelection selection = selectImpacts(listed, timing);
    const Numbering& numbering = selection.numbering;
    const Points impacts = numbering.impacts;
    const Tally tally(listed, impacts);
    const std::string& wish = options.text(keys::fit::restitution);
    LawsByShape laws(numbering, timing);
    ImpactLaw law = chosenLaw(numbering, wish, laws);
    requireBounces(law, selection, tally);
    const bool slopeIsUnshown = wish == "auto" && law.law.slope == 0 && impacts.size() >= 5;
    if (heard && slopeIsUnshown) {
        allowForUnshown(law, laws.of(Shape::Straight));
    } else if (heard && law.law.slope != 0 && law.law.bend == 0 && impacts.size() >= 6) {
        allowForUnshown(law, laws.of(Shape::Bent));
    }

    if (readings.settled.text(keys::reading::model) == "intervals" && law.law.slope == 0) {
        allowForMisreadFlights(law, impacts);
    }

    const double fall = law.fit.values[ImpactLaw::FallTime];
    const bool clocked = readings.missingClock.empty();
    const double givenHeight = options.number(keys::fit::dropHeight);
    const bool givesGravity = clocked && givenHeight > 0;
    const double usualGravity =
        givesGravity ? 2 * givenHeight / (fall * fall) : options.number(keys::fit::gravity);
    const double gravity = clocked ? usualGravity : 2 / (fall * fall);
    const double height = givesGravity ? givenHeight : gravity * fall * fall / 2;
    const auto error = [&](ImpactLaw::Index index, double factor) {
        const auto plain = errorOf(law.fit, index);
        return plain ? std::optional(*plain * std::abs(factor)) : std::nullopt;
    };
    FitResult result{.scatter = law.fit.scatter};
    addPoints(result, readings, impacts, law);
    result.curve = arcsOf(law, gravity, origin);
    result.bounces = ownBouncesOf(impacts, gravity, law.fit.noise);
    addRestitution(
        result, {law.law.restitution, law.law.slope / gravity, law.law.reference * gravity, law.law.bend},
        error(ImpactLaw::Restitution, 1), error(ImpactLaw::Slope, 1 / gravity), error(ImpactLaw::Bend, 1));
    if (law.spread > 0) {
        addSpread(result, law.spread);
    } else if (law.errorIfUneven > 1.5 * errorOf(law.fit, ImpactLaw::Restitution).value_or(HUGE_VAL)) {
        result.remarks.push_back(
            {Core::tr("These impacts cannot tell errors of timing from bounces that differ at "
                      "random. If it is the bounces, the restitution's error is {}",
                      roundedText(law.errorIfUneven, 2))});
    }
    if (law.law.slope != 0 && wish == "auto") {
        result.remarks.push_back(slopeWasShown());
    } else if (slopeIsUnshown) {
        doubtTheFall(result, law, laws.of(Shape::Straight), givesGravity);
    } else if (wish == "constant" && impacts.size() >= 5 && laws.of(Shape::Straight).chance < rareChance) {
        result.remarks.push_back(
            {Core::tr("The times show a restitution that depends on speed, which was left "
                      "out; that shifts the drop height"),
             keys::fit::restitution, true});
    }
    result.origin = {law.fit.values[ImpactLaw::Release] + origin, 0};
    result.scale = {std::sqrt(gravity / usualGravity), 1};
    result.estimates.insert(
        result.estimates.end(),
        {givesGravity ? Estimate{"height", Core::tr("Drop height, given"), "m", height}
                      : Estimate{"height", Core::tr("Drop height"), "m", height,
                                 error(ImpactLaw::FallTime, gravity * fall)},
         {"time_offset", Core::tr("Time offset"), "s", result.origin.x, error(ImpactLaw::Release, 1)},
         givesGravity ? Estimate{"gravity", Core::tr("Gravity"), "m/s²", gravity,
                                 error(ImpactLaw::FallTime, 2 * gravity / fall)}
                      : Estimate{"gravity", Core::tr("Gravity, assumed"), "m/s²", usualGravity}});
    result.parameters = {{keys::vertical::height, height},
                         {keys::vertical::gravity, usualGravity},
                         {keys::floor::restitution, law.law.at(fall)}};
    addSizes(result, height);
    if (givesGravity) {
        explainGravity(result, options, law.law.at(fall));
    } else if (givenHeight > 0) {
        result.remarks.push_back(idleOption(options.spec(keys::fit::dropHeight)));
    }
    explain(result, tally, clocked, givesGravity ? "gravity" : "height");
    if (impacts.front().x == 0) {
        const std::string first = timeText(impacts.front().y + origin, readings);
        result.remarks.push_back(
            {givesGravity
                 ? Core::tr("Gravity holds if the impact at {} is the ball's first", first)
                 : Core::tr("The drop height holds if the impact at {} is the ball's first", first)});
    }
    if (tally.inferred > 0 && impacts[1].x > impacts[0].x + 1) {
        result.remarks.push_back(
            {Core::tr("A bounce seems missed right after the first time. If that time is a stray "
                      "sound instead, the drop height is too large"),
             keys::reading::from, true});
    }
    return result;
}

} // namespace bouncelab
