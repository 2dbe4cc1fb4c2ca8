#include "core/systems/floor/floor_motion.h"

#include "core/systems/floor/contact.h"
#include "core/systems/floor/table_search.h"

namespace bouncelab {
namespace {

constexpr Jacobian wipedOut{0, 0, 0, 0};

class FloorMotion final : public PiecewiseMotion {
public:
    explicit FloorMotion(const Floor& floor) : floor_(floor), flight_(floor.air, floor.startVelocity) {
        const FloorState state = floor.at({});
        takeOff_ = {state, floor.startGap, floor.startVelocity - state.velocity};
        if (takeOff_.gap == 0 && takeOff_.speed == 0) {
            ride();
        } else {
            mode_ = Mode::Flying;
            searchFrom(0);
        }
    }

    [[nodiscard]] double end() const override { return end_.time; }

    [[nodiscard]] Sample at(double t) const override {
        const double s = timeBetween(start_, t);
        if (mode_ == Mode::Flying) {
            const Flight::Change change = flight_.after(s);
            return sample(t, takeOff_.floor.height + takeOff_.gap + change.height,
                          flight_.startVelocity() + change.velocity);
        }
        if (mode_ == Mode::InContact) {
            const Contact::Moment now = contact().after(s);
            return {t, {now.height, now.velocity}, {now.velocity * now.velocity / 2, 0, now.elasticEnergy}};
        }
        const FloorState state = s > 0 ? floor_.at({t}) : takeOff_.floor;
        Sample riding = sampleOn(t, state, 0);
        riding.energy.work += floor_.ridingWork(takeOff_.floor, state, s);
        return riding;
    }

    std::optional<Event> next(Jacobian* across) override {
        if (mode_ == Mode::Flying && !lands_) {
            // Only the search goes on. Deviations are still measured from the take-off.
            searchFrom(length_);
            if (across != nullptr) {
                *across = {};
            }
            return std::nullopt;
        }
        if (mode_ == Mode::Flying) {
            return land(across);
        }
        return mode_ == Mode::InContact ? release(across) : endRide(across);
    }

    [[nodiscard]] Jacobian flow(double t) const override {
        const double s = timeBetween(start_, t);
        if (mode_ == Mode::Flying) {
            return flight_.flow(s);
        }
        return mode_ == Mode::InContact ? contact().flow(s) : wipedOut;
    }

    [[nodiscard]] bool isCarried() const override {
        return mode_ == Mode::Chattering || (mode_ == Mode::Riding && length_ > 0);
    }

    [[nodiscard]] std::unique_ptr<PiecewiseMotion> clone() const override {
        return std::make_unique<FloorMotion>(*this);
    }

private:
    /// Chatter is the endless tail of bounces that are each too brief for the clock to show.
    enum class Mode { Flying, InContact, Chattering, Riding };

    [[nodiscard]] Contact contact() const { return {floor_.contactTime, floor_.restitution, arrivalSpeed_}; }

    [[nodiscard]] Sample sample(double t, double height, double velocity) const {
        return {t, {height, velocity}, {velocity * velocity / 2, floor_.air.gravity * height, 0, work_}};
    }

    /// The ball on the floor, leaving it at `speed`.
    [[nodiscard]] Sample sampleOn(double t, const FloorState& state, double speed) const {
        return sample(t, state.height, state.velocity + speed);
    }

    [[nodiscard]] Event event(FloorEvent kind, const Sample& before) const {
        return {0, static_cast<std::size_t>(kind), before,
                sampleOn(start_.time, takeOff_.floor, takeOff_.speed)};
    }

    void endAfter(double length) {
        length_ = length;
        end_ = exactlyLater(start_, length);
    }

    void beginPiece() {
        start_ = end_;
        takeOff_ = {floor_.at(start_), 0, 0};
    }

    void searchFrom(double s) {
        if (floor_.table.moves()) {
            const TableSearch search(floor_, flight_, takeOff_);
            const SearchResult found = search.search(s);
            lands_ = found.crossed;
            arrivalSpeed_ = lands_ ? std::max(-search.gap(found.time).slope, 0.0) : 0;
            endAfter(found.time);
        } else {
            const Flight::Arrival arrival = flight_.fall(takeOff_.gap);
            lands_ = true;
            arrivalSpeed_ = arrival.speed;
            endAfter(arrival.time);
        }
    }

    void fly() {
        mode_ = Mode::Flying;
        flight_ = Flight(floor_.air, takeOff_.floor.velocity + takeOff_.speed);
        searchFrom(0);
    }

    void ride() {
        mode_ = Mode::Riding;
        endAfter(floor_.untilLift(takeOff_.floor.turns));
    }

    /// Sends the ball on from an impact. Returns false if it comes to rest.
    bool rebound() {
        const double speed = floor_.restitution * arrivalSpeed_;
        if (speed * speed / (2 * floor_.air.gravity) <= floor_.stopHeight) {
            ride();
            return false;
        }
        takeOff_.speed = speed;
        const double pull = takeOff_.floor.acceleration - floor_.air.acceleration(takeOff_.floor.velocity);
        if (2 * speed > 4 * std::numeric_limits<double>::epsilon() * start_.time * pull) {
            fly();
            return true;
        }
        // The flights that remain form a geometric series. Where that has no end (each contact takes its
        // time, no speed is lost, or the table drops away first), the ball is as good as at rest already.
        const double remaining = 2 * speed / pull / (1 - floor_.restitution);
        if (floor_.contactTime == 0 && remaining < floor_.untilLift(takeOff_.floor.turns)) {
            mode_ = Mode::Chattering;
            endAfter(remaining);
            return true;
        }
        takeOff_.speed = 0;
        ride();
        return false;
    }

    Event land(Jacobian* across) {
        const Jacobian flown = across != nullptr ? flight_.flow(length_) : Jacobian{};
        beginPiece();
        const double arrival = arrivalSpeed_;
        const Sample before = sampleOn(start_.time, takeOff_.floor, -arrival);
        if (floor_.contactTime > 0) {
            mode_ = Mode::InContact;
            endAfter(floor_.contactTime);
            if (across != nullptr) {
                *across = contact().entry(floor_.air.acceleration(-arrival)) * flown;
            }
            return {0, static_cast<std::size_t>(FloorEvent::Touch), before, before};
        }
        const bool bounces = rebound();
        work_ += (arrival + takeOff_.speed) * takeOff_.floor.velocity;
        if (across != nullptr) {
            *across = impactJump(arrival, bounces ? floor_.restitution : 0) * flown;
        }
        return event(bounces ? FloorEvent::Bounce : FloorEvent::Rest, before);
    }

    /// A deviation δh delays the impact by δh/arrival, during which the one ball still falls, the other
    /// already rises, and the table's velocity changes.
    [[nodiscard]] Jacobian impactJump(double arrival, double restitution) const {
        const FloorState& state = takeOff_.floor;
        const double lag = (1 + restitution) * state.acceleration -
                           restitution * floor_.air.acceleration(state.velocity - arrival) -
                           floor_.air.acceleration(state.velocity + takeOff_.speed);
        return {-restitution, 0, lag / arrival, -restitution};
    }

    Event release(Jacobian* across) {
        const Contact ended = contact();
        const double speed = ended.restitution * ended.speed;
        beginPiece();
        const Sample before = sampleOn(start_.time, takeOff_.floor, speed);
        const bool bounces = rebound();
        if (across != nullptr) {
            *across = bounces ? ended.exit(floor_.air.acceleration(speed)) : wipedOut;
        }
        return event(bounces ? FloorEvent::Release : FloorEvent::Rest, before);
    }

    Event endRide(Jacobian* across) {
        if (across != nullptr) {
            // A ball that lands while the table drops away leaves at once, and keeps its deviation.
            *across = length_ == 0 ? Jacobian{} : wipedOut;
        }
        const FloorState from = takeOff_.floor;
        beginPiece();
        work_ += floor_.ridingWork(from, takeOff_.floor, length_);
        const Sample before = sampleOn(start_.time, takeOff_.floor, 0);
        if (mode_ == Mode::Chattering) {
            ride();
            return event(FloorEvent::Rest, before);
        }
        fly();
        return event(FloorEvent::Lift, before);
    }

    Floor floor_;
    Mode mode_ = Mode::Riding;
    Instant start_;
    Instant end_;
    double length_ = 0; ///< From start_ to end_.
    TakeOff takeOff_;   ///< The state at start_.
    Flight flight_;
    bool lands_ = false;      ///< False while the flight is only known to be clear up to end_.
    double arrivalSpeed_ = 0; ///< Relative to the floor, at the coming or the present impact.
    double work_ = 0;         ///< Up to start_.
};

} // namespace

bool isLanding(const Event& event, bool lastingContact) {
    const auto kind = static_cast<FloorEvent>(event.kind);
    if (lastingContact) {
        return kind == FloorEvent::Touch;
    }
    return kind == FloorEvent::Bounce ||
           (kind == FloorEvent::Rest && event.before.state != event.after.state);
}

std::unique_ptr<PiecewiseMotion> floorMotion(const Floor& floor) {
    return std::make_unique<FloorMotion>(floor);
}

} // namespace bouncelab
