#include "core/systems/arena/planner.h"

#include "core/systems/arena/packing.h"

namespace bouncelab::arena {
namespace {

/// What is left of a shell's play, `out` from its anchor. Above 0, as firstRoot() needs.
double roomIn(const Shell& shell, double out) {
    return std::max(shell.play - out, 1e-300);
}

double timeOfFallInShell(const Shell& shell, double height, double climb, double gravity) {
    return std::min(firstRoot(roomIn(shell, -height), climb, -gravity / 2),
                    firstRoot(roomIn(shell, height), -climb, gravity / 2));
}

/// Of a flight at `offset` from the anchor.
inline double timeInShell(const Shell& shell, Point offset, Point velocity, double gravity) {
    const auto steadily = [&](double out, double speed) {
        return roomIn(shell, out * std::copysign(1.0, speed)) / std::abs(speed);
    };
    return std::min(steadily(offset.x, velocity.x),
                    gravity == 0 ? steadily(offset.y, velocity.y)
                                 : timeOfFallInShell(shell, offset.y, velocity.y, gravity));
}

} // namespace

/// Keeps the first of a ball's events. Times count from now.
class Planner::Earliest {
public:
    Earliest(double now, double noise, double timeInShell) : now_(now), noise_(noise), wait_(timeInShell) {}

    [[nodiscard]] double wait() const { return wait_; }
    [[nodiscard]] double time() const { return now_ + wait_; }
    [[nodiscard]] float urgency() const {
        return approach_ > 1e30 ? HUGE_VALF : static_cast<float>(approach_);
    }
    [[nodiscard]] Plan plan(const Discs& discs) const {
        return {partner_, discs[partner_].version, kind_, (second_ - wait_) * approach_ <= 2 * noise_};
    }

    /// `pace` is that of the approach, and 0 for what is no impact. An impact within rounding of now is now.
    void offer(double wait, double approach, double pace, Plan::Kind kind, std::uint32_t partner = 0) {
        if (pace > 0 && (wait * pace <= noise_ || now_ + wait == now_)) [[unlikely]] {
            wait = 0;
        }
        second_ = std::min(second_, std::max(wait, wait_));
        if (wait == wait_ ? approach > approach_ && std::isfinite(wait) : wait < wait_) {
            wait_ = wait;
            approach_ = approach;
            kind_ = kind;
            partner_ = partner;
        }
    }

    /// Of two balls in free flight. `way` is from the one to the other.
    void offerFlights(Point way, Point own, Point others, double reach, std::uint32_t partner) {
        const Point velocity = others - own;
        const double discriminant = discriminantOf(way, velocity, reach);
        if (discriminant > 0 && isClosing(way, velocity, reach, paceOf(own) + paceOf(others))) {
            const double root = std::sqrt(discriminant);
            offer(std::max(dot(way, way) - reach * reach, 0.0) / (root - dot(way, velocity)), root / reach,
                  paceOf(velocity), Plan::Kind::Collide, partner);
        }
    }

private:
    double now_;
    double noise_;
    double wait_;
    double second_ = HUGE_VAL;
    double approach_ = 0;
    std::uint32_t partner_ = 0;
    Plan::Kind kind_ = Plan::Kind::LeaveShell;
};

Planner::Planner(const Discs& discs)
    : period_(discs.world().wrap), gravity_(discs.world().gravity),
      noise_(overlapLimit(discs.setup().starts, discs.world()) / 4), sieve_(period_, gravity_, noise_),
      neighbours_(discs.setup().starts, period_, noise_), queue_(discs.count()), plans_(discs.count()) {}

double Planner::carriedTimeInShell(const Discs& discs, std::uint32_t ball, const Motion& motion,
                                   double now) const {
    const Shell& shell = neighbours_.shellOf(ball);
    const Point offset = period_.shortest(motion.position - shell.anchor);
    const Ball& state = discs.nearPiece(ball);
    const double wobble = state.slide ? state.slide->jerk * std::max(discs.dueAtPiece(ball) - now, 0.0) : 0;
    return firstRoot(roomIn(shell, std::max(std::abs(offset.x), std::abs(offset.y))),
                     -paceOf(motion.velocity), -(paceOf(motion.acceleration) + wobble) / 2);
}

void Planner::offerPiece(const Discs& discs, std::uint32_t ball, double now, Earliest& earliest) const {
    const Ball& state = discs.nearPiece(ball);
    const double wait = std::max(discs.dueAtPiece(ball) - now, 0.0);
    if (wait > 2 * earliest.wait()) {
        return;
    }
    if (state.hit.element == nullptr || std::isinf(wait)) {
        // What is no impact comes first, since the ball's path is not known before.
        earliest.offer(wait, HUGE_VAL, 0, Plan::Kind::Piece);
        return;
    }
    const Point velocity = state.motionAfter(state.hit.t, gravity_).velocity;
    const Point wall = state.hit.element->shake.at(exactlyLater(state.since, state.hit.t)).velocity;
    // Both paces count, since an impact that is taken as due now moves the ball on to its place.
    earliest.offer(wait, std::abs(dot(velocity - wall, state.hit.normal)), paceOf(velocity) + paceOf(wall),
                   Plan::Kind::Piece);
}

void Planner::offerBall(const Discs& discs, std::uint32_t ball, const Motion& own, std::uint32_t other,
                        double now, Earliest& earliest) const {
    const double reach = discs[ball].radius + discs[other].radius;
    const Motion others = discs.motionOf(other, now);
    const Motion relative = others - own;
    const Point nearest = period_.shortest(relative.position);
    const auto offerImage = [&](Point shift) {
        if (!discs[ball].isCarried() && !discs[other].isCarried()) {
            earliest.offerFlights(nearest + shift, own.velocity, others.velocity, reach, other);
            return;
        }
        // The other looks at this pair again by the time of its own event. If neither has any, neither moves.
        const double horizon = std::clamp(queue_.timeOf(other) - now, 0.0, earliest.wait());
        if (std::isinf(horizon)) {
            return;
        }
        RelativePath path(discs.courseOf(ball, now), discs.courseOf(other, now), gravity_);
        path.shift = nearest - relative.position + shift;
        if (const Meeting meeting = meetingOn(path, reach, horizon, discs.world());
            std::isfinite(meeting.t)) {
            // A slow meeting is at a depth, and must not be taken for one that is due now.
            earliest.offer(meeting.t, meeting.approach, 0,
                           meeting.touches ? Plan::Kind::Collide : Plan::Kind::LookAgain, other);
        }
    };
    neighbours_.areTight() ? period_.forShifts(offerImage) : offerImage({});
}

void Planner::plan(const Discs& discs, std::uint32_t ball, double now) {
    const Disc& disc = discs[ball];
    const std::span<const std::uint32_t> near = neighbours_.of(ball);
    if (disc.isCarried() || neighbours_.areTight() || near.empty()) [[unlikely]] {
        planInFull(discs, ball, now, {.isOrdinary = false});
        return;
    }
    const Motion own = disc.flownTo(now, gravity_);
    const Shell& shell = neighbours_.shellOf(ball);
    const double stay =
        timeInShell(shell, period_.shortest(own.position - shell.anchor), own.velocity, gravity_);
    const CourseSieve::Result first =
        sieve_.firstOf(discs.data(), near, {own.position, own.velocity, now, disc.radius});
    if (!first.isOrdinary || disc.isNearPiece() || std::abs(first.wait - stay) * first.approach <= 2 * noise_)
        [[unlikely]] {
        planInFull(discs, ball, now, first);
        return;
    }
    // Which comes first is a toss-up, so it is reckoned with and not branched on.
    const auto meets = static_cast<std::uint8_t>(first.wait < stay);
    static_assert(static_cast<int>(Plan::Kind::LeaveShell) == 0 &&
                  static_cast<int>(Plan::Kind::Collide) == 1);
    plans_[ball] = {first.partner, discs[first.partner].version, static_cast<Plan::Kind>(meets)};
    queue_.book(now + std::min(first.wait, stay), static_cast<float>(first.approach * meets), ball);
}

void Planner::planInFull(const Discs& discs, std::uint32_t ball, double now,
                         const CourseSieve::Result& first) {
    const Disc& disc = discs[ball];
    const Shell& shell = neighbours_.shellOf(ball);
    const Motion own = discs.motionOf(ball, now);
    Earliest earliest(now, noise_,
                      disc.isCarried() ? carriedTimeInShell(discs, ball, own, now)
                                       : timeInShell(shell, period_.shortest(own.position - shell.anchor),
                                                     own.velocity, gravity_));
    if (disc.isNearPiece()) {
        offerPiece(discs, ball, now, earliest);
    }
    if (first.isOrdinary) {
        earliest.offer(first.wait, first.approach, 0, Plan::Kind::Collide, first.partner);
    } else {
        for (const std::uint32_t other : neighbours_.of(ball)) {
            offerBall(discs, ball, own, other, now, earliest);
        }
    }
    plans_[ball] = earliest.plan(discs);
    queue_.book(earliest.time(), earliest.urgency(), ball);
}

void Planner::planRelease(std::uint32_t ball, double time) {
    plans_[ball] = {};
    queue_.book(time, HUGE_VALF, ball);
}

void Planner::planNothing(std::uint32_t ball) {
    neighbours_.leave(ball);
    queue_.book(HUGE_VAL, 0, ball);
}

bool Planner::settleTie(const Discs& discs, const EventQueue::Entry& first) {
    const auto [now, approach, ball] = first;
    if (approach == 0 || std::isinf(approach) || now == lastTie_) {
        return false;
    }
    const Plan& own = plans_[ball];
    const double limit = now + 2 * noise_ / static_cast<double>(approach);
    // Whether the partner holds this same collision is a toss-up, so it is reckoned with and not branched on.
    const Plan& partners = plans_[own.partner];
    const bool isMutual = allOf(own.kind == Plan::Kind::Collide, partners.kind == Plan::Kind::Collide,
                                partners.partner == ball, !partners.hasRival);
    const std::uint32_t twin = own.partner | (static_cast<std::uint32_t>(isMutual) - 1); // or else no ball
    if (!own.hasRival && queue_.isSurelyAloneUpTo(limit, twin)) [[likely]] {
        return false;
    }
    bool isTied = own.hasRival;
    queue_.forEachUpTo(limit, [&, self = ball](std::uint32_t other) {
        isTied = isTied || (other != self && other != twin);
    });
    if (!isTied) {
        return false;
    }
    lastTie_ = now;
    tied_.clear();
    queue_.forEachUpTo(limit, [this](std::uint32_t other) { tied_.push_back(other); });
    for (const std::uint32_t tied : tied_) {
        if (plans_[tied].kind != Plan::Kind::Release) {
            plan(discs, tied, now);
        }
    }
    return true;
}

void Planner::moveEpoch(double span) {
    queue_.shiftBack(span);
    lastTie_ -= span;
}

void Planner::prefetchComing(const Discs& discs) {
    if (queue_.passed() + 3 < fetched_[2]) {
        return; // a few at a time cost less
    }
    const auto fetchOwn = [&](std::uint32_t ball) {
        discs.prefetchOf(ball);
        prefetch(&plans_[ball]);
        neighbours_.prefetchListOf(ball);
        queue_.prefetchOf(ball);
    };
    // Each stage reads what the one before has asked for, a few events ago.
    const std::span<const EventQueue::Entry> coming = queue_.coming();
    const std::size_t passed = queue_.passed();
    const auto runStage = [&](std::size_t& fetched, std::size_t ahead, auto fetch) {
        for (fetched = std::max(fetched, passed); fetched < passed + std::min(ahead, coming.size());
             ++fetched) {
            fetch(coming[fetched - passed].ball);
        }
    };
    constexpr std::size_t lastAhead = 6;
    runStage(fetched_[0], 18, fetchOwn);
    // With fewer, the neighbours are in the last cache, and asking for them costs as much as it saves.
    if (constexpr std::uint32_t ballsBeyondLastCache = 50'000; discs.count() < ballsBeyondLastCache) {
        runStage(fetched_[1], 10, [&](std::uint32_t ball) { fetchOwn(plans_[ball].partner); });
        fetched_[2] = passed + lastAhead;
        return;
    }
    runStage(fetched_[1], 12, [&](std::uint32_t ball) {
        neighbours_.prefetchRecordsAround(ball, discs.data());
        plans_[ball].kind == Plan::Kind::LeaveShell ? neighbours_.grid().prefetchCells(ball)
                                                    : fetchOwn(plans_[ball].partner);
    });
    runStage(fetched_[2], lastAhead, [&](std::uint32_t ball) {
        plans_[ball].kind == Plan::Kind::LeaveShell
            ? neighbours_.grid().prefetchShells(ball)
            : neighbours_.prefetchRecordsAround(plans_[ball].partner, discs.data());
    });
}

} // namespace bouncelab::arena
