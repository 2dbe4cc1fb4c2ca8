#include "core/systems/bowl/kernel.h"

#include "core/math/vector_targets.h"
#include "core/systems/bowl/trips.h"

#include <bit>
#include <tuple>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/bowl/slide_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/math/lanes-inl.h"
#include "core/systems/bowl/slide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bouncelab::bowl::HWY_NAMESPACE {

using namespace bouncelab::HWY_NAMESPACE;

using Sliders = std::span<Trip<double>* const>; ///< As many as fill a vector, with one law of sliding.

HWY_INLINE Kinematics<Lanes> motionOf(Sliders balls) {
    return {gathered(balls, [](const auto* one) { return one->ball.motion.x; }),
            gathered(balls, [](const auto* one) { return one->ball.motion.y; }),
            gathered(balls, [](const auto* one) { return one->ball.motion.vx; }),
            gathered(balls, [](const auto* one) { return one->ball.motion.vy; })};
}

HWY_INLINE SplitTime<Lanes> sinceOf(Sliders balls) {
    return {gathered(balls, [](const auto* one) { return one->ball.since.time; }),
            gathered(balls, [](const auto* one) { return one->ball.since.remainder; })};
}

HWY_INLINE Lanes waitOf(Sliders balls) {
    return gathered(balls, [](const auto* one) { return one->ball.wait; });
}

/// Each series both plans a step and takes it.
void slideTogether(Sliders balls) {
    const Vessel<double>& vessel = *balls.front()->vessel;
    CurvedSlide<Lanes, double> slide(vessel, motionOf(balls));
    SplitTime<Lanes> since = sinceOf(balls);
    Lanes wait = waitOf(balls);
    const Lanes until = gathered(balls, [](const auto* one) { return one->until; });
    Lanes left = gathered(balls, [](const auto* one) { return static_cast<double>(one->stepsLeft); });
    for (unsigned busy = (1U << balls.size()) - 1; busy != 0;) {
        const Kinematics<Lanes> m = slide.after(wait);
        since = HWY_NAMESPACE::later(since, wait);
        slide.restart(m);
        const Lanes step = slide.step();
        wait = slide.secondsIn(step);
        left = left - 1.0;

        const unsigned nearRim = slide.mayReachRim(step).bits();
        const unsigned idle = (since.time + (since.remainder + wait) > until || left < 1.0).bits();
        for (unsigned done = busy & (nearRim | idle); done != 0; done &= done - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(done));
            Trip<double>& trip = *balls[lane];
            trip.ball.motion = {laneOf(m.x, lane), laneOf(m.y, lane), laneOf(m.vx, lane), laneOf(m.vy, lane)};
            trip.ball.since = {laneOf(since.time, lane), laneOf(since.remainder, lane)};
            trip.ball.wait = laneOf(wait, lane);
            trip.stepsLeft = static_cast<std::size_t>(laneOf(left, lane));
            if (((nearRim >> lane) & 1U) != 0) {
                planSlideClosely(*trip.vessel, trip.ball);
            }
            if (trip.ball.next != Next::Step || !trip.goesOn()) {
                busy ^= 1U << lane;
            }
        }
    }
}

void slideInTurn(std::span<Trip<double>* const> trips) {
    const auto lawOf = [](const Trip<double>* trip) {
        return std::tie(trip->vessel->round, trip->vessel->k, trip->vessel->depth, trip->vessel->gravity);
    };
    for (std::size_t size = 1; !trips.empty(); trips = trips.subspan(std::exchange(size, 1))) {
        while (size < std::min(trips.size(), Lanes::width) && lawOf(trips[size]) == lawOf(trips[0])) {
            ++size;
        }
        slideTogether(trips.first(size));
    }
}

/// Copies of as many of a block's balls as fill a vector.
class Picked {
public:
    /// Takes those from `next` on that are `wanted`, and moves `next` past them.
    template <class Wanted>
    HWY_INLINE Picked(const Vessel<double>& vessel, const Block<double>& block, double t, std::size_t& next,
                      const Wanted& wanted) {
        for (; next < block.size() && size_ < Lanes::width; ++next) {
            if (wanted(next)) {
                trips_[size_] = {&vessel, block.get(next), t};
                pointers_[size_] = &trips_[size_];
                origins_[size_++] = next;
            }
        }
    }
    Picked(const Picked&) = delete;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Sliders balls() const { return std::span(pointers_).first(size_); }
    [[nodiscard]] std::size_t origin(std::size_t lane) const { return origins_[lane]; }

private:
    std::array<Trip<double>, Lanes::width> trips_;
    std::array<Trip<double>*, Lanes::width> pointers_{};
    std::array<std::size_t, Lanes::width> origins_{};
    std::size_t size_ = 0;
};

Budget slideAll(const Vessel<double>& vessel, Block<double>& block, double t, Budget quota) {
    const auto isDue = [&](std::size_t i) {
        return block.next(i) == Next::Step && block.column(Block<double>::Due)[i] <= t;
    };
    Budget work = 0;
    for (std::size_t next = 0; next < block.size() && work < quota;) {
        if (const Picked picked(vessel, block, t, next, isDue); picked.size() > 0) {
            constexpr Budget mostSteps = 1U << 30; // a double counts them exactly
            const Budget steps =
                std::min(1 + (quota - work) / (costOf(Next::Step) * picked.size()), mostSteps);
            for (Trip<double>* trip : picked.balls()) {
                trip->stepsLeft = steps;
            }
            slideTogether(picked.balls());
            for (std::size_t lane = 0; const Trip<double>* trip : picked.balls()) {
                block.set(picked.origin(lane++), trip->ball);
                work += costOf(Next::Step) * (steps - trip->stepsLeft);
            }
        }
    }
    return work;
}

/// As motionAt() of solver.h.
void locateSliders(const Vessel<double>& vessel, const Block<double>& block, double t, std::span<Point> out) {
    const auto slides = [&](std::size_t i) { return i < out.size() && !isFlyingUntil(block.next(i)); };
    for (std::size_t next = 0; next < out.size();) {
        if (const Picked picked(vessel, block, t, next, slides); picked.size() > 0) {
            const SplitTime<Lanes> since = sinceOf(picked.balls());
            const Lanes elapsed = (Lanes(t) - since.time) - since.remainder;
            const Kinematics<Lanes> m = CurvedSlide<Lanes, double>(vessel, motionOf(picked.balls()))
                                            .after(least(positivePart(elapsed), waitOf(picked.balls())));
            for (std::size_t lane = 0; lane < picked.size(); ++lane) {
                out[picked.origin(lane)] = {laneOf(m.x, lane), laneOf(m.y, lane)};
            }
        }
    }
}

} // namespace bouncelab::bowl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouncelab::bowl {

HWY_EXPORT(slideInTurn);
HWY_EXPORT(slideAll);
HWY_EXPORT(locateSliders);

void slideTrips(std::span<Trip<double>* const> trips) {
    HWY_DYNAMIC_DISPATCH(slideInTurn)(trips);
}

Budget slideBlock(const Vessel<double>& vessel, Block<double>& block, double t, Budget quota) {
    return HWY_DYNAMIC_DISPATCH(slideAll)(vessel, block, t, quota);
}

void slidePositions(const Vessel<double>& vessel, const Block<double>& block, double t,
                    std::span<Point> out) {
    HWY_DYNAMIC_DISPATCH(locateSliders)(vessel, block, t, out);
}

} // namespace bouncelab::bowl
#endif
