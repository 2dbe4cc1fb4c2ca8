// Has no guard and no namespace, because vector code must include it again for each instruction set.

/// What one Taylor step of a cubic spring follows from. T is a double, or a vector of them.
template <class T>
struct CubicStart {
    T linear{}; ///< The two stiffnesses per unit of mass.
    T cubic{};
    T damping{};
    T gravity{};
    T mass{};
    T omega{};
    T height{};
    T velocity{};
    T support{};
    T supportRate{};
    T push{};
    T pushRate{};
};

/// Terms that are 0 for a spring without that drive are worth skipping.
struct Driven {
    bool bySupport = false;
    bool byPush = false;
};

template <class T>
struct CubicSeries {
    Series<T> height{};
    Series<T> square{}; ///< Of the offset from the support.
    Series<T> power{};
};

template <class T>
void expandCubic(const CubicStart<T>& start, Driven driven, CubicSeries<T>& series) {
    auto& [height, square, power] = series;
    const Series<T> support = sinusoid(start.support, start.supportRate, start.omega);
    const Series<T> push = driven.byPush ? sinusoid(start.push, start.pushRate, start.omega) : Series<T>{};
    const Series<T> supportVelocity = derivative(support);
    Series<T> offset{};
    Series<T> pull{};
    height = {start.height, start.velocity};
    for (std::size_t k = 0; k + 2 < height.size(); ++k) {
        offset[k] = height[k] - support[k];
        square[k] = productTerm(offset, offset, k);
        pull[k] = -start.linear * offset[k] - start.cubic * productTerm(square, offset, k);
        const T drag = start.damping * static_cast<double>(k + 1) * height[k + 1];
        setAcceleration(height, k,
                        T(pull[k] - drag - (k == 0 ? start.gravity : T(0.0)) + push[k] / start.mass));
        power[k] = driven.bySupport ? start.mass * productTerm(pull, supportVelocity, k) : T(0.0);
    }
    if (driven.byPush) {
        const Series<T> ownVelocity = derivative(height);
        for (std::size_t k = 0; k + 2 < height.size(); ++k) {
            power[k] += productTerm(push, ownVelocity, k);
        }
    }
}
