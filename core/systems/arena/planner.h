#pragma once

#include "core/systems/arena/discs.h"
#include "core/systems/arena/event_queue.h"
#include "core/systems/arena/neighbours.h"
#include "core/systems/arena/sieves.h"

namespace bouncelab::arena {

/// A ball's coming event.
struct Plan {
    enum class Kind : std::uint8_t { LeaveShell, Collide, Piece, Release, LookAgain };

    std::uint32_t partner = 0;
    std::uint32_t partnerVersion = 0;
    Kind kind = Kind::Release;
    bool hasRival = false; ///< Another impact of this ball comes within rounding of it.
};

/// Knows each ball's first event, and which of all comes next.
///
/// A ball holds only its first. Whenever two will meet, one of them holds that or an earlier event, and looks
/// at its neighbours again then. So an event whose partner has since changed its path is simply dropped when
/// its time comes.
class Planner {
public:
    explicit Planner(const Discs& discs);

    [[nodiscard]] EventQueue::Entry first() { return queue_.first(); }
    [[nodiscard]] const Plan& planOf(std::uint32_t ball) const { return plans_[ball]; }
    [[nodiscard]] const Period& period() const { return period_; }
    [[nodiscard]] Neighbours& neighbours() { return neighbours_; }
    /// The rounding of a position, generously.
    [[nodiscard]] double noise() const { return noise_; }

    void plan(const Discs& discs, std::uint32_t ball, double now);
    void planRelease(std::uint32_t ball, double time);
    /// For a ball that has left.
    void planNothing(std::uint32_t ball);
    /// If the first event is an impact, and others come within rounding of it, it gives them all that same
    /// time, so that the fastest approach is first. Returns whether it has.
    bool settleTie(const Discs& discs, const EventQueue::Entry& first);
    void moveEpoch(double span);
    /// Asks for the memory that the next few events will need.
    void prefetchComing(const Discs& discs);

    [[nodiscard]] std::size_t footprint() const {
        return queue_.footprint() + neighbours_.footprint() + plans_.size() * sizeof(Plan);
    }

private:
    class Earliest;

    /// At least so long.
    [[nodiscard]] double carriedTimeInShell(const Discs& discs, std::uint32_t ball, const Motion& motion,
                                            double now) const;
    /// For any ball. `first` is what the sieve has found, if that is ordinary.
    void planInFull(const Discs& discs, std::uint32_t ball, double now, const CourseSieve::Result& first);
    void offerPiece(const Discs& discs, std::uint32_t ball, double now, Earliest& earliest) const;
    void offerBall(const Discs& discs, std::uint32_t ball, const Motion& own, std::uint32_t other, double now,
                   Earliest& earliest) const;

    Period period_;
    double gravity_;
    double noise_;
    CourseSieve sieve_;
    Neighbours neighbours_;
    EventQueue queue_;
    LargeVector<Plan> plans_;
    std::array<std::size_t, 3> fetched_{}; ///< How far each stage of prefetching has come.
    double lastTie_ = -1;
    std::vector<std::uint32_t> tied_; ///< Scratch space.
};

} // namespace bouncelab::arena
