#pragma once

// What happens at an instant: impacts, and the changes of contact and tether.

#include "core/systems/paddle/body.h"

#include <algorithm>
#include <optional>

namespace bouncelab::paddle {

/// Chatter has endless events, so it ends when a rebound would be lower than this part of the body's size (or
/// of the tether's length). The impulses left out add up to one dead impact, which takes their place.
inline constexpr double lastRebound = 1e-12;

template <class T>
class Transitions {
public:
    Transitions(const Setup& setup, Body<T>& body) : setup_(setup), body_(body) {}

    /// Finds the modes in which a run starts.
    void begin() {
        const double excess = plain(body_.lengthSquared()) - setup_.slackLength * setup_.slackLength;
        body_.tether = excess >= 0 || !setup_.canSlacken ? Tether::Taut : Tether::Slack;
        if (plain(body_.height) - setup_.size * std::cos(plain(body_.tilt)) <= roundoff * setup_.size) {
            // A start that leaves or strikes the paddle stays as it is, and so does its deviation.
            const Body<T> given = body_;
            arrive();
            settle(speedNoise(setup_, body_));
            if (body_.contact == Contact::Free) {
                body_ = given;
            }
        }
        if (setup_.canSlacken && std::abs(excess) <= roundoff * plain(body_.lengthSquared())) {
            chooseTether();
        }
    }

    /// A vertex has come to the paddle. Returns the event, unless it only grazed.
    std::optional<Kind> touch() {
        const Contact contactBefore = body_.contact;
        const double turnsBefore = body_.turns;
        const double noise = speedNoise(setup_, body_);
        arrive();
        const bool struck = plain(rise()) < -noise;
        if (struck) {
            strike(noise);
        }
        if (struck && body_.tether == Tether::Held) {
            releaseTether(); // A finite pull cannot answer an impulse, however small.
        }
        settle(noise);
        if (body_.tether == Tether::Held) {
            chooseTether();
        }

        if (body_.contact != Contact::Free &&
            (body_.contact != contactBefore || body_.turns != turnsBefore)) {
            return body_.contact == Contact::Edge ? Kind::Rest : Kind::Pivot;
        }
        if (struck) {
            return Kind::Bounce;
        }
        return body_.contact != contactBefore ? std::optional(Kind::Lift) : std::nullopt;
    }

    void crossSlackLength() {
        if (canHold()) {
            hold();
        } else {
            body_.tether = body_.tether == Tether::Slack ? Tether::Taut : Tether::Slack;
        }
    }

private:
    /// The upward speed, relative to the paddle, of the lowest vertex and of its mirror image.
    [[nodiscard]] T rise() const { return body_.climb + lever_ * body_.spin; }
    [[nodiscard]] T otherRise() const { return body_.climb - lever_ * body_.spin; }

    /// Takes out the rounding error of the arrival, and notes whether two vertices arrive together.
    void arrive() {
        body_.contact = Contact::Free;
        wrapTilt(setup_, body_);
        flat_ = setup_.halfAngle - std::abs(plain(body_.tilt)) <= roundoff;
        if (flat_) {
            body_.tilt = std::copysign(setup_.halfAngle, plain(body_.tilt));
        }
        placeOnPaddle(setup_, body_);
        lever_ = lever(setup_, body_);
        followSlowerVertex();
    }

    /// Of two vertices on the paddle, makes the tilt refer to the one that rises less.
    void followSlowerVertex() {
        if (flat_ && plain(lever_ * body_.spin) > 0) {
            body_.turns += std::copysign(1.0, plain(body_.tilt));
            body_.tilt = -body_.tilt;
            lever_ = -lever_;
        }
    }

    /// Every vertical impulse comes from the paddle or from the anchor on it, and so does work at its speed.
    void kick(const T& upward, const T& spin, double paddleVelocity) {
        body_.climb += upward;
        body_.spin += spin;
        body_.work += plain(upward) * paddleVelocity;
    }

    /// An impulse at the lowest vertex that changes its speed by `change`.
    void kickVertex(const T& change, double paddleVelocity) {
        const T impulse = change / (lever_ * lever_ / setup_.gyration + 1.0);
        kick(impulse, impulse * lever_ / setup_.gyration, paddleVelocity);
    }

    /// The impulse is 1 + restitution times that of a dead impact: the least that stops every vertex sinking.
    void strike(double noise) {
        const T paddleVelocity = paddleMotion(setup_, body_).velocity;
        const auto suitsStationary = [&](const T& relative) {
            const double falling = -plain(relative + paddleVelocity);
            return plain(relative) < -noise && falling > 0 &&
                   setup_.restitution * falling > plain(paddleVelocity);
        };
        const bool still =
            setup_.stationary && suitsStationary(rise()) && (!flat_ || suitsStationary(otherRise()));
        const T shift = still ? paddleVelocity : T{};
        const double workingVelocity = still ? 0 : plain(paddleVelocity);
        const double factor = -(1 + setup_.restitution);

        // Two vertices can stop the body dead together only if neither would have to pull.
        const T climb = body_.climb + shift;
        if (flat_ &&
            -plain(climb) * std::abs(plain(lever_)) >= setup_.gyration * std::abs(plain(body_.spin))) {
            kick(climb * factor, body_.spin * factor, workingVelocity);
        } else {
            kickVertex((rise() + shift) * factor, workingVelocity);
        }
        followSlowerVertex();
    }

    /// Begins lasting contact at the vertices that have stopped, if they press on the paddle.
    void settle(double noise) {
        const double reach = 2 * pressing(setup_, body_) * lastRebound * setup_.size;
        const auto stopped = [&](const T& speed) {
            return plain(speed * speed) <= std::max(reach, noise * noise);
        };
        if (!stopped(rise())) {
            return;
        }
        const double paddleVelocity = plain(paddleMotion(setup_, body_).velocity);
        if (flat_ && stopped(otherRise())) {
            kick(-body_.climb, -body_.spin, paddleVelocity);
            body_.contact = Contact::Edge;
        } else {
            kickVertex(-rise(), paddleVelocity);
            body_.climb = -(lever_ * body_.spin);
            body_.contact = Contact::Vertex;
        }
        // Contact ends at twice this margin, so that rounding cannot switch it on and off at one instant.
        if (pressing(setup_, body_) < -roundoff / 2 * accelerationScale(setup_, body_)) {
            body_.contact = Contact::Free;
        }
    }

    /// Whether a switched tether at its slack length would go taut and slack without end.
    [[nodiscard]] bool canHold() const {
        if (!setup_.switched) {
            return false;
        }
        const auto [needed, response] = fixedLength(setup_, body_);
        const double restoring = response * std::min(needed, setup_.stiffness - needed);
        const double rate = plain(body_.lengthening());
        return rate * rate < 2 * restoring * lastRebound * plain(body_.lengthSquared());
    }

    /// Stops the lengthening with an impulse along the tether, to which a pivot answers with its own.
    void hold() {
        const bool pivoting = body_.contact == Contact::Vertex;
        const T arm = lever(setup_, body_);
        const T turning = pivoting ? -(body_.height * arm) / (arm * arm + setup_.gyration) : T{};
        const T upward = pivoting ? -(arm * turning) : body_.height;
        const T impulse = -body_.lengthening() / (body_.x * body_.x + body_.height * upward);
        body_.vx += impulse * body_.x;
        kick(impulse * upward, impulse * turning, plain(paddleMotion(setup_, body_).velocity));
        body_.tether = Tether::Held;
    }

    /// The mode of a tether that is at its slack length.
    void chooseTether() {
        if (canHold()) {
            hold();
        } else {
            releaseTether();
        }
    }

    void releaseTether() {
        const double rate = plain(body_.lengthening());
        body_.tether =
            (rate != 0 ? rate : fixedLength(setup_, body_).pull) > 0 ? Tether::Taut : Tether::Slack;
    }

    const Setup& setup_;
    Body<T>& body_;
    T lever_{};
    bool flat_ = false;
};

} // namespace bouncelab::paddle
