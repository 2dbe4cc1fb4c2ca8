#pragma once

#include "core/engine/parameters.h"
#include "core/engine/solid_stage.h"

#include <QMatrix4x4>
#include <QRectF>

namespace bouncelab {

/// What the user has done to the 3D camera. It is kept in a scenario's view.
struct CameraPose {
    double yaw = 0;   ///< Radians to the right of the front view.
    double pitch = 0; ///< Radians above the level.
    double zoom = 1;
    QPointF pan; ///< To the right and up, in heights of the unzoomed picture.

    static CameraPose of(const Parameters& view);
    /// The view with this pose, brought within its limits.
    [[nodiscard]] Parameters savedIn(Parameters view) const;
    bool operator==(const CameraPose&) const = default;
};

/// Coordinates in which a scene fits the unit ball, so that floats serve a scene of any size.
struct SceneSpace {
    explicit SceneSpace(const std::vector<Hoop>& hull);

    [[nodiscard]] Vector3 operator()(const Vector3& metres) const { return 1 / unit * (metres - origin); }

    Vector3 origin;
    double unit = 0; ///< Metres.
};

inline QVector3D toFloats(const Vector3& v) {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

/// Looks at a scene from the pose's direction, from just far enough to hold its hull. Zoom and pan magnify
/// and shift that picture, so the camera never ends up inside anything.
class Camera {
public:
    Camera(const std::vector<Hoop>& hull, const CameraPose& pose, QSizeF size);

    [[nodiscard]] QSizeF size() const { return size_; }
    [[nodiscard]] QPointF pixel(const Vector3& metres) const;
    /// Where the line of sight through a pixel meets the plane with `normal` through `point`, if it does.
    [[nodiscard]] std::optional<Vector3> onPlane(QPointF pixel, const Vector3& point,
                                                 const Vector3& normal) const;
    /// The pixels that one unit of length covers at one unit of distance.
    [[nodiscard]] double focalLength() const { return focalLength_; }
    [[nodiscard]] Vector3 right() const { return right_; }
    [[nodiscard]] Vector3 back() const { return back_; }

    /// That of the hull which it frames.
    [[nodiscard]] const SceneSpace& space() const { return space_; }
    // These two are in that space.
    [[nodiscard]] Vector3 eye() const { return eye_; }
    /// The map to OpenGL's clip space that fills it with `part` of the picture.
    [[nodiscard]] QMatrix4x4 toClip(const QRectF& part) const;

private:
    SceneSpace space_;
    QSizeF size_;
    Vector3 right_;
    Vector3 back_;
    Vector3 up_;
    Vector3 eye_;
    double focalLength_;
    QPointF centre_; ///< The pixel straight ahead.
};

} // namespace bouncelab
