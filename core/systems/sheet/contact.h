#pragma once

#include "core/systems/sheet/cloth.h"
#include "core/systems/sheet/underside.h"

#include <optional>

namespace bouncelab::sheet {

/// Lets the ball share its momentum with the nodes that a free step would leave inside it, so that they end
/// the step on its surface.
///
/// Each node pushes along the normal that makes its work exactly the push times the change of its gap over
/// this step and the last. That gap was not negative and is now 0, so the work is never positive.
class Contact {
public:
    explicit Contact(const Setup& setup)
        : underside_(setup.radius), radius_(setup.radius), mass_(setup.mass),
          ceiling_(3 * deepestDip(setup).depth) {}

    /// The ball's centre was at `earlier` when the last step began, and would end this one at `free`.
    /// Presses the cloth down, and returns how far that moves the ball, if they touch.
    /// Throws RunStopped if it finds no such place.
    std::optional<Vector3> press(Cloth& cloth, const Vector3& earlier, const Vector3& free);

    /// Whether any node is within `margin` below the ball.
    [[nodiscard]] bool isNear(const Cloth& cloth, const Vector3& centre, double margin);

private:
    struct Node {
        std::size_t index = 0;
        double x = 0;
        double z = 0;
        double height = 0; ///< After the free step.
        double share = 0;  ///< Its inertia, in masses of the ball.
        double overlap = 0;
        Point lean; ///< The push along x and z, for each unit of its upward part.
    };

    void gather(const Cloth& cloth, const Vector3& centre, double margin);
    [[nodiscard]] double limitAt(const Node& node, const Vector3& centre) const;
    /// The step of Newton's method from `shift`.
    [[nodiscard]] Vector3 improvement(const Vector3& earlier, const Vector3& free, const Vector3& shift);
    [[nodiscard]] Vector3 solve(const Vector3& earlier, const Vector3& free);

    Underside underside_;
    double radius_;
    double mass_;
    double ceiling_;          ///< Far higher than the energy can lift any cloth.
    std::vector<Node> nodes_; ///< Those that may touch in this step.
};

} // namespace bouncelab::sheet
