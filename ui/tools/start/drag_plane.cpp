#include "ui/tools/start/drag_plane.h"

namespace bouncelab {

DragPlane::DragPlane(Projection projection, Vector3 anchor, bool level, double reach)
    : projection_(std::move(projection)), anchor_(std::move(anchor)),
      nearer_(projection_.right.cross(Vector3::UnitY())), normal_(level ? Vector3::UnitY() : nearer_),
      reach_(reach) {}

std::optional<Vector3> DragPlane::at(QPointF pixel) const {
    if (!isLevel()) {
        return projection_.onPlane(pixel, anchor_, normal_);
    }
    const QPointF origin = projection_.pixel(anchor_);
    const double step = reach_ / 1000;
    const double across = (projection_.pixel(anchor_ + step * projection_.right) - origin).x() / step;
    const double down = (projection_.pixel(anchor_ + step * nearer_) - origin).y() / step;
    // Seen nearly edge on, the plane would turn a pixel into metres. It is then worked like a desk instead.
    if (constexpr double flattest = 0.25; std::abs(down) < flattest * across) {
        const QPointF moved = (pixel - origin) / across;
        return anchor_ + moved.x() * projection_.right + 2 * moved.y() * nearer_;
    }
    const std::optional<Vector3> point = projection_.onPlane(pixel, anchor_, normal_);
    return point && (*point - anchor_).norm() <= reach_ ? point : std::nullopt;
}

Vector3 DragPlane::within(Vector3 wanted, const Vector3& present) const {
    for (Eigen::Index axis = 0; axis < wanted.size(); ++axis) {
        wanted[axis] = std::abs(normal_[axis]) == 1 ? present[axis] : wanted[axis];
    }
    return wanted;
}

} // namespace bouncelab
