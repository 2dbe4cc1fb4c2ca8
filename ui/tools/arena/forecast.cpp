#include "ui/tools/arena/forecast.h"

#include "core/base/errors.h"
#include "core/systems/arena/arena_parameters.h"
#include "core/systems/arena/event_kind.h"
#include "core/systems/arena/starts.h"

namespace bouncelab::sketch {

Forecast forecastOf(const Model& model, const Parameters& arena, std::size_t ball) {
    constexpr std::size_t mostImpacts = 12;
    constexpr double stepsInTimeScale = 40;
    constexpr int mostSteps = 600;
    constexpr std::size_t mostColliding = 64;
    // The way of one ball then costs as much as that of all.
    const bool interacts = model.abilities.interacts(arena);
    if (interacts && model.bodyCount(arena) > mostColliding) {
        return {};
    }
    const Budget stepBudget = interacts ? 40 : 400;
    Budget overtime = 40; // steps that may need a further budget, as when bounces pile up into a slide

    const Point period{arena.number(keys::arena::wrapX), arena.number(keys::arena::wrapY)};
    Forecast forecast;
    const auto extend = [&](Point place) {
        const Point way = forecast.lines.empty() ? Point() : place - forecast.lines.back().back();
        if (forecast.lines.empty() || (period.x > 0 && std::abs(way.x) > period.x / 2) ||
            (period.y > 0 && std::abs(way.y) > period.y / 2)) {
            forecast.lines.emplace_back();
        }
        forecast.lines.back().push_back(place);
    };
    try {
        const auto run = model.startBodies(arena, std::array{ball});
        const double release = arena::Starts(arena).releaseOf(ball);
        const double step = model.timeScale(arena) / stepsInTimeScale;
        double lastImpact = -HUGE_VAL;
        for (int i = 0; i <= mostSteps; ++i) {
            std::vector<Event> events;
            while (!run->advanceTo(release + i * step, stepBudget, &events)) {
                if (--overtime == 0) {
                    return forecast;
                }
            }
            for (const Event& event : events) {
                extend(model.position(event.before.state));
                // Chatter counts once, so that the slide after it is shown.
                if ((is(event, arena::EventKind::Bounce) || is(event, arena::EventKind::Collide)) &&
                    event.before.t - std::exchange(lastImpact, event.before.t) > step) {
                    forecast.impacts.push_back(forecast.lines.back().back());
                }
                if (is(event, arena::EventKind::Exit) || forecast.impacts.size() == mostImpacts) {
                    return forecast;
                }
            }
            const Point place = model.position(run->sample(0).state);
            if (std::isfinite(place.x + place.y)) {
                extend(place);
            }
        }
    } catch (const RunStopped&) {
        return forecast; // the run itself will say why
    }
    return forecast;
}

} // namespace bouncelab::sketch
