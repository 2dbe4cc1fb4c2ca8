#include "core/measure/model_fits.h"

#include "core/io/numbers.h"
#include "core/io/translation.h"
#include "core/measure/bounce_path.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

enum Index { Restitution, FallTime, Release };

constexpr int mostMissedInARow = 3;
constexpr double missCost = 0.015; // a missed bounce must explain more than a flight that is 12% off
constexpr double strayCost = 0.06;

/// 1 + e + … with `count` terms.
double geometricSum(double e, double count) {
    return std::abs(e - 1) < 1e-9 ? count : (1 - std::pow(e, count)) / (1 - e);
}

/// Impact n, from 0, comes at release + T·(1 + 2e + … + 2eⁿ), where T is the time of the fall.
void impactTimes(const Values& values, Points numbers, std::span<double> times) {
    const double e = std::abs(values[Restitution]);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        times[i] = values[Release] + values[FallTime] * (1 + 2 * e * geometricSum(e, numbers[i].x));
    }
}

struct Numbering {
    double cost = HUGE_VAL;
    double restitution = 0;
    std::vector<Point> impacts;       ///< Number and time.
    std::optional<std::size_t> stray; ///< The listed time that is no impact.
};

/// Gives each gap the number of flights that best continues the gap before it.
Numbering numbered(Points listed, double e, int missedAtFirst) {
    Numbering result{0, e, {{listed[0].y, listed[0].x}}};
    double flight = 0; // expected next
    for (std::size_t i = 1; i < listed.size(); ++i) {
        const double gap = listed[i].x - listed[i - 1].x;
        const double least = std::max(listed[i].y - listed[i - 1].y, 1.0);
        std::pair best{missCost * missedAtFirst, least + missedAtFirst};
        for (int missed = 0; i > 1 && missed <= mostMissedInARow; ++missed) {
            const double miss = std::log(gap / (flight * geometricSum(e, least + missed)));
            const std::pair option{std::min(miss * miss, 1.0) + missCost * missed, least + missed};
            best = missed == 0 ? option : std::min(best, option);
        }
        result.cost += best.first;
        result.impacts.push_back({result.impacts.back().x + best.second, listed[i].x});
        flight = gap / geometricSum(e, best.second) * std::pow(e, best.second);
    }
    return result;
}

Numbering bestNumbering(Points listed) {
    Numbering best = numbered(listed, 1, 0);
    for (int step = 10; step < 200; ++step) {
        for (int missed = 0; missed <= mostMissedInARow; ++missed) {
            if (Numbering other = numbered(listed, step / 200.0, missed); other.cost < best.cost) {
                best = std::move(other);
            }
        }
    }
    return best;
}

/// Also tries the list without each one of its times, which may be an echo or the hand letting go.
Numbering withoutStray(const std::vector<Point>& listed) {
    Numbering best = bestNumbering(listed);
    for (std::size_t i = 0;
         i < listed.size() && listed.size() >= 5 && listed.size() <= 40 && best.cost > strayCost; ++i) {
        std::vector<Point> others;
        for (std::size_t j = 0; j < listed.size(); ++j) {
            if (j != i) {
                others.push_back({listed[j].x, listed[j].y - (j > i ? 1 : 0)});
            }
        }
        if (Numbering other = bestNumbering(others); other.cost + strayCost < best.cost) {
            best = {other.cost + strayCost, other.restitution, std::move(other.impacts), i};
        }
    }
    return best;
}

} // namespace

FitResult fitImpacts(const Readings& readings, const Parameters& options) {
    const double origin = readings.points.front().x;
    const Numbering numbering = withoutStray(shifted(readings.points, origin));
    const std::vector<Point>& impacts = numbering.impacts;
    const double span = impacts.back().y;
    const double guess = numbering.restitution;
    const double fall =
        (span - impacts[0].y) /
        (2 * guess * (geometricSum(guess, impacts.back().x) - geometricSum(guess, impacts[0].x)));
    const CurveFamily family{impactTimes, {1, fall, fall}, span};
    const LeastSquares problem{[&](const Values& values, std::span<double> out) {
                                   std::ranges::copy(family.residuals(values, impacts), out.begin());
                               },
                               impacts.size(), family.scales};
    CurveFit fit{.values = minimise(
                     problem,
                     {guess, fall, impacts[0].y - fall * (1 + 2 * guess * geometricSum(guess, impacts[0].x))},
                     200)};

    FitResult result;
    const Values residuals = family.residuals(fit.values, impacts);
    double squares = 0;
    for (std::size_t i = 0; i < impacts.size(); ++i) {
        const double t = impacts[i].y + origin;
        result.points.push_back({t, t, t - residuals[i]});
        squares += residuals[i] * residuals[i];
    }
    if (numbering.stray) {
        const double t = readings.points[*numbering.stray].x;
        result.points.insert(result.points.begin() + static_cast<std::ptrdiff_t>(*numbering.stray),
                             {t, t, t, false});
        result.remarks.push_back(
            {Core::tr("The time {} s does not fit the others, and was left out as a stray sound",
                      roundedText(t, 6)),
             "", true});
    }
    const auto count = static_cast<double>(impacts.size());
    result.scatter = count > 3 ? std::sqrt(squares / (count - 3)) : 0;
    fit.covariance = covarianceAt(problem, fit.values);
    const auto error = [&](Index index, double factor) {
        const auto perSecond = errorOf(fit, index);
        return perSecond && result.scatter > 0 ? std::optional(*perSecond * result.scatter * std::abs(factor))
                                               : std::nullopt;
    };
    const double gravity = options.number("gravity");
    const double e = std::abs(fit.values[Restitution]);
    const double height = gravity * std::pow(fit.values[FallTime], 2) / 2;
    result.origin = {fit.values[Release] + origin, 0};
    const BouncePath path{e, gravity, height, fit.values[Release]};
    result.curve = curveOf(path.family(height), path.values(), {path.top, span}, origin);
    result.estimates = {
        {"restitution", Core::tr("Restitution"), "", e, error(Restitution, 1)},
        {"height", Core::tr("Drop height"), "m", height, error(FallTime, gravity * fit.values[FallTime])},
        {"time_offset", Core::tr("Time offset"), "s", result.origin.x, error(Release, 1)},
        {"gravity", Core::tr("Gravity, assumed"), "m/s²", gravity}};
    result.parameters = {{"height", height}, {"gravity", gravity}, {"restitution", std::min(e, 1.0)}};
    addSizes(result, height);

    result.remarks.push_back(
        {Core::tr("Impact times cannot give gravity; it is assumed, and affects only the drop height"),
         "gravity"});
    const double unmarked = impacts.back().x - readings.points.back().y + (numbering.stray ? 1 : 0);
    if (const double missed = impacts.back().x + 1 - count; missed > 0) {
        result.remarks.push_back(
            {Core::tr("{} missed {} allowed for{}", missed,
                      missed == 1 ? Core::tr("bounce was") : Core::tr("bounces were"),
                      unmarked > 0 ? Core::tr(", {} inferred from the gaps", unmarked) : ""),
             "", unmarked > 0 && count < 5});
    }
    if (count == 3) {
        result.remarks.push_back(
            {Core::tr("Three impacts fit exactly, so nothing checks them and there are no standard errors"),
             "", true});
    }
    if (result.scatter > 0.05 * span / (count - 1) || e > 0.999 || unmarked > count / 2) {
        result.remarks.push_back(
            {Core::tr("These times do not shrink as a bouncing ball's do; look for an echo or a "
                      "stray sound among them"),
             "model", true});
    } else if (height > 30 || height < 0.005) {
        result.remarks.push_back({Core::tr("A drop from {} m is unlikely; the unit of time is probably wrong",
                                           roundedText(height, 3)),
                                  "time_unit", true});
    }
    return result;
}

} // namespace bouncelab
