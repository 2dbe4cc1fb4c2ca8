#pragma once

#include "core/math/split_time.h"
#include "core/math/taylor_series.h"
#include "core/systems/swing/pendulum.h"

namespace bouncelab::swing {

/// The ball's motion, one step of a Taylor series at a time. `T` is double, or Dual to carry a deviation.
template <class T>
class Orbit {
public:
    using Values = std::array<T, 6>;

    Orbit(const Pendulum& pendulum, double t, const Values& state) : pendulum_(pendulum), end_{t} {
        goOnFrom(state);
    }

    [[nodiscard]] double end() const { return end_.time; }
    /// Whether this step goes through the origin, where the spring has no direction.
    [[nodiscard]] bool passesPivot() const { return passesPivot_; }

    // These count the time since the step began in a unit of the step's own.
    [[nodiscard]] double stepLength() const { return length_; }
    [[nodiscard]] const Series<T>& coordinate(std::size_t axis) const { return place_[axis]; }

    [[nodiscard]] Values after(double s) const {
        Values state{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            state[axis] = valueAt(place_[axis], s);
            state[axis + 3] = slopeAt(place_[axis], s) / unit_;
        }
        return state;
    }

    [[nodiscard]] Values at(double t) const { return after(timeBetween(start_, t) / unit_); }
    [[nodiscard]] Values atEnd() const { return after(length_); }

    void endStepAt(double s) {
        length_ = s;
        end_ = exactlyLater(start_, s * unit_);
    }

    /// Begins the next step.
    void goOnFrom(const Values& state) {
        start_ = end_;
        State plain{};
        std::ranges::transform(state, plain.begin(),
                               [](const T& value) { return static_cast<double>(value); });
        const double distance = std::sqrt(spatial::squareOf(spatial::centreOf(plain)));
        const double speed = std::sqrt(spatial::squareOf(spatial::velocityOf(plain)));
        const double outward =
            pendulum_.rateSquare() * pendulum_.length; // the only term that needs a direction
        // Steps shrink without end towards the origin. So near it, that term cannot change the speed's last
        // digits.
        passesPivot_ =
            outward > 0 && distance * outward <= 1e-16 * speed * speed && distance < 1e-15 * pendulum_.length;
        const bool needsDirection = outward > 0 && !passesPivot_;
        double rate = std::sqrt(pendulum_.rateSquare()) + pendulum_.damping;
        if (needsDirection) {
            rate += (speed + std::sqrt((outward + pendulum_.gravity) * distance)) / distance;
        }
        unit_ = std::ldexp(1.0, -std::ilogb(rate)); // which keeps the terms from overflowing
        const double longest = 1 / (rate * unit_);  // for a deviation, even where the ball rests
        const double accurate = expand(state, needsDirection ? outward : 0, distance);
        endStepAt(passesPivot_ ? std::max(3 * distance, 1e-30) / (speed * unit_)
                               : std::min(accurate, longest));
    }

private:
    /// Returns the longest step that is accurate.
    double expand(const Values& state, double outward, double distance) {
        using std::sqrt;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            place_[axis] = {state[axis], state[axis + 3] * unit_};
        }
        Series<T> square{};
        Series<T> inverse{}; // of the distance
        for (std::size_t k = 0; k + 2 < square.size(); ++k) {
            if (outward > 0) {
                square[k] = (squareTerm(place_[0], k) + squareTerm(place_[2], k)) + squareTerm(place_[1], k);
                inverse[k] = k == 0 ? T(1.0) / sqrt(square[0]) : powerTerm(square, -0.5, inverse, k);
            }
            for (std::size_t axis = 0; axis < 3; ++axis) {
                Series<T>& x = place_[axis];
                const T pull = productTerm(inverse, x, k) * outward - x[k] * pendulum_.rateSquare() -
                               T(k == 0 && axis == spatial::Y ? pendulum_.gravity : 0);
                setAcceleration(x, k,
                                T(pull * (unit_ * unit_) -
                                  x[k + 1] * (pendulum_.damping * unit_ * static_cast<double>(k + 1))));
            }
        }
        double step = stepSize(inverse);
        for (const Series<T>& x : place_) {
            step = std::min(step, stepSize(x, distance));
        }
        return step;
    }

    Pendulum pendulum_;
    Instant start_;
    Instant end_;
    double unit_ = 1; ///< Seconds.
    double length_ = 0;
    bool passesPivot_ = false;
    std::array<Series<T>, 3> place_{};
};

} // namespace bouncelab::swing
