#pragma once

#include "core/math/plane.h"
#include "core/math/taylor_series.h"

namespace bouncelab::arena {

using Terms = Series<double>;

inline constexpr std::size_t termCount = std::tuple_size_v<Terms>;

struct PointTerms {
    Terms x{};
    Terms y{};

    [[nodiscard]] Point operator[](std::size_t k) const { return {x[k], y[k]}; }
    void set(std::size_t k, Point term) {
        x[k] = term.x;
        y[k] = term.y;
    }
};

inline double dotTerm(const PointTerms& a, const PointTerms& b, std::size_t k) {
    return productTerm(a.x, b.x, k) + productTerm(a.y, b.y, k);
}

inline double crossTerm(const PointTerms& a, const PointTerms& b, std::size_t k) {
    return productTerm(a.x, b.y, k) - productTerm(a.y, b.x, k);
}

inline Point scaledTerm(const PointTerms& a, const Terms& factor, std::size_t k) {
    return {productTerm(factor, a.x, k), productTerm(factor, a.y, k)};
}

} // namespace bouncelab::arena
