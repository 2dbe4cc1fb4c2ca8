// Has no guard and no namespace, because vector code must include it again for each instruction set.

/// Knuth's sum, which keeps the rounding error.
template <class V>
inline SplitTime<V> exactSum(const V& a, const V& b) {
    const V sum = a + b;
    const V taken = sum - a;
    return {sum, (a - (sum - taken)) + (b - taken)};
}

/// `wait` must be finite.
template <class V>
inline SplitTime<V> later(const SplitTime<V>& from, const V& wait) {
    return exactSum<V>(from.time, from.remainder + wait);
}
