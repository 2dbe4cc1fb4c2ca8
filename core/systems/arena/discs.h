#pragma once

#include "core/base/large_vector.h"
#include "core/systems/arena/collision.h"
#include "core/systems/arena/disc.h"
#include "core/systems/arena/setup.h"
#include "core/systems/arena/wall_loads.h"

namespace bouncelab::arena {

/// A ball's latest.
struct alignas(32) Impacts {
    double last = -HUGE_VAL;
    double lastCollision = -HUGE_VAL;
    std::uint32_t inRow = 0;   ///< Collisions, each within the elastic time of the one before.
    std::uint32_t inShell = 0; ///< Collisions in its present shell.
    bool hasBouncedInShell = false;
};

/// The state of balls that collide. Each stays at its own last event. One that is near a piece is also a
/// Ball, and Mover then moves it; the others just fly.
///
/// Times count from an epoch that moves along, so that their rounding does not grow with the length of a run.
class Discs {
public:
    Discs(std::shared_ptr<const Setup> setup, std::span<const Point> places);

    [[nodiscard]] const Setup& setup() const { return *setup_; }
    [[nodiscard]] const World& world() const { return *setup_->world; }
    [[nodiscard]] const Body& traitsOf(std::uint32_t ball) const { return setup_->starts.traits(ball); }
    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(discs_.size()); }
    [[nodiscard]] const Disc& operator[](std::uint32_t ball) const { return discs_[ball]; }
    [[nodiscard]] const Disc* data() const { return discs_.data(); }
    [[nodiscard]] const Ball& nearPiece(std::uint32_t ball) const { return near_[discs_[ball].nearBy]; }

    [[nodiscard]] const Impacts& impactsOf(std::uint32_t ball) const { return impacts_[ball]; }
    [[nodiscard]] Impacts& impactsOf(std::uint32_t ball) { return impacts_[ball]; }
    void prefetchOf(std::uint32_t ball) const {
        prefetch(&discs_[ball]);
        prefetch(&impacts_[ball]);
        if (isSpinning_) {
            prefetch(&histories_[ball]);
        }
    }

    [[nodiscard]] double epoch() const { return epoch_; }
    void moveEpoch(double span);

    [[nodiscard]] RelativePath::Course courseOf(std::uint32_t ball, double now) const;
    [[nodiscard]] Motion motionOf(std::uint32_t ball, double now) const;
    [[nodiscard]] Turn turnOf(std::uint32_t ball, double now) const;
    [[nodiscard]] Sample sampleOf(std::uint32_t ball, double now, double t) const;
    [[nodiscard]] Point displacementOf(std::uint32_t ball, double now) const {
        return motionOf(ball, now).position - histories_[ball].origin;
    }
    [[nodiscard]] bool beganLeft(std::uint32_t ball) const { return beganLeft_[ball]; }
    /// When Mover is due to take its next step.
    [[nodiscard]] double dueAtPiece(std::uint32_t ball) const;

    /// Puts a ball that waits at another place.
    void setStart(std::uint32_t ball, Point place);
    /// Sets a ball that waits going.
    void release(std::uint32_t ball, double now, bool isNearPiece);
    /// Hands a ball to Mover, or takes it back, and brings it into the first cell.
    void setNearPiece(std::uint32_t ball, double now, bool isNear);
    /// Mover's next step.
    Step step(std::uint32_t ball, double now, bool isElastic, bool isSmooth);
    /// Gives a ball another velocity and spin from now on. `work` is done on each kilogram.
    void kick(std::uint32_t ball, double now, Point place, Point velocity, double spin, double work = 0) {
        Disc& disc = discs_[ball];
        ++disc.version;
        if (disc.isNearPiece() || isSpinning_ || work != 0) {
            kickInFull(ball, now, place, velocity, spin, work);
            return;
        }
        disc.position = place;
        disc.velocity = velocity;
        disc.since = now;
    }

    [[nodiscard]] WallLoads loadsUpTo(double now) const;

    [[nodiscard]] bool canSpin() const { return isSpinning_; }
    [[nodiscard]] std::size_t footprint() const;

private:
    /// What is needed only to look at a ball, or where there is spin.
    struct History {
        Point origin; ///< Its start, shifted along whenever the ball is brought across a seam.
        Turn turn;    ///< At the ball's `since`. These two are in its Ball while it has one.
        double work = 0;
    };

    [[nodiscard]] Instant instantOf(double now) const { return exactSum(epoch_, now); }
    [[nodiscard]] double elapsedOf(const Ball& ball, double now) const;
    void kickInFull(std::uint32_t ball, double now, Point place, Point velocity, double spin, double work);
    void addNear(std::uint32_t ball, Ball state);
    /// Copies what Mover has done to the disc, which was at `expected` unless it has crossed a seam.
    void follow(std::uint32_t ball, double now, Point expected);
    void addLoads(std::uint32_t ball, double elapsed, WallLoads& loads) const;

    std::shared_ptr<const Setup> setup_;
    double gravity_;
    bool isSpinning_;
    double epoch_ = 0;
    LargeVector<Disc> discs_;
    LargeVector<Impacts> impacts_;
    LargeVector<History> histories_;
    std::vector<bool> beganLeft_;
    std::vector<Ball> near_;
    std::vector<std::uint32_t> unusedNear_;
    WallLoads loads_; ///< Without the present paths of balls in lasting contact.
};

} // namespace bouncelab::arena
