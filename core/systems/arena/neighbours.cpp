#include "core/systems/arena/neighbours.h"

namespace bouncelab::arena {
namespace {

/// Gives a ball of an even gas about eight neighbours, which was measured to be fastest.
double playAtStart(const Starts& starts, double smallestRadius) {
    const Box box = widened(starts.box(), smallestRadius);
    return 0.45 * std::sqrt(box.x.length() * box.y.length() / static_cast<double>(starts.count()));
}

} // namespace

Neighbours::Neighbours(const Starts& starts, Period period, double noise)
    : noise_(noise), smallest_(std::max(starts.smallestRadius(), 1024 * noise)),
      greatestPlay_(std::min(period.least() / 16, 1e100)),
      // A list may have its balls in one clump and a few far away, which says nothing of their spacing.
      typicalPlay_(std::min({playAtStart(starts, smallest_), greatestPlay_,
                             starts.listed() < starts.count() ? HUGE_VAL : 1.2 * smallest_})),
      areTight_(8 * starts.largestRadius() >= period.least()),
      grid_(starts.count(),
            2.001 * (typicalPlay_ + std::min(smallest_, starts.traits(starts.count() - 1).radius) + noise),
            period),
      lists_(starts.count()), isCostly_(starts.count()), isListed_(starts.count()) {}

void Neighbours::enter(std::uint32_t ball, Point place, double radius) {
    settle(ball, {place, typicalPlay_, radius > 0 ? radius + noise_ : 0});
}

void Neighbours::leave(std::uint32_t ball) {
    grid_.remove(ball);
    for (const std::uint32_t other : lists_[ball]) {
        forget(other, ball);
    }
    lists_[ball].clear();
}

void Neighbours::renew(std::uint32_t ball, Point place, unsigned impacts) {
    const Shell shell{place, nextPlay(ball, impacts), shellOf(ball).radius};
    grid_.remove(ball);
    settle(ball, shell);
}

std::span<const std::uint32_t> Neighbours::around(Point place, double radius) {
    grid_.find({place, 0, radius}, found_);
    return found_;
}

bool Neighbours::isLoose(std::uint32_t ball) const {
    return lists_[ball].size() > 6 && shellOf(ball).play > std::min(smallest_, typicalPlay_) / 4;
}

/// A large ball has room for more neighbours around it.
bool Neighbours::isCrowded(std::uint32_t ball) const {
    return static_cast<double>(lists_[ball].size()) > 16 + 8 * shellOf(ball).radius / typicalPlay_;
}

double Neighbours::nextPlay(std::uint32_t ball, unsigned impacts) const {
    const double play = shellOf(ball).play;
    const auto burdensOthers = [&] {
        return std::ranges::any_of(lists_[ball], [this](std::uint32_t other) { return isCrowded(other); });
    };
    if (impacts >= manyImpacts ||
        (play > typicalPlay_ && (isCostly_[ball] || isCrowded(ball) || burdensOthers()))) {
        return play / 2;
    }
    const bool isCramped = impacts <= 1 && (play < typicalPlay_ || lists_[ball].size() <= 2);
    return isCramped && 2 * play <= greatestPlay_ && !isCostly_[ball] && !burdensOthers() ? 2 * play : play;
}

void Neighbours::settle(std::uint32_t ball, const Shell& shell) {
    constexpr std::size_t manyCells = 1024;
    isCostly_[ball] = grid_.find(shell, found_) > manyCells;
    grid_.add(ball, shell);
    List& list = lists_[ball];
    for (const std::uint32_t other : list) {
        isListed_[other] = true;
    }
    for (const std::uint32_t other : found_) {
        if (!isListed_[other]) {
            lists_[other].push_back(ball);
        }
        isListed_[other] = false;
    }
    for (const std::uint32_t other : list) {
        if (isListed_[other]) {
            forget(other, ball);
            isListed_[other] = false;
        }
    }
    list.assign(found_.begin(), found_.end());
}

void Neighbours::forget(std::uint32_t ball, std::uint32_t other) {
    List& list = lists_[ball];
    *std::ranges::find(list, other) = list.back();
    list.pop_back();
}

} // namespace bouncelab::arena
