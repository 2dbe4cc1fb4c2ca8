#include "core/systems/ensemble/ensemble.h"

#include "core/base/parallel.h"
#include "core/math/plane.h"

#include <algorithm>
#include <numeric>

namespace bouncelab {

Ensemble::Ensemble(std::size_t balls, std::size_t blockSize, Budget stepCost, double flightTime)
    : balls_(balls), blockSize_(blockSize), stepCost_(stepCost), flightTime_(flightTime),
      firstDue_((balls + blockSize - 1) / blockSize) {}

bool Ensemble::advanceTo(double t, Budget budget, std::vector<Event>* events) {
    if (unfinished_.empty() || t != target_) {
        target_ = t;
        unfinished_.clear();
        readings_ = beginAdvance(t);
        for (std::size_t block = blockCount(); block-- > 0;) {
            if (readings_ > 0 || firstDue_[block] <= t) {
                unfinished_.push_back(block);
            }
        }
        waiting_ = unfinished_.size();
    }
    for (Budget left = std::max<Budget>(budget / stepCost_, 1); left > 0 && !unfinished_.empty();) {
        left -= std::min(left, advanceSome(left, events));
    }
    if (unfinished_.empty()) {
        reached_ = t;
        endAdvance();
    }
    return unfinished_.empty();
}

Budget Ensemble::advanceSome(Budget budget, std::vector<Event>* events) {
    // Take as many blocks as the budget is likely to finish, or else enough to keep the threads busy. No
    // more, since each visit to a block must fetch and pack its balls.
    const double busy =
        events != nullptr || unfinished_.size() == 1 ? 64 : 4 * static_cast<double>(threadCount());
    const auto size = static_cast<double>(blockSize_);
    const double likelyWork =
        size * (0.125 * static_cast<double>(1 + readings_) + 2 * (target_ - reached_) / flightTime_);
    const auto funds = static_cast<double>(budget);
    const double wanted = std::max({1.0, funds / likelyWork, std::min(busy, funds / (4 * size))});
    const auto count = static_cast<std::size_t>(std::min(wanted, static_cast<double>(unfinished_.size())));
    const Budget quota = budget / count;
    waiting_ = std::min(waiting_, unfinished_.size() - count);

    const auto record = [&](std::size_t block, const BlockProgress& progress) {
        eventCount_ += progress.events;
        firstDue_[block] = progress.firstDue;
        return progress.work;
    };
    if (count == 1) {
        const std::size_t block = unfinished_.back();
        const BlockProgress progress = advanceBlock(block, target_, quota, events);
        if (progress.finished) {
            unfinished_.pop_back();
        }
        return record(block, progress);
    }

    const std::vector<std::size_t> blocks(unfinished_.rbegin(),
                                          unfinished_.rbegin() + static_cast<std::ptrdiff_t>(count));
    std::vector<BlockProgress> results(count);
    std::vector<std::vector<Event>> lists(events != nullptr ? count : 0);
    inParallel(count, [&](std::size_t i) {
        results[i] = advanceBlock(blocks[i], target_, quota, events != nullptr ? &lists[i] : nullptr);
    });
    for (const std::vector<Event>& list : lists) {
        events->insert(events->end(), list.begin(), list.end());
    }
    unfinished_.resize(unfinished_.size() - count);
    Budget work = 0;
    for (std::size_t i = count; i-- > 0;) {
        work += record(blocks[i], results[i]);
        if (!results[i].finished) {
            unfinished_.push_back(blocks[i]);
        }
    }
    return work;
}

double Ensemble::time() const {
    if (unfinished_.empty()) {
        return reached_;
    }
    // The mean of the balls' own clocks. They go one after another, so the slowest would hardly move.
    const double span = target_ - reached_;
    double behind = 0;
    for (std::size_t i = 0; i < unfinished_.size(); ++i) {
        const std::size_t block = unfinished_[i];
        behind += span * static_cast<double>(std::min(blockSize_, balls_ - block * blockSize_)) -
                  (i < waiting_ ? 0 : blockHeadway(block, {reached_, target_}));
    }
    return std::clamp(target_ - behind / static_cast<double>(balls_), reached_, target_);
}

void Ensemble::positions(std::span<Point> out) const {
    const std::size_t count = std::min(out.size(), balls_);
    inParallel((count + blockSize_ - 1) / blockSize_, [&](std::size_t block) {
        const std::size_t first = block * blockSize_;
        blockPositions(block, reached_, out.subspan(first, std::min(blockSize_, count - first)));
    });
}

double Ensemble::meanSpacing() const {
    if (balls_ < 2) {
        return 0;
    }
    std::vector<double> sums(blockCount());
    inParallel(sums.size(), [&](std::size_t block) {
        const std::size_t first = block * blockSize_;
        const double within = blockSpacing(block, reached_);
        const Point link = block > 0 ? offset(first - 1, first) : Point{};
        constexpr double scale = 0x1p450; // keeps the squares of tiny spacings from underflowing
        sums[block] = norm(link * scale) / scale + within;
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(balls_ - 1);
}

} // namespace bouncelab
