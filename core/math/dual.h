#pragma once

#include <cmath>

namespace bouncelab {

/// value + change·ε with ε² = 0, which carries a derivative through any calculation.
/// The value goes through the same operations as a plain double, so it ends with the same bits.
struct Dual {
    double value = 0;
    double change = 0;

    constexpr Dual() = default;
    constexpr Dual(double initial, double initialChange = 0) : value(initial), change(initialChange) {}
    constexpr explicit operator double() const { return value; }

    friend constexpr Dual operator-(Dual a) { return {-a.value, -a.change}; }
    friend constexpr Dual operator+(Dual a, Dual b) { return {a.value + b.value, a.change + b.change}; }
    friend constexpr Dual operator-(Dual a, Dual b) { return {a.value - b.value, a.change - b.change}; }
    friend constexpr Dual operator*(Dual a, double b) { return {a.value * b, a.change * b}; }
    friend constexpr Dual operator*(double a, Dual b) { return b * a; }
    friend constexpr Dual operator*(Dual a, Dual b) {
        return {a.value * b.value, a.change * b.value + a.value * b.change};
    }
    friend constexpr Dual operator/(Dual a, double b) { return {a.value / b, a.change / b}; }
    friend constexpr Dual operator/(Dual a, Dual b) {
        const double quotient = a.value / b.value;
        return {quotient, (a.change - quotient * b.change) / b.value};
    }
    constexpr Dual& operator+=(Dual other) { return *this = *this + other; }
    constexpr Dual& operator-=(Dual other) { return *this = *this - other; }

    friend Dual sin(Dual a) { return {std::sin(a.value), std::cos(a.value) * a.change}; }
    friend Dual cos(Dual a) { return {std::cos(a.value), -std::sin(a.value) * a.change}; }
    friend Dual sqrt(Dual a) {
        const double root = std::sqrt(a.value);
        return {root, a.change / (2 * root)};
    }
    friend Dual pow(Dual a, double exponent) {
        const double power = std::pow(a.value, exponent);
        return {power, exponent * power / a.value * a.change};
    }
};

} // namespace bouncelab
