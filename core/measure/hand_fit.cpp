// The fits to separate drops and to the peaks of one.

#include "core/measure/model_fits.h"

#include "core/base/numbers.h"
#include "core/base/translation.h"
#include "core/math/statistics.h"
#include "core/measure/hand_columns.h"
#include "core/measure/hand_laws.h"
#include "core/measure/scaling.h"
#include "core/systems/floor/floor_parameters.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// A slip of the pen lies far from the curve, both for the scatter of the others and for its own size.
std::vector<bool> withoutSlips(Points points, const std::function<double(double)>& rough) {
    Values misses;
    std::ranges::transform(points, std::back_inserter(misses), [&](Point p) { return p.y - rough(p.x); });
    const double least =
        std::max(9 * quantileOfSizes(misses, 0.5), 0.02 * std::ranges::max(points, {}, &Point::y).y);
    std::vector<bool> used(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        used[i] = points.size() < 5 || std::abs(misses[i]) < std::max(least, 0.15 * rough(points[i].x));
    }
    return used;
}

void judge(FitResult& result, const HandLaw& law, const std::string& unit) {
    const auto withItsUnit = [&](double value) {
        return roundedText(value) + (unit.empty() ? "" : " ") + unit;
    };
    std::vector<std::string> slips;
    double squares = 0;
    double sum = 0;
    for (const FittedPoint& point : result.points) {
        squares += point.used ? std::pow(point.measured - point.fitted, 2) : 0;
        sum += point.used ? point.fitted : 0;
        if (!point.used && slips.size() < 8) {
            slips.push_back(withItsUnit(point.measured));
        }
    }
    const auto used = static_cast<double>(result.usedCount());
    result.scatter = std::sqrt(squares / std::max(used - static_cast<double>(law.terms), 1.0));
    const double share = result.scatter / (sum / used);
    if (!(share < 0.2) || 4 * (result.points.size() - result.usedCount()) > result.points.size()) {
        const FittedPoint worst = std::ranges::max(result.points, {}, [](const FittedPoint& point) {
            return std::abs(std::log(point.measured / point.fitted));
        });
        throw OpenQuestion(
            Core::tr(
                "these values do not follow one ball's law, least of all {}. Check it, the columns, and that "
                "all rows are of one ball and floor",
                withItsUnit(worst.measured)),
            unit == "s" ? keys::reading::timeColumn : keys::reading::heightColumn);
    }
    const auto warn = [&](std::string text) { result.remarks.push_back({std::move(text), {}, true}); };
    if (!slips.empty()) {
        warn(Core::tr("Left out as far from the others, and perhaps mistyped: {}",
                      fmt::format("{}", fmt::join(slips, ", "))));
    }
    if (share > 0.08) {
        warn(Core::tr("The values scatter by {}%, so the fit is a rough one", roundedText(100 * share, 2)));
    }
    if (!law.restitution.error) {
        warn(Core::tr("So few values fit exactly, so nothing checks them and there are no standard errors"));
    }
}

/// A fall lasts half as long as the flight of a ball with a restitution of 1, so e stands for √(g₀/g)/2.
void addGravity(FitResult& result, const HandLaw& law, bool uneven, double assumed) {
    const double e = law.restitution.value;
    const double gravity = assumed / (4 * e * e);
    result.estimates = {
        {"gravity", Core::tr("Gravity"), "m/s²", gravity,
         law.restitution.error ? std::optional(2 * gravity * *law.restitution.error / e) : std::nullopt},
        {"restitution", Core::tr("Restitution"), "", 0, std::nullopt, false}};
    result.parameters.emplace_back(keys::vertical::gravity, gravity);
    result.remarks.push_back(
        {Core::tr("The times were taken from the release to the first impact, which tells "
                  "nothing of the restitution. A delay that all share is not in the error"),
         keys::reading::model});
    if (uneven || !earthlyGravity.contains(gravity)) {
        result.remarks.push_back(
            {Core::tr("These are not the times of a free fall on Earth; the clock may start "
                      "or stop late, or the air may slow the ball"),
             keys::reading::model, true});
    }
}

void addBouncing(FitResult& result, const HandLaw& law, const std::string& model, double gravity) {
    const double e = law.restitution.value;
    if (!(e > 0 && e < 1)) {
        throw model == "rebounds"
            ? OpenQuestion(
                  Core::tr(
                      "the rebounds are as high as the drops, or higher; check the columns and their units"),
                  keys::reading::dropColumn)
            : OpenQuestion(model == "peaks"
                               ? Core::tr("the peaks do not fall from bounce to bounce")
                               : Core::tr("the times are too long for one flight after these drops: "
                                          "they give a restitution of {}",
                                          roundedText(e, 3)),
                           keys::reading::model);
    }
    addRestitution(result, {e, law.slope.value, law.reference}, law.restitution.error, law.slope.error, {});
    if (law.restitution.worstError > 1.1 * law.restitution.error.value_or(HUGE_VAL) && model == "peaks") {
        result.remarks.push_back(
            {Core::tr("These peaks cannot tell errors of reading from bounces that differ at random. "
                      "If it is the bounces, the restitution's error is {}",
                      roundedText(law.restitution.worstError, 2))});
    }
    if (model == "peaks") {
        result.estimates.push_back(
            {"height", Core::tr("Drop height"), "m", law.height.value, law.height.error});
        result.remarks.push_back({Core::tr("The drop height is that of bounce 0")});
    }
    const bool timed = model == "flights";
    result.estimates.push_back({"gravity", timed ? Core::tr("Gravity, assumed") : Core::tr("Gravity"), "m/s²",
                                gravity, std::nullopt, timed});
    result.bounces = law.bounces;
    result.parameters.emplace_back(keys::vertical::gravity, gravity);
    result.parameters.emplace_back(keys::floor::restitution,
                                   result.law.at(std::sqrt(2 * gravity * law.height.value)));
    if (timed) {
        result.remarks.push_back(
            {Core::tr("The times were taken from the first impact to the second"), keys::reading::model});
    }
    result.remarks.push_back(
        {Core::tr("The errors hold if the ball at rest reads 0, or the floor is given. Air "
                  "drag counts as a loss in the bounce"),
         keys::fit::floor});
}

/// The heights above the ball at rest.
std::vector<Point> aboveFloor(const Readings& readings, Point floor) {
    if (floor != Point{} && !readings.missingScale.empty()) {
        throw OpenQuestion(Core::tr("the floor is given in metres, but the heights have no scale"),
                           readings.missingScale);
    }
    std::vector<Point> points = readings.points;
    for (Point& point : points) {
        point = {point.x - floor.x, point.y - floor.y};
        if (point.y < 1e-9 || (point.x < 1e-9 && readings.model() != "peaks")) {
            throw OpenQuestion(Core::tr("a height lies at or below the floor"), keys::fit::floor);
        }
    }
    return points;
}

} // namespace

FitResult fitByHand(const Readings& readings, const Parameters& options) {
    const std::string& model = readings.model();
    const bool peaks = model == "peaks";
    const bool timed = isTimedByHand(model);
    const double gravity = options.number(keys::fit::gravity);
    const double rest = isGiven(options, keys::fit::floor) ? options.number(keys::fit::floor) : 0;
    const Point floor{peaks ? 0 : rest, timed ? 0 : rest};
    const std::vector<Point> all = aboveFloor(readings, floor);

    HandValues values{.gravity = gravity, .timed = timed};
    Values measured;
    std::ranges::transform(readings.points, std::back_inserter(measured), &Point::y);
    values.step = stepOf(measured);
    const std::vector<bool> used = withoutSlips(all, peaks ? roughPeaks(all) : roughDrops(all, timed));
    std::size_t settings = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (used[i]) {
            settings += values.points.empty() || values.points.back().x != all[i].x ? 1 : 0;
            values.points.push_back(all[i]);
        }
    }
    const std::size_t speeds = peaks && settings > 0 ? settings - 1 : settings;
    const std::string wish = model == "falls" ? "constant" : options.text(keys::fit::restitution);
    if (speeds == 0) {
        throw OpenQuestion(Core::tr("the peaks are all of one bounce"), keys::reading::timeColumn);
    }
    if (wish == "speed" && speeds < 2) {
        throw OpenQuestion(Core::tr("a restitution that depends on speed needs impacts at different speeds"),
                           keys::fit::restitution);
    }
    const auto lawOf = peaks ? lawOfPeaks : lawOfDrops;
    const bool shown = speeds >= 3 && lawOf(values, true).slope.chanceOfZero < rareChance;
    const HandLaw law = lawOf(values, wish == "speed" || (wish == "auto" && shown));

    FitResult result;
    for (std::size_t i = 0; i < all.size(); ++i) {
        result.points.push_back(
            {readings.points[i].x, readings.points[i].y, law.at(all[i].x) + floor.y, used[i]});
    }
    constexpr int steps = 200;
    for (int step = 0; step <= steps; ++step) {
        const double setting = all.back().x * step / steps;
        result.curve.push_back({setting + floor.x, law.at(setting) + floor.y});
    }
    judge(result, law, timed ? readings.timeUnit() : readings.heightUnit());
    if (model == "falls") {
        addGravity(result, law, shown, gravity);
    } else {
        addBouncing(result, law, model, gravity);
    }
    if (shown && model != "falls") {
        result.remarks.push_back(
            {Core::tr("The restitution clearly changes with the height. That may be the ball, "
                      "air drag, or heights that were not read at the ball's underside"),
             keys::fit::restitution, wish == "constant"});
    }
    const double height = readings.missingScale.empty() ? law.height.value : 1;
    const double e = model == "falls" ? 0.8 : std::min(result.law.restitution, 0.95);
    result.parameters.emplace_back(keys::vertical::height, height);
    result.duration = std::sqrt(2 * height / gravity) * (1 + e) / (1 - e);
    addSizes(result, height);
    return result;
}

} // namespace bouncelab
