#pragma once

#include "core/media/film.h"
#include "core/media/pixel_rows.h"

#include <algorithm>
#include <bit>

namespace bouncelab {

/// Averages squares of `factor` samples a side, which is 1, 2, 4 or 8, into a plane of bytes of `size`.
/// Samples have `depth` bits, at most 10. Strides are in samples.
template <class Sample>
void shrinkPlane(const Sample* from, std::ptrdiff_t stride, int depth, unsigned factor, FrameSize size,
                 std::uint8_t* to, std::ptrdiff_t toStride) {
    const auto width = static_cast<std::size_t>(size.width);
    const int shift = 2 * std::countr_zero(factor) + depth - 8;
    std::vector<std::uint16_t> buffer(width * factor);
    std::uint16_t* sums = buffer.data();
    for (int row = 0; row < size.height; ++row, to += toStride) {
        if (factor == 1) {
            fillRow(to, width, [=](std::size_t i) { return from[i] >> (sizeof(Sample) == 1 ? 0 : shift); });
            from += stride;
            continue;
        }
        for (unsigned pair = 0; pair < factor; pair += 2, from += 2 * stride) {
            const Sample* next = from + stride;
            if (pair == 0) {
                fillRow(sums, buffer.size(), [=](std::size_t i) { return from[i] + next[i]; });
            } else {
                fillRow(sums, buffer.size(), [=](std::size_t i) { return sums[i] + from[i] + next[i]; });
            }
        }
        for (std::size_t count = buffer.size() / 2; count > width; count /= 2) {
            fillRow(sums, count, [=](std::size_t i) { return sums[2 * i] + sums[2 * i + 1]; });
        }
        // A product's upper half is a shift that stays within 16 bits.
        const auto scale = static_cast<std::uint16_t>(1U << (16 - shift));
        const auto half = static_cast<std::uint16_t>((1U << (shift - 1)) - 1);
        fillRow(sums, width, [=](std::size_t i) { return sums[2 * i] + sums[2 * i + 1]; });
        fillRow(to, width, [=](std::size_t i) {
            const auto sum = static_cast<std::uint16_t>(sums[i] + (sizeof(Sample) == 1 ? half : 0));
            return static_cast<std::uint16_t>((std::uint32_t{sum} * scale) >> 16);
        });
    }
}

} // namespace bouncelab
