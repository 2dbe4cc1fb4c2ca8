#pragma once

// Finds when a guard first turns negative. A guard is a quantity that stays at or above 0 while a mode
// lasts: a gap, a normal force, the slack of a string. Neither search can step over a pair of roots.
//
// A guard that starts below 0 is taken to start on 0, since the event that began the mode was rounded.
// From 0 it crosses at once if it heads down, and otherwise when it next comes back.

#include "core/math/taylor_series.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>

namespace bouncelab {

template <class T>
struct ValueAndSlope {
    T value;
    T slope;
};

/// The root, to rounding error, of a function that is at least 0 at `low` and negative at `high`.
/// `function(t)` gives a ValueAndSlope. Newton's method, with bisection wherever that would do worse.
template <class T, class Function>
T refineCrossing(const Function& function, T low, T high) {
    using std::abs;
    T t = low + (high - low) / 2;
    T lastMove = high - low;
    while (low < t && t < high) {
        const auto [value, slope] = function(t);
        (value < 0 ? high : low) = t;
        T next = low + (high - low) / 2;
        if (slope < 0) {
            const T newton = t - value / slope;
            if (abs(newton - t) <= 2 * std::numeric_limits<T>::epsilon() * abs(t)) {
                return std::clamp(newton, low, high);
            }
            if (low < newton && newton < high && abs(newton - t) < lastMove * 0.75) {
                next = newton;
            }
        }
        lastMove = abs(next - t);
        t = next;
    }
    return t;
}

namespace detail {

/// Isolates the first crossing of `guard` in [low, high], where it has the Bernstein coefficients `hull`.
/// It has no more roots there than they have changes of sign.
template <class T, std::size_t N>
std::optional<T> isolateCrossing(const Series<T, N>& guard, Series<T, N> hull, const T& low, T high) {
    const auto negative = [](const T& value) { return value < 0; };
    const auto firstNegative = std::find_if(hull.begin(), hull.end(), negative);
    if (firstNegative == hull.end()) {
        return std::nullopt;
    }
    if (std::all_of(firstNegative, hull.end(), negative)) {
        const auto function = [&](const T& s) {
            ValueAndSlope<T> at{guard[N - 1], T{}};
            for (std::size_t k = N - 1; k-- > 0;) {
                at = {at.value * s + guard[k], at.slope * s + at.value};
            }
            return at;
        };
        return refineCrossing(function, low, high);
    }
    const T middle = low + (high - low) / 2;
    if (!(low < middle && middle < high)) {
        return negative(hull.back()) ? std::optional<T>(high) : std::nullopt;
    }
    // De Casteljau's halving, which leaves the later half in `hull`.
    Series<T, N> earlier{hull[0]};
    for (std::size_t level = 1; level < N; ++level) {
        for (std::size_t k = 0; k + level < N; ++k) {
            hull[k] = (hull[k] + hull[k + 1]) / 2;
        }
        earlier[level] = hull[0];
    }
    const std::optional<T> crossing = isolateCrossing(guard, earlier, low, middle);
    return crossing ? crossing : isolateCrossing(guard, hull, middle, high);
}

} // namespace detail

/// The first time in [0, h] at which the polynomial `guard` turns negative; h must be finite.
/// To start on a root, as after an impact, set the terms that are known to vanish to exactly 0.
template <class T, std::size_t N>
std::optional<T> firstCrossing(Series<T, N> guard, const T& h) {
    guard[0] = std::max(guard[0], T{});
    // Dividing by s takes out the root at the start and keeps every sign.
    for (std::size_t k = 1; k < N && guard[0] == 0; ++k) {
        std::rotate(guard.begin(), guard.begin() + 1, guard.end());
    }
    if (guard[0] < 0) {
        return T{};
    }
    // Most steps are far from any event: the guard stays positive even with only its falling terms.
    T lowest{};
    for (std::size_t k = N - 1; k > 0; --k) {
        lowest = (lowest + std::min(guard[k], T{})) * h;
    }
    if (guard[0] + lowest >= 0) {
        return std::nullopt;
    }
    // Bernstein coefficients on [0, h]: scale term k by hᵏ/C(N − 1, k), then sum as in Pascal's triangle.
    Series<T, N> hull{guard[0]};
    T factor = 1;
    for (std::size_t k = 1; k < N; ++k) {
        factor *= h * static_cast<double>(k) / static_cast<double>(N - k);
        hull[k] = guard[k] == 0 ? T{} : T(guard[k] * factor);
    }
    for (std::size_t level = 1; level < N; ++level) {
        for (std::size_t k = N - 1; k >= level; --k) {
            hull[k] += hull[k - 1];
        }
    }
    return detail::isolateCrossing(guard, hull, T{}, h);
}

/// What is known of a smooth guard over the whole of a search.
struct GuardBounds {
    double curvature = 0; ///< The second derivative is never below −curvature. Positive.
    double noise = 0;     ///< The rounding error of a value. A dip no deeper than this may go unseen.
};

struct SearchResult {
    double time = 0; ///< The crossing, or else how far the guard is known to be clear.
    bool crossed = false;
};

/// Searches [from, to] for the first time at which `guard(t)`, a ValueAndSlope, turns negative. It stops
/// after `maxSteps`; a search from the time reached then goes on exactly as an unbroken one would.
/// A start with neither value nor slope, as at a lift-off, takes thousands of steps: prefer a series there.
template <class Function>
SearchResult firstCrossing(const Function& guard, double from, double to, GuardBounds bounds,
                           std::size_t maxSteps = std::numeric_limits<std::size_t>::max()) {
    double t = from;
    auto at = guard(t);
    if (at.value <= 0 && at.slope < 0) {
        return {t, true};
    }
    for (std::size_t step = 0; step < maxSteps && t < to; ++step) {
        // The guard stays above the parabola value + slope·s − curvature·s²/2: go to where that meets −noise.
        const double room = std::max(at.value, 0.0) + bounds.noise;
        const double speed = std::sqrt(at.slope * at.slope + 2 * bounds.curvature * room);
        const double safe =
            at.slope < 0 ? 2 * room / (speed - at.slope) : (speed + at.slope) / bounds.curvature;
        const double next = std::min(to, std::max(std::nextafter(t, to), t + safe));
        at = guard(next);
        if (at.value <= 0 && at.slope < 0) {
            return {refineCrossing(guard, t, next), true};
        }
        t = next;
    }
    return {t, false};
}

} // namespace bouncelab
