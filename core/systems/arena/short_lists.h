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
///
/// A list may be read on to the next multiple of eight entries. Those past its end are numbers of balls too.
template <std::size_t Bytes>
class ShortLists {
public:
    explicit ShortLists(std::size_t count) : lists_(count) {}

    [[nodiscard]] std::size_t size() const { return lists_.size(); }
    [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t index) const {
        const List& list = lists_[index];
        return {list.count() <= room ? list.entries.data() : long_[list.entries[0]].data(), list.count()};
    }

    /// Writes a list into `out` from `start` on, and returns where it ends. What lies beyond is overwritten.
    /// `out` has room for a short list, and is left with `spare` entries after a long one.
    std::size_t copyTo(std::vector<std::uint32_t>& out, std::size_t start, std::size_t index,
                       std::size_t spare) const {
        const List& list = lists_[index];
        if (list.count() <= room) [[likely]] { // a copy of a fixed size has no branch
            std::memcpy(&out[start], list.entries.data(), Bytes);
        } else {
            out.resize(std::max(out.size(), start + list.count() + spare));
            std::ranges::copy((*this)[index], &out[start]);
        }
        return start + list.count();
    }

    void add(std::size_t index, std::uint32_t ball) {
        List& list = lists_[index];
        const std::uint32_t place = list.count()++;
        if (place < room) [[likely]] {
            list.entries[place] = ball;
            return;
        }
        if (place == room) {
            if (unused_.empty()) {
                unused_.push_back(static_cast<std::uint32_t>(long_.size()));
                long_.emplace_back();
            }
            long_[unused_.back()].assign(list.entries.begin(), list.entries.end());
            list.entries[0] = unused_.back();
            unused_.pop_back();
        }
        std::vector<std::uint32_t>& longer = long_[list.entries[0]];
        longer.resize(std::max<std::size_t>(longer.size(), place + 8));
        longer[place] = ball;
    }

    /// The list holds it.
    void remove(std::size_t index, std::uint32_t ball) {
        List& list = lists_[index];
        const std::uint32_t last = list.count() - 1;
        if (last < room) [[likely]] {
            const std::uint32_t moved = list.entries[last];
            for (std::uint32_t& entry : list.entries) { // in vectors, and with no branch
                entry = entry == ball ? moved : entry;
            }
        } else {
            std::vector<std::uint32_t>& longer = long_[list.entries[0]];
            *std::ranges::find(longer, ball) = longer[last];
            if (last == room) {
                unused_.push_back(list.entries[0]);
                std::copy_n(longer.begin(), room, list.entries.begin());
            }
        }
        list.count() = last;
    }

    void clear(std::size_t index) {
        List& list = lists_[index];
        if (list.count() > room) {
            unused_.push_back(std::exchange(list.entries[0], 0));
        }
        list.count() = 0;
    }

    /// Of the first `Count` entries of a list, without a branch, and so past its end too.
    template <std::size_t Count, class Record>
    void prefetchRecords(std::size_t index, const Record* records) const {
        [&]<std::size_t... Places>(std::index_sequence<Places...>) {
            (prefetch(records + lists_[index].entries[Places]), ...);
        }(std::make_index_sequence<Count>());
    }
    void prefetchAt(std::size_t index) const { prefetch(&lists_[index]); }
    [[nodiscard]] std::size_t footprint() const { return (lists_.size() + 2 * long_.size()) * Bytes; }

    static constexpr std::uint32_t room = Bytes / sizeof(std::uint32_t) - 1;

private:
    struct alignas(Bytes) List {
        /// The last is the count. Of a longer list, the first is its place in `long_`.
        std::array<std::uint32_t, room + 1> entries{};

        [[nodiscard]] std::uint32_t count() const { return entries.back(); }
        [[nodiscard]] std::uint32_t& count() { return entries.back(); }
    };

    LargeVector<List> lists_;
    std::vector<std::vector<std::uint32_t>> long_;
    std::vector<std::uint32_t> unused_;
};

} // namespace bouncelab::arena
