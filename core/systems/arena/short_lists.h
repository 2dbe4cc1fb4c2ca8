#pragma once

#include "core/base/large_vector.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

namespace bouncelab::arena {

/// Many lists of balls, in no order. One that is short enough lies in `Bytes` bytes, within one cache line; a
/// library's small vector would spend 24 of them on itself.
template <std::size_t Bytes>
class ShortLists {
public:
    explicit ShortLists(std::size_t count) : lists_(count) {}

    [[nodiscard]] std::size_t size() const { return lists_.size(); }
    [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t index) const {
        const List& list = lists_[index];
        return {list.count <= room ? list.balls.data() : long_[list.balls[0]].data(), list.count};
    }

    /// Writes a list into `out` from `start` on, and returns where it ends. What lies beyond is overwritten.
    std::size_t copyTo(std::vector<std::uint32_t>& out, std::size_t start, std::size_t index) const {
        const List& list = lists_[index];
        if (out.size() < start + list.count + room) {
            out.resize(2 * (start + list.count + room));
        }
        if (list.count <= room) { // a copy of a fixed size has no branch
            std::memcpy(&out[start], list.balls.data(), sizeof(list.balls));
        } else {
            std::ranges::copy(long_[list.balls[0]], &out[start]);
        }
        return start + list.count;
    }

    void add(std::size_t index, std::uint32_t ball) {
        List& list = lists_[index];
        if (list.count < room) {
            list.balls[list.count++] = ball;
            return;
        }
        if (list.count++ == room) {
            if (unused_.empty()) {
                unused_.push_back(static_cast<std::uint32_t>(long_.size()));
                long_.emplace_back();
            }
            long_[unused_.back()].assign(list.balls.begin(), list.balls.end());
            list.balls[0] = unused_.back();
            unused_.pop_back();
        }
        long_[list.balls[0]].push_back(ball);
    }

    /// The list holds it.
    void remove(std::size_t index, std::uint32_t ball) {
        List& list = lists_[index];
        const std::span balls(list.count <= room ? list.balls.data() : long_[list.balls[0]].data(),
                              list.count);
        *std::ranges::find(balls, ball) = balls.back();
        if (--list.count < room) {
            return;
        }
        std::vector<std::uint32_t>& longer = long_[list.balls[0]];
        longer.pop_back();
        if (list.count == room) {
            unused_.push_back(list.balls[0]);
            std::ranges::copy(longer, list.balls.begin());
        }
    }

    void clear(std::size_t index) {
        List& list = lists_[index];
        if (list.count > room) {
            unused_.push_back(list.balls[0]);
        }
        list.count = 0;
    }

    /// Of the first `Count` places of a list, without a branch. Those past its end hold balls that were in it
    /// before.
    template <std::size_t Count, class Record>
    void prefetchRecords(std::size_t index, const Record* records) const {
        [&]<std::size_t... Places>(std::index_sequence<Places...>) {
            (prefetch(records + lists_[index].balls[Places]), ...);
        }(std::make_index_sequence<Count>());
    }
    void prefetchAt(std::size_t index) const { prefetch(&lists_[index]); }
    [[nodiscard]] std::size_t footprint() const { return (lists_.size() + 2 * long_.size()) * Bytes; }

private:
    static constexpr std::uint32_t room = Bytes / sizeof(std::uint32_t) - 1;

    struct alignas(Bytes) List {
        std::uint32_t count = 0;
        std::array<std::uint32_t, room> balls{}; ///< Of a longer list, the first is its place in `long_`.
    };

    LargeVector<List> lists_;
    std::vector<std::vector<std::uint32_t>> long_;
    std::vector<std::uint32_t> unused_;
};

} // namespace bouncelab::arena
