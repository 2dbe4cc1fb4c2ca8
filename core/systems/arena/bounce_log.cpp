#include "core/math/plane.h"
#include "core/systems/arena/arena_instruments.h"
#include "core/systems/arena/event_kind.h"

namespace bouncelab::arena {
namespace {

/// An exit has a row too, which gives the time of arrival.
class ArenaLog final : public BounceLog {
public:
    [[nodiscard]] std::vector<Quantity> columns() const override {
        return {{"t", Phrase("t"), "s"},
                {"piece", Core::phrase("Piece"), ""},
                {"x", Phrase("x"), "m"},
                {"y", Phrase("y"), "m"},
                {"speed_before", Core::phrase("Speed in"), "m/s"},
                {"speed_after", Core::phrase("Speed out"), "m/s"}};
    }

    std::optional<std::vector<double>> add(const Event& event) override {
        if (!is(event, EventKind::Bounce) && !is(event, EventKind::Exit)) {
            return std::nullopt;
        }
        const State& before = event.before.state;
        const State& after = event.after.state;
        return std::vector{event.after.t, static_cast<double>(*event.piece), after[0],
                           after[1],      norm({before[2], before[3]}),      norm({after[2], after[3]})};
    }
};

} // namespace

std::unique_ptr<BounceLog> makeBounceLog(const Parameters& /*parameters*/) {
    return std::make_unique<ArenaLog>();
}

} // namespace bouncelab::arena
