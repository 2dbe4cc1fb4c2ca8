// A vector of many balls' values as a number. Each operation gives the bits that it would for one.

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <type_traits>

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
template <class Number>
using TagOf = hn::CappedTag<Number, 64 / sizeof(Number)>;
using Tag = TagOf<double>;

template <class Number>
struct FlagsOf {
    hn::Mask<TagOf<Number>> raw;

    HWY_INLINE FlagsOf operator!() const { return {hn::Not(raw)}; }
    HWY_INLINE FlagsOf operator&&(FlagsOf b) const { return {hn::And(raw, b.raw)}; }
    HWY_INLINE FlagsOf operator||(FlagsOf b) const { return {hn::Or(raw, b.raw)}; }

    /// Bit i is set for a true lane i.
    [[nodiscard]] HWY_INLINE unsigned bits() const {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(TagOf<Number>(), raw, bytes.data());
        return sizeof(Number) == 8 ? bytes[0] : bytes[0] | unsigned{bytes[1]} << 8;
    }
    static HWY_INLINE FlagsOf of(unsigned bits) {
        const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(bits),
                                                static_cast<std::uint8_t>(bits >> 8)};
        return {hn::LoadMaskBits(TagOf<Number>(), bytes.data())};
    }
    static HWY_INLINE FlagsOf firstOf(std::size_t lanes) { return {hn::FirstN(TagOf<Number>(), lanes)}; }
};

template <class Number>
struct LanesOf {
    static constexpr std::size_t width = hn::MaxLanes(TagOf<Number>());
    using Flags = FlagsOf<Number>;
    hn::Vec<TagOf<Number>> raw;

    HWY_INLINE LanesOf() : raw(hn::Zero(TagOf<Number>())) {}
    HWY_INLINE LanesOf(hn::Vec<TagOf<Number>> values) : raw(values) {}
    HWY_INLINE LanesOf(Number value) : raw(hn::Set(TagOf<Number>(), value)) {}

    static HWY_INLINE LanesOf load(const Number* from) { return hn::LoadU(TagOf<Number>(), from); }
    HWY_INLINE void store(Number* to) const { hn::StoreU(raw, TagOf<Number>(), to); }

    HWY_INLINE LanesOf operator-() const { return hn::Neg(raw); }
    HWY_INLINE LanesOf operator+(const LanesOf& b) const { return hn::Add(raw, b.raw); }
    HWY_INLINE LanesOf operator-(const LanesOf& b) const { return hn::Sub(raw, b.raw); }
    HWY_INLINE LanesOf operator*(const LanesOf& b) const { return hn::Mul(raw, b.raw); }
    HWY_INLINE LanesOf operator/(const LanesOf& b) const { return hn::Div(raw, b.raw); }
    HWY_INLINE void operator+=(const LanesOf& b) { raw = hn::Add(raw, b.raw); }
    HWY_INLINE Flags operator<(const LanesOf& b) const { return {hn::Lt(raw, b.raw)}; }
    HWY_INLINE Flags operator<=(const LanesOf& b) const { return {hn::Le(raw, b.raw)}; }
    HWY_INLINE Flags operator>(const LanesOf& b) const { return {hn::Gt(raw, b.raw)}; }
    HWY_INLINE Flags operator>=(const LanesOf& b) const { return {hn::Ge(raw, b.raw)}; }
    [[nodiscard]] HWY_INLINE Flags equals(const LanesOf& b) const { return {hn::Eq(raw, b.raw)}; }
};

using Lanes = LanesOf<double>;
using Flags = FlagsOf<double>;

/// A number of each item, and there may be fewer of those than lanes. Idle lanes copy the first.
template <class Number = double, class Item, class Reader>
HWY_INLINE LanesOf<Number> gathered(std::span<Item> items, const Reader& read) {
    std::array<Number, LanesOf<Number>::width> numbers;
    for (std::size_t lane = 0; lane < numbers.size(); ++lane) {
        numbers[lane] = read(items[lane < items.size() ? lane : 0]);
    }
    return LanesOf<Number>::load(numbers.data());
}

HWY_INLINE double laneOf(const Lanes& values, std::size_t lane) {
    std::array<double, Lanes::width> numbers;
    values.store(numbers.data());
    return numbers[lane];
}

HWY_INLINE void storeAsFloats(const Lanes& a, float* to) {
    const hn::Rebind<float, Tag> floats;
    hn::StoreU(hn::DemoteTo(floats, a.raw), floats, to);
}

HWY_INLINE Lanes loadFloats(const float* from) {
    return hn::PromoteTo(Tag(), hn::LoadU(hn::Rebind<float, Tag>(), from));
}

template <class Number>
HWY_INLINE LanesOf<Number> select(FlagsOf<Number> condition, const std::type_identity_t<LanesOf<Number>>& yes,
                                  const std::type_identity_t<LanesOf<Number>>& no) {
    return hn::IfThenElse(condition.raw, yes.raw, no.raw);
}

HWY_INLINE Lanes zeroIf(Flags condition, const Lanes& a) {
    return hn::IfThenZeroElse(condition.raw, a.raw);
}

HWY_INLINE Lanes zeroUnless(Flags condition, const Lanes& a) {
    return hn::IfThenElseZero(condition.raw, a.raw);
}

template <class Number>
HWY_INLINE LanesOf<Number> magnitude(const LanesOf<Number>& a) {
    return hn::Abs(a.raw);
}

template <class Number>
HWY_INLINE LanesOf<Number> root(const LanesOf<Number>& a) {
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
