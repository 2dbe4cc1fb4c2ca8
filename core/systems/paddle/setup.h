#pragma once

// A rigid regular polygon over a level paddle at y = amplitude·sin(omega·t), with a tether from its centre to
// the paddle's point at x = 0. Nothing has friction. The derivations are in docs/models/paddle.md.

#include "core/engine/parameters.h"
#include "core/engine/simulation.h"

#include <cstddef>
#include <optional>

namespace bouncelab::paddle {

/// The columns of a State.
enum Column : std::size_t { X, Y, Angle, Vx, Vy, Spin };

/// In the order of ModelInfo::eventKinds.
enum class Kind : std::size_t { Bounce, Taut, Slack, Pivot, Rest, Lift, Hold };

/// Whether a vertex or an edge arrives at the paddle in this event.
bool isLanding(const Event& event);

/// A scenario's values, read once, and the geometry that follows from them.
struct Setup {
    explicit Setup(const Parameters& parameters);

    double gravity;
    double mass;
    std::size_t sides;
    double size;
    double halfAngle; ///< π/sides: the tilt at which an edge lies flat.
    double gyration;  ///< Moment of inertia over mass, m².
    double amplitude; ///< 0 for a still paddle, as is omega.
    double omega;
    double stiffness; ///< Per unit mass, 1/s².
    double slackLength;
    bool canSlacken; ///< False if the body cannot come within the slack length of the anchor.
    bool switched;
    bool stationary;
    double restitution;
    State start;
    double startTime = 0; ///< Later after a throw.
    double timeScale;

    [[nodiscard]] double paddleHeight(double t) const;
    [[nodiscard]] double paddleVelocity(double t) const;
    /// The angle from straight down to the lowest vertex, within ±halfAngle.
    [[nodiscard]] double tilt(double angle) const;
    /// How far the lowest vertex is below the centre.
    [[nodiscard]] double depth(double angle) const;
    [[nodiscard]] Point vertex(const State& state, std::size_t index) const;
    /// Whether a vertex is the lowest, or as low but for rounding.
    [[nodiscard]] bool isLowest(const State& state, std::size_t index) const;
    /// The tether's full pull and its potential energy at a length, per unit mass.
    [[nodiscard]] double tension(double length) const;
    [[nodiscard]] double tetherPotential(double length) const;
};

/// The scenario with another start; nothing if that is beyond the limits of the parameters.
std::optional<Parameters> startingFrom(const Parameters& parameters, const State& state);

} // namespace bouncelab::paddle
