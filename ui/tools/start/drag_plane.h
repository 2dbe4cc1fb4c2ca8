#pragma once

#include "core/math/meshes/vector3.h"

#include <QPointF>

#include <functional>
#include <optional>

namespace bouncelab {

/// The map between space and a view's pixels.
struct Projection {
    std::function<QPointF(const Vector3&)> pixel;
    /// Where a pixel lies on the plane with `normal` through `point`, if it does.
    std::function<std::optional<Vector3>(QPointF pixel, const Vector3& point, const Vector3& normal)> onPlane;
    Vector3 right = Vector3::UnitX(); ///< Level.
    Vector3 back = Vector3::UnitZ();  ///< Towards the viewer.
    bool showsDepth = false;
};

/// The plane in which a handle follows the pointer: level, or upright and facing the viewer.
class DragPlane {
public:
    /// On the level, a drag goes no further from `anchor` than `reach`.
    DragPlane(Projection projection, Vector3 anchor, bool level, double reach);

    [[nodiscard]] bool isLevel() const { return normal_.y() != 0; }
    /// Nothing beyond the reach or the horizon.
    [[nodiscard]] std::optional<Vector3> at(QPointF pixel) const;
    /// `wanted`, but with all the digits of `present` in a coordinate that the plane holds fixed.
    [[nodiscard]] Vector3 within(Vector3 wanted, const Vector3& present) const;

private:
    Projection projection_;
    Vector3 anchor_;
    Vector3 nearer_; ///< Level, towards the viewer.
    Vector3 normal_;
    double reach_;
};

} // namespace bouncelab
