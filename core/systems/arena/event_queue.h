#pragma once

#include "core/base/large_vector.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

namespace bouncelab::arena {

/// As &&, but with no branch.
template <class... Truths>
bool allOf(Truths... truths) {
    return static_cast<bool>((static_cast<unsigned>(truths) & ...));
}

/// The order of the balls' coming events, one for each ball.
///
/// The near future is cut into slices, of which only the present one is sorted. New events are appended to
/// their slices in batches, and those that they replace are dropped when their turn comes. Once the slices
/// are used up they are cut anew, to suit the pace of events then. The order never depends on them.
class EventQueue {
public:
    /// Of those at one time the most urgent comes first, and then the lowest ball.
    struct Entry {
        double time = HUGE_VAL;
        float urgency = 0;
        std::uint32_t ball = 0;
    };

    explicit EventQueue(std::uint32_t balls);

    /// Its time is infinite if no ball has an event.
    [[nodiscard]] Entry first() {
        while (true) {
            const bool isLate =
                !late_.empty() && (next_ == sorted_.size() || isBefore(late_.front(), sorted_[next_]));
            if (isLate || next_ < sorted_.size()) {
                if (const Entry& entry = isLate ? late_.front() : sorted_[next_]; isCurrent(entry)) {
                    return entry;
                }
                isLate ? dropLate() : void(++next_);
            } else if (!openSlice()) {
                return {};
            }
        }
    }

    [[nodiscard]] double timeOf(std::uint32_t ball) const { return booked_[ball].time; }

    // Entries are written member by member. Copying one that has just been put together would stall the
    // processor.
    void book(double time, float urgency, std::uint32_t ball) {
        if (Entry& booked = booked_[ball]; booked.time != time || booked.urgency != urgency) {
            booked.time = time;
            booked.urgency = urgency;
            ++bookings_ < mostBookings_ ? file(time, urgency, ball) : cutSlices();
        }
    }

    /// Calls `visit` with the balls whose events come up to `time`, which is very soon after the first.
    template <class Visit>
    void forEachUpTo(double time, Visit visit) const {
        const auto offer = [&](const Entry& entry) {
            if (entry.time <= time && isCurrent(entry)) {
                visit(entry.ball);
            }
        };
        for (std::size_t index = next_; index < sorted_.size() && sorted_[index].time <= time; ++index) {
            offer(sorted_[index]);
        }
        if (!late_.empty() && late_.front().time <= time) {
            forLateUpTo(time, 0, offer);
        }
        if (sliceOf(time) >= static_cast<double>(opened_)) [[unlikely]] {
            if (opened_ < sliceCount_) {
                std::ranges::for_each(slices_[opened_], offer);
                std::ranges::for_each(unfiled_, offer);
            } else {
                std::ranges::for_each(booked_, offer);
            }
        }
    }

    /// Whether no event comes up to `time` but the first, and perhaps one of `companion`.
    [[nodiscard]] bool isSurelyAloneUpTo(double time, std::uint32_t companion) const {
        if (next_ + 2 >= sorted_.size() || (!late_.empty() && late_.front().time <= time)) [[unlikely]] {
            return false;
        }
        const Entry& second = sorted_[next_ + 1];
        return sorted_[next_ + 1 + static_cast<std::size_t>(second.ball == companion)].time > time;
    }

    /// The sorted events from the next on. A few will be replaced, and a few others come between.
    [[nodiscard]] std::span<const Entry> coming() const { return std::span(sorted_).subspan(next_); }
    /// How many have gone before those.
    [[nodiscard]] std::size_t passed() const { return passedBefore_ + next_; }
    void prefetchOf(std::uint32_t ball) const { prefetch(&booked_[ball]); }

    void shiftBack(double span);
    [[nodiscard]] std::size_t footprint() const { return 3 * booked_.size() * sizeof(Entry); }

private:
    static bool isBefore(const Entry& a, const Entry& b) {
        return a.time != b.time         ? a.time < b.time
               : a.urgency != b.urgency ? a.urgency > b.urgency
                                        : a.ball < b.ball;
    }
    struct IsAfter {
        bool operator()(const Entry& a, const Entry& b) const { return isBefore(b, a); }
    };

    [[nodiscard]] bool isCurrent(const Entry& entry) const {
        const Entry& booked = booked_[entry.ball];
        return allOf(booked.time == entry.time, booked.urgency == entry.urgency);
    }
    /// NaN for an infinite time, if there is only the heap.
    [[nodiscard]] double sliceOf(double time) const { return (time - start_) * density_; }

    void file(double time, float urgency, std::uint32_t ball) {
        if (sliceOf(time) < static_cast<double>(opened_)) [[unlikely]] {
            addLate({time, urgency, ball});
        } else {
            Entry& entry = unfiled_.emplace_back();
            entry.time = time;
            entry.urgency = urgency;
            entry.ball = ball;
        }
    }

    template <class Offer>
    void forLateUpTo(double time, std::size_t node, const Offer& offer) const {
        if (node < late_.size() && late_[node].time <= time) {
            offer(late_[node]);
            forLateUpTo(time, 2 * node + 1, offer);
            forLateUpTo(time, 2 * node + 2, offer);
        }
    }

    void fileAll(std::span<const Entry> entries);
    void addLate(const Entry& entry);
    void dropLate();
    /// False if no event is left.
    bool openSlice();
    void cutSlices();

    LargeVector<Entry> booked_; ///< Of each ball.
    std::size_t sliceCount_;
    std::vector<std::vector<Entry>> slices_; ///< And one more, for all that comes later.
    /// Booked since a slice was last opened. To file each at once would make the next event wait for its
    /// time.
    std::vector<Entry> unfiled_;
    double start_ = 0;
    double density_ = 0;     ///< Slices in a second. At 0 there is only the heap.
    std::size_t opened_ = 1; ///< How many slices.
    std::vector<Entry> sorted_;
    std::size_t next_ = 0;
    std::size_t passedBefore_ = 0;
    std::vector<Entry> late_;  ///< A heap of those that were booked for a slice that was open already.
    std::size_t bookings_ = 0; ///< Since the slices were cut. Each leaves an entry behind.
    std::size_t mostBookings_;
    std::vector<std::uint32_t> counts_; ///< Scratch space.
};

} // namespace bouncelab::arena
