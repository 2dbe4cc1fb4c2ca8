#include "core/systems/arena/sieves.h"

#include "core/math/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/arena/sieve_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bouncelab::arena::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
// Lists are short, and wider vectors would mostly be empty.
using Tag = hn::CappedTag<double, 8>;
using Vector = hn::Vec<Tag>;
constexpr std::size_t width = hn::MaxLanes(Tag());

struct Pairs {
    Vector first;
    Vector second;
};

/// A record for each lane.
template <class Record>
class Batch {
public:
    HWY_INLINE Batch(const Record* records, const std::uint32_t* balls) {
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < width; ++lane) {
            records_[lane] = reinterpret_cast<const char*>(&records[balls[lane]]);
        }
    }

    /// Two doubles that lie side by side in each record. Loading them so is several times as fast as
    /// gathering.
    [[nodiscard]] HWY_INLINE Pairs pairsAt(std::size_t offset) const {
#if HWY_TARGET == HWY_SCALAR
        return {hn::Set(Tag(), at(0, offset)[0]), hn::Set(Tag(), at(0, offset)[1])};
#else
        const Vector even = blocksOf(Tag(), 0, offset);
        const Vector odd = blocksOf(Tag(), 1, offset);
        return {hn::InterleaveLower(Tag(), even, odd), hn::InterleaveUpper(Tag(), even, odd)};
#endif
    }

private:
    [[nodiscard]] HWY_INLINE const double* at(std::size_t lane, std::size_t offset) const {
        return reinterpret_cast<const double*>(records_[lane] + offset);
    }

#if HWY_TARGET != HWY_SCALAR
    /// The pairs of every other record, from `lane` on.
    template <class Whole>
    [[nodiscard]] HWY_INLINE hn::Vec<Whole> blocksOf(Whole whole, std::size_t lane,
                                                     std::size_t offset) const {
        if constexpr (constexpr std::size_t lanes = hn::MaxLanes(Whole()); lanes > 2) {
            return hn::Combine(whole, blocksOf(hn::Half<Whole>(), lane + lanes / 2, offset),
                               blocksOf(hn::Half<Whole>(), lane, offset));
        } else {
            return hn::LoadU(whole, at(lane, offset));
        }
    }
#endif

    std::array<const char*, width> records_{};
};

HWY_INLINE Vector all(double value) {
    return hn::Set(Tag(), value);
}

/// As Period::shortest(), of a way that is under one and a half periods long.
HWY_INLINE Vector shortest(Vector way, double period) {
    return period > 0
               ? way - hn::IfThenElseZero(hn::Abs(way) > all(period / 2), hn::CopySignToAbs(all(period), way))
               : way;
}

HWY_INLINE double laneOf(Vector values, std::size_t lane) {
    std::array<double, width> lanes{};
    hn::StoreU(values, Tag(), lanes.data());
    return lanes[lane];
}

/// In every lane. Where Highway emulates its vectors, of two lanes, its own makes infinity finite.
HWY_INLINE Vector leastOf(Vector values) {
    return width == 2 ? hn::Min(values, hn::Reverse(Tag(), values)) : hn::MinOfLanes(Tag(), values);
}

// The arithmetic follows Earliest::offerFlights(). Without `Seams`, it gives up at a ball that may lie beyond
// one.
template <bool Falls, bool Seams>
HWY_INLINE std::optional<CourseSieve::Result> firstAmong(const CourseSieve& sieve, const Disc* discs,
                                                         std::span<const std::uint32_t> balls,
                                                         const CourseSieve::Course& own) {
    static_assert(offsetof(Disc, radius) == offsetof(Disc, since) + sizeof(double));
    const Vector never = all(HUGE_VAL);
    Vector first = never;
    Vector second = never;
    Vector firstApproach = all(0);
    Vector firstPlace = all(0);
    Vector sum = all(0); // of the squared distances, which is NaN if any ball is carried
    Vector place = hn::Iota(Tag(), 0);
    for (std::size_t start = 0; start < balls.size(); start += width) {
        const Batch<Disc> batch(discs, &balls[start]);
        const auto [x, y] = batch.pairsAt(offsetof(Disc, position));
        const auto [vx, vy] = batch.pairsAt(offsetof(Disc, velocity));
        const auto [since, radius] = batch.pairsAt(offsetof(Disc, since));
        const Vector elapsed = all(own.now) - since;
        const Vector fall = all(sieve.gravity) * elapsed;
        Vector wayX = x + vx * elapsed - all(own.position.x);
        Vector wayY = y + (Falls ? vy - fall * all(0.5) : vy) * elapsed - all(own.position.y);
        if constexpr (Seams) {
            wayX = shortest(wayX, sieve.period.length().x);
            wayY = shortest(wayY, sieve.period.length().y);
        }
        const Vector ux = vx - all(own.velocity.x);
        const Vector uy = (Falls ? vy - fall : vy) - all(own.velocity.y);
        const Vector reach = radius + all(own.radius);
        const Vector distances = wayX * wayX + wayY * wayY;
        const Vector opening = wayX * ux + wayY * uy;
        const Vector miss = wayX * uy - wayY * ux;
        const Vector square = (ux * ux + uy * uy) * (reach * reach) - miss * miss;
        const auto isListed = place < all(static_cast<double>(balls.size()));
        const auto meets = hn::And(hn::And(opening<all(0), square> all(0)), isListed);
        const Vector root = hn::Sqrt(hn::Abs(square));
        const Vector wait = hn::IfThenElse(meets, (distances - reach * reach) / (root - opening), never);
        firstApproach = hn::IfThenElse(wait < first, root / reach, firstApproach);
        firstPlace = hn::IfThenElse(wait < first, place, firstPlace);
        second = hn::Min(second, hn::Max(first, wait));
        first = hn::Min(first, wait);
        sum = sum + hn::IfThenElseZero(isListed, distances);
        place = place + all(width);
    }
    if (!Seams && !hn::AllFalse(Tag(), sum > all(sieve.inland))) {
        return std::nullopt;
    }
    const Vector least = leastOf(first);
    const auto lane = static_cast<std::size_t>(hn::FindFirstTrue(Tag(), first == least));
    const std::uint32_t partner = balls[static_cast<std::uint32_t>(laneOf(firstPlace, lane))];
    const double wait = hn::GetLane(least);
    const double approach = laneOf(firstApproach, lane);
    // Where there is no meeting these products are NaN, and fail each comparison.
    const auto isClose = [&](Vector waits)
                             HWY_ATTR { return (waits - least) * all(approach) <= all(2 * sieve.noise); };
    const bool isOdd = hn::CountTrue(Tag(), isClose(first)) + hn::CountTrue(Tag(), isClose(second)) > 1 ||
                       wait * approach <= 2 * sieve.noise || !hn::AllFalse(Tag(), hn::IsNaN(sum));
    return {{wait, approach, partner, !isOdd}};
}

HWY_NOINLINE CourseSieve::Result firstAcrossSeams(const CourseSieve& sieve, const Disc* discs,
                                                  std::span<const std::uint32_t> balls,
                                                  const CourseSieve::Course& own) {
    return *firstAmong<true, true>(sieve, discs, balls, own);
}

template <bool Falls>
CourseSieve::Result firstOf(const CourseSieve& sieve, const Disc* discs, std::span<const std::uint32_t> balls,
                            const CourseSieve::Course& own) {
    const auto inland = firstAmong<Falls, false>(sieve, discs, balls, own);
    return inland ? *inland : firstAcrossSeams(sieve, discs, balls, own);
}

CourseSieve::Loop coursesLoop(bool falls) {
    return falls ? firstOf<true> : firstOf<false>;
}

template <bool Seams>
HWY_INLINE std::size_t overlapsAmong(const Shell* shells, std::span<std::uint32_t> balls, const Shell own,
                                     const Point period) {
    static_assert(offsetof(Shell, radius) == offsetof(Shell, play) + sizeof(double));
    std::uint32_t* const numbers = balls.data();
    std::size_t count = 0;
    for (std::size_t start = 0; start < balls.size(); start += width) {
        const Batch<Shell> batch(shells, &balls[start]);
        const auto [x, y] = batch.pairsAt(offsetof(Shell, anchor));
        const auto [play, radius] = batch.pairsAt(offsetof(Shell, play));
        const Vector plays = play + all(own.play);
        const Vector beyondX =
            hn::Max(hn::Abs(shortest(x - all(own.anchor.x), Seams ? period.x : 0)) - plays, all(0));
        const Vector beyondY =
            hn::Max(hn::Abs(shortest(y - all(own.anchor.y), Seams ? period.y : 0)) - plays, all(0));
        const Vector reach = radius + all(own.radius);
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(Tag(), beyondX * beyondX + beyondY * beyondY < reach * reach, bytes.data());
        const unsigned bits = bytes[0] & ((1U << std::min(width, balls.size() - start)) - 1);
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < width; ++lane) {
            numbers[count] = numbers[start + lane];
            count += bits >> lane & 1U;
        }
    }
    return count;
}

std::size_t shellsLoop(const Shell* shells, std::span<std::uint32_t> balls, const Shell& own, Point period) {
    return period == Point() ? overlapsAmong<false>(shells, balls, own, period)
                             : overlapsAmong<true>(shells, balls, own, period);
}

} // namespace bouncelab::arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouncelab::arena {

HWY_EXPORT(coursesLoop);
HWY_EXPORT(shellsLoop);

CourseSieve::CourseSieve(Period seams, double fall, double rounding)
    : period(seams), gravity(fall), noise(rounding), inland(seams.least() * seams.least() / 4),
      loop(HWY_DYNAMIC_DISPATCH(coursesLoop)(fall > 0)) {}

std::size_t siftShells(const Shell* shells, std::span<std::uint32_t> balls, const Shell& own, Point period) {
    return HWY_DYNAMIC_DISPATCH(shellsLoop)(shells, balls, own, period);
}

} // namespace bouncelab::arena
#endif
