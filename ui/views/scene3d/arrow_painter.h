#pragma once

#include "ui/views/scene3d/camera.h"

class QImage;

namespace bouncelab {

/// Stands the side view's arrows up in the scene, facing the viewer, and paints them over the camera's
/// picture so that none is hidden.
void paintArrows(QImage& picture, const Camera& camera, const Drawing& drawing);

} // namespace bouncelab
