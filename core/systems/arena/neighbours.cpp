#include "core/systems/arena/neighbours.h"

#include <utility>

namespace bouncelab::arena {
namespace {

/// Gives a ball of an even gas about ten neighbours. From 0.38 to 0.52 of the spacing, the speed is much the
/// same.
double playAtStart(const Starts& starts, double smallestRadius) {
    const Box box = widened(starts.isRandom() ? starts.rectangle() : starts.box(), smallestRadius);
    const auto balls = static_cast<double>(starts.count() - starts.listed());
    // A list may have its balls in one clump and a few far away, which says nothing of their spacing.
    return balls == 0
               ? 1.2 * smallestRadius
               : std::max(0.45 * std::sqrt(box.x.length() * box.y.length() / balls), 0.8 * smallestRadius);
}

} // namespace

Neighbours::Neighbours(const Starts& starts, Period period, double noise)
    : noise_(noise), smallest_(std::max(starts.smallestRadius(), 1024 * noise)),
      greatestPlay_(std::min(period.least() / 16, 1e100)),
      typicalPlay_(std::min(playAtStart(starts, smallest_), greatestPlay_)),
      areTight_(8 * starts.largestRadius() >= period.least()),
      grid_(starts.count(),
            2.001 * (typicalPlay_ + std::min(smallest_, starts.traits(starts.count() - 1).radius) + noise),
            period),
      lists_(starts.count()), isCostly_(starts.count()), idleShells_(starts.count()), marks_(starts.count()),
      before_(decltype(lists_)::room + 1) {}

void Neighbours::enter(std::uint32_t ball, Point place, double radius) {
    settle(ball, {place, typicalPlay_, radius > 0 ? radius + noise_ : 0});
}

void Neighbours::leave(std::uint32_t ball) {
    grid_.remove(ball);
    for (const std::uint32_t other : lists_[ball]) {
        lists_.remove(other, ball);
    }
    lists_.clear(ball);
}

void Neighbours::renew(std::uint32_t ball, Point place, unsigned impacts, bool hasBounced) {
    std::uint8_t& idle = idleShells_[ball];
    idle = impacts > 0 || hasBounced ? 0 : static_cast<std::uint8_t>(std::min(idle + 1, 255));
    const Shell shell{place, nextPlay(ball, impacts), shellOf(ball).radius};
    grid_.remove(ball);
    settle(ball, shell);
}

bool Neighbours::isLoose(std::uint32_t ball) const {
    return lists_[ball].size() > 6 && shellOf(ball).play > std::min(smallest_, typicalPlay_) / 4;
}

/// A large ball has room for more neighbours around it.
bool Neighbours::isCrowded(std::uint32_t ball) const {
    return static_cast<double>(lists_[ball].size()) > 16 + 8 * shellOf(ball).radius / typicalPlay_;
}

double Neighbours::nextPlay(std::uint32_t ball, unsigned impacts) {
    const double play = shellOf(ball).play;
    const auto burdensOthers = [&] {
        return std::ranges::any_of(lists_[ball], [this](std::uint32_t other) { return isCrowded(other); });
    };
    // Balls that fall or drift together would leave their shells ever faster, and meet no one. If they are
    // few, their shells grow until each holds all the others.
    constexpr unsigned longIdle = 16;
    constexpr std::size_t fewBalls = 2048;
    const bool mayHoldAll = idleShells_[ball] > 0 && lists_.size() <= fewBalls;
    if (idleShells_[ball] >= longIdle && 2 * play <= greatestPlay_ &&
        (mayHoldAll || (!isCostly_[ball] && lists_[ball].size() < 8))) {
        idleShells_[ball] = 1;
        return 2 * play;
    }
    if (impacts >= manyImpacts ||
        (play > typicalPlay_ && !mayHoldAll && (isCostly_[ball] || isCrowded(ball) || burdensOthers()))) {
        return play / 2;
    }
    const bool isCramped = impacts <= 1 && (play < typicalPlay_ || lists_[ball].size() <= 1);
    return isCramped && 2 * play <= greatestPlay_ && !isCostly_[ball] && !burdensOthers() ? 2 * play : play;
}

void Neighbours::settle(std::uint32_t ball, const Shell& shell) {
    constexpr std::size_t muchEffort = 2048;
    const std::size_t count = lists_.copyTo(before_, 0, ball, 0);
    const auto before = std::span(before_).first(count);
    for (const std::uint32_t other : before) {
        marks_[other] = Mark::Before;
        lists_.prefetchAt(other);
    }
    lists_.clear(ball);
    const auto found = grid_.find(shell);
    isCostly_[ball] = grid_.effort() > muchEffort;
    // Those that are new and those that are lost are sifted out without a branch.
    changed_.resize(std::max(changed_.size(), found.size() + count + 1));
    std::size_t changes = 0;
    for (const std::uint32_t other : found) {
        lists_.prefetchAt(other);
        const Mark mark = std::exchange(marks_[other], Mark::Now);
        if (mark != Mark::Now) {
            lists_.add(ball, other);
        }
        changed_[changes] = other;
        changes += static_cast<std::size_t>(mark == Mark::None);
    }
    const std::size_t gains = changes;
    for (const std::uint32_t other : before) {
        changed_[changes] = other;
        changes += static_cast<std::size_t>(std::exchange(marks_[other], Mark::None) == Mark::Before);
    }
    for (const std::uint32_t other : std::span(changed_).first(gains)) {
        marks_[other] = Mark::None;
        lists_.add(other, ball);
    }
    for (const std::uint32_t other : std::span(changed_).subspan(gains, changes - gains)) {
        lists_.remove(other, ball);
    }
    grid_.add(ball, shell);
}

} // namespace bouncelab::arena
