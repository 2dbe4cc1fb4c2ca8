#include "core/systems/arena/sieves.h"

#include "core/math/vector_targets.h"
#include "core/systems/arena/disc.h"
#include "core/systems/arena/shell_grid.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/arena/sieve_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouncelab::arena::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
// Lists are short, and wider vectors would mostly be empty.
using Tag = hn::CappedTag<double, 4>;
using Vector = hn::Vec<Tag>;
constexpr std::size_t width = hn::MaxLanes(Tag());

struct Pairs {
    Vector first;
    Vector second;
};

/// A record for each lane. Where too few are left, the last stands in for the rest.
template <class Record>
class Batch {
public:
    HWY_INLINE Batch(std::span<const Record> records, std::span<const std::uint32_t> balls,
                     std::size_t start) {
#pragma GCC unroll 4
        for (std::size_t lane = 0; lane < width; ++lane) {
            records_[lane] =
                reinterpret_cast<const char*>(&records[balls[std::min(start + lane, balls.size() - 1)]]);
        }
    }

    /// Two doubles that lie side by side in each record. Loading them so is several times as fast as
    /// gathering.
    [[nodiscard]] HWY_INLINE Pairs pairsAt(std::size_t offset) const {
        const auto at = [&](std::size_t lane) {
            return reinterpret_cast<const double*>(records_[lane] + offset);
        };
#if HWY_TARGET == HWY_SCALAR
        return {hn::Set(Tag(), at(0)[0]), hn::Set(Tag(), at(0)[1])};
#else
        const Vector even = blocksOf(Tag(), at(0), at(width - 2));
        const Vector odd = blocksOf(Tag(), at(1), at(width - 1));
        return {hn::InterleaveLower(Tag(), even, odd), hn::InterleaveUpper(Tag(), even, odd)};
#endif
    }

private:
#if HWY_TARGET != HWY_SCALAR
    template <class Whole>
    static HWY_INLINE hn::Vec<Whole> blocksOf(Whole whole, const double* low, const double* high) {
        if constexpr (hn::MaxLanes(whole) == 4) {
            return hn::Combine(whole, hn::LoadU(hn::Half<Whole>(), high), hn::LoadU(hn::Half<Whole>(), low));
        } else {
            return hn::LoadU(whole, low);
        }
    }
#endif

    std::array<const char*, width> records_{};
};

HWY_INLINE Vector all(double value) {
    return hn::Set(Tag(), value);
}

/// Calls `passes(start)` for each batch, which gives a mask.
template <class Passes>
HWY_INLINE std::size_t sift(std::span<const std::uint32_t> balls, std::uint32_t* out, Passes passes) {
    constexpr std::size_t bitsInWord = 32;
    std::size_t count = 0;
    for (std::size_t first = 0; first < balls.size(); first += bitsInWord) {
        const std::size_t size = std::min(bitsInWord, balls.size() - first);
        std::uint64_t passed = 0;
        for (std::size_t lane = 0; lane < size; lane += width) {
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(Tag(), passes(first + lane), bits.data());
            passed |= std::uint64_t{bits[0]} << lane;
        }
        for (passed &= (std::uint64_t{1} << size) - 1; passed != 0; passed &= passed - 1) {
            out[count++] = balls[first + static_cast<std::size_t>(std::countr_zero(passed))];
        }
    }
    return count;
}

std::size_t coursesLoop(std::span<const Disc> discs, std::span<const std::uint32_t> balls, const Disc& own,
                        double gravity, const Period& period, std::uint32_t* out) {
    static_assert(offsetof(Disc, radius) == offsetof(Disc, since) + sizeof(double));
    const Vector seam = all(period.least() * period.least() / 4);
    return sift(balls, out, [&](std::size_t start) HWY_ATTR {
        const Batch<Disc> batch(discs, balls, start);
        const auto [x, y] = batch.pairsAt(offsetof(Disc, position));
        const auto [vx, vy] = batch.pairsAt(offsetof(Disc, velocity));
        const auto [since, radius] = batch.pairsAt(offsetof(Disc, since));
        // As Flight::at(), to the bit.
        const Vector elapsed = all(own.since) - since;
        const Vector fall = all(gravity) * elapsed;
        const Vector wayX = x + vx * elapsed - all(own.position.x);
        const Vector wayY = y + (vy - fall * all(0.5)) * elapsed - all(own.position.y);
        const Vector ux = vx - all(own.velocity.x);
        const Vector uy = vy - fall - all(own.velocity.y);
        const Vector reach = radius + all(own.radius);
        const Vector miss = wayX * uy - wayY * ux;
        const auto isOffCourse =
            hn::Or(wayX * ux + wayY * uy >= all(0), (ux * ux + uy * uy) * (reach * reach) <= miss * miss);
        return hn::Not(hn::And(isOffCourse, wayX * wayX + wayY * wayY <= seam));
    });
}

std::size_t shellsLoop(std::span<const Shell> shells, std::span<const std::uint32_t> balls, const Shell& own,
                       const Period& period, std::uint32_t* out) {
    static_assert(offsetof(Shell, radius) == offsetof(Shell, play) + sizeof(double));
    const auto roundOf = [](double length) { return length > 0 ? length : HUGE_VAL; };
    const Vector roundX = all(roundOf(period.length().x));
    const Vector roundY = all(roundOf(period.length().y));
    return sift(balls, out, [&](std::size_t start) HWY_ATTR {
        const Batch<Shell> batch(shells, balls, start);
        const auto [x, y] = batch.pairsAt(offsetof(Shell, anchor));
        const auto [play, radius] = batch.pairsAt(offsetof(Shell, play));
        const Vector across = hn::Abs(x - all(own.anchor.x));
        const Vector up = hn::Abs(y - all(own.anchor.y));
        const Vector plays = play + all(own.play);
        const Vector beyondX = hn::Max(hn::Min(across, roundX - across) - plays, all(0));
        const Vector beyondY = hn::Max(hn::Min(up, roundY - up) - plays, all(0));
        const Vector reach = radius + all(own.radius);
        return beyondX * beyondX + beyondY * beyondY < reach * reach;
    });
}

} // namespace bouncelab::arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouncelab::arena {

HWY_EXPORT(coursesLoop);
HWY_EXPORT(shellsLoop);

std::size_t siftCourses(std::span<const Disc> discs, std::span<const std::uint32_t> balls, const Disc& own,
                        double gravity, const Period& period, std::uint32_t* out) {
    return HWY_DYNAMIC_DISPATCH(coursesLoop)(discs, balls, own, gravity, period, out);
}

std::size_t siftShells(std::span<const Shell> shells, std::span<const std::uint32_t> balls, const Shell& own,
                       const Period& period, std::uint32_t* out) {
    return HWY_DYNAMIC_DISPATCH(shellsLoop)(shells, balls, own, period, out);
}

} // namespace bouncelab::arena
#endif
