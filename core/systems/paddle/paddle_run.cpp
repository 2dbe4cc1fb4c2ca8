#include "core/systems/paddle/paddle_run.h"

#include "core/engine/flight_ledger.h"
#include "core/engine/mixable_flow.h"
#include "core/systems/paddle/step.h"
#include "core/systems/paddle/transitions.h"

namespace bouncelab::paddle {
namespace {

template <class T>
using StateOf = std::array<T, 6>;

Kind kindOf(Tether tether) {
    if (tether == Tether::Held) {
        return Kind::Hold;
    }
    return tether == Tether::Taut ? Kind::Taut : Kind::Slack;
}

/// A chain of steps. Each is planned from the end of the last, whatever times are asked for.
template <class T>
class Run {
public:
    Run(const Setup& setup, const StateOf<T>& start)
        : setup_(setup), startTilt_(setup.tilt(setup.start[Angle])), time_(setup.startTime) {
        body_ = {start[X],  start[Y] - setup.paddleHeight(time_),    deviationOf(start[Angle]) + startTilt_,
                 start[Vx], start[Vy] - setup.paddleVelocity(time_), start[Spin]};
        body_.when = {time_};
        body_.phase = std::remainder(setup.omega * time_, 2 * std::numbers::pi);
        Transitions<T>(setup_, body_).begin();
        plan();
    }

    bool advanceTo(double t, Budget budget, std::vector<Event>* events) {
        return advanceTo(t, budget, [&] { takeStep(events); });
    }

    /// Leaves each step to `pass`, which must call takeStep().
    template <std::invocable Pass>
    bool advanceTo(double t, Budget budget, const Pass& pass) {
        for (Budget spent = 0; body_.when.time + (body_.when.remainder + plain(step_.length())) <= t;
             ++spent) {
            if (spent > 0 && spent >= budget) {
                time_ = body_.when.time;
                return false;
            }
            pass();
        }
        time_ = t;
        return true;
    }

    void takeStep(std::vector<Event>* events) {
        body_ = step_.follow(setup_, body_, step_.length());
        time_ = body_.when.time;
        if (step_.ending() != Ending::Nothing) {
            handle(step_.ending(), events);
        }
        plan();
    }

    /// Replaces the deviation, right after a step.
    void deviateBy(const State& deviation) {
        for (std::size_t column = 0; column < deviation.size(); ++column) {
            (body_.*deviatingParts[column]).change = deviation[column];
        }
        body_.delay.change = 0;
        plan();
    }

    void subtractDeviation(const Run& other, double share) {
        for (T Body<T>::* part : deviatingParts) {
            (body_.*part).change -= share * (other.body_.*part).change;
        }
        plan();
    }

    [[nodiscard]] bool isInContact() const { return body_.contact != Contact::Free; }
    [[nodiscard]] bool touchesNext() const { return step_.ending() == Ending::Touch; }
    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] std::uint64_t eventCount() const { return eventCount_; }
    [[nodiscard]] double logScale() const { return logScale_; }
    [[nodiscard]] StateOf<T> state() const { return stateOf(now()); }

    [[nodiscard]] Sample sample() const {
        Sample sample = sampleOf(now());
        sample.t = time_;
        if (time_ == setup_.startTime && eventCount_ == 0) {
            sample.state = setup_.start; // The way to the paddle's frame and back would round it.
        }
        return sample;
    }

private:
    static constexpr std::array deviatingParts{&Body<T>::x,    &Body<T>::height, &Body<T>::tilt,
                                               &Body<T>::vx,   &Body<T>::climb,  &Body<T>::spin,
                                               &Body<T>::delay};

    [[nodiscard]] Body<T> now() const {
        const double s = timeBetween(body_.when, time_);
        return step_.follow(setup_, body_, s - body_.delay);
    }

    [[nodiscard]] StateOf<T> stateOf(const Body<T>& body) const {
        const auto [height, velocity] = paddleMotion(setup_, body);
        const T turned = (body.tilt - startTilt_) + body.turns * 2 * setup_.halfAngle;
        return {body.x,  body.height + height,  turned + setup_.start[Angle],
                body.vx, body.climb + velocity, body.spin};
    }

    [[nodiscard]] Sample sampleOf(const Body<T>& body) const {
        State state;
        // Adding 0 turns −0 into 0.
        std::ranges::transform(stateOf(body), state.begin(),
                               [](const T& entry) { return plain(entry) + 0.0; });
        const double twiceKinetic =
            state[Vx] * state[Vx] + state[Vy] * state[Vy] + setup_.gyration * state[Spin] * state[Spin];
        const double elastic =
            body.tether == Tether::Taut ? setup_.tetherPotential(std::sqrt(plain(body.lengthSquared()))) : 0;
        const double mass = setup_.mass;
        return {
            body.when.time,
            state,
            {mass * twiceKinetic / 2, mass * setup_.gravity * state[Y], mass * elastic, mass * body.work}};
    }

    void handle(Ending ending, std::vector<Event>* events) {
        const Body<T> before = body_;
        std::optional<Kind> contactEvent;
        if (ending == Ending::Touch) {
            contactEvent = Transitions<T>(setup_, body_).touch();
        } else if (ending == Ending::Lift) {
            body_.contact = Contact::Free;
            contactEvent = Kind::Lift;
        } else if (ending == Ending::CrossSlackLength) {
            Transitions<T>(setup_, body_).crossSlackLength();
        } else {
            body_.tether = ending == Ending::LoseHold ? Tether::Slack : Tether::Taut;
        }

        if (contactEvent) {
            report(*contactEvent, before, events);
        }
        if (body_.tether != before.tether) {
            report(kindOf(body_.tether), contactEvent ? body_ : before, events);
        }
    }

    void report(Kind kind, const Body<T>& before, std::vector<Event>* events) {
        ++eventCount_;
        if (events != nullptr) {
            events->push_back({0, static_cast<std::size_t>(kind), sampleOf(before), sampleOf(body_)});
        }
    }

    void plan() {
        if constexpr (std::is_same_v<T, Dual>) {
            rescaleDeviation();
        }
        step_.plan(setup_, body_);
    }

    /// Keeps the deviation near 1, by powers of two so that nothing is rounded.
    void rescaleDeviation() {
        double largest = 0;
        for (T Body<T>::* part : deviatingParts) {
            largest = std::max(largest, std::abs((body_.*part).change));
        }
        if (largest > 0x1p32 || (largest > 0 && largest < 0x1p-32)) {
            const int exponent = std::ilogb(largest);
            for (T Body<T>::* part : deviatingParts) {
                (body_.*part).change = std::scalbn((body_.*part).change, -exponent);
            }
            logScale_ += exponent * std::numbers::ln2;
        }
    }

    Setup setup_;
    double startTilt_;
    Body<T> body_; ///< At the start of the step.
    Step<T> step_;
    double time_;
    double logScale_ = 0;
    std::uint64_t eventCount_ = 0;
};

class PaddleSimulation final : public Simulation {
public:
    explicit PaddleSimulation(const Setup& setup) : run_(setup, setup.start) {}

    bool advanceTo(double t, Budget budget, std::vector<Event>* events) override {
        return run_.advanceTo(t, budget, events);
    }
    [[nodiscard]] double time() const override { return run_.time(); }
    [[nodiscard]] std::uint64_t eventCount() const override { return run_.eventCount(); }
    [[nodiscard]] std::unique_ptr<Simulation> clone() const override {
        return std::make_unique<PaddleSimulation>(*this);
    }
    [[nodiscard]] Sample sample(std::size_t /*body*/) const override { return run_.sample(); }

private:
    Run<double> run_;
};

Deviation deviationIn(const Run<Dual>& run) {
    Deviation deviation{.logScale = run.logScale()};
    std::ranges::transform(run.state(), deviation.direction.begin(), &Dual::change);
    return deviation;
}

/// A run whose deviation starts afresh at each lift. Contact spares the sideways part of a deviation, and on
/// the axis that part alone would never show what the flights do to the others.
class RenewedRun {
public:
    RenewedRun(const Setup& setup, const StateOf<Dual>& start)
        : run_(setup, start), first_(deviationIn(run_)), ledger_(first_) {
        if (run_.isInContact()) {
            std::ranges::transform(start, first_.direction.begin(), &Dual::change);
            ledger_.beginContact(0, first_);
        }
    }

    bool advanceTo(double t, Budget budget) {
        return run_.advanceTo(t, budget, [this] {
            const Deviation before = run_.touchesNext() ? deviationIn(run_) : Deviation{};
            run_.takeStep(nullptr);
            if (run_.isInContact() && ledger_.isFlying()) {
                ledger_.beginContact(run_.time(), before);
            } else if (!run_.isInContact() && !ledger_.isFlying()) {
                run_.deviateBy(first_.direction);
                ledger_.endContact(run_.time(), deviationIn(run_));
            }
        });
    }

    [[nodiscard]] Flights flights() const { return ledger_.upTo(run_.time(), deviationIn(run_)); }

private:
    Run<Dual> run_;
    Deviation first_;
    FlightLedger ledger_;
};

class PaddleTangentFlow final : public MixableFlow {
public:
    PaddleTangentFlow(const Setup& setup, const StateOf<Dual>& start)
        : run_(setup, start), renewed_(setup, start), startLog_(deviationIn(run_).logSize()),
          hasTouched_(run_.isInContact()) {}

    bool advanceTo(double t, Budget budget) override {
        const auto pass = [this] {
            run_.takeStep(nullptr);
            hasTouched_ = hasTouched_ || run_.isInContact();
        };
        // Until the first contact the two runs are one, so the second stays at the start.
        return run_.advanceTo(t, budget, pass) && (!hasTouched_ || renewed_.advanceTo(t, budget));
    }

    [[nodiscard]] Sample sample() const override { return run_.sample(); }
    [[nodiscard]] Deviation deviation() const override { return deviationIn(run_); }

    [[nodiscard]] Flights flights() const override {
        return hasTouched_ ? renewed_.flights()
                           : Flights{.time = run_.time(), .logGrowth = deviation().logSize() - startLog_};
    }

    void subtract(const MixableFlow& other, double share) override {
        run_.subtractDeviation(static_cast<const PaddleTangentFlow&>(other).run_, share);
    }

private:
    Run<Dual> run_;
    RenewedRun renewed_;
    double startLog_;
    bool hasTouched_;
};

} // namespace

std::unique_ptr<Simulation> makeSimulation(const Setup& setup) {
    return std::make_unique<PaddleSimulation>(setup);
}

std::unique_ptr<TangentFlow> makeTangentFlow(const Setup& setup, const State& deviation) {
    StateOf<Dual> start;
    std::ranges::transform(setup.start, deviation, start.begin(),
                           [](double value, double change) { return Dual(value, change); });
    return std::make_unique<PaddleTangentFlow>(setup, start);
}

} // namespace bouncelab::paddle
