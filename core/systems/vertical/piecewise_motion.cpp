#include "core/systems/vertical/piecewise_motion.h"

#include "core/engine/flight_ledger.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// Calls `pass` for each piece that ends by `t`, within the budget, and keeps `time` up with it.
template <class Pass>
bool passPieces(const PiecewiseMotion& motion, double t, Budget budget, double& time, const Pass& pass) {
    for (Budget left = std::max<Budget>(budget, 1); motion.end() <= t; --left) {
        if (left == 0) {
            return false;
        }
        const double end = motion.end();
        pass();
        time = end;
    }
    time = t;
    return true;
}

class PiecewiseSimulation final : public Simulation {
public:
    explicit PiecewiseSimulation(std::unique_ptr<PiecewiseMotion> motion) : motion_(std::move(motion)) {}

    bool advanceTo(double t, Budget budget, std::vector<Event>* events) override {
        return passPieces(*motion_, t, budget, time_, [&] {
            if (const std::optional<Event> event = motion_->next(nullptr)) {
                ++eventCount_;
                if (events != nullptr) {
                    events->push_back(*event);
                }
            }
        });
    }

    [[nodiscard]] double time() const override { return time_; }
    [[nodiscard]] std::uint64_t eventCount() const override { return eventCount_; }
    [[nodiscard]] Sample sample(std::size_t /*body*/) const override { return motion_->at(time_); }

    [[nodiscard]] std::unique_ptr<Simulation> clone() const override {
        auto copy = std::make_unique<PiecewiseSimulation>(motion_->clone());
        copy->time_ = time_;
        copy->eventCount_ = eventCount_;
        return copy;
    }

    PiecewiseMotion& motion() { return *motion_; }

private:
    std::unique_ptr<PiecewiseMotion> motion_;
    double time_ = 0;
    std::uint64_t eventCount_ = 0;
};

Eigen::Matrix2d matrixOf(const Jacobian& map) {
    return Eigen::Matrix2d{{map.hh, map.hv}, {map.vh, map.vv}};
}

Deviation carry(const Jacobian& map, const Deviation& from) {
    const Eigen::Vector2d image = matrixOf(map) * Eigen::Vector2d(from.direction.data());
    const double height = image[0];
    const double velocity = image[1];
    const double size = std::hypot(height, velocity);
    // An impact that only grazes has no derivative, and its map is not finite: no deviation is defined after
    // it.
    if (size == 0 || !std::isfinite(size)) {
        return {{}, from.logScale};
    }
    return {{height / size, velocity / size}, from.logScale + map.logScale + std::log(size)};
}

class PiecewiseTangent final : public TangentFlow {
public:
    PiecewiseTangent(std::unique_ptr<PiecewiseMotion> motion, const State& deviation)
        : motion_(std::move(motion)), first_{deviation, 0}, atPieceStart_(first_), ledger_(first_) {
        noteContact(0, first_);
    }

    bool advanceTo(double t, Budget budget) override {
        return passPieces(*motion_, t, budget, time_, [&] {
            const double end = motion_->end();
            const Deviation before = atPieceStart_;
            Jacobian across;
            motion_->next(&across);
            atPieceStart_ = carry(across, before);
            noteContact(end, atPieceStart_.direction == State{} ? before : atPieceStart_);
        });
    }

    [[nodiscard]] Sample sample() const override { return motion_->at(time_); }
    [[nodiscard]] Deviation deviation() const override { return isErased_ ? Deviation{} : sinceContact(); }

    [[nodiscard]] Flights flights() const override {
        Flights flights = ledger_.upTo(time_, sinceContact());
        flights.areOver = motion_->isCarried() && motion_->end() == never;
        return flights;
    }

private:
    [[nodiscard]] Deviation sinceContact() const { return carry(motion_->flow(time_), atPieceStart_); }

    void noteContact(double t, const Deviation& latest) {
        if (motion_->isCarried() != ledger_.isFlying()) {
            return;
        }
        if (ledger_.isFlying()) {
            ledger_.beginContact(t, latest);
            isErased_ = true;
        } else {
            atPieceStart_ = first_;
            ledger_.endContact(t, first_);
        }
    }

    std::unique_ptr<PiecewiseMotion> motion_;
    Deviation first_;
    Deviation atPieceStart_; ///< Starts afresh after each contact.
    FlightLedger ledger_;
    bool isErased_ = false;
    double time_ = 0;
};

} // namespace

Jacobian operator*(const Jacobian& second, const Jacobian& first) {
    const Eigen::Matrix2d product = matrixOf(second) * matrixOf(first);
    return {product(0, 0), product(0, 1), product(1, 0), product(1, 1), second.logScale + first.logScale};
}

std::unique_ptr<Simulation> simulate(std::unique_ptr<PiecewiseMotion> motion) {
    return std::make_unique<PiecewiseSimulation>(std::move(motion));
}

PiecewiseMotion* motionOf(Simulation& simulation) {
    auto* piecewise = dynamic_cast<PiecewiseSimulation*>(&simulation);
    return piecewise != nullptr ? &piecewise->motion() : nullptr;
}

std::unique_ptr<TangentFlow> followDeviation(std::unique_ptr<PiecewiseMotion> motion,
                                             const State& deviation) {
    return std::make_unique<PiecewiseTangent>(std::move(motion), deviation);
}

} // namespace bouncelab
