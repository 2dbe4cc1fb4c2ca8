#include "core/systems/bowl/ensemble_of.h"

#include <boost/multiprecision/cpp_bin_float.hpp>

namespace bouncelab::bowl {
namespace {

template <unsigned Digits>
using LongFloat = boost::multiprecision::number<boost::multiprecision::cpp_bin_float<Digits>,
                                                boost::multiprecision::et_off>;

template <class Real>
std::unique_ptr<Simulation> startIn(const Setup& setup, Selection selection, Budget stepCost) {
    constexpr std::size_t ballsInBlock = 8;
    return std::make_unique<EnsembleOf<Real>>(
        setup, selection, ballsInBlock, stepCost, [&](std::size_t ball) {
            if (setup.precision == Precision::Double) {
                return Real(setup.startX(ball));
            }
            return setup.precision == Precision::Digits32 ? Real(setup.startX<LongFloat<32>>(ball))
                                                          : setup.startX<Real>(ball);
        });
}

} // namespace

std::unique_ptr<Simulation> startInLongFloats(const Setup& setup, Precision precision, Selection selection) {
    return precision == Precision::Digits32 ? startIn<LongFloat<32>>(setup, selection, 500)
                                            : startIn<LongFloat<100>>(setup, selection, 2000);
}

} // namespace bouncelab::bowl
