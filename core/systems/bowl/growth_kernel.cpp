#include "core/systems/bowl/kernel.h"

#include "core/math/vector_targets.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/bowl/growth_kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/systems/bowl/batch-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bouncelab::bowl::HWY_NAMESPACE {

using Drops = Batch<5>;
/// The deviation is (Dx, Dy, Dvx, Dvy)·2^(rescaleBits·Rescalings).
enum DeviationColumn : std::size_t { Dx = Drops::Own, Dy, Dvx, Dvy, Rescalings };
constexpr int rescaleBits = 300;

/// Carries the deviation through a flight and an impact. The neighbour arrives later by `delay`, at a point
/// shifted by p, where the normal has turned; it rebounds there, and is then taken back by the delay.
struct CarryDeviation {
    const Vessel<double>& vessel;
    Drops& drops;

    HWY_INLINE void operator()(std::size_t i, const Kinematics<Lanes>& m, const Contact<Lanes>& contact,
                               const Lanes& wait) const {
        const Direction<Lanes> onBowl = normalAt(vessel, m, contact.face);
        const Lanes nx = select(contact.bowl, onBowl.x, select(contact.wall, Lanes(1.0), Lanes(0.0)));
        const Lanes ny = select(contact.bowl, onBowl.y, select(contact.wall, Lanes(0.0), Lanes(1.0)));
        const Lanes approach = m.vx * nx + m.vy * ny;
        const auto hit = magnitude(approach) > 0.0; // A drop has no speed at its start.

        const Lanes dvx = drops.load(Dvx, i);
        const Lanes dx = drops.load(Dx, i) + dvx * wait;
        const Lanes dy = drops.load(Dy, i) + drops.load(Dvy, i) * wait;
        const Lanes delay = zeroUnless(hit, -(dx * nx + dy * ny) / approach);
        const Lanes px = dx + m.vx * delay;
        const Lanes py = dy + m.vy * delay;
        const Lanes dvy = drops.load(Dvy, i) - delay * vessel.gravity;
        const Lanes dnx = zeroUnless(contact.bowl, px * (vessel.shape == Shape::Wedge ? 0 : -vessel.k));
        const Lanes dny = zeroUnless(contact.bowl, py * (vessel.round ? -1 : 0));

        const Lanes inverse = zeroUnless(hit, Lanes(1.0) / (nx * nx + ny * ny));
        const Lanes push = approach * vessel.kick * inverse;
        const Lanes dPush = ((dvx * nx + dvy * ny + m.vx * dnx + m.vy * dny) * vessel.kick -
                             (push + push) * (nx * dnx + ny * dny)) *
                            inverse;
        (dx + push * nx * delay).store(drops.at(Dx, i));
        (dy + push * ny * delay).store(drops.at(Dy, i));
        (dvx - dPush * nx - push * dnx).store(drops.at(Dvx, i));
        (drops.load(Dvy, i) - dPush * ny - push * dny).store(drops.at(Dvy, i));

        const auto huge = magnitude(dx) + magnitude(dy) > 0x1p300;
        if (any(huge)) {
            for (const std::size_t column : {Dx, Dy, Dvx, Dvy}) {
                (drops.load(column, i) * select(huge, Lanes(0x1p-300), Lanes(1.0)))
                    .store(drops.at(column, i));
            }
            (drops.load(Rescalings, i) + select(huge, Lanes(1.0), Lanes(0.0))).store(drops.at(Rescalings, i));
        }
    }
};

struct WriteMark {
    const Vessel<double>& vessel;
    Drops& drops;
    std::span<DropGrowth> out;

    void operator()(std::size_t i, std::size_t mark = DropGrowth::stretches - 1) const {
        const auto square = [&](std::size_t column) { return *drops.at(column, i) * *drops.at(column, i); };
        // Velocities count by how far they carry a ball in the bowl's own time, √(radius/gravity).
        const double squared =
            square(Dx) + square(Dy) + (square(Dvx) + square(Dvy)) * (vessel.radius / vessel.gravity);
        const double growth = std::log(std::max(squared, 0x1p-1000)) / 2 +
                              *drops.at(Rescalings, i) * rescaleBits * std::numbers::ln2;
        out[drops.origin(i)].marks[mark] = {*drops.at(Drops::Time, i), growth};
    }
};

void followDrops(const Vessel<double>& vessel, std::span<const Point> points, std::size_t bounces,
                 std::span<DropGrowth> out) {
    Drops drops(vessel);
    for (std::size_t i = 0; i < points.size(); ++i) {
        drops.add({{points[i].x, points[i].y, 0, 0}, {0, 0}, 0}, i);
        for (const std::size_t column : {Dx, Dy, Dvx, Dvy, Rescalings}) {
            *drops.at(column, i) = column == Dx ? 1 : 0;
        }
    }
    drops.close();
    const WriteMark writeMark{vessel, drops, out};
    // The first sweep only plans the fall.
    for (std::size_t sweep = 0, mark = 0; mark < DropGrowth::stretches; ++mark) {
        for (; sweep <= (mark + 1) * bounces / DropGrowth::stretches && drops.size() > 0; ++sweep) {
            drops.sweep(std::numeric_limits<double>::max(), CarryDeviation{vessel, drops}, writeMark);
        }
        for (std::size_t i = 0; i < drops.size(); ++i) {
            writeMark(i, mark);
        }
    }
    for (std::size_t i = 0; i < drops.size(); ++i) {
        out[drops.origin(i)].isComplete = true;
    }
}

} // namespace bouncelab::bowl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouncelab::bowl {

HWY_EXPORT(followDrops);

void traceDrops(const Vessel<double>& vessel, std::span<const Point> drops, std::size_t bounces,
                std::span<DropGrowth> out) {
    HWY_DYNAMIC_DISPATCH(followDrops)(vessel, drops, bounces, out);
}

} // namespace bouncelab::bowl
#endif
