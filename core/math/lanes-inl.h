// A vector of many balls' values as a number. Each operation gives the bits that a double would.

#include <array>
#include <cmath>
#include <cstdint>

#if defined(BOUNCELAB_MATH_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BOUNCELAB_MATH_LANES_INL_H
#undef BOUNCELAB_MATH_LANES_INL_H
#else
#define BOUNCELAB_MATH_LANES_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouncelab::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, 8>;

struct Flags {
    hn::Mask<Tag> raw;

    HWY_INLINE Flags operator!() const { return {hn::Not(raw)}; }
    HWY_INLINE Flags operator&&(Flags b) const { return {hn::And(raw, b.raw)}; }
    HWY_INLINE Flags operator||(Flags b) const { return {hn::Or(raw, b.raw)}; }

    static HWY_INLINE Flags of(unsigned bits) {
        const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(bits)};
        return {hn::LoadMaskBits(Tag(), bytes.data())};
    }

    /// Bit i is set for a true lane i.
    [[nodiscard]] HWY_INLINE unsigned bits() const {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(Tag(), raw, bytes.data());
        return bytes[0];
    }
};

struct Lanes {
    static constexpr std::size_t width = hn::MaxLanes(Tag());
    hn::Vec<Tag> raw;

    HWY_INLINE Lanes() : raw(hn::Zero(Tag())) {}
    HWY_INLINE Lanes(hn::Vec<Tag> values) : raw(values) {}
    HWY_INLINE Lanes(double value) : raw(hn::Set(Tag(), value)) {}

    static HWY_INLINE Lanes load(const double* from) { return hn::LoadU(Tag(), from); }
    HWY_INLINE void store(double* to) const { hn::StoreU(raw, Tag(), to); }

    HWY_INLINE Lanes operator-() const { return hn::Neg(raw); }
    HWY_INLINE Lanes operator+(const Lanes& b) const { return hn::Add(raw, b.raw); }
    HWY_INLINE Lanes operator-(const Lanes& b) const { return hn::Sub(raw, b.raw); }
    HWY_INLINE Lanes operator*(const Lanes& b) const { return hn::Mul(raw, b.raw); }
    HWY_INLINE Lanes operator/(const Lanes& b) const { return hn::Div(raw, b.raw); }
    HWY_INLINE Flags operator<(const Lanes& b) const { return {hn::Lt(raw, b.raw)}; }
    HWY_INLINE Flags operator<=(const Lanes& b) const { return {hn::Le(raw, b.raw)}; }
    HWY_INLINE Flags operator>(const Lanes& b) const { return {hn::Gt(raw, b.raw)}; }
    HWY_INLINE Flags operator>=(const Lanes& b) const { return {hn::Ge(raw, b.raw)}; }
    [[nodiscard]] HWY_INLINE Flags equals(const Lanes& b) const { return {hn::Eq(raw, b.raw)}; }
};

HWY_INLINE Lanes select(Flags condition, const Lanes& yes, const Lanes& no) {
    return hn::IfThenElse(condition.raw, yes.raw, no.raw);
}

HWY_INLINE Lanes zeroIf(Flags condition, const Lanes& a) {
    return hn::IfThenZeroElse(condition.raw, a.raw);
}

HWY_INLINE Lanes zeroUnless(Flags condition, const Lanes& a) {
    return hn::IfThenElseZero(condition.raw, a.raw);
}

HWY_INLINE Lanes magnitude(const Lanes& a) {
    return hn::Abs(a.raw);
}

HWY_INLINE Lanes root(const Lanes& a) {
    return hn::Sqrt(a.raw);
}

HWY_INLINE Lanes rough(const Lanes& a) {
    return a;
}

/// Of a positive number that is normal. Infinity has just the bits of the exponent.
HWY_INLINE Lanes powerOfTwoBelow(const Lanes& a) {
    return hn::And(a.raw, Lanes(HUGE_VAL).raw);
}

HWY_INLINE bool any(Flags flags) {
    return !hn::AllFalse(Tag(), flags.raw);
}

} // namespace bouncelab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
