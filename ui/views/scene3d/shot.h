#pragma once

#include "ui/views/scene3d/camera.h"
#include "ui/widgets/style/theme.h"

namespace bouncelab {

/// All that OpenGL needs for one picture.
struct Shot {
    SolidScene scene;
    std::vector<Hoop> hull; ///< Of the stage. The camera may still frame an earlier one.
    Camera camera;
    theme::Style style = theme::Style::Dark;
    Polyline trail; ///< The ball's path at equal steps of time, oldest first.
};

enum class Quality {
    Moving, ///< As good as this OpenGL can do at speed.
    Still,  ///< The same with smooth edges.
    Print,  ///< Smoother still, and with fine shadows.
};

} // namespace bouncelab
