#pragma once

#include "core/base/errors.h"
#include "core/systems/arena/event_kind.h"
#include "tests/support/checks.h"
#include "tests/support/drawings.h"

namespace bouncelab::testing {

using arena::EventKind;

inline constexpr double g = 9.81;
inline constexpr double pi = std::numbers::pi;

inline Point placeIn(const Sample& sample) {
    return {sample.state[0], sample.state[1]};
}

inline Point velocityIn(const Sample& sample) {
    return {sample.state[2], sample.state[3]};
}

/// A ramp of 45° that runs into three quarters of a unit circle, whose bottom is the origin.
inline Pieces loop() {
    constexpr double bend = 3;
    const Point joint = Point{-2, bend} + heading(-3 * pi / 4) * bend;
    return {segment(joint + Point{-4, 4}, joint), arc({-2, bend}, bend, -3 * pi / 4, -pi / 2),
            segment({-2, 0}, {0, 0}), arc({0, 1}, 1, -pi / 2, pi)};
}

/// y = x² from −1 to 1.
inline Piece parabola() {
    return curve({-1, 1}, {-1.0 / 3, -1.0 / 3}, {1.0 / 3, -1.0 / 3}, {1, 1});
}

/// A run up to a time, with its events.
struct Played {
    Played(const Parameters& parameters, double t) : simulation(arenaModel().start(parameters)) {
        try {
            runTo(*simulation, t, &events);
        } catch (const RunStopped& stopped) {
            stop = QString::fromUtf8(stopped.what());
        }
    }

    [[nodiscard]] Sample end() const { return simulation->sample(0); }
    [[nodiscard]] std::vector<Event> of(EventKind kind) const {
        std::vector<Event> some;
        std::ranges::copy_if(events, std::back_inserter(some),
                             [kind](const Event& event) { return is(event, kind); });
        return some;
    }
    /// Such as "slide 0, lift 1".
    [[nodiscard]] QString story() const {
        QStringList words;
        for (const Event& event : std::span(events).first(std::min<std::size_t>(events.size(), 12))) {
            words << QStringLiteral("%1 %2")
                         .arg(arenaModel().info.eventKinds[event.kind].c_str())
                         .arg(event.piece.value_or(event.other.value_or(0)));
        }
        return words.join(", ") + stop;
    }

    std::unique_ptr<Simulation> simulation;
    std::vector<Event> events;
    QString stop;
};

} // namespace bouncelab::testing

#define VERIFY_AT(actual, expectedX, expectedY, tolerance)                                                   \
    do {                                                                                                     \
        VERIFY_NEAR((actual).x, expectedX, tolerance);                                                       \
        VERIFY_NEAR((actual).y, expectedY, tolerance);                                                       \
    } while (false)
