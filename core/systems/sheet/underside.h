#pragma once

#include <algorithm>
#include <cmath>

namespace bouncelab::sheet {

/// The highest that cloth may stand near the ball, from the ball's centre, against the square of the distance
/// in the plan. It is the sphere, and just below the equator the cone that touches it. A node moves only up
/// and down, so it could not give way to an upright wall.
class Underside {
public:
    static constexpr double steepest = 20;

    explicit Underside(double radius)
        : radiusSquare_(radius * radius), apex_(radius * std::sqrt(1 + steepest * steepest)),
          seamDepth_(radiusSquare_ / apex_), seamSquare_(radiusSquare_ - seamDepth_ * seamDepth_) {}

    [[nodiscard]] double height(double square) const {
        return square < seamSquare_ ? -std::sqrt(radiusSquare_ - square)
                                    : steepest * std::sqrt(square) - apex_;
    }

    /// The square of the distance within which it is lower than `level`. Negative if it is nowhere.
    [[nodiscard]] double squareBelow(double level) const {
        const double onCone = (level + apex_) / steepest;
        return level < -seamDepth_ ? radiusSquare_ - level * level : onCone * onCone;
    }

    /// (height(a) − height(b))/(a − b), without its cancellation.
    [[nodiscard]] double rate(double a, double b) const {
        const auto [near, far] = std::minmax(a, b);
        const auto onSphere = [this](double from, double to) {
            return 1 / (std::sqrt(radiusSquare_ - from) + std::sqrt(radiusSquare_ - to));
        };
        const auto onCone = [](double from, double to) {
            return steepest / (std::sqrt(from) + std::sqrt(to));
        };
        if (far <= seamSquare_) {
            return onSphere(near, far);
        }
        if (near >= seamSquare_) {
            return onCone(near, far);
        }
        return std::lerp(onCone(seamSquare_, far), onSphere(near, seamSquare_),
                         (seamSquare_ - near) / (far - near));
    }

private:
    double radiusSquare_;
    double apex_;      ///< The depth of the cone's tip.
    double seamDepth_; ///< Where sphere and cone meet.
    double seamSquare_;
};

} // namespace bouncelab::sheet
