#include "core/math/statistics.h"

#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace bouncelab {
namespace {

using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

} // namespace

double quantileOf(std::vector<double> values, double share) {
    if (values.empty()) {
        return 0;
    }
    const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

double medianValue(std::vector<double> values) {
    return quantileOf(std::move(values), 0.5);
}

double studentWidening(double freedom) {
    constexpr double gaussian = 1.959964;
    return quantile(boost::math::students_t_distribution<double, InDoubles>(std::max(freedom, 1.0)), 0.975) /
           gaussian;
}

double chanceOfErrors(double errors, double freedom) {
    return chanceOfRatio(std::pow(errors * studentWidening(freedom), 2), 1, freedom);
}

double chanceOfRatio(double ratio, double upperFreedom, double lowerFreedom) {
    if (!(ratio > 0) || upperFreedom < 1 || lowerFreedom < 1) {
        return 1;
    }
    const boost::math::fisher_f_distribution<double, InDoubles> fisher(upperFreedom, lowerFreedom);
    return cdf(complement(fisher, std::min(ratio, 1e30)));
}

double logGamma(double x) {
    return boost::math::lgamma(x, InDoubles());
}

} // namespace bouncelab
