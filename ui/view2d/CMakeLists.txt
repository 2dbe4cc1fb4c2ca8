target_sources(bouncelab_ui PRIVATE
    annotations.cpp
    ball_painter.cpp
    magnifier.cpp
    shape_painter.cpp
    view2d.cpp
)
