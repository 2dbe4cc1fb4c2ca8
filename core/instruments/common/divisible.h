#pragma once

#include <algorithm>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bouncelab {

/// One of `count` shares of some work, counted from 1.
struct Part {
    static constexpr std::size_t most = 10'000;

    std::size_t number = 1;
    std::size_t count = 1;
};

/// An Analysis whose work is numbered items, which other processes can do for it.
///
/// A part keeps the numbers that its own items came to. The whole adopts those of all parts, and then
/// computes as ever, but looks each item up first. So whatever follows from the items has the bits of a
/// single run.
class Divisible {
public:
    virtual ~Divisible() = default;

    /// Why the items depend on each other, if they do.
    [[nodiscard]] virtual std::optional<std::string> obstacleToSplitting() const { return std::nullopt; }

    /// Before computing. Afterwards only kept() is of use.
    void limitTo(Part part) { part_ = part; }
    /// For each item, in rising order: its index, the count of its numbers, and those.
    [[nodiscard]] std::vector<double> kept() const;
    /// Before computing, for the kept() of each part. False if they do not have that form.
    [[nodiscard]] bool adopt(std::span<const double> kept);

protected:
    [[nodiscard]] bool isPart() const { return part_.has_value(); }
    /// Neighbours cost about the same, so the parts take turns.
    [[nodiscard]] bool isOwn(std::size_t item) const {
        return !part_ || item % part_->count + 1 == part_->number;
    }
    /// How many successive items to take, so that about `own` of them are.
    [[nodiscard]] std::size_t itemsFor(std::size_t own) const {
        constexpr std::size_t mostSkipped = 16; // on a coarse grid, all the items of a stretch can be its own
        return own * (part_ ? std::min(part_->count, mostSkipped) : 1);
    }
    /// Empty if no part has kept it.
    [[nodiscard]] std::span<const double> adopted(std::size_t item) const;
    /// From any thread. Does nothing unless this is a part.
    void keep(std::size_t item, std::span<const double> numbers);

private:
    void add(std::size_t item, std::span<const double> numbers);

    std::optional<Part> part_;
    std::mutex keeping_;
    std::vector<double> numbers_;
    std::vector<std::pair<std::size_t, std::size_t>> places_; ///< Of each item in numbers_: start and count.
};

} // namespace bouncelab
