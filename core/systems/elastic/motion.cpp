#include "core/systems/elastic/motion.h"

#include "core/engine/errors.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bouncelab {
namespace {

/// Calls `pass` for each piece that ends by `t`, within the budget, and keeps `time` up with it.
template <class Pass>
bool passPieces(const Motion& motion, double t, Budget budget, double& time, const Pass& pass) {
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
    explicit PiecewiseSimulation(std::unique_ptr<Motion> motion) : motion_(std::move(motion)) {}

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

    void positions(std::span<Point> out) const override {
        std::ranges::fill(out, Point{0, sample(0).state[0]});
    }

private:
    std::unique_ptr<Motion> motion_;
    double time_ = 0;
    std::uint64_t eventCount_ = 0;
};

Deviation carry(const Jacobian& map, const Deviation& from) {
    const double height = map.hh * from.direction[0] + map.hv * from.direction[1];
    const double velocity = map.vh * from.direction[0] + map.vv * from.direction[1];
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
    PiecewiseTangent(std::unique_ptr<Motion> motion, const State& deviation)
        : motion_(std::move(motion)), atPieceStart_{deviation, 0} {}

    bool advanceTo(double t, Budget budget) override {
        return passPieces(*motion_, t, budget, time_, [&] {
            Jacobian across;
            motion_->next(&across);
            atPieceStart_ = carry(across, atPieceStart_);
        });
    }

    [[nodiscard]] Sample sample() const override { return motion_->at(time_); }
    [[nodiscard]] Deviation deviation() const override { return carry(motion_->flow(time_), atPieceStart_); }

private:
    std::unique_ptr<Motion> motion_;
    Deviation atPieceStart_;
    double time_ = 0;
};

Extent extentOf(const Sample& sample) {
    return {{sample.state[0], sample.state[0]}, std::abs(sample.state[1]), sample.energy.elastic};
}

} // namespace

Jacobian operator*(const Jacobian& second, const Jacobian& first) {
    return {second.hh * first.hh + second.hv * first.vh, second.hh * first.hv + second.hv * first.vv,
            second.vh * first.hh + second.vv * first.vh, second.vh * first.hv + second.vv * first.vv,
            second.logScale + first.logScale};
}

std::unique_ptr<Simulation> simulate(std::unique_ptr<Motion> motion) {
    return std::make_unique<PiecewiseSimulation>(std::move(motion));
}

std::unique_ptr<TangentFlow> followDeviation(std::unique_ptr<Motion> motion, const State& deviation) {
    return std::make_unique<PiecewiseTangent>(std::move(motion), deviation);
}

void Extent::include(const Extent& other) {
    heights = {std::min(heights.low, other.heights.low), std::max(heights.high, other.heights.high)};
    speed = std::max(speed, other.speed);
    elasticEnergy = std::max(elasticEnergy, other.elasticEnergy);
}

Extent survey(Motion& motion, double duration, double timeScale) {
    constexpr int earlyLooks = 200;
    constexpr int lateLooks = 800;
    int piecesLeft = 4000;
    // Without a drive the first swings are the widest, so they get a close look. Later looks are jittered,
    // so that they cannot keep in step with a period.
    const double early = 3 * timeScale;
    const double late = std::max(duration - early, 0.0);
    const auto lookTime = [&](int look) {
        const double jitter = std::fmod(look * std::numbers::phi, 1.0);
        return look < earlyLooks ? early * look / earlyLooks
                                 : early + late * (look - earlyLooks + jitter) / lateLooks;
    };
    Extent extent = extentOf(motion.at(0));
    double pieceStart = 0;
    try {
        for (int look = 0; look < earlyLooks + lateLooks && piecesLeft > 0;) {
            if (const double t = lookTime(look), end = motion.end(); t < end) {
                extent.include(extentOf(motion.at(t)));
                ++look;
            } else {
                // A brief contact is deepest near its middle.
                extent.include(extentOf(motion.at((pieceStart + end) / 2)));
                if (const std::optional<Event> event = motion.next(nullptr)) {
                    extent.include(extentOf(event->before));
                }
                pieceStart = end;
                --piecesLeft;
            }
        }
    } catch (const RunStopped&) {
        return extent;
    }
    return extent;
}

} // namespace bouncelab
