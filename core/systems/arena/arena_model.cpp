#include "core/systems/arena/arena_model.h"

#include "core/systems/arena/arena_charts.h"
#include "core/systems/arena/arena_parameters.h"
#include "core/systems/arena/arena_stage.h"
#include "core/systems/arena/faults.h"
#include "core/systems/arena/starts.h"

namespace bouncelab {
namespace arena {
namespace {

class Fall final : public Simulation {
public:
    explicit Fall(const Parameters& p) : starts_(p) {}
    bool advanceTo(double t, Budget, std::vector<Event>*) override {
        t_ = t;
        return true;
    }
    double time() const override { return t_; }
    std::uint64_t eventCount() const override { return 0; }
    std::size_t bodyCount() const override { return starts_.count(); }
    std::unique_ptr<Simulation> clone() const override { return std::make_unique<Fall>(*this); }
    Sample sample(std::size_t i) const override {
        const Body b = starts_.body(i);
        return {t_,
                {b.position.x + b.velocity.x * t_, b.position.y + b.velocity.y * t_ - 4.9 * t_ * t_,
                 b.velocity.x, b.velocity.y - 9.8 * t_}};
    }

private:
    Starts starts_;
    double t_ = 0;
};

Model describeModel() {
    return {
        .info = {.name = "arena",
                 .title = Core::phrase("Arena"),
                 .parameters = parameterTable(),
                 .state = {{"x", Core::phrase("Sideways position"), "m"},
                           {"y", Core::phrase("Height"), "m"},
                           {"vx", Core::phrase("Sideways velocity"), "m/s"},
                           {"vy", Core::phrase("Vertical velocity"), "m/s"},
                           {"spin", Core::phrase("Spin"), "rad/s"}},
                 .eventKinds = {"bounce", "exit", "slide", "lift", "rest"},
                 .heightColumn = 1,
                 .velocityColumn = 3,
                 .sidewaysColumn = 0,
                 .pointBalls = true,
                 .channels = arenaChannels(),
                 .charts = arenaCharts(),
                 .ensembleKey = keys::arena::balls,
                 .piecesKey = keys::arena::pieces,
                 .twinKey = keys::arena::x},
        .start = [](const Parameters& p) -> std::unique_ptr<Simulation> { return std::make_unique<Fall>(p); },
        .timeScale = [](const Parameters&) { return 1.0; },
        .stage = makeStage,
        .abilities = {.bodyCount = ballCount}};
}

} // namespace

std::vector<Fault> faultsOf(const Parameters&) {
    return {};
}

} // namespace arena

const Model& arenaModel() {
    static const Model model = arena::describeModel();
    return model;
}

} // namespace bouncelab
