#pragma once

#include "core/math/event_finder.h"
#include "core/systems/paddle/motion_series.h"

#include <numbers>
#include <type_traits>

namespace bouncelab::paddle {

/// Why a step ends.
enum class Ending { Nothing, Touch, Lift, CrossSlackLength, LoseHold, Overstrain };

/// The motion from one instant to the next event, or for as long as its series can be trusted.
template <class T>
class Step {
public:
    void plan(const Setup& setup, const Body<T>& body) {
        Expansion<T>(setup, body, motion_).run();
        stopAt(trustedTime(setup, body, motion_), Ending::Nothing, body);
        if (body.contact == Contact::Free) {
            watchFlight(setup, body);
        } else {
            watchContact(setup, body);
        }
        if (body.tether == Tether::Held) {
            const double noise = roundoff * accelerationScale(setup, body) / plain(body.height);
            watchForce(offset(motion_.pull, noise), Ending::LoseHold, body);
            watchForce(offset(negated(motion_.pull), setup.stiffness + noise), Ending::Overstrain, body);
        } else if (setup.canSlacken) {
            watchTether(setup, body);
        }
    }

    [[nodiscard]] const T& length() const { return length_; }
    [[nodiscard]] Ending ending() const { return ending_; }

    /// The body a time `s` after `from`, for which the step was planned.
    [[nodiscard]] Body<T> follow(const Setup& setup, const Body<T>& from, const T& s) const {
        Body<T> body = from;
        body.x = valueAt(motion_.x, s);
        body.vx = slopeAt(motion_.x, s);
        if (from.contact == Contact::Vertex) {
            body.tilt = valueAt(motion_.tilt, s);
            body.spin = slopeAt(motion_.tilt, s);
            placeOnPaddle(setup, body);
            body.climb = -(lever(setup, body) * body.spin);
        } else if (from.contact == Contact::Free) {
            body.height = valueAt(motion_.height, s);
            body.climb = slopeAt(motion_.height, s);
            body.tilt += from.spin * s;
            wrapTilt(setup, body);
        }
        if (setup.omega > 0) {
            body.phase += setup.omega * plain(s);
            body.phase -= body.phase > std::numbers::pi ? 2 * std::numbers::pi : 0;
            if (from.contact != Contact::Free || from.tether != Tether::Slack) {
                body.work += plain(integralTo(motion_.power, plain(s)));
            }
        }
        body.when = later(from.when, plain(s));
        body.delay += deviationOf(s);
        return body;
    }

private:
    static Series<T> offset(Series<T> series, double constant) {
        series[0] += constant;
        return series;
    }

    static Series<T> negated(Series<T> series) {
        std::ranges::transform(series, series.begin(), [](const T& term) { return -term; });
        return series;
    }

    /// Events at one instant share their delay. Otherwise the deviated body stops at the same time.
    void stopAt(double s, Ending ending, const Body<T>& body) {
        length_ = s > 0 ? s - body.delay : T{};
        ending_ = ending;
    }

    /// Ends the step where `guard` turns negative. If the velocity or the force `jumps` there, the deviated
    /// body is taken to its own crossing, which is what gives the tangent map its jump.
    void watch(const Series<T>& guard, Ending ending, bool jumps, const Body<T>& body) {
        Series<double> values;
        std::ranges::transform(guard, values.begin(), plain<T>);
        const std::optional<double> s = firstCrossing(values, plain(length_));
        if (!s) {
            return;
        }
        stopAt(*s, ending, body);
        if constexpr (!std::is_same_v<T, double>) {
            if (const double slope = slopeAt(values, *s); jumps && slope < 0) {
                length_ = *s - deviationOf(valueAt(guard, *s)) / slope;
            }
        }
    }

    /// A force, unlike a gap, can jump past 0 at another event.
    void watchForce(const Series<T>& guard, Ending ending, const Body<T>& body) {
        if (plain(guard[0]) < 0) {
            stopAt(0, ending, body);
        } else {
            watch(guard, ending, false, body);
        }
    }

    void watchFlight(const Setup& setup, const Body<T>& body) {
        // No vertex reaches further than the size, so well above that the spin need not shorten the step.
        if (plain(body.height) > 1.06 * setup.size) {
            watch(offset(motion_.height, -1.03 * setup.size), Ending::Nothing, false, body);
            return;
        }
        // While the body turns by one side at most, only this vertex and the next can be the lowest.
        const double spin = plain(body.spin);
        if (const double turn = std::min(2 * setup.halfAngle, 1.25); std::abs(spin) * plain(length_) > turn) {
            stopAt(turn / std::abs(spin), Ending::Nothing, body);
        }
        watchVertex(setup, body, body.tilt);
        if (spin != 0) {
            watchVertex(setup, body, body.tilt - std::copysign(2 * setup.halfAngle, spin));
        }
    }

    void watchVertex(const Setup& setup, const Body<T>& body, const T& tilt) {
        using std::cos, std::sin;
        Series<T> gap = sinusoid(cos(tilt) * setup.size, -(sin(tilt) * setup.size * body.spin), body.spin);
        std::ranges::transform(motion_.height, gap, gap.begin(), std::minus<>());
        // A vertex that has just lifted off has come back only once it is down by more than rounding error.
        const double noise = roundoff * setup.size;
        if (plain(gap[0]) <= noise && std::abs(plain(gap[1])) <= speedNoise(setup, body)) {
            gap[0] += noise;
        }
        watch(gap, Ending::Touch, true, body);
    }

    void watchContact(const Setup& setup, const Body<T>& body) {
        if (body.contact == Contact::Vertex) {
            watch(offset(motion_.tilt, setup.halfAngle), Ending::Touch, true, body);
            watch(offset(negated(motion_.tilt), setup.halfAngle), Ending::Touch, true, body);
        }
        watchForce(offset(motion_.pressing, roundoff * accelerationScale(setup, body)), Ending::Lift, body);
    }

    void watchTether(const Setup& setup, const Body<T>& body) {
        const double limit = setup.slackLength * setup.slackLength;
        Series<T> guard = offset(motion_.lengthSquared, -limit);
        if (body.tether == Tether::Slack) {
            guard = negated(guard);
        }
        // Likewise, a body that moves along the circle of the slack length must clearly leave it to cross it.
        const double noise = roundoff * limit;
        if (plain(guard[0]) <= noise && plain(guard[1] * guard[1]) <= 4 * noise * std::abs(plain(guard[2]))) {
            guard[0] = deviationOf(guard[0]) + (std::max(plain(guard[0]), 0.0) + noise);
        }
        watch(guard, Ending::CrossSlackLength, setup.switched, body);
    }

    MotionSeries<T> motion_;
    T length_{};
    Ending ending_ = Ending::Nothing;
};

} // namespace bouncelab::paddle
