#include "core/systems/spring/cubic_step.h"

#include "core/math/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/spring/cubic_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bouncelab::HWY_NAMESPACE {

#include "core/math/series_terms-inl.h"
#include "core/systems/spring/cubic_step-inl.h"

using Start = decltype(CubicStep::start);
using Terms = decltype(CubicStep::series);

/// Idle lanes repeat the last step.
HWY_INLINE Lanes gathered(std::span<CubicStep* const> steps, double Start::* value) {
    std::array<double, Lanes::width> values{};
    for (std::size_t lane = 0; lane < Lanes::width; ++lane) {
        values[lane] = steps[std::min(lane, steps.size() - 1)]->start.*value;
    }
    return Lanes::load(values.data());
}

HWY_INLINE void scatter(const Series<Lanes>& terms, std::span<CubicStep* const> steps,
                        Series<double> Terms::* series) {
    Series<std::array<double, Lanes::width>> values;
    for (std::size_t k = 0; k < terms.size(); ++k) {
        terms[k].store(values[k].data());
    }
    for (std::size_t lane = 0; lane < steps.size(); ++lane) {
        for (std::size_t k = 0; k < terms.size(); ++k) {
            (steps[lane]->series.*series)[k] = values[k][lane];
        }
    }
}

void expandCubics(std::span<CubicStep* const> all) {
    CubicSeries<Lanes> series{};
    for (std::size_t first = 0; first < all.size(); first += Lanes::width) {
        const auto steps = all.subspan(first, std::min(Lanes::width, all.size() - first));
        Driven driven;
        for (const CubicStep* step : steps) {
            driven = {driven.bySupport || step->driven.bySupport, driven.byPush || step->driven.byPush};
        }
        const CubicStart<Lanes> start{gathered(steps, &Start::linear),  gathered(steps, &Start::cubic),
                                      gathered(steps, &Start::damping), gathered(steps, &Start::gravity),
                                      gathered(steps, &Start::mass),    gathered(steps, &Start::omega),
                                      gathered(steps, &Start::height),  gathered(steps, &Start::velocity),
                                      gathered(steps, &Start::support), gathered(steps, &Start::supportRate),
                                      gathered(steps, &Start::push),    gathered(steps, &Start::pushRate)};
        HWY_NAMESPACE::expandCubic(start, driven, series);
        scatter(series.height, steps, &Terms::height);
        scatter(series.square, steps, &Terms::square);
        scatter(series.power, steps, &Terms::power);
    }
}

} // namespace bouncelab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouncelab {

HWY_EXPORT(expandCubics);

void expandTogether(std::span<CubicStep* const> steps) {
    HWY_DYNAMIC_DISPATCH(expandCubics)(steps);
}

} // namespace bouncelab
#endif
