// A vector of dual numbers. Each operation gives the bits that it would for one Dual.

#if defined(BOUNCELAB_MATH_DUAL_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BOUNCELAB_MATH_DUAL_LANES_INL_H
#undef BOUNCELAB_MATH_DUAL_LANES_INL_H
#else
#define BOUNCELAB_MATH_DUAL_LANES_INL_H
#endif

#include "core/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bouncelab::HWY_NAMESPACE {

struct DualLanes {
    Lanes value;
    Lanes change;

    HWY_INLINE DualLanes() : DualLanes(0.0) {}
    HWY_INLINE DualLanes(double constant) : value(constant) {}
    HWY_INLINE DualLanes(const Lanes& constant) : value(constant) {}
    HWY_INLINE DualLanes(const Lanes& initial, const Lanes& initialChange)
        : value(initial), change(initialChange) {}

    HWY_INLINE DualLanes operator-() const { return {-value, -change}; }
    HWY_INLINE DualLanes operator+(const DualLanes& b) const { return {value + b.value, change + b.change}; }
    HWY_INLINE DualLanes operator-(const DualLanes& b) const { return {value - b.value, change - b.change}; }
    HWY_INLINE DualLanes operator*(const Lanes& b) const { return {value * b, change * b}; }
    HWY_INLINE DualLanes operator*(const DualLanes& b) const {
        return {value * b.value, change * b.value + value * b.change};
    }
    HWY_INLINE DualLanes operator/(const DualLanes& b) const {
        const Lanes quotient = value / b.value;
        return {quotient, (change - quotient * b.change) / b.value};
    }
    HWY_INLINE Flags operator<(const DualLanes& b) const { return value < b.value; }
    HWY_INLINE Flags operator<=(const DualLanes& b) const { return value <= b.value; }
    HWY_INLINE Flags operator>(const DualLanes& b) const { return value > b.value; }
    HWY_INLINE Flags operator>=(const DualLanes& b) const { return value >= b.value; }
};

HWY_INLINE DualLanes select(Flags condition, const DualLanes& yes, const DualLanes& no) {
    return {select<double>(condition, yes.value, no.value), select<double>(condition, yes.change, no.change)};
}

HWY_INLINE DualLanes zeroIf(Flags condition, const DualLanes& a) {
    return {zeroIf(condition, a.value), zeroIf(condition, a.change)};
}

HWY_INLINE DualLanes zeroUnless(Flags condition, const DualLanes& a) {
    return {zeroUnless(condition, a.value), zeroUnless(condition, a.change)};
}

HWY_INLINE DualLanes magnitude(const DualLanes& a) {
    return select(a < 0.0, -a, a);
}

/// The derivative at 0 is taken as 0.
HWY_INLINE DualLanes root(const DualLanes& a) {
    const Lanes value = root(a.value);
    return {value, zeroIf(a.value.equals(0.0), a.change / (value + value))};
}

HWY_INLINE Lanes rough(const DualLanes& a) {
    return a.value;
}

} // namespace bouncelab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
