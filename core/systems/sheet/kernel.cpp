#include "core/systems/sheet/kernel.h"

#include "core/math/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/systems/sheet/kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace bouncelab::sheet::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, Grid::alignment> tag;
constexpr std::size_t width = hn::MaxLanes(tag);

using Vector = hn::Vec<decltype(tag)>;

/// The left neighbour plus the right one of each lane of `own`, which lies at `at` between the other two.
HWY_INLINE Vector besideSum(const double* at, Vector behind, Vector own, Vector ahead) {
    if constexpr (width == 8) {
        // Each unaligned load of this width would straddle two cache lines.
        static constexpr std::array<std::int64_t, 10> lanes{7, 0, 1, 2, 3, 4, 5, 6, 7, 0};
        return hn::TableLookupLanes(hn::IfThenElse(hn::FirstN(tag, width - 1), own, behind),
                                    hn::SetTableIndices(tag, &lanes[0])) +
               hn::TableLookupLanes(hn::IfThenElse(hn::FirstN(tag, 1), ahead, own),
                                    hn::SetTableIndices(tag, &lanes[2]));
    } else {
        return hn::LoadU(tag, at - 1) + hn::LoadU(tag, at + 1);
    }
}

template <bool Damped>
HWY_INLINE void stepBand(const Grid& grid, Grid::Span rows, const Stencil& stencil,
                         const double* HWY_RESTRICT now, double* HWY_RESTRICT other) {
    const auto ofNeighbours = hn::Set(tag, stencil.neighbours);
    const auto ofOwn = hn::Set(tag, stencil.own);
    const auto ofEarlier = hn::Set(tag, stencil.earlier);
    const std::size_t stride = grid.stride;
    const Grid::Span* const spans = grid.plain.data();
    for (std::size_t row = rows.first; row < rows.end; ++row) {
        const Grid::Span span = spans[row];
        if (span.first == span.end) {
            continue;
        }
        const double* HWY_RESTRICT const from = now + row * stride;
        double* HWY_RESTRICT const to = other + row * stride;
        const std::size_t first = span.first / width * width;
        const std::size_t last = (span.end - 1) / width * width;
        auto behind = hn::Load(tag, from + first - width);
        auto here = hn::Load(tag, from + first);
        // Call it for each vector in turn.
        const auto next = [&](std::size_t column) HWY_ATTR {
            const double* const at = from + column;
            const auto ahead = hn::Load(tag, at + width);
            const auto own = here;
            // Opposite neighbours are added first, so that a mirrored or turned sheet gives the same bits.
            const auto around =
                besideSum(at, behind, own, ahead) + (hn::Load(tag, at - stride) + hn::Load(tag, at + stride));
            behind = own;
            here = ahead;
            const auto before = hn::Load(tag, to + column);
            return ofNeighbours * around + (ofOwn * own - (Damped ? ofEarlier * before : before));
        };
        auto inside = hn::Not(hn::FirstN(tag, span.first - first));
        if (first < last) {
            hn::Store(hn::IfThenElseZero(inside, next(first)), tag, to + first);
            for (std::size_t column = first + width; column < last; column += width) {
                hn::Store(next(column), tag, to + column);
            }
            inside = hn::FirstN(tag, width);
        }
        inside = hn::And(inside, hn::FirstN(tag, span.end - last));
        hn::Store(hn::IfThenElseZero(inside, next(last)), tag, to + last);
    }
}

void stepAll(const Grid& grid, Grid::Span rows, const Stencil& stencil, const double* now, double* other) {
    stencil.earlier == 1 ? stepBand<false>(grid, rows, stencil, now, other)
                         : stepBand<true>(grid, rows, stencil, now, other);
}

double highestOf(const Grid& grid, Grid::Span rows, Grid::Span columns, const double* heights) {
    // Whole blocks of the widest vector, so that every width looks at the same nodes.
    const std::size_t first = columns.first / Grid::alignment * Grid::alignment;
    const std::size_t end = (columns.end + Grid::alignment - 1) / Grid::alignment * Grid::alignment;
    auto top = hn::Set(tag, -HUGE_VAL);
    for (std::size_t row = rows.first; row < rows.end; ++row) {
        auto rowTop = hn::Set(tag, -HUGE_VAL);
        for (std::size_t column = first; column < end; column += width) {
            rowTop = hn::Max(rowTop, hn::Load(tag, heights + row * grid.stride + column));
        }
        top = hn::Max(top, rowTop);
    }
    return hn::GetLane(hn::MaxOfLanes(tag, top));
}

} // namespace bouncelab::sheet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bouncelab::sheet {

HWY_EXPORT(stepAll);
HWY_EXPORT(highestOf);

void stepRows(const Grid& grid, Grid::Span rows, const Stencil& stencil, const double* now, double* other) {
    HWY_DYNAMIC_DISPATCH(stepAll)(grid, rows, stencil, now, other);
}

double highestNear(const Grid& grid, Grid::Span rows, Grid::Span columns, const double* heights) {
    return HWY_DYNAMIC_DISPATCH(highestOf)(grid, rows, columns, heights);
}

} // namespace bouncelab::sheet
#endif
