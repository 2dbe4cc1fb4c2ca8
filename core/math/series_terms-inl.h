// The part of taylor_series.h that vector code needs. Has no guard and no namespace, because that must
// include it again for each instruction set.

/// Term k of a·b.
template <class T, std::size_t N>
T productTerm(const Series<T, N>& a, const Series<T, N>& b, std::size_t k) {
    T sum = a[0] * b[k];
    for (std::size_t j = 1; j <= k; ++j) {
        sum += a[j] * b[k - j];
    }
    return sum;
}

/// Sets term k + 2 of a position from term k of its acceleration.
template <class T, std::size_t N>
void setAcceleration(Series<T, N>& position, std::size_t k, const T& accelerationTerm) {
    position[k + 2] = accelerationTerm * (T(1.0) / static_cast<double>((k + 1) * (k + 2)));
}

/// The whole series of a sinusoid of angular frequency `omega` that starts with `value` and `slope`.
template <class T, std::size_t N = taylorOrder + 1>
Series<T, N> sinusoid(const T& value, const T& slope, const T& omega) {
    Series<T, N> series{value, slope};
    const T stiffness = -(omega * omega);
    for (std::size_t k = 0; k + 2 < N; ++k) {
        setAcceleration(series, k, T(stiffness * series[k]));
    }
    return series;
}

/// The series of the rate of change. Its last term is 0.
template <class T, std::size_t N>
Series<T, N> derivative(const Series<T, N>& series) {
    Series<T, N> rate{};
    for (std::size_t k = 1; k < N; ++k) {
        rate[k - 1] = series[k] * static_cast<double>(k);
    }
    return rate;
}
