#include "core/systems/swing/swing_run.h"

#include "core/base/errors.h"
#include "core/engine/flight_ledger.h"
#include "core/math/dual.h"
#include "core/math/event_finder.h"
#include "core/systems/swing/orbit.h"

namespace bouncelab::swing {
namespace {

class SwingRun final : public Simulation {
public:
    SwingRun(const Pendulum& pendulum, const Sample& start, std::optional<Vector3> watched)
        : pendulum_(pendulum), orbit_(pendulum, start.t, start.state), watched_(std::move(watched)),
          time_(start.t) {
        if (watched_) {
            side_ = watched_->dot(spatial::centreOf(start.state)) < 0 ? -1 : 1;
            lookAhead();
        }
    }

    bool advanceTo(double t, Budget budget, std::vector<Event>* events) override {
        for (Budget spent = 0; orbit_.end() <= t; ++spent) {
            if (spent > budget) {
                return false;
            }
            time_ = orbit_.end();
            orbit_.goOnFrom(orbit_.atEnd());
            if (endsOnAxis_) {
                passAxis(events);
            }
            if (watched_) {
                lookAhead();
            }
        }
        time_ = t;
        return true;
    }

    [[nodiscard]] double time() const override { return time_; }
    [[nodiscard]] std::uint64_t eventCount() const override { return crossings_; }
    [[nodiscard]] std::unique_ptr<Simulation> clone() const override {
        return std::make_unique<SwingRun>(*this);
    }
    [[nodiscard]] Sample sample(std::size_t /*body*/) const override {
        const State state = orbit_.at(time_);
        return {time_, state, pendulum_.energyOf(state)};
    }

private:
    void lookAhead() {
        Series<double> aside{};
        for (std::size_t k = 0; k < aside.size(); ++k) {
            aside[k] = side_ * (watched_->x() * orbit_.coordinate(spatial::X)[k] +
                                watched_->z() * orbit_.coordinate(spatial::Z)[k]);
        }
        const std::optional<double> crossing = firstCrossing(aside, orbit_.stepLength());
        endsOnAxis_ = crossing.has_value();
        orbit_.endStepAt(crossing.value_or(orbit_.stepLength()));
    }

    void passAxis(std::vector<Event>* events) {
        side_ = -side_;
        if (side_ > 0) {
            ++crossings_;
            if (events != nullptr) {
                events->push_back({.before = sample(0), .after = sample(0)});
            }
        }
    }

    Pendulum pendulum_;
    Orbit<double> orbit_;
    std::optional<Vector3> watched_;
    double side_ = 1;
    bool endsOnAxis_ = false;
    double time_;
    std::uint64_t crossings_ = 0;
};

class SwingFlow final : public TangentFlow {
public:
    SwingFlow(const Pendulum& pendulum, const Orbit<Dual>::Values& start, const State& deviation)
        : pendulum_(pendulum), orbit_(pendulum, 0, start), ledger_({deviation}) {}

    bool advanceTo(double t, Budget budget) override {
        for (Budget spent = 0; orbit_.end() <= t; ++spent) {
            if (spent > budget) {
                return false;
            }
            if (orbit_.passesPivot()) {
                throw RunStopped(
                    Core::tr("The ball goes through the pivot, where small differences have no one fate."));
            }
            Orbit<Dual>::Values state = orbit_.atEnd();
            const double size =
                std::abs(std::ranges::max(state, {}, [](Dual part) { return std::abs(part.change); }).change);
            if (size > 1e20 || (size > 0 && size < 1e-20)) {
                std::ranges::for_each(state, [&](Dual& part) { part.change /= size; });
                logScale_ += std::log(size);
            }
            time_ = orbit_.end();
            orbit_.goOnFrom(state);
        }
        time_ = t;
        return true;
    }

    [[nodiscard]] Sample sample() const override {
        const State state = partOf(&Dual::value);
        return {time_, state, pendulum_.energyOf(state)};
    }
    [[nodiscard]] Deviation deviation() const override { return {partOf(&Dual::change), logScale_}; }
    [[nodiscard]] Flights flights() const override { return ledger_.upTo(time_, deviation()); }

private:
    [[nodiscard]] State partOf(double Dual::* part) const {
        State state{};
        std::ranges::transform(orbit_.at(time_), state.begin(), part);
        return state;
    }

    Pendulum pendulum_;
    Orbit<Dual> orbit_;
    FlightLedger ledger_;
    double logScale_ = 0;
    double time_ = 0;
};

} // namespace

std::unique_ptr<Simulation> makeSimulation(const Pendulum& pendulum, const State& start) {
    return std::make_unique<SwingRun>(pendulum, Sample{0, start}, std::nullopt);
}

std::unique_ptr<Simulation> makeWatcher(const Pendulum& pendulum, const Sample& start, const Vector3& way) {
    return std::make_unique<SwingRun>(pendulum, start, way);
}

std::unique_ptr<TangentFlow> makeTangentFlow(const Pendulum& pendulum, const State& start,
                                             const State& deviation) {
    Orbit<Dual>::Values both;
    std::ranges::transform(start, deviation, both.begin(),
                           [](double value, double change) { return Dual(value, change); });
    return std::make_unique<SwingFlow>(pendulum, both, deviation);
}

} // namespace bouncelab::swing
