#include "core/measure/swing.h"

#include "core/math/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace bouncelab {
namespace {

constexpr double turn = 2 * std::numbers::pi;
constexpr double releaseShare = 0.8; // of the widest swing: past this on its way in, the mass is surely free

/// Solves u″ = −ω₀²u − damping·u′, where ω₀² = ω² + damping²/4.
void viscousSwing(const Values& v, Points points, std::span<double> heights) {
    const double rate = std::sqrt(std::abs(v[FittedSwing::Squared]));
    const double push = v[FittedSwing::Velocity] + v[FittedSwing::Damping] / 2 * v[FittedSwing::Stretch];
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double t = points[i].x;
        const double fading = -v[FittedSwing::Damping] / 2 * t;
        if (v[FittedSwing::Squared] > 0) {
            heights[i] =
                v[FittedSwing::Rest] + std::exp(fading) * (v[FittedSwing::Stretch] * std::cos(rate * t) +
                                                           push * std::sin(rate * t) / rate);
        } else {
            // cosh and sinh, with their growth folded into the fading so that neither overflows.
            const double fast = std::expm1(-2 * rate * t);
            heights[i] = v[FittedSwing::Rest] +
                         std::exp(fading + rate * t) * (v[FittedSwing::Stretch] * (1 + fast / 2) +
                                                        push * (rate > 0 ? -fast / (2 * rate) : t));
        }
    }
}

/// Between two turns, dry friction only moves the centre of the swing against the motion. The mass sticks at
/// the first turn at which the spring pulls less than friction holds.
void rubbingSwing(const Values& v, Points points, std::span<double> heights) {
    const double rate = std::sqrt(v[FittedSwing::Squared]);
    const double half = std::numbers::pi / rate;
    const double decay = v[FittedSwing::Damping] / 2;
    const double shrinking = std::exp(-decay * half);
    const double friction = v[FittedSwing::Friction];

    // The first turn after time 0, and the direction in which the mass leaves it.
    double way = v[FittedSwing::Velocity] > 0 ? -1 : 1;
    const double offset = v[FittedSwing::Stretch] - way * friction;
    const double pull = (v[FittedSwing::Squared] + decay * decay) * offset + decay * v[FittedSwing::Velocity];
    double time = std::atan2(std::abs(v[FittedSwing::Velocity]) * rate, -way * pull) / rate;
    double stretch = way * friction + std::exp(-decay * time) * (offset * std::cos(rate * time) +
                                                                 (v[FittedSwing::Velocity] + decay * offset) *
                                                                     std::sin(rate * time) / rate);
    std::size_t turnsLeft = 20'000 + points.size();
    for (; !points.empty() && time > points.front().x && turnsLeft > 0; --turnsLeft) {
        way = -way;
        stretch = -way * friction - (stretch + way * friction) / shrinking;
        time -= half;
    }
    const auto stuck = [&] { return friction > 0 && -way * stretch <= friction; };
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (; points[i].x > time + half && !stuck() && turnsLeft > 0; --turnsLeft) {
            stretch = -way * friction - (stretch + way * friction) * shrinking;
            way = -way;
            time += half;
        }
        const double s = points[i].x - time;
        const double left = std::exp(-decay * s) * (std::cos(rate * s) + decay * std::sin(rate * s) / rate);
        heights[i] =
            v[FittedSwing::Rest] + (stuck() ? stretch : (stretch + way * friction) * left - way * friction);
    }
}

void swing(const Values& v, Points points, std::span<double> heights) {
    (v[FittedSwing::Friction] != 0 && v[FittedSwing::Squared] > 0 ? rubbingSwing : viscousSwing)(v, points,
                                                                                                 heights);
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
    const double rest = medianValue(std::move(heights));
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

} // namespace

FittedSwing findSwing(Points measured) {
    FittedSwing best;
    const double size = [&] {
        const auto [lowest, highest] = std::ranges::minmax(despiked(measured, 1), {}, &Point::y);
        return highest.y - lowest.y;
    }();
    // A swing of under two frames passes through the same points as a slower one.
    const double fastest = std::numbers::pi / usualStep(measured);
    for (const std::size_t neighbours : {0, 1, 3}) {
        const auto start = findStart(measured, neighbours);
        if (!start || best.misfit < fairMisfit) {
            continue;
        }
        const std::vector<Point> points = shifted(measured, start->time);
        for (const double factor : {1.0, 0.7, 1.4, 0.5, 2.0, 3.0}) {
            const double rate = factor * start->rate;
            const CurveFamily family{swing, {rate * rate, rate, size, size, size * rate, 0}, size};
            const Values values =
                family.follow({rate * rate, 0.1 * rate, start->rest, releaseShare * start->amplitude,
                               -0.6 * start->amplitude * rate, 0},
                              points, {0, turn / rate});
            const double misfit = family.misfit(values, spread(within(points, {0, HUGE_VAL}), 5000));
            if (misfit < best.misfit && values[FittedSwing::Squared] < fastest * fastest) {
                best = {start->time, family, values, misfit};
            }
        }
    }
    return best;
}

Points freeSwingIn(Points measured) {
    Points longest;
    const std::size_t length = measured.size() / 4;
    for (std::size_t eighth = 1; eighth <= 5 && length >= 30; eighth += 2) {
        const std::size_t start = measured.size() * eighth / 8;
        const FittedSwing core = findSwing(measured.subspan(start, length));
        const double period = core.values.empty() ? NAN : turn / std::sqrt(core.values[FittedSwing::Squared]);
        if (!(core.misfit < 4 * fairMisfit && core.origin + 1.5 * period < measured[start + length - 1].x)) {
            continue;
        }
        const std::vector<Point> points = shifted(measured, core.origin);
        const Points free = within(Points(points).first(start + length), {0, HUGE_VAL});
        const CurveFit fit = fitCurve(core.family, core.values, free, {0, HUGE_VAL});
        const Values misses = core.family.residuals(fit.values, points);
        // It ends where three points in a row miss; a lone spike does not end it.
        const auto far = [&](double miss, bool) {
            return std::abs(miss) > 4 * fit.scatter + 0.03 * core.family.size;
        };
        const auto inside = static_cast<std::ptrdiff_t>(start + length - free.size() / 2);
        const auto last = std::search_n(misses.begin() + inside, misses.end(), 3, true, far);
        const auto first = std::search_n(misses.rend() - inside, misses.rend(), 3, true, far).base();
        if (std::cmp_greater(last - first, longest.size())) {
            longest = measured.subspan(first - misses.begin(), last - first);
        }
    }
    return longest.size() >= length ? longest : Points();
}

} // namespace bouncelab
