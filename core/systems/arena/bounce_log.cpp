#include "core/math/plane.h"
#include "core/systems/arena/arena_instruments.h"
#include "core/systems/arena/arena_parameters.h"
#include "core/systems/arena/event_kind.h"
#include "core/systems/arena/starts.h"

#include <limits>
#include <utility>

namespace bouncelab::arena {
namespace {

constexpr std::size_t mostBallsInOneTable = 32;

double cellOf(std::optional<std::uint32_t> number) {
    return number ? static_cast<double>(*number) : std::numeric_limits<double>::quiet_NaN();
}

Point velocityIn(const Sample& sample) {
    return {sample.state[2], sample.state[3]};
}

/// An exit has a row too, which gives the time of arrival.
bool hasRow(const Event& event) {
    return is(event, EventKind::Bounce) || is(event, EventKind::Exit) || is(event, EventKind::Collide);
}

class ArenaLog final : public BounceLog {
public:
    explicit ArenaLog(bool namesOther) : namesOther_(namesOther) {}

    [[nodiscard]] std::vector<Quantity> columns() const override {
        std::vector<Quantity> all{{"t", Phrase("t"), "s"},
                                  {"piece", Core::phrase("Piece"), ""},
                                  {"x", Phrase("x"), "m"},
                                  {"y", Phrase("y"), "m"},
                                  {"speed_before", Core::phrase("Speed in"), "m/s"},
                                  {"speed_after", Core::phrase("Speed out"), "m/s"}};
        if (namesOther_) {
            all.insert(all.begin() + 1, {"other", Core::phrase("Other ball"), ""});
        }
        return all;
    }

    std::optional<std::vector<double>> add(const Event& event) override {
        if (!hasRow(event)) {
            return std::nullopt;
        }
        std::vector row{event.after.t,
                        cellOf(event.piece),
                        event.after.state[0],
                        event.after.state[1],
                        norm(velocityIn(event.before)),
                        norm(velocityIn(event.after))};
        if (namesOther_) {
            row.insert(row.begin() + 1, cellOf(event.other));
        }
        return row;
    }

private:
    bool namesOther_;
};

/// Every impact of a few balls, with the momentum and the kinetic energy of those that take part.
class ImpactLedger final : public BounceLog {
public:
    explicit ImpactLedger(const Parameters& parameters) : starts_(parameters) {}

    [[nodiscard]] bool isOfAllBodies() const override { return true; }

    [[nodiscard]] std::vector<Quantity> columns() const override {
        return {{"t", Phrase("t"), "s"},
                {"ball", Core::phrase("Ball"), ""},
                {"other", Core::phrase("Other"), ""},
                {"piece", Core::phrase("Piece"), ""},
                {"px_before", Core::phrase("px in"), "kg·m/s"},
                {"px_after", Core::phrase("px out"), "kg·m/s"},
                {"py_before", Core::phrase("py in"), "kg·m/s"},
                {"py_after", Core::phrase("py out"), "kg·m/s"},
                {"kinetic_before", Core::phrase("KE in"), "J"},
                {"kinetic_after", Core::phrase("KE out"), "J"}};
    }

    std::optional<std::vector<double>> add(const Event& event) override {
        const std::optional<Event> first = std::exchange(waiting_, std::nullopt);
        if (!hasRow(event)) {
            return std::nullopt;
        }
        if (!event.other) {
            return rowOf({event});
        }
        if (first && first->body == event.other && first->other == event.body) {
            return first->body < event.body ? rowOf({*first, event}) : rowOf({event, *first});
        }
        waiting_ = event;
        return std::nullopt;
    }

private:
    [[nodiscard]] std::vector<double> rowOf(std::initializer_list<Event> parts) const {
        Point before;
        Point after;
        double kineticBefore = 0;
        double kineticAfter = 0;
        for (const Event& part : parts) {
            const double mass = starts_.traits(part.body).mass;
            before = before + velocityIn(part.before) * mass;
            after = after + velocityIn(part.after) * mass;
            kineticBefore += part.before.energy.kinetic;
            kineticAfter += part.after.energy.kinetic;
        }
        const Event& first = *parts.begin();
        return {first.after.t,
                static_cast<double>(first.body),
                cellOf(first.other),
                cellOf(first.piece),
                before.x,
                after.x,
                before.y,
                after.y,
                kineticBefore,
                kineticAfter};
    }

    Starts starts_;
    std::optional<Event> waiting_; ///< The first event of a collision.
};

} // namespace

std::unique_ptr<BounceLog> makeBounceLog(const Parameters& parameters) {
    if (collides(parameters) && ballCount(parameters) <= mostBallsInOneTable) {
        return std::make_unique<ImpactLedger>(parameters);
    }
    return std::make_unique<ArenaLog>(collides(parameters));
}

} // namespace bouncelab::arena
