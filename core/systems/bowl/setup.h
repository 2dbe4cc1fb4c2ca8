#pragma once

#include "core/engine/parameters.h"
#include "core/engine/simulation.h"

namespace bouncelab::keys::bowl {
inline constexpr NumberKey radius{"radius"};
inline constexpr NumberKey depth{"depth"};
inline constexpr NumberKey ceiling{"ceiling"};
inline constexpr NumberKey gravity{"gravity"};
inline constexpr NumberKey restitution{"restitution"};
inline constexpr NumberKey balls{"balls"};
inline constexpr NumberKey spacing{"spacing"};
inline constexpr NumberKey x{"x"};
inline constexpr NumberKey height{"height"};
inline constexpr NumberKey vx{"vx"};
inline constexpr NumberKey vy{"vy"};
inline constexpr TextKey shape{"shape"};
inline constexpr TextKey precision{"precision"};
} // namespace bouncelab::keys::bowl

namespace bouncelab::bowl {

enum class Shape { Circle, Ellipse, Parabola, Wedge };
enum class Precision { Double, Digits32, Digits100 };

/// In the order of ModelInfo::eventKinds.
enum class EventKind : std::size_t { Bowl, Wall, Ceiling, Slide, Lift, Rest };

constexpr bool is(const Event& event, EventKind kind) {
    return event.kind == static_cast<std::size_t>(kind);
}

inline constexpr std::size_t mostLongFloatBalls = 10'000;

const ParameterTable& parameterTable();

/// A scenario's values, read once, with the geometry that needs no more than double precision.
struct Setup {
    explicit Setup(const Parameters& parameters);

    Shape shape;
    Precision precision;
    double radius;
    double depth; ///< The rim's height, for the circle too.
    double ceiling;
    double gravity;
    double restitution;
    std::size_t balls;
    double spacing;
    double x;
    double height;
    double vx;
    double vy;

    [[nodiscard]] bool isRound() const { return shape == Shape::Circle || shape == Shape::Ellipse; }

    template <class Real = double>
    [[nodiscard]] Real startX(std::size_t ball) const {
        const std::size_t middle = balls / 2;
        return Real(x) + Real(static_cast<double>(ball) - static_cast<double>(middle)) * Real(spacing);
    }

    /// The bowl's height at a distance from the axis; the rim's beyond the walls.
    [[nodiscard]] double surfaceAt(double across) const;
    /// The distance from the axis to the bowl or wall at a height.
    [[nodiscard]] double halfWidthAt(double level) const;
    /// How far a point is above the bowl, in units of what rounding its coordinates can change.
    /// From −1 to 1 it is on the surface.
    [[nodiscard]] double clearance(Point point) const;
    /// Whether a ball may start at a point.
    [[nodiscard]] bool holds(Point point) const;

    /// The speed that the balls would have at the lowest point.
    [[nodiscard]] double topSpeed() const;
    /// The greatest height that the balls' energy and the ceiling allow.
    [[nodiscard]] double reach() const;
    /// A typical flight, in seconds.
    [[nodiscard]] double flightTime() const;
};

/// As Model::check.
std::vector<Problem> problemsOf(const Setup& setup);

} // namespace bouncelab::bowl
