#include "core/systems/arena/event_queue.h"

#include <algorithm>
#include <numeric>

namespace bouncelab::arena {

EventQueue::EventQueue(std::uint32_t balls)
    : booked_(balls), sliceCount_(std::clamp<std::size_t>(balls / 16, 1, 192)), slices_(sliceCount_ + 1),
      mostBookings_(4 * std::size_t{balls} + 256) {
    for (std::uint32_t ball = 0; ball < balls; ++ball) {
        booked_[ball].ball = ball;
    }
    // All slices lie in the past, so that they are cut once the first events are known.
    start_ = -HUGE_VAL;
    density_ = 1;
    opened_ = sliceCount_;
}

void EventQueue::addLate(const Entry& entry) {
    late_.push_back(entry);
    std::ranges::push_heap(late_, IsAfter());
}

void EventQueue::dropLate() {
    std::ranges::pop_heap(late_, IsAfter());
    late_.pop_back();
}

void EventQueue::shiftBack(double span) {
    for (Entry& entry : booked_) {
        entry.time -= span;
    }
    cutSlices();
}

void EventQueue::cutSlices() {
    constexpr std::size_t samples = 31;
    constexpr double medians = 2.5; // how far the slices reach, which bounds the memory of their entries
    start_ = std::ranges::min(booked_, {}, &Entry::time).time;
    std::vector<double> waits;
    waits.reserve(samples);
    for (std::size_t sample = 0; sample < samples && sliceCount_ > 2; ++sample) {
        if (const double time = booked_[booked_.size() * sample / samples].time; std::isfinite(time)) {
            waits.push_back(time - start_);
        }
    }
    const auto middle = waits.begin() + std::ssize(waits) / 2;
    std::ranges::nth_element(waits, middle);
    density_ = waits.empty() || *middle < 1e-200 ? 0 : static_cast<double>(sliceCount_) / (medians * *middle);
    start_ = density_ > 0 ? start_ : 0;
    opened_ = density_ > 0 ? 0 : sliceCount_;
    bookings_ = 0;
    passedBefore_ += sorted_.size();
    next_ = 0;
    sorted_.clear();
    late_.clear();
    for (std::vector<Entry>& slice : slices_) {
        slice.clear();
    }
    unfiled_ = std::vector<Entry>(); // at the start it holds every ball
    if (density_ > 0) {
        fileAll(booked_);
        return;
    }
    for (const Entry& entry : booked_) {
        if (std::isfinite(entry.time)) {
            addLate(entry);
        }
    }
}

void EventQueue::fileAll(std::span<const Entry> entries) {
    // Whether one lies beyond the slices is a toss-up, so it then goes into one that is never opened.
    constexpr std::size_t mostBeyond = 256;
    const auto beyond = static_cast<double>(sliceCount_);
    for (const Entry& entry : entries) {
        slices_[static_cast<std::uint32_t>(std::min(beyond, sliceOf(entry.time)))].push_back(entry);
        if (slices_.back().size() == mostBeyond) {
            slices_.back().clear();
        }
    }
}

bool EventQueue::openSlice() {
    if (opened_ == sliceCount_) {
        if (density_ > 0) {
            cutSlices();
        }
        return density_ > 0 || !late_.empty();
    }
    fileAll(unfiled_);
    unfiled_.clear();
    std::vector<Entry>& slice = slices_[opened_];
    std::size_t count = 0;
    for (const Entry entry : slice) {
        slice[count] = entry;
        count += static_cast<std::size_t>(isCurrent(entry));
    }
    // The times are spread evenly, so that counting them into bins leaves next to nothing out of order.
    const auto bins = static_cast<double>(2 * count);
    const auto binOf = [&](const Entry& entry) {
        return static_cast<std::uint32_t>((sliceOf(entry.time) - static_cast<double>(opened_)) * bins);
    };
    counts_.assign(2 * count + 2, 0);
    std::uint32_t fullest = 0;
    for (const Entry& entry : std::span(slice).first(count)) {
        fullest = std::max(fullest, ++counts_[binOf(entry) + 1]);
    }
    std::partial_sum(counts_.begin(), counts_.end(), counts_.begin());
    passedBefore_ += sorted_.size();
    sorted_.resize(count);
    for (const Entry& entry : std::span(slice).first(count)) {
        sorted_[counts_[binOf(entry)]++] = entry;
    }
    if (fullest > 16) {
        std::ranges::sort(sorted_, isBefore);
    }
    for (std::size_t index = 1; index < count; ++index) {
        for (std::size_t place = index; place > 0 && isBefore(sorted_[place], sorted_[place - 1]); --place) {
            std::swap(sorted_[place], sorted_[place - 1]);
        }
    }
    slice.clear();
    ++opened_;
    next_ = 0;
    return true;
}

} // namespace bouncelab::arena
