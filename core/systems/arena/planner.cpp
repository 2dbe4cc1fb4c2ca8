#include "core/systems/arena/planner.h"

#include "core/systems/arena/packing.h"

namespace bouncelab::arena {

/// Keeps the first of a ball's events. Times count from now.
class Planner::Earliest {
public:
    Earliest(double now, double noise, double timeInShell) : now_(now), noise_(noise), wait_(timeInShell) {}

    [[nodiscard]] double wait() const { return wait_; }
    [[nodiscard]] double time() const { return now_ + wait_; }
    [[nodiscard]] float urgency() const { return static_cast<float>(std::min(approach_, 1e30)); }
    [[nodiscard]] Plan plan() const {
        Plan plan = plan_;
        const double instant = pace_ > 0 ? 2 * noise_ / pace_ : 0;
        plan.instant = static_cast<float>(std::min(instant, 1e30));
        plan.hasRival = second_ <= wait_ + instant;
        return plan;
    }

    /// `pace` is relative, and 0 for what is no impact. An impact within rounding of now is now.
    void offer(double wait, double approach, double pace, Plan plan) {
        if (pace > 0 && (wait * pace <= noise_ || now_ + wait == now_)) {
            wait = 0;
        }
        if (wait < wait_ || (wait == wait_ && approach > approach_)) {
            second_ = wait_;
            wait_ = wait;
            approach_ = approach;
            pace_ = pace;
            plan_ = plan;
        } else {
            second_ = std::min(second_, wait);
        }
    }

    /// Of two balls in free flight, whose paces add up to `paces`.
    void offerFlights(Point way, Point velocity, double reach, double paces, Plan plan) {
        if (isOnCourse(way, velocity, reach) && isClosing(way, velocity, reach, paces)) {
            const double wait = timeToTouch(way, velocity, reach);
            offer(wait, std::max(-dot(way + velocity * wait, velocity), 0.0) / reach, paceOf(velocity), plan);
        }
    }

private:
    double now_;
    double noise_;
    double wait_;
    double second_ = HUGE_VAL;
    double approach_ = 0;
    double pace_ = 0;
    Plan plan_{.kind = Plan::Kind::LeaveShell};
};

Planner::Planner(const Discs& discs)
    : period_(discs.world().wrap), gravity_(discs.world().gravity),
      noise_(overlapLimit(discs.setup().starts, discs.world()) / 4),
      neighbours_(discs.setup().starts, period_, noise_), queue_(discs.count()), plans_(discs.count()) {}

double Planner::timeInShell(const Discs& discs, std::uint32_t ball, const Motion& motion, double now) const {
    const Shell& shell = neighbours_.shellOf(ball);
    const Point offset = period_.shortest(motion.position - shell.anchor);
    const auto room = [&](double out) { return std::max(shell.play - out, 1e-300); };
    if (discs[ball].isCarried) {
        const Ball& state = discs.nearPiece(ball);
        const double wobble =
            state.slide ? state.slide->jerk * std::max(discs.dueAtPiece(ball) - now, 0.0) : 0;
        return firstRoot(room(std::max(std::abs(offset.x), std::abs(offset.y))), -paceOf(motion.velocity),
                         -(paceOf(motion.acceleration) + wobble) / 2);
    }
    const auto steadily = [&](double out, double speed) {
        return room(out * std::copysign(1.0, speed)) / std::abs(speed);
    };
    const double up = motion.velocity.y;
    return std::min(steadily(offset.x, motion.velocity.x),
                    gravity_ == 0 ? steadily(offset.y, up)
                                  : std::min(firstRoot(room(-offset.y), up, -gravity_ / 2),
                                             firstRoot(room(offset.y), -up, gravity_ / 2)));
}

void Planner::offerPiece(const Discs& discs, std::uint32_t ball, double now, Earliest& earliest) const {
    const Ball& state = discs.nearPiece(ball);
    const double wait = std::max(discs.dueAtPiece(ball) - now, 0.0);
    if (wait > 2 * earliest.wait()) {
        return;
    }
    const Plan plan{.kind = Plan::Kind::Piece};
    if (state.hit.element == nullptr || std::isinf(wait)) {
        // What is no impact comes first, since the ball's path is not known before.
        earliest.offer(wait, HUGE_VAL, 0, plan);
        return;
    }
    const Point velocity = state.motionAfter(state.hit.t, gravity_).velocity -
                           state.hit.element->shake.at(exactlyLater(state.since, state.hit.t)).velocity;
    earliest.offer(wait, std::abs(dot(velocity, state.hit.normal)), paceOf(velocity), plan);
}

void Planner::offerAnyPath(const Discs& discs, std::uint32_t ball, std::uint32_t other, double now,
                           Earliest& earliest) const {
    const Plan plan{.partner = other, .partnerVersion = discs[other].version, .kind = Plan::Kind::Collide};
    const double reach = discs[ball].radius + discs[other].radius;
    const Motion own = discs.motionOf(ball, now);
    const Motion others = discs.motionOf(other, now);
    const Motion relative = others - own;
    const Point nearest = period_.shortest(relative.position);
    const auto offerImage = [&](Point shift) {
        if (!discs[ball].isCarried && !discs[other].isCarried) {
            earliest.offerFlights(nearest + shift, relative.velocity, reach,
                                  paceOf(own.velocity) + paceOf(others.velocity), plan);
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
                           meeting.touches ? plan : Plan{.kind = Plan::Kind::LookAgain});
        }
    };
    neighbours_.areTight() ? period_.forShifts(offerImage) : offerImage({});
}

void Planner::plan(const Discs& discs, std::uint32_t ball, double now) {
    const Disc& disc = discs[ball];
    const Motion own = disc.isCarried ? discs.motionOf(ball, now) : disc.flownTo(now, gravity_);
    Earliest earliest(now, noise_, timeInShell(discs, ball, own, now));
    if (disc.isNearPiece()) {
        offerPiece(discs, ball, now, earliest);
    }
    const bool isPlain = !disc.isCarried && !neighbours_.areTight();
    const std::span<const std::uint32_t> near = neighbours_.of(ball);
    // Few neighbours are on course, and which ones is too random for a branch. So they are sifted without
    // any.
    constexpr std::size_t batch = 16;
    for (std::size_t first = 0; first < near.size(); first += batch) {
        std::array<std::uint32_t, batch> suspects;
        std::size_t count = 0;
        for (const std::uint32_t other : near.subspan(first, std::min(batch, near.size() - first))) {
            const Disc& neighbour = discs[other];
            const Motion motion = neighbour.flownTo(now, gravity_);
            suspects[count] = other;
            count += static_cast<std::size_t>(!isPlain) | static_cast<std::size_t>(neighbour.isCarried) |
                     static_cast<std::size_t>(isOnCourse(period_.shortest(motion.position - own.position),
                                                         motion.velocity - own.velocity,
                                                         disc.radius + neighbour.radius));
        }
        for (const std::uint32_t other : std::span(suspects).first(count)) {
            const Disc& neighbour = discs[other];
            if (!isPlain || neighbour.isCarried) {
                offerAnyPath(discs, ball, other, now, earliest);
                continue;
            }
            const Motion motion = neighbour.flownTo(now, gravity_);
            earliest.offerFlights(
                period_.shortest(motion.position - own.position), motion.velocity - own.velocity,
                disc.radius + neighbour.radius, paceOf(own.velocity) + paceOf(motion.velocity),
                {.partner = other, .partnerVersion = neighbour.version, .kind = Plan::Kind::Collide});
        }
    }
    plans_[ball] = earliest.plan();
    queue_.book(ball, earliest.time(), earliest.urgency());
}

void Planner::planRelease(std::uint32_t ball, double time) {
    plans_[ball] = {};
    queue_.book(ball, time, HUGE_VALF);
}

void Planner::planNothing(std::uint32_t ball) {
    neighbours_.leave(ball);
    queue_.book(ball, HUGE_VAL, 0);
}

bool Planner::settleTie(const Discs& discs, double now) {
    const std::uint32_t ball = first();
    const Plan& own = plans_[ball];
    if (own.instant == 0 || now == lastTie_) {
        return false;
    }
    const double limit = now + own.instant;
    const std::uint32_t partner = own.kind == Plan::Kind::Collide ? own.partner : ball;
    const Plan& theirs = plans_[partner];
    const bool partnerHasRival =
        partner != ball && queue_.timeOf(partner) <= limit &&
        (theirs.hasRival || theirs.kind != Plan::Kind::Collide || theirs.partner != ball);
    if (!own.hasRival && !partnerHasRival && !queue_.hasOtherUpTo(limit, ball, partner)) {
        return false;
    }
    lastTie_ = now;
    tied_.clear();
    queue_.listUpTo(limit, tied_);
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

void Planner::prefetchAfter(const Discs& discs, std::uint32_t ball) const {
    // Each stage reads what the one before has asked for, when that ball was twice as far from its turn.
    const auto fetchOwn = [&](std::uint32_t one) {
        prefetch(&discs[one]);
        prefetch(&plans_[one]);
        neighbours_.prefetchListOf(one);
        queue_.prefetchMatchesOf(one);
    };
    const auto fetchNeighbours = [&](std::uint32_t one) {
        for (const std::uint32_t other : neighbours_.of(one)) {
            prefetch(&discs[other]);
        }
    };
    fetchOwn(queue_.firstAround(ball, 5));
    const std::uint32_t soon = queue_.firstAround(ball, 3);
    fetchNeighbours(soon);
    fetchOwn(plans_[soon].partner);
    fetchNeighbours(plans_[queue_.firstAround(ball, 1)].partner);
}

} // namespace bouncelab::arena
