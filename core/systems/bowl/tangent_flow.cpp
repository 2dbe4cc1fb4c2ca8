#include "core/engine/flight_ledger.h"
#include "core/systems/bowl/bowl_instruments.h"
#include "core/systems/bowl/solver.h"
#include "core/systems/bowl/trips.h"

namespace bouncelab::bowl {
namespace {

/// The solver run on dual numbers. Times of events carry derivatives too, which gives the jump at each one.
class BowlTangent final : public TangentFlow {
public:
    BowlTangent(const Setup& setup, std::size_t ball, const State& deviation)
        : vessel_(vesselOf<Dual>(setup)), ball_(ballAtStart(setup, Dual(setup.startX(ball)))),
          ledger_({deviation, 0}) {
        ball_.motion.x.change = deviation[0];
        ball_.motion.y.change = deviation[1];
        ball_.motion.vx.change = deviation[2];
        ball_.motion.vy.change = deviation[3];
        rescale();
    }

    bool advanceTo(double t, Budget budget) override {
        Kinematics<Dual> before{};
        for (Budget work = 0; ball_.due() <= t;) {
            if (work > 0 && work >= budget) {
                return false;
            }
            work += costOf(ball_.next);
            if (ledger_.isFlying() && ball_.next > Next::Touch) {
                ledger_.beginContact(plain(ball_.due()), deviationAt(plain(ball_.since.time)));
            }
            const bool lifts = takeStep(vessel_, ball_, before) == EventKind::Lift;
            rescale();
            if (lifts) {
                ledger_.endContact(plain(ball_.since.time), deviationAt(plain(ball_.since.time)));
            }
        }
        time_ = t;
        return true;
    }

    [[nodiscard]] Sample sample() const override {
        return sampleOf(vessel_, motionAt(vessel_, ball_, time_), time_);
    }

    [[nodiscard]] Deviation deviation() const override { return deviationAt(time_); }

    [[nodiscard]] Flights flights() const override {
        Flights flights = ledger_.upTo(time_, deviation());
        flights.areOver = ball_.next == Next::Nothing;
        return flights;
    }

    /// Nothing unless a routine event is due, which the ledger need not hear of.
    [[nodiscard]] std::optional<Trip<Dual>> tripTo(double t, std::size_t steps) const {
        return isRoutine(ball_.next) && ball_.due() <= t
                   ? std::optional(Trip<Dual>{&vessel_, ball_, t, steps})
                   : std::nullopt;
    }

    void endTrip(const Trip<Dual>& trip) {
        ball_ = trip.ball;
        rescale();
    }

private:
    [[nodiscard]] Deviation deviationAt(double t) const {
        const Kinematics<Dual> m = motionAt(vessel_, ball_, t);
        const double size = std::sqrt(m.x.change * m.x.change + m.y.change * m.y.change +
                                      m.vx.change * m.vx.change + m.vy.change * m.vy.change);
        if (size == 0) {
            return {};
        }
        return {{m.x.change / size, m.y.change / size, m.vx.change / size, m.vy.change / size},
                std::log(size) + static_cast<double>(exponent_) * std::log(2.0)};
    }

    void rescale() {
        Kinematics<Dual>& m = ball_.motion;
        if (!(ball_.wait < never)) {
            ball_.wait.change = 0;
        }
        const std::array parts{&m.x,       &m.y, &m.vx, &m.vy, &ball_.since.time, &ball_.since.remainder,
                               &ball_.wait};
        double largest = 0;
        for (const Dual* part : parts) {
            largest = std::max(largest, std::abs(part->change));
        }
        if (largest > greatestDerivative || (largest > 0 && largest < 1 / greatestDerivative)) {
            const int shift = std::ilogb(largest);
            exponent_ += shift;
            for (Dual* part : parts) {
                part->change = std::ldexp(part->change, -shift);
            }
        }
    }

    Vessel<Dual> vessel_;
    Ball<Dual> ball_;
    FlightLedger ledger_;
    double time_ = 0;
    std::int64_t exponent_ = 0; ///< The true derivatives are 2^exponent times those held.
};

} // namespace

std::unique_ptr<TangentFlow> makeTangentFlow(const Setup& setup, std::size_t ball, const State& deviation) {
    return std::make_unique<BowlTangent>(setup, ball, deviation);
}

void deviateTogether(std::span<const FlowGoal> goals, std::size_t steps) {
    std::vector<BowlTangent*> flows;
    std::vector<Trip<Dual>> trips;
    std::vector<Trip<Dual>*> pointers;
    flows.reserve(goals.size());
    trips.reserve(goals.size());
    pointers.reserve(goals.size());
    for (const auto [run, t] : goals) {
        auto* flow = dynamic_cast<BowlTangent*>(run);
        if (const auto trip = flow != nullptr ? flow->tripTo(t, steps) : std::nullopt) {
            flows.push_back(flow);
            pointers.push_back(&trips.emplace_back(*trip));
        }
    }
    bounceTrips(pointers);
    for (std::size_t i = 0; i < trips.size(); ++i) {
        flows[i]->endTrip(trips[i]);
    }
}

} // namespace bouncelab::bowl
