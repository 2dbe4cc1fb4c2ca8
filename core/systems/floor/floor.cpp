#include "core/systems/floor/floor.h"

#include "core/systems/floor/floor_parameters.h"
#include "core/systems/vertical/vertical_parameters.h"

#include <algorithm>

namespace bouncelab {
namespace {

/// In fewer turns than this a ball would lift by less than 1e-19 of the amplitude, which no height can show.
constexpr double briefestWindow = 1e-7;

/// The integral of |cos|³ from 0.
double cubedCosineIntegral(double angle) {
    const double halfTurns = std::rint(angle / std::numbers::pi);
    const double sine = std::sin(angle - halfTurns * std::numbers::pi);
    return halfTurns * 4 / 3 + sine - sine * sine * sine / 3;
}

} // namespace

Floor::Floor(const Parameters& parameters)
    : air{parameters.number(keys::vertical::gravity), parameters.number(keys::floor::drag)},
      table{parameters.number(keys::floor::tableAmplitude), parameters.number(keys::floor::tableFrequency),
            parameters.number(keys::floor::tablePhase) / fullTurn},
      restitution(parameters.number(keys::floor::restitution)),
      contactTime(parameters.number(keys::floor::contactTime)),
      stopHeight(parameters.number(keys::floor::stopHeight)),
      startGap(parameters.number(keys::vertical::height)),
      startVelocity(parameters.number(keys::vertical::velocity)) {
    if (table.moves()) {
        findWindow();
    } else {
        table = {};
    }
}

/// The force that carries a riding ball is g − a·S ± b·(1 − S²) for each kilogram, where S is the sine of the
/// phase, a the table's greatest acceleration and b the greatest drag; the sign is that of its velocity.
void Floor::findWindow() {
    const double g = air.gravity;
    const double speed = table.amplitude * table.omega();
    const double a = speed * table.omega();
    const double b = air.drag * speed * speed;
    const double discriminant = a * a - 4 * b * (g - b);
    if (discriminant <= 0 || (a <= g && a >= 2 * b)) {
        return;
    }
    const auto turnsOf = [](double sine) { return std::asin(std::clamp(sine, -1.0, 1.0)) / fullTurn; };
    const double sum = a + std::sqrt(discriminant);
    // With a ≤ g, drag alone holds the ball back as the table gathers speed downwards.
    windowStart_ = a > g ? turnsOf(2 * (g + b) / (a + std::sqrt(a * a + 4 * b * (g + b))))
                         : 0.5 - turnsOf(sum / (2 * b));
    windowLength_ = 0.5 - turnsOf(2 * (g - b) / sum) - windowStart_;
}

FloorState Floor::at(Instant when) const {
    if (!table.moves()) {
        return {};
    }
    const double turns = table.turns(when);
    const double omega = table.omega();
    const double height = table.amplitude * std::sin(fullTurn * turns);
    return {turns, height, table.amplitude * omega * std::cos(fullTurn * turns), -omega * omega * height};
}

double Floor::windowLeft(double turns) const {
    // A phase that was meant to be the window's start may be rounded to just before it.
    const double since = turns - windowStart_;
    const double left = windowLength_ - (since - std::floor(since + 1e-14));
    return windowLength_ > briefestWindow && left > briefestWindow ? left / table.frequency : 0;
}

double Floor::untilLift(double turns) const {
    if (windowLength_ <= 2 * briefestWindow) {
        return never;
    }
    const double ahead = windowStart_ - turns;
    return windowLeft(turns) > 0 ? 0 : (ahead - std::floor(ahead)) / table.frequency;
}

double Floor::ridingWork(const FloorState& from, const FloorState& to, double s) const {
    const double gained = (to.velocity * to.velocity - from.velocity * from.velocity) / 2 +
                          air.gravity * (to.height - from.height);
    if (air.drag == 0 || !table.moves()) {
        return gained;
    }
    const double speed = table.amplitude * table.omega();
    const double angle = fullTurn * from.turns;
    return gained + air.drag * speed * speed * table.amplitude *
                        (cubedCosineIntegral(angle + table.omega() * s) - cubedCosineIntegral(angle));
}

} // namespace bouncelab
