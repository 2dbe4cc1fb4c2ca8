#pragma once

#include "core/systems/arena/shell_grid.h"
#include "core/systems/arena/starts.h"

namespace bouncelab::arena {

/// For each ball, those that it can meet before one of them leaves its shell. A shell's size suits itself to
/// the crowding around it. That decides the speed of a run, and nothing in the motion but its rounding.
class Neighbours {
public:
    /// `noise` is the rounding error of a position, generously.
    Neighbours(const Starts& starts, Period period, double noise);

    [[nodiscard]] std::span<const std::uint32_t> of(std::uint32_t ball) const { return lists_[ball]; }
    [[nodiscard]] const Shell& shellOf(std::uint32_t ball) const { return grid_.shellOf(ball); }
    /// Whether a ball can come near two images of another.
    [[nodiscard]] bool areTight() const { return areTight_; }

    void enter(std::uint32_t ball, Point place, double radius);
    void leave(std::uint32_t ball);
    /// Gives the ball a new shell around `place`. In the last one it has met so many balls, and perhaps a
    /// piece.
    void renew(std::uint32_t ball, Point place, unsigned impacts, bool hasBounced);
    /// Whether a smaller shell would spare work, for a ball that stays in its own for many impacts.
    [[nodiscard]] bool isLoose(std::uint32_t ball) const;
    /// The balls that may overlap one at this place. Valid until the next change.
    std::span<const std::uint32_t> around(Point place, double radius) {
        return grid_.find({place, 0, radius});
    }

    void prefetchListOf(std::uint32_t ball) const {
        lists_.prefetchAt(ball);
        grid_.prefetchOf(ball);
    }
    template <class Record>
    void prefetchRecordsAround(std::uint32_t ball, const Record* records) const {
        lists_.prefetchRecords<11>(ball, records);
    }
    [[nodiscard]] const ShellGrid& grid() const { return grid_; }
    [[nodiscard]] std::size_t footprint() const { return grid_.footprint() + lists_.footprint(); }

    /// After this many impacts in one shell, ask isLoose().
    static constexpr unsigned manyImpacts = 64;

private:
    [[nodiscard]] double nextPlay(std::uint32_t ball, unsigned impacts);
    [[nodiscard]] bool isCrowded(std::uint32_t ball) const;
    void settle(std::uint32_t ball, const Shell& shell);

    double noise_;
    double smallest_; ///< Of the radii above 0.
    double greatestPlay_;
    double typicalPlay_;
    bool areTight_;
    ShellGrid grid_;
    ShortLists<64> lists_;
    std::vector<bool> isCostly_;           ///< The search for its neighbours went over very many cells.
    std::vector<std::uint8_t> idleShells_; ///< How many it has left in a row without an impact.
    // Scratch space. The marks are None between calls.
    enum class Mark : std::uint8_t { None, Before, Now };
    std::vector<Mark> marks_;
    std::vector<std::uint32_t> before_;
    std::vector<std::uint32_t> changed_;
};

} // namespace bouncelab::arena
