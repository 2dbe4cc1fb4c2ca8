#include "core/math/exponent.h"

#include "core/math/statistics.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace bouncelab {
namespace {

double varianceBetween(std::span<const double> walk, std::size_t width) {
    std::vector<double> means;
    for (std::size_t first = walk.size() % width; first < walk.size(); first += width) {
        means.push_back(bellMean(walk.subspan(first, width)));
    }
    const double drift = (means.back() - means.front()) / static_cast<double>(means.size() - 1);
    double squares = 0;
    for (std::size_t i = 1; i < means.size(); ++i) {
        squares += std::pow(means[i] - means[i - 1] - drift, 2);
    }
    const std::size_t freedom = means.size() - 2;
    return std::pow(studentFactor(freedom), 2) * squares /
           (static_cast<double>(freedom * width) * (1 - bellSmoothing));
}

} // namespace

Exponent Exponent::possiblyZero() const {
    const double least = 1.01 * std::abs(value) / errorsFor95;
    return {value, error > least ? error : least};
}

std::string textWithError(const Exponent& exponent) {
    const auto [value, error] = exponent;
    const double size = std::max({error, std::abs(value) * 1e-5, 1e-12});
    const int decimals = std::max(1 - static_cast<int>(std::floor(std::log10(size))), 0);
    const double unit = std::pow(10.0, -decimals);
    return fmt::format("{:.{}f} ± {:.{}f}", value, decimals, std::ceil(error / unit) * unit, decimals);
}

std::vector<double> evenlySampled(std::span<const Point> points, std::size_t count) {
    std::vector<double> heights;
    for (std::size_t next = 1; heights.size() < count;) {
        const double share = static_cast<double>(heights.size()) / static_cast<double>(count - 1);
        const double x = std::lerp(points.front().x, points.back().x, share);
        while (next + 1 < points.size() && points[next].x < x) {
            ++next;
        }
        const Point a = points[next - 1];
        const Point b = points[next];
        heights.push_back(std::lerp(a.y, b.y, (x - a.x) / (b.x - a.x)));
    }
    return heights;
}

double bellMean(std::span<const double> values) {
    double sum = 0;
    double weights = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double place = (static_cast<double>(i) + 0.5) / static_cast<double>(values.size());
        const double weight = place * place * (1 - place) * (1 - place);
        sum += weight * values[i];
        weights += weight;
    }
    return sum / weights;
}

double variancePerStep(std::span<const double> walk, std::initializer_list<std::size_t> widths) {
    double most = 0;
    for (const std::size_t width : widths) {
        most = std::max(most, varianceBetween(walk, width));
    }
    return most;
}

double studentFactor(std::size_t freedom) {
    static const auto factors = [] {
        std::array<double, 32> all{};
        for (std::size_t i = 1; i < all.size(); ++i) {
            all[i] = studentWidening(static_cast<double>(i));
        }
        return all;
    }();
    return factors.at(freedom);
}

} // namespace bouncelab
