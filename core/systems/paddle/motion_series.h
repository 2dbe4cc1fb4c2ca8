#pragma once

// The smooth motion between events, as Taylor series. With h the height over the paddle, ψ the tilt, G the
// apparent gravity, f the tether's tension over its length, N the paddle's push and ℓ = size·sin ψ:
//
//     x″ = −f·x        h″ = −G − f·h + N        ψ″ = N·ℓ/gyration
//
// In flight N = 0. In contact h = size·cos ψ, which gives N·(1 + ℓ²/gyration) = G + f·h − h·ψ′² on a vertex,
// and N = G + f·h on an edge.

#include "core/math/taylor_series.h"
#include "core/systems/paddle/body.h"

#include <algorithm>

namespace bouncelab::paddle {

template <class T>
struct MotionSeries {
    Series<T> x{};
    Series<T> height{};
    Series<T> tilt{};
    Series<T> lengthSquared{};
    Series<T> pull{};     ///< f.
    Series<T> pressing{}; ///< Has the sign of N. Only in contact.
    Series<T> power{};    ///< Of the paddle's push and the tether's anchor together.
};

/// Works out a MotionSeries term by term: term k of the forces gives term k + 2 of the positions.
template <class T>
class Expansion {
public:
    Expansion(const Setup& setup, const Body<T>& body, MotionSeries<T>& motion)
        : setup_(setup), body_(body), motion_(motion) {
        motion = {{body.x, body.vx}, {body.height, body.climb}, {body.tilt, body.spin}};
    }

    void run() {
        const auto [height, velocity] = paddleMotion(setup_, body_);
        const Series<T> paddle = setup_.omega > 0 ? sinusoid(height, velocity, T(setup_.omega)) : Series<T>{};
        for (std::size_t k = 0; k < forceTerms; ++k) {
            gravity_[k] = paddle[k] * -(setup_.omega * setup_.omega);
        }
        gravity_[0] += setup_.gravity;

        if (body_.contact == Contact::Free && body_.tether == Tether::Slack) {
            flyFreely();
            return;
        }
        const Series<T> paddleVelocity = derivative(paddle);
        for (std::size_t k = 0; k < forceTerms; ++k) {
            addTerm(k);
            if (setup_.omega > 0) {
                motion_.power[k] = productTerm(upward_, paddleVelocity, k);
            }
        }
        for (std::size_t k = forceTerms; k <= taylorOrder; ++k) {
            addGeometry(k);
        }
    }

private:
    static constexpr std::size_t forceTerms = taylorOrder - 1;

    void flyFreely() {
        // Over a still paddle the path is a parabola, and its squared distance a quartic.
        const std::size_t last = setup_.omega > 0 ? taylorOrder : 4;
        for (std::size_t k = 0; k + 2 <= last; ++k) {
            setAcceleration(motion_.height, k, -gravity_[k]);
        }
        for (std::size_t k = 0; k <= last; ++k) {
            motion_.lengthSquared[k] =
                squareTerm(motion_.height, k) + (k <= 2 ? squareTerm(motion_.x, k) : T{});
        }
    }

    void addGeometry(std::size_t k) {
        if (body_.contact == Contact::Vertex) {
            setSineAndCosine(motion_.tilt, sine_, cosine_, k);
            motion_.height[k] = cosine_[k] * setup_.size;
        }
        motion_.lengthSquared[k] = squareTerm(motion_.x, k) + squareTerm(motion_.height, k);
    }

    void addTerm(std::size_t k) {
        addGeometry(k);
        const double leverage = setup_.size / setup_.gyration;
        untethered_[k] = gravity_[k];
        if (body_.contact == Contact::Vertex) {
            spin_[k] = motion_.tilt[k + 1] * static_cast<double>(k + 1);
            spinSquared_[k] = squareTerm(spin_, k);
            untethered_[k] -= productTerm(motion_.height, spinSquared_, k);
            mobility_[k] = squareTerm(sine_, k) * (setup_.size * leverage) + (k == 0 ? 1.0 : 0.0);
        }

        motion_.pull[k] = pullTerm(k);
        const T downward = productTerm(motion_.pull, motion_.height, k);
        setAcceleration(motion_.x, k, -productTerm(motion_.pull, motion_.x, k));
        if (body_.contact == Contact::Free) {
            setAcceleration(motion_.height, k, -(gravity_[k] + downward));
        } else {
            push_[k] = motion_.pressing[k] = untethered_[k] + downward;
        }
        if (body_.contact == Contact::Vertex) {
            push_[k] = quotientTerm(motion_.pressing[k], mobility_, push_, k);
            setAcceleration(motion_.tilt, k, productTerm(push_, sine_, k) * leverage);
        }
        upward_[k] = push_[k] - downward;
    }

    T pullTerm(std::size_t k) {
        if (body_.tether != Tether::Taut) {
            return body_.tether == Tether::Held ? fixedLengthTerm(k) : T{};
        }
        const T constant = k == 0 ? setup_.stiffness : 0.0;
        if (setup_.switched || setup_.slackLength == 0) {
            return constant;
        }
        inverseLength_[k] = powerTerm(motion_.lengthSquared, -0.5, inverseLength_, k);
        return constant - inverseLength_[k] * (setup_.stiffness * setup_.slackLength);
    }

    /// The series of fixedLength().pull, from (x² + h²)″ = 0.
    T fixedLengthTerm(std::size_t k) {
        const auto next = static_cast<double>(k + 1);
        const bool pivoting = body_.contact == Contact::Vertex;
        vx_[k] = motion_.x[k + 1] * next;
        climb_[k] = pivoting ? productTerm(sine_, spin_, k) * -setup_.size : motion_.height[k + 1] * next;
        T outward = squareTerm(vx_, k) + squareTerm(climb_, k) - productTerm(gravity_, motion_.height, k);
        response_[k] = motion_.lengthSquared[k];
        if (pivoting) {
            share_[k] = quotientTerm(motion_.height[k], mobility_, share_, k);
            outward += productTerm(share_, untethered_, k);
            response_[k] -= productTerm(share_, motion_.height, k);
        }
        return quotientTerm(outward, response_, motion_.pull, k);
    }

    const Setup& setup_;
    const Body<T>& body_;
    MotionSeries<T>& motion_;

    // Each term is written before it is read. Clearing them all would cost as much as a free flight's step.
    Series<T> gravity_;
    Series<T> untethered_; ///< Pressing, without the tether's part.
    Series<T> push_{};     ///< N.
    Series<T> upward_;     ///< N − f·h.
    Series<T> inverseLength_;
    Series<T> sine_, cosine_, spin_, spinSquared_;
    Series<T> mobility_; ///< 1 + ℓ²/gyration.
    Series<T> vx_, climb_, share_, response_;
};

/// The time for which every series of `motion` is good to rounding error.
template <class T>
double trustedTime(const Setup& setup, const Body<T>& body, const MotionSeries<T>& motion) {
    // The squared length holds twice the paddle's frequency, and 1.5²¹/21! is 1e-16.
    double time =
        std::min(16 * setup.timeScale + body.when.time, setup.omega > 0 ? 0.75 / setup.omega : HUGE_VAL);
    if (body.contact == Contact::Free && body.tether == Tether::Slack) {
        return time;
    }
    // At an equilibrium the series end early but those of a deviation do not, so the natural rates count too.
    const double acceleration = accelerationScale(setup, body);
    const double rateSquared =
        std::max(body.tether == Tether::Taut ? setup.stiffness : 0,
                 body.contact == Contact::Vertex ? acceleration * setup.size / setup.gyration : 0);
    if (rateSquared > 0) {
        time = std::min(time, 1.25 / std::sqrt(rateSquared));
    }

    Series<double> envelope{1};
    const auto include = [&](const Series<T>& series, double scale) {
        for (std::size_t k = taylorOrder - 3; k <= taylorOrder && scale > 0; ++k) {
            envelope[k] = std::max(envelope[k], std::abs(plain(series[k])) / scale);
        }
    };
    const double height = plain(body.height);
    include(motion.x, std::abs(plain(body.x)) + height);
    include(motion.height, height);
    include(motion.tilt, 1);
    include(motion.lengthSquared, plain(body.lengthSquared()));
    include(motion.pull, acceleration / height);
    include(motion.pressing, acceleration);
    include(motion.power, acceleration * setup.amplitude * setup.omega);
    return std::min(time, stepSize(envelope, 1));
}

} // namespace bouncelab::paddle
