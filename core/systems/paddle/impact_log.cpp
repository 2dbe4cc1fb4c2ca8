#include "core/systems/paddle/impact_log.h"

#include "core/base/translation.h"

#include <cmath>

namespace bouncelab::paddle {
namespace {

class ImpactLog final : public BounceLog {
public:
    explicit ImpactLog(const Setup& setup) : setup_(setup) {}

    [[nodiscard]] std::vector<Quantity> columns() const override {
        return {{"t", Core::phrase("Time"), "s"},
                {"interval", Core::phrase("Since last"), "s"},
                {"vertex", Core::phrase("Vertex"), ""},
                {"x", Core::phrase("Impact at x"), "m"},
                {"speed_in", Core::phrase("Speed in"), "m/s"},
                {"speed_out", Core::phrase("Speed out"), "m/s"},
                {"paddle_velocity", Core::phrase("Paddle velocity"), "m/s"},
                {"impulse", Core::phrase("Impulse"), "N·s"},
                {"spin", Core::phrase("Spin after"), "rad/s"},
                {"energy", Core::phrase("Energy after"), "J"}};
    }

    std::optional<std::vector<double>> add(const Event& event) override {
        if (!isLanding(event)) {
            return std::nullopt;
        }
        const double t = event.after.t;
        const State& before = event.before.state;
        const State& after = event.after.state;
        const double paddleVelocity = setup_.paddleVelocity(t);
        const auto rise = [&](const State& state, std::size_t index) {
            return state[Vy] + (setup_.vertex(state, index).x - state[X]) * state[Spin] - paddleVelocity;
        };
        // Of two vertices that land together, the row is for the faster.
        std::size_t struck = 0;
        double speedIn = -HUGE_VAL;
        for (std::size_t index = 0; index < setup_.sides; ++index) {
            if (setup_.isLowest(after, index) && -rise(before, index) > speedIn) {
                struck = index;
                speedIn = -rise(before, index);
            }
        }
        const double interval = t - lastTime_;
        lastTime_ = t;
        return std::vector{t,
                           interval,
                           static_cast<double>(struck),
                           setup_.vertex(after, struck).x,
                           speedIn,
                           static_cast<Kind>(event.kind) == Kind::Rest ? 0 : rise(after, struck),
                           paddleVelocity,
                           setup_.mass * (after[Vy] - before[Vy]),
                           after[Spin],
                           event.after.energy.total()};
    }

private:
    Setup setup_;
    double lastTime_ = std::nan("");
};

} // namespace

std::unique_ptr<BounceLog> makeImpactLog(const Setup& setup) {
    return std::make_unique<ImpactLog>(setup);
}

} // namespace bouncelab::paddle
