#include "core/measure/model_fits.h"

#include "core/io/translation.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

/// The state is that at time 0. Squared is ω² of the damped swing, which is negative past critical damping.
enum Index { Squared, Damping, Rest, Stretch, Velocity };

constexpr double turn = 2 * std::numbers::pi;
constexpr double gravity = 9.81;
constexpr double releaseShare = 0.8; // of the widest swing: past this on its way in, the mass is surely free

/// Solves u″ = −ω₀²u − damping·u′, where ω₀² = ω² + damping²/4.
void swing(const Values& v, Points points, std::span<double> heights) {
    const double rate = std::sqrt(std::abs(v[Squared]));
    const double push = v[Velocity] + v[Damping] / 2 * v[Stretch];
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double t = points[i].x;
        const double fading = -v[Damping] / 2 * t;
        if (v[Squared] > 0) {
            heights[i] = v[Rest] + std::exp(fading) *
                                       (v[Stretch] * std::cos(rate * t) + push * std::sin(rate * t) / rate);
        } else {
            // cosh and sinh, with their growth folded into the fading so that neither overflows.
            const double fast = std::expm1(-2 * rate * t);
            heights[i] = v[Rest] + std::exp(fading + rate * t) * (v[Stretch] * (1 + fast / 2) +
                                                                  push * (rate > 0 ? -fast / (2 * rate) : t));
        }
    }
}

struct Start {
    double time = 0; ///< When the first wide swing passes releaseShare on its way in.
    double rest = 0;
    double amplitude = 0; ///< Signed.
    double rate = 0;      ///< A rough ω.
};

std::optional<Start> findStart(Points points, std::size_t neighbours) {
    const std::vector<Point> smooth = despiked(points, neighbours);
    Values heights(smooth.size() - smooth.size() / 2);
    std::ranges::transform(Points(smooth).last(heights.size()), heights.begin(), &Point::y);
    std::ranges::sort(heights);
    const double rest = heights[heights.size() / 2];
    const auto away = [rest](Point p) { return std::abs(p.y - rest); };
    const double widest = away(std::ranges::max(smooth, {}, away));
    const auto out = std::ranges::find_if(smooth, [&](Point p) { return away(p) > 0.9 * widest; });
    if (out == smooth.end()) {
        return std::nullopt;
    }
    const double amplitude = std::copysign(widest, out->y - rest);
    const auto passes = [&](double share) {
        const auto inside =
            std::find_if(out, smooth.end(), [&](Point p) { return (p.y - rest) / amplitude < share; });
        return inside == smooth.end() ? NAN
                                      : crossing(smooth, static_cast<std::size_t>(inside - smooth.begin()),
                                                 rest + share * amplitude);
    };
    const double rate = (std::acos(0.2) - std::acos(releaseShare)) / (passes(0.2) - passes(releaseShare));
    return std::isfinite(rate) ? std::optional(Start{passes(releaseShare), rest, amplitude, rate})
                               : std::nullopt;
}

struct Guess {
    double origin = 0;
    CurveFamily family;
    Values values;
    double misfit = HUGE_VAL;
};

Guess findSwing(Points measured) {
    Guess best;
    const double size = [&] {
        const auto [lowest, highest] = std::ranges::minmax(despiked(measured, 1), {}, &Point::y);
        return highest.y - lowest.y;
    }();
    // A swing of under two frames passes through the same points as a slower one.
    Values steps(measured.size() - 1);
    std::ranges::transform(measured.subspan(1), measured, steps.begin(), std::minus(), &Point::x, &Point::x);
    const double fastest = std::numbers::pi / quantileOfSizes(steps, 0.5);
    for (const std::size_t neighbours : {0, 1, 3}) {
        const auto start = findStart(measured, neighbours);
        if (!start || best.misfit < fairMisfit) {
            continue;
        }
        const std::vector<Point> points = shifted(measured, start->time);
        for (const double factor : {1.0, 0.7, 1.4, 0.5, 2.0, 3.0}) {
            const double rate = factor * start->rate;
            const CurveFamily family{swing, {rate * rate, rate, size, size, size * rate}, size};
            const Values values =
                family.follow({rate * rate, 0.1 * rate, start->rest, releaseShare * start->amplitude,
                               -0.6 * start->amplitude * rate},
                              points, {0, turn / rate});
            const double misfit = family.misfit(values, spread(within(points, {0, HUGE_VAL}), 5000));
            if (misfit < best.misfit && values[Squared] < fastest * fastest) {
                best = {start->time, family, values, misfit};
            }
        }
    }
    return best;
}

} // namespace

FitResult fitSpring(const Readings& readings) {
    const Guess guess = findSwing(readings.points);
    const std::vector<Point> points = shifted(readings.points, guess.origin);
    const Points free = within(points, {0, HUGE_VAL});
    if (guess.values.empty() || free.size() < 8) {
        throw OpenQuestion(Core::tr("the heights do not swing, so there is nothing to fit"), "height_column");
    }
    const Interval moving{0, guess.values[Damping] > 0 ? 10 / guess.values[Damping] : HUGE_VAL};
    CurveFit fit = fitCurve(guess.family, guess.values, free, moving);
    const Values early =
        guess.family.residuals(fit.values, Points(points).first(points.size() - free.size()));
    const bool swingsThroughout =
        quantileOfSizes(early, 0.9) < std::max(3 * fit.scatter, 1e-4 * guess.family.size);
    if (swingsThroughout) {
        fit = fitCurve(guess.family, fit.values, points, moving);
    }

    const Values& v = fit.values;
    const double natural = v[Squared] + v[Damping] * v[Damping] / 4;
    if (!(natural > 0)) {
        throw OpenQuestion(Core::tr("the heights do not return to a rest height as a spring's do"), "model");
    }
    const double rate = std::sqrt(std::max(v[Squared], 0.0));
    const auto& c = fit.covariance;
    const double naturalVariance = c[Squared][Squared] + v[Damping] * c[Squared][Damping] +
                                   v[Damping] * v[Damping] / 4 * c[Damping][Damping];
    const auto frequencyError = [](double variance, double angular) {
        const double error = std::sqrt(variance) / (2 * angular * turn);
        return error > 0 && std::isfinite(error) ? std::optional(error) : std::nullopt;
    };
    FitResult result = resultOf(guess.family, fit, points, guess.origin);
    result.estimates = {
        {"frequency", Core::tr("Frequency"), "Hz", rate / turn, frequencyError(c[Squared][Squared], rate)},
        {"damping", Core::tr("Damping"), "1/s", v[Damping], errorOf(fit, Damping)},
        {"natural_frequency", Core::tr("Without damping"), "Hz", std::sqrt(natural) / turn,
         frequencyError(naturalVariance, std::sqrt(natural))},
        {"rest_height", Core::tr("Rest height"), "m", v[Rest], errorOf(fit, Rest)}};
    if (rate == 0) {
        result.remarks.push_back({Core::tr("The damping is above critical, so the mass does not swing")});
    }

    // The simulation hangs 1 kg, and counts height from the relaxed spring, g/ω₀² above the rest height.
    const double first = swingsThroughout ? points.front().x : 0;
    const double step = 1e-5 / std::sqrt(natural);
    Values around(3);
    swing(v, std::vector<Point>{{first - step}, {first}, {first + step}}, around);
    result.origin = {guess.origin + first, v[Rest] + gravity / natural};
    result.parameters = {{"height", around[1] - result.origin.y},
                         {"velocity", (around[2] - around[0]) / (2 * step)},
                         {"gravity", gravity},
                         {"mass", 1},
                         {"stiffness", natural},
                         {"damping", std::max(v[Damping], 0.0)}};
    return result;
}

} // namespace bouncelab
