#pragma once

#include "core/math/geometry.h"
#include "core/math/meshes/mesh.h"

namespace bouncelab {

/// A square sheet under tension, with its border at height 0, pressed down at its centre by a ball.
///
/// Its height u is the one of least ∫|∇u|² that stays below the ball: harmonic where it is free, and pushed
/// down where it touches. It is solved by finite elements on rings and spokes, over one eighth of the square.
///
/// The inner rings lie under the ball, up to its equator, and their nodes are kept below a slightly larger
/// ball, so much larger that a flat triangle with its corners on it clears the true one. Lowering a corner
/// keeps a triangle clear, and the outer rings lie beside the ball. So no triangle enters it, at any depth.
class Membrane {
public:
    /// The ball must be narrower than the sheet by 1% or more.
    Membrane(double halfSide, double ballRadius);

    /// The whole sheet, with the ball's lowest point at `height`.
    [[nodiscard]] Mesh mesh(double height) const;
    /// The cut through the same sheet along the x axis, from the centre to the border.
    [[nodiscard]] std::vector<Point> profile(double height) const;

private:
    /// Two nodes, and their share of the energy: weight·(difference in height)²/2.
    struct Link {
        int a = 0;
        int b = 0;
        double weight = 0;
    };

    /// The node of the solved eighth that stands for a place on any spoke.
    [[nodiscard]] int node(int ring, int spoke) const;
    void linkTriangle(const std::array<int, 3>& nodes, const std::array<Point, 3>& corners);
    [[nodiscard]] std::vector<double> solve(double height) const;
    [[nodiscard]] std::vector<double> relax(const std::vector<double>& limits,
                                            const std::vector<bool>& held) const;
    [[nodiscard]] int guessLastRingInTouch(double lowest) const;

    double halfSide_;
    double ballRadius_;
    int sectors_; ///< Between spokes, in one eighth of the square.
    double spokeAngle_;
    double clearRadius_; ///< Of the slightly larger ball.
    int rings_;
    std::vector<double> distances_; ///< Of each node from the axis.
    std::vector<Link> links_;
};

} // namespace bouncelab
