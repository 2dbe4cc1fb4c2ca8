#include "core/base/errors.h"
#include "core/systems/arena/arena_instruments.h"
#include "core/systems/arena/deviating_ball.h"
#include "core/systems/arena/faults.h"

namespace bouncelab::arena {
namespace {

class ArenaTangent final : public TangentFlow {
public:
    ArenaTangent(const Parameters& parameters, std::size_t number, const State& deviation)
        : setup_(parameters), number_(number), fault_(faultSentence(setup_)),
          vectors_(*setup_.world, setup_.starts.largestRadius()),
          traced_(*setup_.world, setup_.ballAtStart(number), setup_.starts.traits(number), deviation) {}

    bool advanceTo(double t, Budget budget) override {
        if (!fault_.empty()) {
            throw RunStopped(fault_);
        }
        for (Budget work = 0; traced_.ball().due <= t; ++work) {
            if (work > 0 && work >= budget) {
                return false;
            }
            traced_.step();
        }
        if (traced_.ball().mode == Mode::Stuck) {
            setup_.stopFor(number_, traced_.ball());
        }
        time_ = t;
        return true;
    }

    [[nodiscard]] Sample sample() const override { return setup_.sampleAt(number_, traced_.ball(), time_); }
    [[nodiscard]] Deviation deviation() const override { return traced_.deviationAt(time_); }
    [[nodiscard]] Flights flights() const override { return traced_.flightsAt(time_); }

    /// Nothing unless vectors suit the ball.
    [[nodiscard]] std::optional<Trip> tripTo(double t, std::size_t bounces) {
        const bool suits = !setup_.starts.isListed() && vectors_.suits(traced_.ball(), t);
        return suits ? std::optional(traced_.tripTo(t, bounces, vectors_)) : std::nullopt;
    }
    void endTrip() { traced_.rescale(); }

private:
    Setup setup_;
    std::size_t number_;
    std::string fault_;
    VectorPath vectors_;
    DeviatingBall traced_;
    double time_ = 0;
};

} // namespace

std::unique_ptr<TangentFlow> makeTangentFlow(const Parameters& parameters, std::size_t ball,
                                             const State& deviation) {
    return std::make_unique<ArenaTangent>(parameters, ball, deviation);
}

void deviateTogether(std::span<const FlowGoal> goals, std::size_t steps) {
    std::vector<ArenaTangent*> flows;
    std::vector<Trip> trips;
    for (const auto [run, t] : goals) {
        auto* flow = dynamic_cast<ArenaTangent*>(run);
        if (const std::optional<Trip> trip = flow != nullptr ? flow->tripTo(t, steps) : std::nullopt) {
            flows.push_back(flow);
            trips.push_back(*trip);
        }
    }
    VectorPath::advance(trips);
    std::ranges::for_each(flows, &ArenaTangent::endTrip);
}

} // namespace bouncelab::arena
