#include "ui/views/scene3d/camera.h"

#include "core/scenario/view_keys.h"

#include <algorithm>
#include <numbers>

namespace bouncelab {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;
constexpr double lens = 0.25;        // the tangent of half the vertical field of view
constexpr double filledShare = 0.93; // the share of the picture that the hull may take

} // namespace

CameraPose CameraPose::of(const Parameters& view) {
    return {view.number(keys::view::cameraYaw),
            view.number(keys::view::cameraPitch),
            view.number(keys::view::cameraZoom),
            {view.number(keys::view::cameraPanX), view.number(keys::view::cameraPanY)}};
}

Parameters CameraPose::savedIn(Parameters view) const {
    for (const auto& [key, value] : {std::pair{keys::view::cameraYaw, std::remainder(yaw, fullTurn)},
                                     {keys::view::cameraPitch, pitch},
                                     {keys::view::cameraZoom, zoom},
                                     {keys::view::cameraPanX, pan.x()},
                                     {keys::view::cameraPanY, pan.y()}}) {
        const Interval limits = view.spec(key).limits;
        view.set(key, std::clamp(value, limits.low, limits.high));
    }
    return view;
}

SceneSpace::SceneSpace(const std::vector<Hoop>& hull)
    : origin{0, (hull.front().height + std::ranges::max(hull, {}, &Hoop::height).height) / 2, 0} {
    for (const Hoop& hoop : hull) {
        unit = std::max(unit, std::hypot(hoop.height - origin.y(), hoop.radius));
    }
}

Camera::Camera(const std::vector<Hoop>& hull, const CameraPose& pose, QSizeF size)
    : space_(hull), size_(size), right_{std::cos(pose.yaw), 0, -std::sin(pose.yaw)},
      back_{std::sin(pose.yaw) * std::cos(pose.pitch), std::sin(pose.pitch),
            std::cos(pose.yaw) * std::cos(pose.pitch)},
      up_(back_.cross(right_)), focalLength_(pose.zoom * size.height() / (2 * lens)),
      centre_(QRectF({}, size).center() + pose.zoom * size.height() * QPointF(-pose.pan.x(), pose.pan.y())) {
    // An edge of the picture is a plane through the eye. With normal n, the hull is inside it if n·eye is at
    // least the greatest n·point. The upper and lower edges give both the distance and the height of the eye.
    const auto greatest = [&](const Vector3& normal) {
        double found = -std::numeric_limits<double>::infinity();
        for (const Hoop& hoop : hull) {
            found = std::max(found, normal.dot(space_({0, hoop.height, 0})) +
                                        std::hypot(normal.x(), normal.z()) * hoop.radius / space_.unit);
        }
        return found;
    };
    const double slope = filledShare * lens;
    const double sideSlope = slope * size.width() / size.height();
    const double above = greatest(slope * back_ + up_);
    const double below = greatest(slope * back_ - up_);
    constexpr double nearest = 1.3;
    const double distance =
        std::max({(above + below) / (2 * slope), greatest(sideSlope * back_ + right_) / sideSlope, nearest});
    eye_ = distance * back_ + (above - below) / 2 * up_;
}

QPointF Camera::pixel(const Vector3& metres) const {
    const Vector3 ray = space_(metres) - eye_;
    // A point behind the eye goes far out of the picture, on its own side.
    const double depth = std::max(-ray.dot(back_), 1e-6);
    return centre_ + focalLength_ / depth * QPointF(ray.dot(right_), -ray.dot(up_));
}

std::optional<Vector3> Camera::onPlane(QPointF pixel, const Vector3& point, const Vector3& normal) const {
    const QPointF aside = (pixel - centre_) / focalLength_;
    const Vector3 ray = aside.x() * right_ - aside.y() * up_ - back_;
    const double distance = (space_(point) - eye_).dot(normal) / ray.dot(normal);
    if (!(distance > 0) || std::isinf(distance)) {
        return std::nullopt;
    }
    return space_.origin + space_.unit * (eye_ + distance * ray);
}

QMatrix4x4 Camera::toClip(const QRectF& part) const {
    const double distance = eye_.dot(back_);
    const double nearPlane = distance / 8;
    const auto onNearPlane = [&](double pixels) {
        return static_cast<float>(pixels * nearPlane / focalLength_);
    };
    const QRectF window = part.translated(-centre_);
    QMatrix4x4 matrix;
    // The far plane leaves room for a scene that outgrows its frame during a drag.
    matrix.frustum(onNearPlane(window.left()), onNearPlane(window.right()), onNearPlane(-window.bottom()),
                   onNearPlane(-window.top()), static_cast<float>(nearPlane),
                   static_cast<float>(distance + 40));
    matrix.lookAt(toFloats(eye_), toFloats(eye_ - back_), toFloats(up_));
    return matrix;
}

} // namespace bouncelab
