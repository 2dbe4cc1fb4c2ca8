#include "core/systems/bowl/kernel.h"

#include "core/math/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/bowl/kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/systems/bowl/batch-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bouncelab::bowl::HWY_NAMESPACE {

using Balls = Block<double>;

struct IgnoreImpacts {
    HWY_INLINE void operator()(std::size_t /*i*/, const Kinematics<Lanes>& /*arrival*/,
                               const Contact<Lanes>& /*contact*/, const Lanes& /*wait*/) const {}
};

struct WriteBack {
    Batch<0>& batch;
    Balls& block;

    HWY_INLINE void operator()(std::size_t i) const { block.set(batch.origin(i), batch.get(i)); }
};

HWY_INLINE Lanes valuesAt(const Balls& block, Balls::Column column, std::size_t i) {
    return Lanes::load(block.column(column) + i);
}

double firstDue(const Balls& block) {
    Lanes first(never);
    for (std::size_t i = 0; i < block.size(); i += Lanes::width) {
        first = least(first, Lanes::load(block.column(Balls::Due) + i));
    }
    std::array<double, Lanes::width> lanes{};
    first.store(lanes.data());
    return *std::min_element(lanes.begin(), lanes.end());
}

BlockProgress bounceAll(const Vessel<double>& vessel, Balls& block, double t, Budget quota) {
    std::array<std::uint16_t, blockCapacity> listed;
    std::size_t count = 0;
    for (std::size_t i = 0; i < block.size(); i += Lanes::width) {
        for (unsigned due = (valuesAt(block, Balls::Due, i) <= t).bits(); due != 0; due &= due - 1) {
            listed[count++] = static_cast<std::uint16_t>(i + std::countr_zero(due));
        }
    }
    Batch<0> batch(vessel);
    std::uint64_t starts = 0;
    for (std::size_t n = 0; n < count && batch.size() < quota; ++n) {
        if (const Ball<double> ball = block.get(listed[n]); isRoutine(ball.next)) {
            starts += static_cast<std::uint64_t>(ball.next == Next::Start);
            batch.add(ball, listed[n]);
        }
    }
    batch.close();

    const WriteBack writeBack{batch, block};
    BlockProgress progress;
    while (batch.size() > 0) {
        progress.work += batch.size();
        batch.sweep(t, IgnoreImpacts(), writeBack);
        while (batch.size() > quota - progress.work) {
            writeBack(batch.size() - 1);
            batch.remove(batch.size() - 1);
        }
    }
    progress.events = progress.work - starts;
    progress.firstDue = firstDue(block);
    progress.finished = progress.firstDue > t;
    return progress;
}

struct Positions {
    std::array<double, blockCapacity + Balls::padding> x;
    std::array<double, blockCapacity + Balls::padding> y;
};

/// As motionAt() of solver.h.
void locate(const Vessel<double>& vessel, const Balls& block, double t, Positions& out) {
    for (std::size_t i = 0; i < block.size(); i += Lanes::width) {
        const Lanes elapsed =
            (Lanes(t) - valuesAt(block, Balls::Time, i)) - valuesAt(block, Balls::Remainder, i);
        const Kinematics<Lanes> m =
            flown<Lanes>(vessel,
                         {valuesAt(block, Balls::X, i), valuesAt(block, Balls::Y, i),
                          valuesAt(block, Balls::Vx, i), valuesAt(block, Balls::Vy, i)},
                         least(positivePart(elapsed), valuesAt(block, Balls::Wait, i)));
        m.x.store(&out.x[i]);
        m.y.store(&out.y[i]);
    }
}

void locateAll(const Vessel<double>& vessel, const Balls& block, double t, std::span<Point> out) {
    Positions at;
    locate(vessel, block, t, at);
    for (std::size_t i = 0; i < out.size(); ++i) {
        out[i] = {at.x[i], at.y[i]};
    }
}

double sumSpacings(const Vessel<double>& vessel, const Balls& block, double t) {
    Positions at;
    locate(vessel, block, t, at);
    // Copies of the last ball add nothing to the sum.
    const std::size_t last = block.size() - 1;
    for (std::size_t i = last + 1; i <= last + Balls::padding; ++i) {
        at.x[i] = at.x[last];
        at.y[i] = at.y[last];
    }
    // Always eight running sums, so that the order of additions is the same at any vector width.
    std::array<double, Balls::padding> parts{};
    for (std::size_t i = 0; i < last; i += Lanes::width) {
        const Lanes length = lengthOf(Lanes::load(&at.x[i + 1]) - Lanes::load(&at.x[i]),
                                      Lanes::load(&at.y[i + 1]) - Lanes::load(&at.y[i]));
        double* const part = &parts[i % parts.size()];
        (Lanes::load(part) + length).store(part);
    }
    double sum = 0;
    for (const double part : parts) {
        sum += part;
    }
    return sum;
}

} // namespace bouncelab::bowl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouncelab::bowl {

HWY_EXPORT(bounceAll);
HWY_EXPORT(locateAll);
HWY_EXPORT(sumSpacings);

BlockProgress bounceBlock(const Vessel<double>& vessel, Block<double>& block, double t, Budget quota) {
    return HWY_DYNAMIC_DISPATCH(bounceAll)(vessel, block, t, quota);
}

void flightPositions(const Vessel<double>& vessel, const Block<double>& block, double t,
                     std::span<Point> out) {
    HWY_DYNAMIC_DISPATCH(locateAll)(vessel, block, t, out);
}

double flightSpacing(const Vessel<double>& vessel, const Block<double>& block, double t) {
    return HWY_DYNAMIC_DISPATCH(sumSpacings)(vessel, block, t);
}

} // namespace bouncelab::bowl
#endif
