#include "core/systems/arena/scheduler.h"

#include "core/base/errors.h"
#include "core/systems/arena/jam.h"
#include "core/systems/arena/release.h"

#include <utility>

namespace bouncelab::arena {
namespace {

/// Fewer balls fit in the caches, and fetching ahead would only cost time.
constexpr std::uint32_t ballsBeyondCache = 4000;

std::string whereIs(const Discs& discs, std::uint32_t ball, double now) {
    return ballAt(discs.epoch() + now, ball, discs.world().wrapped(discs.motionOf(ball, now).position));
}

} // namespace

Scheduler::Scheduler(std::shared_ptr<const Setup> setup, std::span<const Point> places)
    : discs_(std::move(setup), places), planner_(discs_),
      restitution_(discs_.setup().parameters.number(keys::arena::restitution)),
      elasticTime_(discs_.setup().parameters.number(keys::arena::elasticTime)),
      epochLength_(std::ldexp(4.0, std::ilogb(discs_.setup().flightTime()))),
      reversals_(discs_.setup().parameters.numbers(keys::arena::reversals)),
      census_{.waiting = places.size(), .exits = std::vector<std::size_t>(discs_.world().exitCount)} {
    std::ranges::sort(reversals_, std::greater());
    const Starts& starts = discs_.setup().starts;
    const std::uint32_t atOnce = starts.areOneByOne() ? 1 : discs_.count();
    for (std::uint32_t ball = 0; ball < discs_.count(); ++ball) {
        ball < atOnce ? release(ball) : planner_.planRelease(ball, starts.releaseOf(ball));
    }
    for (std::uint32_t ball = 0; ball < atOnce; ++ball) {
        planner_.plan(discs_, ball, 0);
    }
}

bool Scheduler::advanceTo(double t, Budget budget, std::vector<Event>* events) {
    if (!stopReason_.empty()) {
        throw RunStopped(stopReason_);
    }
    events_ = events;
    for (Budget work = 0;; ++work) {
        const EventQueue::Entry first = planner_.first();
        const double due = discs_.epoch() + first.time;
        const bool reverses = !reversals_.empty() && reversals_.back() < due;
        if ((reverses ? reversals_.back() : due) > t) {
            return true;
        }
        if (work > 0 && work >= budget) {
            return false;
        }
        now_ = reverses ? std::max(now_, reversals_.back() - discs_.epoch()) : first.time;
        if (now_ >= epochLength_) {
            moveEpoch();
        } else if (reverses) {
            reverse();
            work += discs_.count();
        } else {
            takeEvent(first);
        }
    }
}

void Scheduler::takeEvent(const EventQueue::Entry& first) {
    const std::uint32_t ball = first.ball;
    if (now_ - headway_ > epochLength_ * 0x1p-26) {
        headway_ = now_;
        stepsSinceHeadway_ = 0;
    } else if (++stepsSinceHeadway_ > (1U << 20U) + 256 * std::uint64_t{discs_.count()}) {
        stopAtStandstill(ball);
    }
    const Plan plan = planner_.planOf(ball);
    const bool isStale =
        plan.kind == Plan::Kind::Collide && discs_[plan.partner].version != plan.partnerVersion;
    if (!isStale && planner_.settleTie(discs_, first)) {
        return;
    }
    switch (isStale ? Plan::Kind::LookAgain : plan.kind) {
    case Plan::Kind::Release:
        release(ball);
        break;
    case Plan::Kind::LeaveShell:
        renewShell(ball);
        break;
    case Plan::Kind::Piece:
        meetPiece(ball);
        break;
    case Plan::Kind::Collide:
        meet(ball, plan.partner);
        break;
    case Plan::Kind::LookAgain:
        break;
    }
    discs_[ball].mode == Mode::Exited ? planner_.planNothing(ball) : planner_.plan(discs_, ball, now_);
    if (plan.kind == Plan::Kind::Collide && !isStale) {
        planner_.plan(discs_, plan.partner, now_);
    }
    if (discs_.count() > ballsBeyondCache) {
        planner_.prefetchComing(discs_);
    }
}

std::optional<std::uint32_t> Scheduler::occupantAt(std::uint32_t ball) {
    const Disc& disc = discs_[ball];
    for (const std::uint32_t other : planner_.neighbours().around(disc.position, disc.radius)) {
        const Point way = planner_.period().shortest(discs_.motionOf(other, now_).position - disc.position);
        if (norm(way) < disc.radius + discs_[other].radius - 4 * planner_.noise()) {
            return other;
        }
    }
    return std::nullopt;
}

void Scheduler::release(std::uint32_t ball) {
    constexpr std::uint64_t mostDraws = 2000;
    const Starts& starts = discs_.setup().starts;
    // Balls that start together are known to be apart. A later one finds out only now.
    for (std::uint64_t draw = 0; starts.areOneByOne(); ++draw) {
        const std::optional<std::uint32_t> other = occupantAt(ball);
        const bool canMove = starts.isDrawn(ball) && draw < mostDraws;
        if (other && !canMove) {
            stop(Core::tr("{} is due to start, but ball {} is in the way. Lengthen the interval, or start at "
                          "random in a wider rectangle.",
                          whereIs(discs_, ball, now_), *other));
        }
        if (!canMove ||
            (!other && hasRoomAmongWalls(discs_.world(),
                                         {.position = discs_[ball].position, .radius = discs_[ball].radius},
                                         {time()}))) {
            break;
        }
        discs_.setStart(ball, starts.body(ball, draw + 1).position);
    }
    planner_.neighbours().enter(ball, discs_[ball].position, discs_[ball].radius);
    discs_.release(ball, now_, reachesPiece(planner_.neighbours().shellOf(ball)));
    --census_.waiting;
    ++census_.inside;
}

void Scheduler::renewShell(std::uint32_t ball) {
    const Point place = discs_.world().wrapped(discs_.motionOf(ball, now_).position);
    Impacts& impacts = discs_.impactsOf(ball);
    planner_.neighbours().renew(ball, place, std::exchange(impacts.inShell, 0),
                                std::exchange(impacts.hasBouncedInShell, false));
    discs_.setNearPiece(ball, now_, reachesPiece(planner_.neighbours().shellOf(ball)));
}

bool Scheduler::reachesPiece(const Shell& shell) const {
    const World& world = discs_.world();
    if (world.elements.empty()) {
        return false;
    }
    const double reach = shell.radius + 1.5 * shell.play + 256 * world.tolerance.skin();
    bool reaches = false;
    planner_.period().forShifts([&](Point shift) {
        const Point centre = shell.anchor + shift;
        world.facesIn(
            widened(boxOf(centre), reach - shell.play / 2), [&](const Element& element, const Face& face) {
                reaches = reaches || nearest(face, centre).distance <= reach + norm(element.shake.amplitude);
                return !reaches;
            });
    });
    return reaches;
}

/// Friction would take the last motion out of balls that lean on each other, and with it the time between
/// their collisions, as a restitution below 1 would.
bool Scheduler::isPacked(std::uint32_t ball) const {
    constexpr std::uint32_t mostInRow = 8;
    return discs_.impactsOf(ball).inRow >= mostInRow &&
           now_ - discs_.impactsOf(ball).lastCollision < elasticTime_;
}

void Scheduler::meetPiece(std::uint32_t ball) {
    const Step step = discs_.step(ball, now_, isElastic(ball), isPacked(ball));
    const Ball& state = discs_.nearPiece(ball);
    const Setup& setup = discs_.setup();
    if (state.mode == Mode::Stuck) {
        stop(jamMessage(state, ball, discs_[ball].radius, *setup.world, setup.parameters));
    }
    if (state.mode == Mode::Exited) {
        --census_.inside;
        ++census_.exits[*state.hit.element->exit];
    }
    if (step.kind == EventKind::Bounce) {
        discs_.impactsOf(ball).last = now_;
        discs_.impactsOf(ball).hasBouncedInShell = true;
    }
    if (step.kind) {
        ++eventCount_;
        if (isListed(ball)) {
            events_->push_back(setup.eventOf(ball, time(), step, state));
        }
    }
}

void Scheduler::meet(std::uint32_t ball, std::uint32_t other) {
    const World& world = discs_.world();
    const bool isCarried = discs_[ball].isCarried() || discs_[other].isCarried();
    const Motion one = isCarried ? discs_.motionOf(ball, now_) : discs_[ball].flownTo(now_, world.gravity);
    const Motion two = isCarried ? discs_.motionOf(other, now_) : discs_[other].flownTo(now_, world.gravity);
    Motion relative = one - two;
    relative.position = planner_.period().shortest(relative.position);
    const double distance = norm(relative.position);
    const Point normal = relative.position / distance;
    const double approach = -dot(relative.velocity, normal);
    if (!(approach > 0)) {
        return; // a graze, lost in rounding
    }
    const double restitution = isElastic(ball) || isElastic(other) ? 1 : restitution_;
    const double parting =
        std::max(restitution * approach,
                 isCarried ? leastParting(relative, distance, restitution, elasticTime_, world) : 0);
    const auto colliderOf = [&](std::uint32_t which, const Motion& motion) {
        return Collider{discs_.traitsOf(which), motion.velocity,
                        discs_.canSpin() ? discs_.turnOf(which, now_).spin : 0};
    };
    Collider a = colliderOf(ball, one);
    Collider b = colliderOf(other, two);
    const bool isRough = world.roughness.friction > 0 && !isPacked(ball) && !isPacked(other);
    virial_ += distance * collide(a, b, normal, approach + parting, isRough ? world.roughness : Roughness());
    // What trembling takes is shown as work, shared as the change of velocity is.
    const double given = (parting - restitution * approach) * (parting + restitution * approach) / 2;
    const auto workOn = [&](const Collider& partner) {
        return given > 0 ? given * std::pow(partner.traits.mass / (a.traits.mass + b.traits.mass), 2) : 0;
    };
    if (isListed(ball) || isListed(other)) {
        kick(ball, one.position, a, workOn(b), EventKind::Collide, other);
        kick(other, two.position, b, workOn(a), EventKind::Collide, ball);
    } else {
        discs_.kick(ball, now_, one.position, a.velocity, a.spin, workOn(b));
        discs_.kick(other, now_, two.position, b.velocity, b.spin, workOn(a));
    }
    eventCount_ += 2;
    noteCollision(ball);
    noteCollision(other);
}

void Scheduler::kick(std::uint32_t ball, Point place, const Collider& after, double work, EventKind kind,
                     std::optional<std::uint32_t> other) {
    const Sample before = discs_.sampleOf(ball, now_, time());
    discs_.kick(ball, now_, place, after.velocity, after.spin, work);
    if (isListed(ball)) {
        events_->push_back(
            {ball, static_cast<std::size_t>(kind), before, discs_.sampleOf(ball, now_, time()), {}, other});
    }
}

void Scheduler::noteCollision(std::uint32_t ball) {
    Impacts& impacts = discs_.impactsOf(ball);
    impacts.inRow = now_ - impacts.lastCollision < elasticTime_ ? impacts.inRow + 1 : 0;
    impacts.last = impacts.lastCollision = now_;
    if (++impacts.inShell % Neighbours::manyImpacts == 0 && planner_.neighbours().isLoose(ball)) {
        renewShell(ball);
    }
}

void Scheduler::reverse() {
    reversals_.pop_back();
    for (std::uint32_t ball = 0; ball < discs_.count(); ++ball) {
        if (discs_[ball].isInside()) {
            const Motion motion = discs_.motionOf(ball, now_);
            ++eventCount_;
            kick(ball, motion.position,
                 {discs_.traitsOf(ball), -motion.velocity, -discs_.turnOf(ball, now_).spin}, 0,
                 EventKind::Reverse, {});
        }
    }
    for (std::uint32_t ball = 0; ball < discs_.count(); ++ball) {
        if (discs_[ball].isInside()) {
            planner_.plan(discs_, ball, now_);
        }
    }
}

bool Scheduler::isListed(std::uint32_t ball) const {
    return events_ != nullptr && (!listed_ || std::ranges::count(*listed_, ball) > 0);
}

void Scheduler::listOnly(std::span<const std::size_t> balls) {
    listed_.emplace(balls.begin(), balls.end());
}

void Scheduler::moveEpoch() {
    const double span = std::floor(now_ / epochLength_) * epochLength_;
    discs_.moveEpoch(span);
    planner_.moveEpoch(span);
    now_ -= span;
    headway_ -= span;
}

void Scheduler::stopAtStandstill(std::uint32_t ball) {
    const bool collapses = restitution_ < 1 && elasticTime_ < 1e-6 * epochLength_;
    stop(Core::tr("{} and its neighbours have collided a million times in next to no time, so their motion "
                  "has no answer. {}",
                  whereIs(discs_, ball, now_),
                  collapses ? Core::tr("Raise the elastic time, or leave them more room.")
                            : Core::tr("Rigid balls cannot give way: leave them more room.")));
}

void Scheduler::stop(const std::string& reason) {
    stopReason_ = reason;
    throw RunStopped(reason);
}

} // namespace bouncelab::arena
