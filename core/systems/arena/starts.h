#pragma once

#include "core/engine/parameters.h"
#include "core/math/plane.h"

#include <cstdint>

namespace bouncelab::arena {

/// A ball as it is released.
struct Body {
    Point position;
    Point velocity;
    double spin = 0;
    double radius = 0;
    double mass = 1;
};

/// The start of each ball, worked out when it is asked for.
class Starts {
public:
    explicit Starts(const Parameters& parameters);

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] bool isRandom() const { return kind_ == Kind::Random; }
    [[nodiscard]] bool isListed() const { return kind_ == Kind::Listed; }
    /// A random start has another for each `attempt`.
    [[nodiscard]] Body body(std::size_t ball, std::uint64_t attempt = 0) const;
    /// Has the ball's spin, radius and mass, and costs nothing.
    [[nodiscard]] const Body& traits(std::size_t ball) const { return bodies_[isListed() ? ball : 0]; }
    [[nodiscard]] double releaseOf(std::size_t ball) const { return static_cast<double>(ball) * interval_; }
    /// Holds the centre of every ball.
    [[nodiscard]] Box box() const;
    [[nodiscard]] double largestRadius() const;
    [[nodiscard]] double greatestSpeed() const;

private:
    enum class Kind { Row, Fan, Random, Listed }; ///< In the order of the key's choices.

    Kind kind_;
    std::vector<Body> bodies_; ///< The list, or else the one that all are derived from. Never empty.
    std::size_t count_;
    double spacing_;
    Point spread_;
    double randomSpeed_;
    std::uint64_t seed_;
    double interval_;
};

/// At least 1: an empty list, which is a fault, stands for one ball.
std::size_t ballCount(const Parameters& parameters);
/// The same arena with `body`, at once and alone; nothing if a value is out of range.
std::optional<Parameters> withOnly(const Parameters& parameters, const Body& body);

} // namespace bouncelab::arena
