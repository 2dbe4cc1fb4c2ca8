#pragma once

#include "core/engine/parameters.h"
#include "core/engine/simulation.h"
#include "core/systems/vertical/drive.h"

namespace bouncelab {

/// The ball on a trampoline or a spring: its start, the force on it and its energy.
struct ElasticBody {
    /// Reads a trampoline's or a spring's parameters. A term that the chosen motion model ignores is 0.
    explicit ElasticBody(const Parameters& parameters);

    bool oneSided = false; ///< A sheet, which only pushes.
    double gravity = 0;
    double mass = 1;
    double stiffness = 0;
    double cubicStiffness = 0;
    double damping = 0; ///< 1/s.
    Drive support;
    Drive push; ///< A force on the ball, in newtons, in step with the support.
    double startHeight = 0;
    double startVelocity = 0;
    double startTime = 0; ///< On the clock of a run in which this motion follows a throw.

    /// The upward elastic force (N) and its energy (J), with the ball at `offset` from the relaxed position.
    [[nodiscard]] double force(double offset) const;
    [[nodiscard]] double elasticEnergy(double offset) const;
    [[nodiscard]] double offset(const Sample& sample) const;
    [[nodiscard]] Sample sample(double t, double height, double velocity, double work = 0) const;

    /// What sets the rhythm: the support if it moves, and otherwise the push.
    [[nodiscard]] const Drive& drive() const { return support.moves() ? support : push; }
    /// How far the floors of a double well lie below the hump between them, in joules; 0 for a single well.
    [[nodiscard]] double wellDepth() const;
    /// About how far the weight alone stretches it; infinite where nothing holds the ball.
    [[nodiscard]] double sag() const;
    /// About the highest angular frequency of the free swing from this start.
    [[nodiscard]] double swingRate() const;
    /// Whether a softening spring has lost the ball for good.
    [[nodiscard]] bool hasEscaped(double offset) const;
    /// Throws RunStopped if it has.
    void checkEscape(double t, double offset) const;
};

} // namespace bouncelab
