#pragma once

// The parts of an adaptive Taylor-series integrator. One step of u″ = −u³ reads:
//
//     Series<double> u{position, velocity}, square{};
//     for (std::size_t k = 0; k + 2 < u.size(); ++k) {
//         square[k] = productTerm(u, u, k);
//         setAcceleration(u, k, -productTerm(square, u, k));
//     }
//     const double h = stepSize(u);
//
// valueAt(u, s) and slopeAt(u, s) then give the motion anywhere in [0, h], so steps never depend on where
// samples are asked for. The scalar may be a dual number or a long float.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

namespace bouncelab {

/// About −ln(ε)/2, the order that costs least in double precision (Jorba and Zou's rule).
inline constexpr std::size_t taylorOrder = 20;

/// Entry k is the coefficient of sᵏ, where s is the time since the step began. Terms go as rateᵏ, so in
/// doubles the rates of the motion must lie between about 1e-12 and 1e12 per unit of time.
template <class T, std::size_t Terms = taylorOrder + 1>
using Series = std::array<T, Terms>;

#include "core/math/series_terms-inl.h"

/// Term k of a², at half the cost of a product.
template <class T, std::size_t N>
T squareTerm(const Series<T, N>& a, std::size_t k) {
    T sum{};
    for (std::size_t j = 0; 2 * j < k; ++j) {
        sum += a[j] * a[k - j];
    }
    return k % 2 == 0 ? T(sum * 2.0 + a[k / 2] * a[k / 2]) : T(sum * 2.0);
}

/// Term k of q = a/b, from term k of a and the earlier terms of q.
template <class T, std::size_t N>
T quotientTerm(const T& aTerm, const Series<T, N>& b, const Series<T, N>& q, std::size_t k) {
    T sum = aTerm;
    for (std::size_t j = 0; j < k; ++j) {
        sum -= q[j] * b[k - j];
    }
    return sum / b[0];
}

/// Term k of p = a^exponent, from the earlier terms of p, by a·p′ = exponent·a′·p. Needs a > 0 at the start.
template <class T, std::size_t N>
T powerTerm(const Series<T, N>& a, double exponent, const Series<T, N>& p, std::size_t k) {
    using std::pow;
    if (k == 0) {
        return pow(a[0], exponent);
    }
    T sum{};
    for (std::size_t j = 0; j < k; ++j) {
        sum += a[k - j] * p[j] * (exponent * static_cast<double>(k - j) - static_cast<double>(j));
    }
    return sum / (a[0] * static_cast<double>(k));
}

/// Sets term k of the sine and cosine of `angle`, from their earlier terms.
template <class T, std::size_t N>
void setSineAndCosine(const Series<T, N>& angle, Series<T, N>& sine, Series<T, N>& cosine, std::size_t k) {
    using std::cos, std::sin;
    if (k == 0) {
        sine[0] = sin(angle[0]);
        cosine[0] = cos(angle[0]);
        return;
    }
    T sineSum{};
    T cosineSum{};
    for (std::size_t j = 1; j <= k; ++j) {
        const T rate = angle[j] * static_cast<double>(j);
        sineSum += rate * cosine[k - j];
        cosineSum -= rate * sine[k - j];
    }
    sine[k] = sineSum / static_cast<double>(k);
    cosine[k] = cosineSum / static_cast<double>(k);
}

template <class T, std::size_t N, class Time>
T valueAt(const Series<T, N>& series, const Time& s) {
    T sum = series[N - 1];
    for (std::size_t k = N - 1; k-- > 0;) {
        sum = sum * s + series[k];
    }
    return sum;
}

template <class T, std::size_t N, class Time>
T slopeAt(const Series<T, N>& series, const Time& s) {
    T sum{};
    for (std::size_t k = N - 1; k > 0; --k) {
        sum = sum * s + series[k] * static_cast<double>(k);
    }
    return sum;
}

/// The integral from 0 to s, such as the work from the series of a power.
template <class T, std::size_t N, class Time>
T integralTo(const Series<T, N>& series, const Time& s) {
    T sum{};
    for (std::size_t k = N; k-- > 0;) {
        sum = (sum + series[k] / static_cast<double>(k + 1)) * s;
    }
    return sum;
}

/// The step over which the terms left out stay below `tolerance` times the size of the quantity; infinite
/// if the series ends early. That size is the larger of the first term and `scale`; with no scale it is
/// judged from the three leading terms. Only ratios of terms enter, so units do not matter.
template <class T, std::size_t N>
double stepSize(const Series<T, N>& series, double scale = 0,
                double tolerance = std::numeric_limits<double>::epsilon()) {
    static_assert(N >= 12);
    const auto size = [&](std::size_t k) {
        return std::max(std::abs(static_cast<double>(series[k])), k == 0 ? scale : 0);
    };
    std::size_t first = 0;
    while (first + 7 < N && size(first) == 0) {
        ++first;
    }
    // Terms fall off as radius⁻ᵏ. Symmetry can empty three in a row, so the last four are all asked.
    // Logarithms tell which two terms decide, so that one slow power is enough.
    const std::size_t leading = scale > 0 ? 1 : 3;
    std::array<double, 3> logs{};
    for (std::size_t j = 0; j < leading; ++j) {
        logs[j] = std::log(size(first + j));
    }
    double least = std::numeric_limits<double>::infinity();
    std::size_t early = 0;
    std::size_t late = 0;
    for (std::size_t k = N - 4; k < N; ++k) {
        const double last = size(k) > 0 ? std::log(size(k)) : 0;
        double most = -std::numeric_limits<double>::infinity();
        std::size_t mostAt = first;
        for (std::size_t j = first; j < first + leading; ++j) {
            if (const double logRadius = (logs[j - first] - last) / static_cast<double>(k - j);
                logRadius > most) {
                most = logRadius;
                mostAt = j;
            }
        }
        if (size(k) > 0 && most < least) {
            least = most;
            early = mostAt;
            late = k;
        }
    }
    const double radius =
        late == 0 ? least
                  : std::max(0.0, std::pow(size(early) / size(late), 1 / static_cast<double>(late - early)));
    return radius * std::pow(tolerance, 1 / static_cast<double>(N - 1 - first));
}

} // namespace bouncelab
