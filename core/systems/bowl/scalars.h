#pragma once

// What the solver asks of a number beyond + − × ÷, for the kinds that hold one value: double, Dual and the
// long floats. lanes-inl.h has the same for vectors, which is why choices are written with select().

#include "core/math/dual.h"

#include <cmath>
#include <limits>
#include <type_traits>

namespace bouncelab::bowl {

inline constexpr double never = std::numeric_limits<double>::infinity();

/// A number without its derivative.
template <class Real>
using Plain = std::conditional_t<std::is_same_v<Real, Dual>, double, Real>;

template <class Real>
Plain<Real> plain(const Real& number) {
    return static_cast<Plain<Real>>(number);
}

template <class Real>
double roundingOf() {
    return static_cast<double>(std::numeric_limits<Plain<Real>>::epsilon());
}

/// `value`, with the derivative of `model` if that has one.
template <class Real>
Real varyingAs(const Plain<Real>& value, [[maybe_unused]] const Real& model) {
    if constexpr (std::is_same_v<Real, Dual>) {
        return {value, model.change};
    } else {
        return value;
    }
}

constexpr bool operator<(Dual a, Dual b) {
    return a.value < b.value;
}
constexpr bool operator<=(Dual a, Dual b) {
    return a.value <= b.value;
}
constexpr bool operator>(Dual a, Dual b) {
    return b < a;
}
constexpr bool operator>=(Dual a, Dual b) {
    return b <= a;
}

template <class Real>
Real select(bool condition, const Real& yes, const Real& no) {
    return condition ? yes : no;
}

template <class Real>
Real zeroIf(bool condition, const Real& number) {
    return condition ? Real(0.0) : number;
}

template <class Real>
Real zeroUnless(bool condition, const Real& number) {
    return zeroIf(!condition, number);
}

constexpr bool any(bool condition) {
    return condition;
}

template <class Real>
Real magnitude(const Real& number) {
    if constexpr (std::is_floating_point_v<Real>) {
        return std::abs(number);
    } else {
        return number < 0.0 ? -number : number;
    }
}

template <class Real>
double rough(const Real& number) {
    return static_cast<double>(number);
}

/// Of a positive number that is normal.
inline double powerOfTwoBelow(double number) {
    return std::ldexp(1.0, std::ilogb(number));
}

template <class Real>
Real root(const Real& square) {
    if constexpr (std::is_floating_point_v<Real>) {
        return std::sqrt(square);
    } else if constexpr (std::is_same_v<Real, Dual>) {
        return square.value == 0 ? Dual() : sqrt(square);
    } else {
        // Heron's rule from the double's root is many times faster than the library's bit-by-bit method.
        if (rough(square) < 0 || !std::isnormal(rough(square))) {
            return sqrt(square);
        }
        Real result = std::sqrt(rough(square));
        for (int bits = 50; bits < std::numeric_limits<Real>::digits; bits *= 2) {
            result = ldexp(result + square / result, -1);
        }
        return result;
    }
}

} // namespace bouncelab::bowl
