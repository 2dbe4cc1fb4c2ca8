#include "core/systems/floor/flight.h"

#include "core/systems/vertical/oscillator.h"

#include <algorithm>
#include <cmath>

namespace bouncelab {
namespace {

/// The time to the apex from an upward velocity.
double brakingTime(const Air& air, double velocity) {
    const double share = velocity * std::sqrt(air.drag / air.gravity); // Of the terminal speed.
    return velocity / air.gravity * (share == 0 ? 1 : std::atan(share) / share);
}

} // namespace

double Air::acceleration(double velocity) const {
    return -gravity - drag * velocity * std::abs(velocity);
}

double Air::rise(double velocity) const {
    const double inVacuum = velocity * velocity / (2 * gravity);
    return inVacuum * logRatio(2 * drag * inVacuum);
}

double Air::climbTime(double distance) const {
    return brakingTime(*this, std::sqrt(2 * gravity * distance * expRatio(2 * drag * distance)));
}

Flight::Flight(const Air& air, double velocity) : air_(air), velocity_(velocity) {
    if (velocity > 0) {
        apexTime_ = brakingTime(air, velocity);
        rise_ = air.rise(velocity);
    }
}

Flight::Leg Flight::leg(double velocity, double s) const {
    const auto [g, k] = air_;
    const double acceleration = air_.acceleration(velocity);
    const double rate = std::sqrt(g * k);
    const double half = rate * s / 2;
    if (half < 1e-100 && k * std::abs(velocity) * s < 1e-100) {
        return {{(velocity - g * s / 2) * s, acceleration * s}, s, 1};
    }
    const bool rising = velocity > 0;
    if (!rising && half > 20) {
        // Here cosh and sinh are both e^(νs)/2 to rounding, and would soon overflow.
        const double gain = 1 - k * velocity / rate;
        const double lever = 1 / (rate * gain);
        return {{-(2 * half + std::log(gain / 2)) / k, acceleration * lever},
                lever,
                4 * std::exp(-4 * half) / (gain * gain)};
    }
    const double halfSine = half < 1e-100 ? s / 2 : (rising ? std::sin(half) : std::sinh(half)) / rate;
    const double sine = 2 * halfSine * (rising ? std::cos(half) : std::cosh(half));
    // P = 1 ± k·gain, which keeps the digits that P itself would lose.
    const double gain = velocity * sine - 2 * g * halfSine * halfSine;
    const double excess = rising ? k * gain : -k * gain;
    const double lever = sine / (1 + excess);
    return {{gain * logRatio(excess), acceleration * lever}, lever, 1 / ((1 + excess) * (1 + excess))};
}

Flight::Change Flight::after(double s) const {
    if (!turnsBefore(s)) {
        return leg(velocity_, s).change;
    }
    const Change down = leg(0, s - apexTime_).change;
    return {rise_ + down.height, down.velocity - velocity_};
}

Flight::Change Flight::bend(double s) const {
    if (air_.drag == 0) {
        return {-air_.gravity * s * s / 2, -air_.gravity * s};
    }
    const Change change = after(s);
    const double brevity = air_.drag * (std::abs(velocity_) + air_.gravity * s) * s;
    if (brevity > 1e-4) {
        return {change.height - velocity_ * s, change.velocity};
    }
    // Simpson's rule on the change of velocity, which is exact to rounding over so brief a time.
    const auto area = [&](double velocity, double span) {
        return span * (4 * leg(velocity, span / 2).change.velocity + leg(velocity, span).change.velocity) / 6;
    };
    const double down = s - apexTime_;
    return {turnsBefore(s) ? area(velocity_, apexTime_) - velocity_ * down + area(0, down)
                           : area(velocity_, s),
            change.velocity};
}

Jacobian Flight::flow(double s) const {
    const auto of = [](const Leg& stretch) { return Jacobian{1, stretch.lever, 0, stretch.keep}; };
    return turnsBefore(s) ? of(leg(0, s - apexTime_)) * of(leg(velocity_, apexTime_)) : of(leg(velocity_, s));
}

Flight::Arrival Flight::fall(double depth) const {
    const auto [g, k] = air_;
    const double distance = std::max(depth + rise_, 0.0);
    const double from = std::max(-velocity_, 0.0);
    if (distance == 0) {
        return {apexTime_, from};
    }
    if (k == 0) {
        // Straight from the start velocity, so that a ball comes back to its level at exactly its speed.
        const double speed = std::sqrt(std::max(velocity_ * velocity_ + 2 * g * depth, 0.0));
        return {velocity_ < 0 ? 2 * depth / (speed + from) : (speed + velocity_) / g, speed};
    }
    const double effective = 2 * distance * expRatio(-2 * k * distance);
    const double speed = std::hypot(from * std::exp(-k * distance), std::sqrt(g) * std::sqrt(effective));
    // νs = k·distance + ln((1 + speed/terminal)/(1 + from/terminal)).
    const double slowness = std::sqrt(k / g);
    const double gained = effective / (speed + from) * (g - k * from * from) / (1 + slowness * from);
    const double ratio = slowness * gained;
    const double extra = ratio > -0.5
                             ? gained / g * logRatio(ratio)
                             : std::log((1 + slowness * speed) / (1 + slowness * from)) / (slowness * g);
    // The two terms can cancel, and for a distance that underflows their sum may be rounded below 0.
    return {apexTime_ + std::max(distance * slowness + extra, 0.0), speed};
}

} // namespace bouncelab
