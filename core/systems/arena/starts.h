#pragma once

#include "core/engine/parameters.h"
#include "core/systems/arena/dice.h"

namespace bouncelab::arena {

/// A ball as it is released.
struct Body {
    Point position;
    Point velocity;
    double spin = 0;
    double radius = 0;
    double mass = 1;
    double inertia = 0.4; ///< The moment of inertia over mass·radius².
};

/// The start of each ball, worked out when it is asked for.
class Starts {
public:
    explicit Starts(const Parameters& parameters);

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] bool isRandom() const { return kind_ == Kind::Random || kind_ == Kind::Mixed; }
    /// How many balls, at the front, come from the list. The others all have the same traits.
    [[nodiscard]] std::size_t listed() const { return listed_; }
    /// Whether any do.
    [[nodiscard]] bool isListed() const { return listed_ > 0; }
    [[nodiscard]] bool isDrawn(std::size_t ball) const { return isRandom() && ball >= listed_; }
    /// Where the random ones are drawn.
    [[nodiscard]] Box rectangle() const { return widened(boxOf(bodies_.back().position), spread_ / 2); }
    /// A random start has another for each `attempt`.
    [[nodiscard]] Body body(std::size_t ball, std::uint64_t attempt = 0) const;
    /// Has the ball's spin, radius, mass and inertia, and costs nothing.
    [[nodiscard]] const Body& traits(std::size_t ball) const { return bodies_[std::min(ball, listed_)]; }
    /// Those of the listed balls, and then one for any others.
    [[nodiscard]] std::span<const Body> allTraits() const { return bodies_; }
    [[nodiscard]] double releaseOf(std::size_t ball) const { return static_cast<double>(ball) * interval_; }
    [[nodiscard]] bool areOneByOne() const { return interval_ > 0; }
    /// For choices that no single ball's start depends on.
    [[nodiscard]] Dice dice() const { return {seed_, count_, 0}; }
    /// Holds the centre of every ball.
    [[nodiscard]] Box box() const;
    [[nodiscard]] double largestRadius() const;
    /// Of those above 0, if there are any.
    [[nodiscard]] double smallestRadius() const;
    [[nodiscard]] double greatestSpeed() const;

private:
    enum class Kind { Row, Fan, Random, Listed, Mixed }; ///< In the order of the key's choices.

    Kind kind_;
    std::vector<Body> bodies_; ///< The list, and then the one that any others are derived from.
    std::size_t listed_ = 0;
    std::size_t count_;
    double spacing_;
    Point spread_;
    double randomSpeed_;
    std::uint64_t seed_;
    double interval_;
};

/// As Abilities::spins.
bool anySpins(const Parameters& parameters);

} // namespace bouncelab::arena
