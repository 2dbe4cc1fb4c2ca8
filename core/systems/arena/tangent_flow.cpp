#include "core/base/errors.h"
#include "core/systems/arena/arena_instruments.h"
#include "core/systems/arena/deviating_ball.h"
#include "core/systems/arena/faults.h"

namespace bouncelab::arena {
namespace {

class ArenaTangent final : public TangentFlow {
public:
    ArenaTangent(const Parameters& parameters, std::size_t number, const State& deviation)
        : setup_(parameters), number_(number), fault_(faultSentence(parameters)),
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

private:
    Setup setup_;
    std::size_t number_;
    std::string fault_;
    DeviatingBall traced_;
    double time_ = 0;
};

} // namespace

std::unique_ptr<TangentFlow> makeTangentFlow(const Parameters& parameters, std::size_t ball,
                                             const State& deviation) {
    return std::make_unique<ArenaTangent>(parameters, ball, deviation);
}

} // namespace bouncelab::arena
