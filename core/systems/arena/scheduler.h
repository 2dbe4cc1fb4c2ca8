#pragma once

#include "core/systems/arena/planner.h"

namespace bouncelab::arena {

/// Takes the events of balls that collide, one at a time and in order.
class Scheduler {
public:
    Scheduler(std::shared_ptr<const Setup> setup, std::span<const Point> places);

    /// As Simulation::advanceTo().
    bool advanceTo(double t, Budget budget, std::vector<Event>* events);
    void listOnly(std::span<const std::size_t> balls);

    [[nodiscard]] const Discs& discs() const { return discs_; }
    /// Of the last event.
    [[nodiscard]] double time() const { return discs_.epoch() + now_; }
    [[nodiscard]] std::uint64_t eventCount() const { return eventCount_; }
    [[nodiscard]] const Census& census() const { return census_; }
    /// The sum over all collisions of the impulse times the distance of the centres.
    [[nodiscard]] double virial() const { return virial_; }
    [[nodiscard]] std::size_t footprint() const { return discs_.footprint() + planner_.footprint(); }

private:
    void takeEvent(const EventQueue::Entry& first);
    void release(std::uint32_t ball);
    [[nodiscard]] std::optional<std::uint32_t> occupantAt(std::uint32_t ball);
    void renewShell(std::uint32_t ball);
    [[nodiscard]] bool reachesPiece(const Shell& shell) const;
    void meetPiece(std::uint32_t ball);
    void meet(std::uint32_t ball, std::uint32_t other);
    /// Changes a ball's motion, and lists that as an event if it is wanted.
    void kick(std::uint32_t ball, Point place, const Collider& after, double work, EventKind kind,
              std::optional<std::uint32_t> other);
    void noteCollision(std::uint32_t ball);
    void reverse();
    [[nodiscard]] bool isElastic(std::uint32_t ball) const {
        return now_ - discs_.impactsOf(ball).last < elasticTime_;
    }
    [[nodiscard]] bool isPacked(std::uint32_t ball) const;
    [[nodiscard]] bool isListed(std::uint32_t ball) const;
    void moveEpoch();
    [[noreturn]] void stopAtStandstill(std::uint32_t ball);
    [[noreturn]] void stop(const std::string& reason);

    Discs discs_;
    Planner planner_;
    double restitution_;
    double elasticTime_;
    double epochLength_;
    std::vector<double> reversals_; ///< Those to come, the next at the back.
    double now_ = 0;
    std::uint64_t eventCount_ = 0;
    double virial_ = 0;
    Census census_;
    double headway_ = 0; ///< When time last moved on noticeably.
    std::uint64_t stepsSinceHeadway_ = 0;
    std::string stopReason_;
    std::optional<std::vector<std::size_t>> listed_;
    std::vector<Event>* events_ = nullptr; ///< During an advance.
};

} // namespace bouncelab::arena
