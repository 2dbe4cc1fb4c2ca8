#pragma once

#include "core/math/meshes/mesh.h"

namespace bouncelab {

/// The centre line of a coil spring about the y axis. At each end the wire leaves the axis along it, and
/// spirals out to the coil in half a turn.
class Helix {
public:
    /// `length` and `radius` are those of the relaxed spring.
    Helix(int windings, double length, double radius);

    /// The wire from height `top` to `bottom`. The coil narrows or widens so that the wire keeps its length,
    /// until it is nearly straight.
    [[nodiscard]] Polyline path(double top, double bottom) const;
    /// The distance between neighbouring turns when the ends are `span` apart.
    [[nodiscard]] double pitch(double span) const;

private:
    /// A point of the wire: across in coil radii, and down in stems and in pitches.
    struct Knot {
        double x = 0;
        double z = 0;
        double stems = 0;
        double pitches = 0;
    };

    [[nodiscard]] double stem(double span) const;
    [[nodiscard]] double coilRadius(double span) const;
    /// The wire's length and its derivative by the radius.
    [[nodiscard]] std::array<double, 2> measure(double span, double radius) const;

    double length_;
    double radius_;
    std::vector<Knot> knots_;
    double wireLength_ = 0;
};

} // namespace bouncelab
