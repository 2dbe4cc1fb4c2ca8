#pragma once

// The body at one instant, seen from the paddle. Forces and impulses are per unit mass. The scalar T is
// double, or Dual to carry a deviation along; every decision reads values alone, so both give the same bits.

#include "core/math/dual.h"
#include "core/math/split_time.h"
#include "core/systems/paddle/setup.h"

#include <cmath>
#include <limits>

namespace bouncelab::paddle {

/// Relative differences below this are taken for rounding error.
inline constexpr double roundoff = 64 * std::numeric_limits<double>::epsilon();

enum class Contact { Free, Vertex, Edge };

/// A switched tether is Held while it keeps its slack length, with a pull between nothing and its full one.
enum class Tether { Slack, Taut, Held };

template <class T>
double plain(const T& number) {
    return static_cast<double>(number);
}

/// The deviation alone: the same number with its value taken away.
template <class T>
T deviationOf(const T& number) {
    return number - plain(number);
}

template <class T>
struct Body {
    T x{};
    T height{}; ///< Of the centre, above the paddle.
    T tilt{};   ///< From straight down to the lowest vertex. Unlike the angle it stays small, and so precise.
    T vx{};
    T climb{}; ///< The rate of change of the height.
    T spin{};
    T delay{}; ///< 0, with the time by which the deviated body comes later to this point as its deviation.

    double turns = 0; ///< Whole sides taken out of the tilt since the start.
    Instant when;
    double phase = 0; ///< Of the paddle, within ±π.
    double work = 0;
    Contact contact = Contact::Free;
    Tether tether = Tether::Slack;

    [[nodiscard]] T lengthSquared() const { return x * x + height * height; }
    /// The tether's length times its rate of change.
    [[nodiscard]] T lengthening() const { return x * vx + height * climb; }
};

template <class T>
struct PaddleMotion {
    T height;
    T velocity;
};

template <class T>
PaddleMotion<T> paddleMotion(const Setup& setup, const Body<T>& body) {
    using std::cos, std::sin;
    if (setup.omega == 0) {
        return {};
    }
    const T phase = body.delay * setup.omega + body.phase;
    return {sin(phase) * setup.amplitude, cos(phase) * (setup.amplitude * setup.omega)};
}

/// How far to the right of the centre the lowest vertex is. That vertex rises at climb + lever·spin.
template <class T>
T lever(const Setup& setup, const Body<T>& body) {
    using std::sin;
    return sin(body.tilt) * setup.size;
}

/// Puts the lowest vertex exactly on the paddle.
template <class T>
void placeOnPaddle(const Setup& setup, Body<T>& body) {
    using std::cos;
    body.height = cos(body.tilt) * setup.size;
}

/// Makes the tilt refer to the lowest vertex again.
template <class T>
void wrapTilt(const Setup& setup, Body<T>& body) {
    if (const double tilt = plain(body.tilt); std::abs(tilt) > setup.halfAngle) {
        const double wrapped = std::remainder(tilt, 2 * setup.halfAngle);
        body.turns += std::round((tilt - wrapped) / (2 * setup.halfAngle));
        body.tilt = deviationOf(body.tilt) + wrapped;
    }
}

/// Gravity as it is felt on the paddle.
template <class T>
double apparentGravity(const Setup& setup, const Body<T>& body) {
    return setup.gravity - setup.omega * setup.omega * plain(paddleMotion(setup, body).height);
}

/// What keeps the tether at its length. With tension over length f, the lengthening changes at the rate
/// response·(pull − f).
struct FixedLength {
    double pull = 0;
    double response = 0;
};

template <class T>
FixedLength fixedLength(const Setup& setup, const Body<T>& body) {
    if (body.contact == Contact::Edge) {
        return {};
    }
    const double height = plain(body.height);
    const double gravity = apparentGravity(setup, body);
    double outward = plain(body.vx * body.vx + body.climb * body.climb) - gravity * height;
    double response = plain(body.lengthSquared());
    if (body.contact == Contact::Vertex) {
        const double arm = plain(lever(setup, body));
        const double share = height / (1 + arm * arm / setup.gyration);
        outward += share * (gravity - height * plain(body.spin * body.spin));
        response -= share * height;
    }
    return response > 0 ? FixedLength{outward / response, response} : FixedLength{};
}

/// The tether's tension over its length, 1/s².
template <class T>
double pull(const Setup& setup, const Body<T>& body) {
    if (body.tether != Tether::Taut) {
        return body.tether == Tether::Held ? fixedLength(setup, body).pull : 0;
    }
    const double unstretched = setup.switched ? 0 : setup.slackLength;
    return setup.stiffness * (1 - unstretched / std::sqrt(plain(body.lengthSquared())));
}

/// The acceleration with which a vertex on the paddle would sink if the paddle did not push.
template <class T>
double pressing(const Setup& setup, const Body<T>& body) {
    return apparentGravity(setup, body) +
           (pull(setup, body) - plain(body.spin * body.spin)) * plain(body.height);
}

/// The size of the terms in pressing(), by which its rounding error is judged.
template <class T>
double accelerationScale(const Setup& setup, const Body<T>& body) {
    const double tether = body.tether == Tether::Taut ? setup.stiffness : std::abs(pull(setup, body));
    return setup.gravity + setup.amplitude * setup.omega * setup.omega + tether * plain(body.height) +
           setup.size * plain(body.spin * body.spin);
}

/// The rounding error of a vertex's speed.
template <class T>
double speedNoise(const Setup& setup, const Body<T>& body) {
    return roundoff * (std::abs(plain(body.climb)) + setup.amplitude * setup.omega +
                       setup.size * (std::abs(plain(body.spin)) + 1 / setup.timeScale));
}

} // namespace bouncelab::paddle
