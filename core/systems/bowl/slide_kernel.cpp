#include "core/systems/bowl/kernel.h"

#include "core/math/vector_targets.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/bowl/slide_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/math/lanes-inl.h"
#include "core/systems/bowl/slide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bouncelab::bowl::HWY_NAMESPACE {

using namespace bouncelab::HWY_NAMESPACE;

/// As many of a block's sliding balls as fill a vector.
class Sliders {
public:
    using Numbers = std::array<double, Lanes::width>;

    /// Takes those from `next` on that are `wanted`, and moves `next` past them.
    template <class Wanted>
    HWY_INLINE Sliders(const Block<double>& block, std::size_t& next, const Wanted& wanted) : block_(block) {
        for (; next < block.size() && size_ < Lanes::width; ++next) {
            if (wanted(next)) {
                origins_[size_++] = next;
            }
        }
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t origin(std::size_t lane) const { return origins_[lane]; }

    /// Idle lanes copy the first.
    [[nodiscard]] HWY_INLINE Lanes load(Block<double>::Column column) const {
        Numbers numbers;
        for (std::size_t lane = 0; lane < Lanes::width; ++lane) {
            numbers[lane] = block_.column(column)[origins_[lane < size_ ? lane : 0]];
        }
        return Lanes::load(numbers.data());
    }

    [[nodiscard]] HWY_INLINE Kinematics<Lanes> motion() const {
        using enum Block<double>::Column;
        return {load(X), load(Y), load(Vx), load(Vy)};
    }

private:
    const Block<double>& block_;
    std::array<std::size_t, Lanes::width> origins_{};
    std::size_t size_ = 0;
};

HWY_INLINE double laneOf(const Lanes& values, std::size_t lane) {
    Sliders::Numbers numbers;
    values.store(numbers.data());
    return numbers[lane];
}

/// Each series both plans a step and takes it. Returns the work.
Budget slideTogether(const Vessel<double>& vessel, Block<double>& block, const Sliders& balls, double t,
                     Budget quota) {
    CurvedSlide<Lanes, double> slide(vessel, balls.motion());
    SplitTime<Lanes> since{balls.load(Block<double>::Time), balls.load(Block<double>::Remainder)};
    Lanes wait = balls.load(Block<double>::Wait);
    Budget work = 0;
    for (unsigned busy = (1U << balls.size()) - 1; busy != 0;) {
        const Kinematics<Lanes> m = slide.after(wait);
        since = HWY_NAMESPACE::later(since, wait);
        slide.restart(m);
        const Lanes step = slide.step();
        wait = slide.secondsIn(step);
        work += costOf(Next::Step) * static_cast<Budget>(std::popcount(busy));

        const unsigned nearRim = slide.mayReachRim(step).bits();
        const unsigned idle = (since.time + (since.remainder + wait) > t).bits();
        for (unsigned done = work < quota ? busy & (nearRim | idle) : busy; done != 0; done &= done - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(done));
            Ball<double> ball{{laneOf(m.x, lane), laneOf(m.y, lane), laneOf(m.vx, lane), laneOf(m.vy, lane)},
                              {laneOf(since.time, lane), laneOf(since.remainder, lane)},
                              laneOf(wait, lane),
                              Next::Step,
                              block.get(balls.origin(lane)).face};
            if (((nearRim >> lane) & 1U) != 0) {
                planSlideClosely(vessel, ball);
            }
            if (work >= quota || ball.next != Next::Step || ball.due() > t) {
                block.set(balls.origin(lane), ball);
                busy ^= 1U << lane;
            }
        }
    }
    return work;
}

Budget slideAll(const Vessel<double>& vessel, Block<double>& block, double t, Budget quota) {
    const auto isDue = [&](std::size_t i) {
        return block.next(i) == Next::Step && block.column(Block<double>::Due)[i] <= t;
    };
    Budget work = 0;
    for (std::size_t next = 0; next < block.size() && work < quota;) {
        if (const Sliders balls(block, next, isDue); balls.size() > 0) {
            work += slideTogether(vessel, block, balls, t, quota - work);
        }
    }
    return work;
}

/// As motionAt() of solver.h.
void locateSliders(const Vessel<double>& vessel, const Block<double>& block, double t, std::span<Point> out) {
    const auto slides = [&](std::size_t i) { return i < out.size() && !isFlyingUntil(block.next(i)); };
    for (std::size_t next = 0; next < out.size();) {
        if (const Sliders balls(block, next, slides); balls.size() > 0) {
            const Lanes elapsed =
                (Lanes(t) - balls.load(Block<double>::Time)) - balls.load(Block<double>::Remainder);
            const Kinematics<Lanes> m =
                CurvedSlide<Lanes, double>(vessel, balls.motion())
                    .after(least(positivePart(elapsed), balls.load(Block<double>::Wait)));
            for (std::size_t lane = 0; lane < balls.size(); ++lane) {
                out[balls.origin(lane)] = {laneOf(m.x, lane), laneOf(m.y, lane)};
            }
        }
    }
}

} // namespace bouncelab::bowl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouncelab::bowl {

HWY_EXPORT(slideAll);
HWY_EXPORT(locateSliders);

Budget slideBlock(const Vessel<double>& vessel, Block<double>& block, double t, Budget quota) {
    return HWY_DYNAMIC_DISPATCH(slideAll)(vessel, block, t, quota);
}

void slidePositions(const Vessel<double>& vessel, const Block<double>& block, double t,
                    std::span<Point> out) {
    HWY_DYNAMIC_DISPATCH(locateSliders)(vessel, block, t, out);
}

} // namespace bouncelab::bowl
#endif
